"""Backups, downloads and paired browsers."""

from datetime import date

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Reply, Sender
from skillkeeper.campaign.history_export import history_csv
from skillkeeper.core.files import File
from skillkeeper.core.text import say


class BackUp(CampaignCommand):
    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        sender.binding.store.back_up(campaign.record.id)
        return Reply(say("upkeep.backingUp"))


class ExportCampaign(CampaignCommand):
    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        return Reply(download=File(f"{_file_name(campaign)}.json", "".join(campaign.ledger.export()).encode()))


class ExportHistory(CampaignCommand):
    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        return Reply(download=File(f"{_file_name(campaign)}.csv", history_csv(campaign)))


class RevokeBrowser(CampaignCommand):
    """Pairings are the server's, so this only passes the GM's word on."""

    browser: str

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        return Reply(revoke=self.browser)


def _file_name(campaign: Campaign) -> str:
    return f"skillkeeper-{campaign.record.world}-{date.today()}"
