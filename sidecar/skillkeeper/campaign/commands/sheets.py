"""The GM's choice where a sheet and the ledger differ."""

from typing import Literal

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Sender, expect
from skillkeeper.campaign.differences import Comparison, differences, differences_digest, watched_by_place
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.update_states import UpdateEvent
from skillkeeper.core.frozen import replace


class ResolveDifferences(CampaignCommand):
    """`expects` is the `differences_digest` of the updates."""

    updates: tuple[int, ...]
    keep: Literal["ledger", "sheet"]

    def check(self, campaign: Campaign, sender: Sender) -> None:
        expect(self.expects == differences_digest(self._chosen(campaign.member_for(sender.user, self.character))))

    def run(self, campaign: Campaign, sender: Sender) -> None:
        member = campaign.members[self.character]
        updates, watched = member.updates, watched_by_place(member)
        for found in self._chosen(member):
            if self.keep == "sheet":
                waiting = [found.stored] if found.stored.state == "pending" else []
                for stored in (*waiting, *watched.get(found.place, [])):
                    updates.move(stored, UpdateEvent.KEEP_SHEET)
            elif found.finding != "missing":
                updates.move(found.stored, UpdateEvent.WRITE_AGAIN, replace(found.stored.record, overwrite=found.found))

    def _chosen(self, member: Member) -> list[Comparison]:
        return [found for found in differences(member) if found.stored.seq in self.updates]
