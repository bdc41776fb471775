"""The GM's choice where a sheet and the ledger differ."""

from collections.abc import Sequence
from typing import Literal

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Sender, expect
from skillkeeper.campaign.differences import Comparison, differences, differences_digest, watched_by_place
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.update_states import UpdateEvent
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
        if self.keep == "ledger":
            _write_again(campaign, member, [found for found in chosen if found.finding != "missing"])
            return
        watched = watched_by_place(member)
        for found in chosen:
            waiting = [found] if found.stored.state == "pending" else []
            for kept in (*waiting, *watched.get(found.place, [])):
                member.updates.move(kept.stored, UpdateEvent.KEEP_SHEET)

    def _chosen(self, member: Member) -> list[Comparison]:
        return [found for found in differences(member) if found.stored.seq in self.updates]


def _write_again(campaign: Campaign, member: Member, chosen: Sequence[Comparison]) -> None:
    """After an import, the game works out afresh all that follows from the chosen entries."""
    lost = [found.update for found in chosen]
    repairs = campaign.game.adapter.repairing(member.document, member.character(), lost) if lost else ()
    by_place: dict[object, SheetUpdate] = {member.locate(update.entry): update for update in repairs}
    for found in chosen:
        record = replace(found.stored.record, overwrite=found.found)
        if repair := by_place.pop(found.place, None):
            record = replace(record, update=replace(found.update, after=repair.after), overwrite=repair.before)
        member.updates.move(found.stored, UpdateEvent.WRITE_AGAIN, record)
    followers = (UpdateRecord(update=replace(update, watch="never"), repair=True) for update in by_place.values())
    member.updates.add(campaign.ledger.head()[0], followers)
