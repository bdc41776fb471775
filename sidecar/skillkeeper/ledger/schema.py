"""The ledger's tables, and how a file is opened and brought up to date."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from skillkeeper.core.errors import Damaged, StorageError
from skillkeeper.core.text import say

# A file's `user_version` is the number of these that it has had. Never edit a released one: append.
MIGRATIONS = [
    """
    CREATE TABLE campaign (key INTEGER PRIMARY KEY CHECK (key = 1), record TEXT NOT NULL) STRICT;
    CREATE TABLE sessions (number INTEGER PRIMARY KEY, ended_at INTEGER NOT NULL) STRICT;
    CREATE TABLE characters (id TEXT PRIMARY KEY, record TEXT NOT NULL, document TEXT NOT NULL) STRICT;
    CREATE TABLE steps (
        seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, preview TEXT UNIQUE, undone INTEGER NOT NULL DEFAULT 0,
        search TEXT NOT NULL, record TEXT NOT NULL, card TEXT NOT NULL
    ) STRICT;
    CREATE TABLE rolls (
        seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, revision INTEGER NOT NULL, character TEXT NOT NULL,
        step INTEGER, search TEXT, spent TEXT, record TEXT NOT NULL
    ) STRICT;
    CREATE INDEX open_rolls ON rolls (character) WHERE step IS NULL;
    CREATE INDEX spent_rolls ON rolls (step, seq, character, search) WHERE step IS NOT NULL;
    CREATE TABLE marks (
        seq INTEGER PRIMARY KEY, step INTEGER NOT NULL, at INTEGER NOT NULL, character TEXT NOT NULL, skill TEXT,
        record TEXT NOT NULL
    ) STRICT;
    CREATE INDEX marks_by_step ON marks (step);
    CREATE INDEX marks_by_skill ON marks (character, skill) WHERE skill IS NOT NULL;
    CREATE TABLE updates (
        seq INTEGER PRIMARY KEY, step INTEGER NOT NULL, character TEXT NOT NULL,
        state TEXT NOT NULL CHECK (state IN ('pending', 'watched', 'landed', 'dropped')), record TEXT NOT NULL
    ) STRICT;
    CREATE INDEX updates_by_step ON updates (step);
    CREATE INDEX live_updates ON updates (character) WHERE state IN ('pending', 'watched');
    """,
    """
    CREATE TABLE drafts (key TEXT PRIMARY KEY, fields TEXT NOT NULL) STRICT;
    CREATE TABLE left_requests (id TEXT PRIMARY KEY) STRICT;
    CREATE INDEX spent_rolls_by_character ON rolls (character, step) WHERE step IS NOT NULL;

    -- Searches take a plain apostrophe for a curly one.
    UPDATE steps SET search = replace(search, '’', char(39)) WHERE instr(search, '’');
    UPDATE rolls SET search = replace(search, '’', char(39)) WHERE instr(search, '’');

    -- A step that took game time can be taken again with the same length, which only its summary held.
    UPDATE steps
    SET record = json_set(record, '$.inputs', json_object('days', json_extract(record, '$.summary.args.count')))
    WHERE json_extract(record, '$.kind') = 'downtime';

    -- A balance with XP also holds how much has been spent, before and after each step that could be undone.
    CREATE TEMP TABLE paid AS
    SELECT seq, json_extract(value, '$.character') AS buyer,
        json_extract(value, '$.balance_before.xp') - json_extract(value, '$.balance_after.xp') AS xp
    FROM steps, json_each(record, '$.shares') WHERE NOT undone AND json_extract(record, '$.kind') LIKE 'buy-%';
    UPDATE steps SET record = json_set(record, '$.shares', json((
        SELECT json_group_array(json_set(
            value,
            '$.balance_before.spent', (SELECT coalesce(sum(xp), 0) FROM paid
                WHERE paid.seq < steps.seq AND buyer = json_extract(value, '$.character')),
            '$.balance_after.spent', (SELECT coalesce(sum(xp), 0) FROM paid
                WHERE paid.seq <= steps.seq AND buyer = json_extract(value, '$.character'))
        )) FROM json_each(steps.record, '$.shares')
    ))) WHERE seq >= (SELECT min(seq) FROM paid);
    UPDATE characters
    SET record = json_set(record, '$.balance.spent', (SELECT coalesce(sum(xp), 0) FROM paid WHERE buyer = id))
    WHERE id IN (SELECT buyer FROM paid) AND json_extract(record, '$.heir') IS NULL;
    DROP TABLE paid
    """,
]


def explain(error: sqlite3.Error | OSError, path: Path | str) -> StorageError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return Damaged(say("storage.damaged", path=str(path)))
    if name == "SQLITE_FULL":
        return StorageError(say("storage.full", path=str(path)))
    return StorageError(say("storage.failed", path=str(path), cause=getattr(error, "strerror", None) or str(error)))


@contextmanager
def explained(path: Path | str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise explain(error, path) from error


def connect(path: Path | str) -> sqlite3.Connection:
    """For a connection that is kept. Any thread may use it, one at a time."""
    return sqlite3.connect(path, check_same_thread=False)


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file_uri(path.resolve())}?mode=ro", uri=True, isolation_level=None)


def file_uri(path: PurePath) -> str:
    """Not `as_uri`, which makes a Windows share's server the URI's authority. SQLite wants it in the path."""
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')), safe='/:')}"


def version_of(db: sqlite3.Connection, path: Path | str) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise StorageError(say("storage.newer", path=str(path)))
    return version


def migrate(db: sqlite3.Connection, start: int, end: int, before_each: Callable[[int], None] | None = None) -> None:
    for version in range(start, end):
        if before_each:
            before_each(version)
        db.executescript(f"BEGIN; {MIGRATIONS[version]}; PRAGMA user_version = {version + 1}; COMMIT;")


def make_durable(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA cache_size = -16000")  # Room for a large party's step, which would spill to disk half-made.
    db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
