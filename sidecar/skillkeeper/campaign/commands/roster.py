"""Which actors are tracked, and what becomes of copied and deleted ones."""

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Reply, Sender, expect
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.ledger.records import CharacterRecord


class SetTracked(CampaignCommand):
    """Tracks any actor in the world, or retires one. Either way it is no longer pointed out as a duplicate."""

    tracked: bool = True

    def run(self, campaign: Campaign, sender: Sender) -> None:
        if not self.character:
            raise Refusal(say("roster.chooseActor"))
        if member := campaign.members.get(self.character):
            member.save(replace(member.record, tracked=self.tracked, copy_of=None))
        elif self.tracked:
            campaign.add_member(CharacterRecord(id=self.character, name=self.character), {})


class MoveHistory(CampaignCommand):
    """For a character whose actor was deleted and made again. The heir has taken no step, so it loses nothing."""

    heir: str

    def check(self, campaign: Campaign, sender: Sender) -> None:
        old, heir = (campaign.member_for(sender.user, character) for character in (self.character, self.heir))
        expect(old.record.gone and heir.active and not heir.record.last_step)

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        old, heir = campaign.members[self.character], campaign.members[self.heir]
        campaign.ledger.move_history(old.id, heir.id)
        heir.save(replace(old.record, id=heir.id, name=heir.name, tracked=True, gone=False, copy_of=None, requests=()))
        campaign.reload()
        return Reply(say("roster.handedOver", name=heir.name))
