"""Which actors are tracked, and what becomes of copied and deleted ones."""

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Reply, Sender, expect
from skillkeeper.campaign.handover import possible_heirs
from skillkeeper.campaign.handover_step import commit_handover
from skillkeeper.campaign.step_planner import hold
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.ledger.records import CharacterRecord


class SetTracked(CampaignCommand):
    """Tracks any actor in the world, or retires one. Either way the GM is no longer asked who it is."""

    tracked: bool = True
    companion: bool | None = None  # None leaves it as it is.

    def run(self, campaign: Campaign, sender: Sender) -> None:
        if not self.character:
            raise Refusal(say("roster.chooseActor"))
        member, now = campaign.members.get(self.character), campaign.latest(sender.clock.now)
        if member is None:
            if self.tracked:
                record = CharacterRecord(id=self.character, name=self.character, untracked=((0, now),))
                campaign.add_member(replace(record, joined_later=True, companion=bool(self.companion)), {})
            return
        if self.tracked and member.record.heir:
            raise Refusal(say("roster.replaced", name=member.name, heir=campaign.members[member.record.heir].name))
        companion = member.record.companion if self.companion is None else self.companion
        record = replace(member.record, tracked=self.tracked, companion=companion, newcomer=False, copy_of=None)
        if self.tracked and not member.record.tracked:
            # Nothing is recorded for a retired character, so it was retired from its last record on.
            last = max([record.consumed_until, *(roll.rolled_at for roll in member.rolls.values())])
            record = replace(record, untracked=(*record.untracked, (last, now)))
        member.save(record)


class MoveHistory(CampaignCommand):
    """For a character whose actor was deleted and made again. It is a step, and can be undone."""

    heir: str

    def check(self, campaign: Campaign, sender: Sender) -> None:
        old, heir = (campaign.member_for(sender.user, character) for character in (self.character, self.heir))
        expect(old.record.gone and not old.record.heir and heir in possible_heirs(campaign, old))

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        old, heir = campaign.members[self.character], campaign.members[self.heir]
        if cause := hold(heir, consumes=False):
            raise Refusal(say("step.remark", name=heir.name, remark=cause))
        commit_handover(campaign, old, heir, by=sender.user.name, now=sender.clock.now)
        return Reply(say("roster.handedOver", name=heir.name))
