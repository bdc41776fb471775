"""The data folder: its lock, its ledgers and their backups."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import date, datetime
from pathlib import Path

from skillkeeper.core.errors import Damaged, FolderInUse, StorageError
from skillkeeper.core.text import say
from skillkeeper.ledger import schema
from skillkeeper.ledger.ledger import Ledger

DAILY_BACKUPS = 14


class DataFolder:
    def __init__(self, root: Path) -> None:
        self.root = root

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

    @contextmanager
    def reading(self, campaign: str) -> Iterator[Ledger]:
        """A ledger that cannot be written to, safe to use beside a running sidecar and from any thread."""
        with _reading(self.path(campaign)) as ledger:
            yield ledger

    def read_backup(self, backup: Path) -> Ledger:
        """A copy in memory."""
        with _reading(backup) as ledger:
            return ledger.copy_in_memory()

    def verify(self, campaign: str) -> None:
        with self.reading(campaign) as ledger:
            if not ledger.is_intact():
                raise Damaged(say("storage.damaged", path=ledger.name))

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
                lambda old: _copy(ledger, self._backup_path(campaign, f"format-{old}")),
            )
            on_failure.pop_all()
        return ledger

    def install(self, campaign: str, source: Ledger) -> None:
        """Makes a copy of `source` the campaign's ledger. One that is there, and closed, moves to the backups."""
        path = self.path(campaign)
        with schema.explained(path):
            staged = _stage(source, path)
            aside = self._backup_path(campaign, f"replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}")
            for ending in ("", "-wal", "-shm"):
                if (old := Path(f"{path}{ending}")).exists():
                    old.replace(f"{aside}{ending}")
            staged.replace(path)

    def backups(self, campaign: str) -> list[Path]:
        """The daily backups, newest first."""
        return sorted((self.root / "backups").glob(f"{campaign}.????-??-??.sqlite"), reverse=True)

    def needs_backup(self, campaign: str) -> bool:
        newest = self.backups(campaign)[:1]
        files = [self.path(campaign), Path(f"{self.path(campaign)}-wal")]
        written = [file.stat().st_mtime for file in files if file.exists() and file.stat().st_size]
        return not newest or max(written, default=0) > newest[0].stat().st_mtime

    def back_up(self, campaign: str) -> None:
        self.verify(campaign)  # Else copies of a damaged ledger would push the good ones out.
        with self.reading(campaign) as ledger:
            _copy(ledger, self._backup_path(campaign, date.today().isoformat()))
            for old in self.backups(campaign)[DAILY_BACKUPS:]:
                old.unlink()

    def _backup_path(self, campaign: str, label: str) -> Path:
        return self.root / "backups" / f"{campaign}.{label}.sqlite"


@contextmanager
def _reading(path: Path) -> Iterator[Ledger]:
    with schema.explained(path), closing(schema.read_only(path)) as db:
        # Ledgers are put in place whole, so one with no version has been cut short or overwritten.
        if not schema.version_of(db, path):
            raise Damaged(say("storage.damaged", path=str(path)))
        yield Ledger(db, str(path))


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
