"""The campaigns that one sidecar hosts. Threads may use different campaigns at once, but never the same one."""

import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.core.errors import Damaged, Refusal, SkillkeeperError, StorageError
from skillkeeper.core.text import say
from skillkeeper.ledger.backups import Backup
from skillkeeper.ledger.folder import DataFolder, copy_to_temporary_folder
from skillkeeper.ledger.ledger import Ledger

log = logging.getLogger(__name__)
QUIET_SECONDS_BEFORE_BACKUP = 600


class CampaignStore:
    """With no folder, campaigns live in memory only, as the practice table's do."""

    def __init__(self, folder: DataFolder | None) -> None:
        self.folder = folder
        self.after_backup: Callable[[str], object] = lambda campaign_id: None  # Made or failed. From another thread.
        self.backups_tried = 0
        self.backup_failures: dict[str, StorageError] = {}  # By campaign, until a backup succeeds.
        self.put_back: set[str] = set()  # Campaigns whose files were taken away, and have been written again.
        self.unsaved: list[StorageError] = []  # What `close` could not leave in the folder.
        self._open: dict[str, Campaign] = {}
        self._stranded: dict[str, Ledger] = {}  # Their files are gone, so closing one would lose it.
        self._checks: dict[str, Future[None]] = {}
        # Apart, so that a GM who is connecting never waits behind a backup.
        self._checker = ThreadPoolExecutor(1)
        self._copier = ThreadPoolExecutor(1)

    def start(self) -> None:
        """Checks every ledger before its GM arrives, and makes the backups that a crash or a closed lid prevented."""
        if self.folder:
            for campaign_id in self.folder.campaigns():
                self._check(campaign_id)
                self._copier.submit(self._back_up_if_behind, self.folder, campaign_id)

    def get(self, campaign_id: str) -> Campaign | None:
        """Raises `StorageError` for a ledger that is there but cannot be used."""
        self._put_back(campaign_id)
        if campaign_id not in self._open and self.folder and (check := self._check(campaign_id)):
            try:
                check.result()
            except SkillkeeperError:
                del self._checks[campaign_id]  # The GM may put a good file in its place.
                raise
            self._adopt(campaign_id, self.folder.open(campaign_id))
        return self._open.get(campaign_id)

    def if_open(self, campaign_id: str) -> Campaign | None:
        return self._open.get(campaign_id)

    def open_ids(self) -> list[str]:
        return list(self._open)

    def ledger_name(self, campaign_id: str) -> str:
        return str(self.folder.path(campaign_id)) if self.folder else "memory"

    def install(self, campaign_id: str, source: Ledger) -> Campaign:
        """Makes `source`, a ledger in memory, the campaign's ledger. What was there is kept among the backups."""
        self._shut(campaign_id)
        self._put_back(campaign_id)
        if self.folder is None:
            return self._adopt(campaign_id, source)
        with closing(source):
            self.folder.install(campaign_id, source)
        return self._adopt(campaign_id, self.folder.open(campaign_id))

    def drop(self, campaign_id: str) -> None:
        """Closes a ledger, so that it is checked again before its next use."""
        self._shut(campaign_id)
        with suppress(StorageError):  # `get` tries again, and says why it cannot.
            self._put_back(campaign_id)

    def is_unfit(self, campaign_id: str) -> bool:
        """Whether it is open and must be dropped: its files are gone, or a backup has found it damaged."""
        campaign = self._open.get(campaign_id)
        damaged = isinstance(self.backup_failures.get(campaign_id), Damaged)
        return campaign is not None and (damaged or not campaign.ledger.is_in_place())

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

    def back_up(self, campaign_id: str, *, keep: bool = False) -> None:
        """In the background. With `keep`, no later backup takes its place."""
        if campaign := self._open.get(campaign_id):
            campaign.written_at = None
        if self.folder:
            self._copier.submit(self._back_up, self.folder, campaign_id, keep=keep)

    def back_up_if_quiet(self, campaign_id: str) -> None:
        if campaign := self._open.get(campaign_id):
            if campaign.written_at is None:
                if campaign_id in self.backup_failures:
                    campaign.written_at = time.monotonic()  # So it is tried again after the same wait.
            elif time.monotonic() - campaign.written_at >= QUIET_SECONDS_BEFORE_BACKUP:
                self.back_up(campaign_id)

    def close(self) -> None:
        due = {
            campaign_id
            for campaign_id, campaign in self._open.items()
            if campaign.written_at is not None or campaign_id in self.backup_failures
        }
        for campaign_id in [*self._open, *self._stranded]:
            self.drop(campaign_id)
        for campaign_id in due - self._stranded.keys():
            self.back_up(campaign_id)
        while self._stranded:
            self.unsaved.append(_save_elsewhere(*self._stranded.popitem()))
        self._checker.shutdown(cancel_futures=True)
        self._copier.shutdown()

    def _check(self, campaign_id: str) -> Future[None] | None:
        """The check that a ledger must pass before it is written to, or None if it has no file."""
        if not (self.folder and self.folder.path(campaign_id).exists()):
            self._checks.pop(campaign_id, None)
        elif campaign_id not in self._checks:
            self._checks[campaign_id] = self._checker.submit(self.folder.verify, campaign_id)
        return self._checks.get(campaign_id)

    def _adopt(self, campaign_id: str, ledger: Ledger) -> Campaign:
        try:
            campaign = self._open[campaign_id] = Campaign(ledger)
        except (sqlite3.DatabaseError, TypeError, ValueError) as error:
            # Whole pages, but records in them that are missing or make no sense.
            ledger.close()
            raise Damaged(say("storage.damaged", path=ledger.name)) from error
        if isinstance(self.backup_failures.get(campaign_id), Damaged):
            self.backup_failures.pop(campaign_id, None)  # That was said of another file.
        return campaign

    def _shut(self, campaign_id: str) -> None:
        self._checks.pop(campaign_id, None)
        if campaign := self._open.pop(campaign_id, None):
            if campaign.ledger.is_in_place():
                campaign.ledger.close()
            else:
                self._stranded[campaign_id] = campaign.ledger

    def _put_back(self, campaign_id: str) -> None:
        """Writes a stranded ledger's file again. Raises `StorageError`, and keeps the ledger, while that fails."""
        if not (self.folder and (ledger := self._stranded.get(campaign_id))):
            return
        try:
            self.folder.put_back(campaign_id, ledger)
        except Damaged as error:
            log.error("%s", error)
            self.unsaved.append(error)
        else:
            log.warning("%s was deleted, moved or replaced while in use, and has been written again.", ledger.name)
            self.put_back.add(campaign_id)
            self.back_up(campaign_id)  # The backups may have gone with it.
        self._checks.pop(campaign_id, None)
        self._stranded.pop(campaign_id).close()

    def _back_up_if_behind(self, folder: DataFolder, campaign_id: str) -> None:
        if folder.needs_backup(campaign_id):
            self._back_up(folder, campaign_id, keep=False)

    def _back_up(self, folder: DataFolder, campaign_id: str, *, keep: bool) -> None:
        try:
            folder.back_up(campaign_id, keep=keep)
        except StorageError as error:
            log.error("%s", error)
            self.backup_failures[campaign_id] = error
        else:
            self.backup_failures.pop(campaign_id, None)
        self.backups_tried += 1
        self.after_backup(campaign_id)


def _save_elsewhere(campaign_id: str, ledger: Ledger) -> StorageError:
    """The last resort for a stranded ledger. Returns what the GM has to be told."""
    with closing(ledger):
        try:
            copy = copy_to_temporary_folder(campaign_id, ledger)
        except (OSError, sqlite3.Error):
            return StorageError(say("storage.lost", path=ledger.name))
    return StorageError(say("storage.savedElsewhere", path=ledger.name, copy=str(copy)))
