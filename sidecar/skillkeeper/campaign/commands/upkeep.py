"""Backups, downloads and paired browsers."""

from contextlib import closing
from datetime import date

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Reply, Sender
from skillkeeper.campaign.history_export import history_csv
from skillkeeper.core.files import File, importable_export
from skillkeeper.core.text import say


class BackUp(CampaignCommand):
    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        store = sender.binding.store
        store.put_back.discard(campaign.record.id)
        store.back_up(campaign.record.id, keep=True)
        return Reply(say("upkeep.backingUp"))


class ExportCampaign(CampaignCommand):
    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        with closing(campaign.ledger.export()) as pieces:
            return Reply(download=importable_export(f"{_file_name(campaign)}.json", pieces))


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
