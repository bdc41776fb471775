"""The GM's choice where a sheet and the ledger differ."""

from collections.abc import Sequence
from typing import Literal

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Sender, expect
from skillkeeper.campaign.differences import Comparison, differences, differences_digest, watched_by_place
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.update_states import UpdateEvent
from skillkeeper.core.adapter import Resolution
from skillkeeper.core.frozen import replace
from skillkeeper.core.sheet_update import SheetUpdate
from skillkeeper.ledger.records import UpdateRecord


class ResolveDifferences(CampaignCommand):
    """`expects` is the `differences_digest` of the updates."""

    updates: tuple[int, ...]
    keep: Literal["ledger", "sheet"]

    def check(self, campaign: Campaign, sender: Sender) -> None:
        expect(self.expects == differences_digest(self._chosen(campaign.member_for(sender.user, self.character))))

    def run(self, campaign: Campaign, sender: Sender) -> None:
        member = campaign.members[self.character]
        chosen = self._chosen(member)
        others = [found.update for found in differences(member) if found.stored.seq not in self.updates]
        if self.keep == "ledger":
            _write_again(campaign, member, [found for found in chosen if found.finding != "missing"], others)
        else:
            _keep(campaign, member, chosen, others)

    def _chosen(self, member: Member) -> list[Comparison]:
        return [found for found in differences(member) if found.stored.seq in self.updates]


def _write_again(
    campaign: Campaign, member: Member, chosen: Sequence[Comparison], others: Sequence[SheetUpdate]
) -> None:
    """After an import, the game works out afresh all that follows from the chosen entries."""
    if not chosen:
        return
    lost = [found.update for found in chosen]
    resolution = campaign.game.adapter.repairing(member.document, member.character(), lost, others)
    by_place: dict[object, SheetUpdate] = {member.locate(update.entry): update for update in resolution.updates}
    for found in chosen:
        record = replace(found.stored.record, overwrite=found.found)
        if repair := by_place.pop(found.place, None):
            record = replace(record, update=replace(found.update, after=repair.after), overwrite=repair.before)
        member.updates.move(found.stored, UpdateEvent.WRITE_AGAIN, record)
    _follow_up(campaign, member, replace(resolution, updates=list(by_place.values())))


def _keep(campaign: Campaign, member: Member, chosen: Sequence[Comparison], others: Sequence[SheetUpdate]) -> None:
    watched = watched_by_place(member)
    for found in chosen:
        waiting = [found] if found.stored.state == "pending" else []
        for kept in (*waiting, *watched.get(found.place, [])):
            member.updates.move(kept.stored, UpdateEvent.KEEP_SHEET)
    if chosen and not member.problem:
        updates = [found.update for found in chosen]
        _follow_up(
            campaign, member, campaign.game.adapter.keeping(member.document, member.character(), updates, others)
        )


def _follow_up(campaign: Campaign, member: Member, resolution: Resolution) -> None:
    followers = (UpdateRecord(update=replace(update, watch="never"), repair=True) for update in resolution.updates)
    member.updates.add(campaign.ledger.head()[0], followers)
    record = member.record
    profile = resolution.profile.to_json_object() if resolution.profile else record.profile
    balance = resolution.balance.to_json_object() if resolution.balance else record.balance
    if (profile, balance) != (record.profile, record.balance):
        member.save(replace(record, profile=profile, balance=balance))
