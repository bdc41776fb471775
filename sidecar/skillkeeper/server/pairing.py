"""Who may connect: pairing codes, and the tokens that they buy. Only hashes of either are stored."""

import logging
import secrets
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from skillkeeper.core import limits
from skillkeeper.core.errors import AccessDenied, Damaged, StorageError
from skillkeeper.core.text import say
from skillkeeper.ledger.open_file import OpenFile
from skillkeeper.ledger.schema import connect, explained

log = logging.getLogger(__name__)
ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Without the letters and digits that look alike.
TABLES = """
    CREATE TABLE IF NOT EXISTS codes (hash TEXT PRIMARY KEY, expires REAL NOT NULL);
    CREATE TABLE IF NOT EXISTS tokens (
        hash TEXT PRIMARY KEY, campaign TEXT NOT NULL, origin TEXT NOT NULL, label TEXT NOT NULL,
        paired_at INTEGER NOT NULL, practice INTEGER NOT NULL
    );
"""


@dataclass(frozen=True)
class Browser:
    id: str
    campaign: str
    origin: str
    label: str
    paired_at: int


def _hash(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


class Pairings:
    """A file of its own, so that `skillkeeper code` works beside a running sidecar and no export holds a token."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "pairings.sqlite"
        self._wrong: deque[tuple[float, str]] = deque()
        self._in_use = threading.Lock()  # Every campaign's work may come here.
        self._db: sqlite3.Connection
        self._file: OpenFile
        self._open()

    def close(self) -> None:
        with suppress(StorageError):
            self._mend()
        self._db.close()

    def new_code(self) -> str:
        code = "".join(secrets.choice(ALPHABET) for _ in range(8))
        with self._transaction():
            self._db.execute("DELETE FROM codes WHERE expires < ?", (time.time(),))
            self._db.execute("INSERT INTO codes VALUES (?, ?)", (_hash(code), time.time() + limits.CODE_SECONDS))
        return f"{code[:4]}-{code[4:]}"

    def spend_code(self, typed: str, origin: str) -> None:
        while self._wrong and self._wrong[0][0] < time.monotonic() - 60:
            self._wrong.popleft()
        from_here = sum(guesser == origin for _, guesser in self._wrong)
        if from_here >= limits.WRONG_CODES_PER_ORIGIN or len(self._wrong) >= limits.WRONG_CODES_IN_ALL:
            raise AccessDenied(say("pairing.tooMany"))
        code = "".join(filter(str.isalnum, typed.upper()))
        with self._transaction():
            spent = self._db.execute("DELETE FROM codes WHERE hash = ? AND expires >= ?", (_hash(code), time.time()))
        if not spent.rowcount:
            self._wrong.append((time.monotonic(), origin))
            raise AccessDenied(say("pairing.wrongCode"))

    def new_token(self, campaign: str, origin: str, label: str, *, practice: bool) -> str:
        token = secrets.token_urlsafe(32)
        row = (_hash(token), campaign, origin, label, int(time.time() * 1000), practice)
        with self._transaction():
            self._db.execute("INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?)", row)
        return token

    def browser(self, token: str, campaign: str, origin: str, *, practice: bool) -> Browser:
        where = "hash = ? AND campaign = ? AND origin = ? AND practice = ?"
        for browser in self._browsers(where, _hash(token), campaign, origin, practice):
            return browser
        raise AccessDenied(say("pairing.unknown"))

    def browsers(self, campaign: str) -> list[Browser]:
        return self._browsers("campaign = ?", campaign)

    def revoke(self, browser_id: str) -> None:
        with self._transaction():
            self._db.execute("DELETE FROM tokens WHERE hash = ?", (browser_id,))

    def forget_practice(self) -> None:
        with self._transaction():
            self._db.execute("DELETE FROM tokens WHERE practice")

    def _browsers(self, where: str, *args: object) -> list[Browser]:
        query = f"SELECT hash, campaign, origin, label, paired_at FROM tokens WHERE {where} ORDER BY paired_at"
        with self._transaction():
            return [Browser(*row) for row in self._db.execute(query, args)]

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._in_use:
            self._mend()
            with explained(self._path), self._db:
                yield

    def _mend(self) -> None:
        """Opens the file anew if it has been taken away or damaged, with the tokens that can still be read."""
        tokens = []
        with suppress(Damaged), explained(self._path):
            _check(self._db)
            if self._file.is_in_place():
                return
            tokens = self._db.execute("SELECT * FROM tokens").fetchall()
        old = self._db
        self._open()
        old.close()
        with explained(self._path), self._db:
            self._db.executemany("INSERT OR IGNORE INTO tokens VALUES (?, ?, ?, ?, ?, ?)", tokens)

    def _open(self) -> None:
        try:
            self._connect()
        except Damaged:
            log.warning("%s was damaged and has been set aside. Pair each browser again.", self._path)
            with explained(self._path):
                self._path.replace(self._path.with_suffix(".damaged"))
            self._connect()

    def _connect(self) -> None:
        with explained(self._path), ExitStack() as on_failure:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            db = on_failure.enter_context(closing(connect(self._path)))
            _check(db)
            db.executescript(TABLES)
            self._db, self._file = db, OpenFile(self._path)
            on_failure.pop_all()


def _check(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Damaged("")
