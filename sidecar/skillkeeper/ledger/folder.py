"""The data folder: its lock, its ledgers and their backups."""

import os
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

from skillkeeper.core.errors import Damaged, FolderInUse, StorageError
from skillkeeper.core.text import say
from skillkeeper.ledger import schema
from skillkeeper.ledger.backups import Backup, Backups
from skillkeeper.ledger.ledger import Ledger
from skillkeeper.ledger.open_file import OpenFile


class DataFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._lock: tuple[sqlite3.Connection, OpenFile] | None = None
        self._reclaiming = threading.Lock()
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
        self._lock = self._take_lock()
        try:
            yield
        finally:
            self._lock[0].close()
            self._lock = None

    def _take_lock(self) -> tuple[sqlite3.Connection, OpenFile]:
        path = self.root / "lock"
        try:
            try:
                return _lock_file(path), OpenFile(path)
            except sqlite3.Error as error:
                if not isinstance(schema.explain(error, path), Damaged):
                    raise
            os.truncate(path, 0)  # It holds nothing of value.
            return _lock_file(path), OpenFile(path)
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise FolderInUse(say("storage.inUse", path=str(self.root))) from error
            raise StorageError(say("storage.folder", path=str(self.root), cause=_cause(error))) from error

    def _reclaim(self) -> None:
        """Makes and locks the folder again, if it has been deleted while in use."""
        self.prepare()
        with self._reclaiming:
            if self._lock and not self._lock[1].has_its_name():
                (old, _), self._lock = self._lock, self._take_lock()
                old.close()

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
            db = on_failure.enter_context(closing(schema.connect(path)))
            ledger, version = Ledger(db, str(path)), schema.version_of(db, path)
            schema.make_durable(db)
            schema.migrate(
                db,
                version,
                len(schema.MIGRATIONS),
                lambda old: _copy(ledger, self._backups(campaign).next_path(f"format-{old}")),
            )
            schema.version_of(db, path)  # A read, at which SQLite opens its log.
            files = [OpenFile(file) for file in (path, Path(f"{path}-wal")) if file == path or file.exists()]
            on_failure.pop_all()
        return Ledger(db, str(path), files)

    def install(self, campaign: str, source: Ledger) -> None:
        """Makes a copy of `source` the campaign's ledger. One that is there moves to the backups."""
        self._reclaim()
        path = self.path(campaign)
        with schema.explained(path):
            staged = _stage(source, path)
            aside = self._backups(campaign).next_path("replaced")
            for ending in ("", "-wal", "-shm"):
                if (old := Path(f"{path}{ending}")).exists():
                    old.replace(f"{aside}{ending}")
            _put_in_place(staged, path)
        self._last_daily.pop(campaign, None)

    def put_back(self, campaign: str, ledger: Ledger) -> None:
        """Writes the file of a ledger that is open but no longer in place. Raises `Damaged` if it is not whole."""
        try:
            with schema.explained(ledger.name):
                ledger.verify(campaign)
                database, *logs = ledger.files
                for log in logs:
                    # Beside another's file it would be read as part of that. The open ledger needs no name for it.
                    if log.has_its_name() and database.path.exists() and not database.has_its_name():
                        log.path.unlink()
                        Path(f"{database.path}-shm").unlink(missing_ok=True)
            self.install(campaign, ledger)
        except Damaged:
            raise
        except StorageError as error:
            raise StorageError(say("storage.cannotPutBack", path=ledger.name, cause=_cause(error))) from error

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
        try:
            path = backups.next_path("manual" if keep else "daily")
            with self.reading(campaign) as ledger:
                ledger.verify(campaign)
                path.parent.mkdir(mode=0o700, exist_ok=True)
                _copy(ledger, path)
        except Damaged:
            raise
        except (StorageError, OSError) as error:
            folder = str(self.root / "backups")
            raise StorageError(say("storage.backupFailed", path=folder, cause=_cause(error))) from error
        if not keep:
            with suppress(StorageError, OSError):  # The backup is made, and one too many does no harm.
                backups.rotate(path, self._last_daily.get(campaign))
            self._last_daily[campaign] = path
        return path

    def _backups(self, campaign: str) -> Backups:
        return Backups(self.root / "backups", campaign)


def copy_to_temporary_folder(campaign: str, ledger: Ledger) -> Path:
    path = Path(tempfile.mkdtemp(prefix="skillkeeper-")) / f"{campaign}.sqlite"
    _copy(ledger, path)
    return path


def _lock_file(path: Path) -> sqlite3.Connection:
    with ExitStack() as on_failure:
        lock = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        on_failure.callback(lock.close)
        lock.execute("PRAGMA user_version = 1")  # A write, so that a read-only folder shows now.
        lock.execute("BEGIN EXCLUSIVE")
        on_failure.pop_all()
    return lock


def _cause(error: BaseException) -> str:
    """In the system's own words."""
    return _cause(error.__cause__) if error.__cause__ else getattr(error, "strerror", None) or str(error)


def _stage(source: Ledger, target: Path) -> Path:
    """Copies beside `target`, so that a crash or a full disk never leaves half a file under its name."""
    staged = target.with_suffix(".partial")
    staged.unlink(missing_ok=True)
    try:
        source.copy_to(staged)
    except (sqlite3.Error, OSError):
        staged.unlink(missing_ok=True)
        raise
    return staged


def _copy(source: Ledger, target: Path) -> None:
    _put_in_place(_stage(source, target), target)


def _put_in_place(staged: Path, target: Path) -> None:
    staged.replace(target)
    with suppress(OSError):  # Windows, and some file systems, cannot flush a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)  # Else a power cut could undo the new name.
        finally:
            os.close(folder)
