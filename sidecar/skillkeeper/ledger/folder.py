"""The data folder: its lock, its ledgers and their backups."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

from skillkeeper.core.errors import FolderInUse, StorageError
from skillkeeper.core.text import say
from skillkeeper.ledger import schema
from skillkeeper.ledger.backups import Backup, Backups
from skillkeeper.ledger.ledger import Ledger


class DataFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._last_daily: dict[str, Path] = {}  # By campaign: the backup that a later one of the same day replaces.

    def prepare(self) -> None:
        try:
            for folder in (self.root, self.root / "campaigns", self.root / "backups"):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(say("storage.folder", path=str(self.root), cause=error.strerror or "")) from error

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other sidecars out. SQLite's lock works on every platform, and ends with the process."""
        self.prepare()
        try:
            lock = sqlite3.connect(self.root / "lock", timeout=0, isolation_level=None)
            lock.execute("PRAGMA user_version = 1")  # A write, so that a read-only folder shows now.
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorname == "SQLITE_BUSY":
                raise FolderInUse(say("storage.inUse", path=str(self.root))) from error
            raise StorageError(say("storage.folder", path=str(self.root), cause=str(error))) from error
        with closing(lock):
            yield

    def path(self, campaign: str) -> Path:
        return self.root / "campaigns" / f"{campaign}.sqlite"

    def campaigns(self) -> list[str]:
        return sorted(path.stem for path in (self.root / "campaigns").glob("*.sqlite"))

    def reading(self, campaign: str) -> AbstractContextManager[Ledger]:
        """Safe to use beside a running sidecar, and from any thread."""
        return Ledger.reading(self.path(campaign))

    def verify(self, campaign: str) -> None:
        with self.reading(campaign) as ledger:
            ledger.verify(campaign)

    def open(self, campaign: str) -> Ledger:
        """For a ledger that has passed `verify`."""
        path = self.path(campaign)
        with schema.explained(path), ExitStack() as on_failure:
            db = on_failure.enter_context(closing(sqlite3.connect(path)))
            ledger, version = Ledger(db, str(path)), schema.version_of(db, path)
            schema.make_durable(db)
            schema.migrate(
                db,
                version,
                len(schema.MIGRATIONS),
                lambda old: _copy(ledger, self._backups(campaign).next_path(f"format-{old}")),
            )
            on_failure.pop_all()
        return ledger

    def install(self, campaign: str, source: Ledger) -> None:
        """Makes a copy of `source` the campaign's ledger. One that is there, and closed, moves to the backups."""
        path = self.path(campaign)
        with schema.explained(path):
            staged = _stage(source, path)
            aside = self._backups(campaign).next_path("replaced")
            for ending in ("", "-wal", "-shm"):
                if (old := Path(f"{path}{ending}")).exists():
                    old.replace(f"{aside}{ending}")
            staged.replace(path)
        self._last_daily.pop(campaign, None)

    def backups(self, campaign: str) -> list[Backup]:
        """The good ones, newest first."""
        return self._backups(campaign).good()

    def needs_backup(self, campaign: str) -> bool:
        newest = self.backups(campaign)[:1]
        files = [self.path(campaign), Path(f"{self.path(campaign)}-wal")]
        written = [file.stat().st_mtime for file in files if file.exists() and file.stat().st_size]
        return not newest or not max(written, default=0) <= newest[0].path.stat().st_mtime <= time.time()

    def back_up(self, campaign: str, *, keep: bool = False) -> Path:
        """With `keep`, no later backup takes its place."""
        backups = self._backups(campaign)
        path = backups.next_path("manual" if keep else "daily")
        with self.reading(campaign) as ledger:
            ledger.verify(campaign)
            with schema.explained(path):
                _copy(ledger, path)
        if not keep:
            with schema.explained(path):
                backups.rotate(path, self._last_daily.get(campaign))
            self._last_daily[campaign] = path
        return path

    def _backups(self, campaign: str) -> Backups:
        return Backups(self.root / "backups", campaign)


def _stage(source: Ledger, target: Path) -> Path:
    """Copies beside `target`, so that a crash or a full disk never leaves half a file under its name."""
    staged = target.with_suffix(".partial")
    staged.unlink(missing_ok=True)
    try:
        source.copy_to(staged)
    except sqlite3.Error:
        staged.unlink(missing_ok=True)
        raise
    return staged


def _copy(source: Ledger, target: Path) -> None:
    _stage(source, target).replace(target)
