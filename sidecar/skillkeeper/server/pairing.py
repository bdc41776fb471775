"""Who may connect: pairing codes, and the tokens that they buy. Only hashes of either are stored."""

import secrets
import sqlite3
import time
from collections import deque
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from skillkeeper.core import limits
from skillkeeper.core.errors import AccessDenied
from skillkeeper.core.text import say
from skillkeeper.ledger.schema import explained

ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Without the letters and digits that look alike.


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
        with explained(self._path):
            self._db = sqlite3.connect(self._path)
            self._db.executescript(
                """
                CREATE TABLE IF NOT EXISTS codes (hash TEXT PRIMARY KEY, expires REAL NOT NULL);
                CREATE TABLE IF NOT EXISTS tokens (
                    hash TEXT PRIMARY KEY, campaign TEXT NOT NULL, origin TEXT NOT NULL, label TEXT NOT NULL,
                    paired_at INTEGER NOT NULL, practice INTEGER NOT NULL
                );
                """
            )

    def close(self) -> None:
        self._db.close()

    def new_code(self) -> str:
        code = "".join(secrets.choice(ALPHABET) for _ in range(8))
        with explained(self._path), self._db:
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
        with explained(self._path), self._db:
            spent = self._db.execute("DELETE FROM codes WHERE hash = ? AND expires >= ?", (_hash(code), time.time()))
        if not spent.rowcount:
            self._wrong.append((time.monotonic(), origin))
            raise AccessDenied(say("pairing.wrongCode"))

    def new_token(self, campaign: str, origin: str, label: str, *, practice: bool) -> str:
        token = secrets.token_urlsafe(32)
        row = (_hash(token), campaign, origin, label, int(time.time() * 1000), practice)
        with explained(self._path), self._db:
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
        with explained(self._path), self._db:
            self._db.execute("DELETE FROM tokens WHERE hash = ?", (browser_id,))

    def forget_practice(self) -> None:
        with explained(self._path), self._db:
            self._db.execute("DELETE FROM tokens WHERE practice")

    def _browsers(self, where: str, *args: object) -> list[Browser]:
        query = f"SELECT hash, campaign, origin, label, paired_at FROM tokens WHERE {where} ORDER BY paired_at"
        with explained(self._path):
            return [Browser(*row) for row in self._db.execute(query, args)]
