"""The campaigns that one sidecar hosts."""

import logging
import sqlite3
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.core.errors import Damaged, Refusal, SkillkeeperError
from skillkeeper.core.text import say
from skillkeeper.ledger.backups import Backup
from skillkeeper.ledger.folder import DataFolder
from skillkeeper.ledger.ledger import Ledger

log = logging.getLogger(__name__)
QUIET_SECONDS_BEFORE_BACKUP = 600


class CampaignStore:
    """With no folder, campaigns live in memory only, as the practice table's do."""

    def __init__(self, folder: DataFolder | None) -> None:
        self.folder = folder
        self._open: dict[str, Campaign] = {}
        self._checks: dict[str, Future[None]] = {}
        # Apart, so that a GM who is connecting never waits behind a backup.
        self._checker = ThreadPoolExecutor(1)
        self._copier = ThreadPoolExecutor(1)

    def start(self) -> None:
        """Checks every ledger before its GM arrives, and makes the backups that a crash or a closed lid prevented."""
        if self.folder:
            for campaign_id in self.folder.campaigns():
                self.check(campaign_id)
                if self.folder.needs_backup(campaign_id):
                    self.back_up(campaign_id)

    def check(self, campaign_id: str) -> Future[None] | None:
        """The check that a ledger must pass before it is written to, or None if it has no file."""
        if self.folder and campaign_id not in self._checks and self.folder.path(campaign_id).exists():
            self._checks[campaign_id] = self._checker.submit(self.folder.verify, campaign_id)
        return self._checks.get(campaign_id)

    def get(self, campaign_id: str) -> Campaign | None:
        """Raises `StorageError` for a ledger that is there but cannot be used."""
        if campaign_id not in self._open and self.folder and (check := self.check(campaign_id)):
            try:
                check.result()
            except SkillkeeperError:
                del self._checks[campaign_id]  # The GM may put a good file in its place.
                raise
            self._adopt(campaign_id, self.folder.open(campaign_id))
        return self._open.get(campaign_id)

    def install(self, campaign_id: str, source: Ledger) -> Campaign:
        """Makes `source`, a ledger in memory, the campaign's ledger. What was there is kept among the backups."""
        self.drop(campaign_id)
        if self.folder is None:
            return self._adopt(campaign_id, source)
        with closing(source):
            self.folder.install(campaign_id, source)
        return self._adopt(campaign_id, self.folder.open(campaign_id))

    def drop(self, campaign_id: str) -> None:
        """Closes a ledger, so that it is checked again before its next use."""
        self._checks.pop(campaign_id, None)
        if campaign := self._open.pop(campaign_id, None):
            campaign.ledger.close()

    def backups(self, campaign_id: str) -> list[Backup]:
        """The good ones, newest first."""
        return self.folder.backups(campaign_id) if self.folder else []

    def read_backup(self, campaign_id: str, name: str) -> Ledger:
        """A copy in memory. Raises `Refusal` unless `name` is that of one of `backups`."""
        for backup in self.backups(campaign_id):
            if backup.name == name:
                with Ledger.reading(backup.path) as ledger:
                    return ledger.copy_in_memory()
        raise Refusal(say("storage.noSuchBackup"))

    def back_up(self, campaign_id: str) -> None:
        if campaign := self._open.get(campaign_id):
            campaign.written_at = None
        self._copier.submit(self._back_up, campaign_id)

    def back_up_quiet_campaigns(self) -> None:
        for campaign_id, campaign in self._open.items():
            if (
                campaign.written_at is not None
                and time.monotonic() - campaign.written_at >= QUIET_SECONDS_BEFORE_BACKUP
            ):
                self.back_up(campaign_id)

    def close(self) -> None:
        written = [campaign_id for campaign_id, campaign in self._open.items() if campaign.written_at is not None]
        for campaign_id in list(self._open):
            self.drop(campaign_id)
        for campaign_id in written:
            self.back_up(campaign_id)
        self._checker.shutdown(cancel_futures=True)
        self._copier.shutdown()

    def _adopt(self, campaign_id: str, ledger: Ledger) -> Campaign:
        try:
            campaign = self._open[campaign_id] = Campaign(ledger)
        except (sqlite3.DatabaseError, TypeError, ValueError) as error:
            # Whole pages, but records in them that are missing or make no sense.
            ledger.close()
            raise Damaged(say("storage.damaged", path=ledger.name)) from error
        return campaign

    def _back_up(self, campaign_id: str) -> None:
        try:
            if self.folder:
                self.folder.back_up(campaign_id)
        except SkillkeeperError as error:
            log.error("No backup was made. %s", error)
