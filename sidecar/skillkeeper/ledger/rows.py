"""Rows as they come out of a ledger: a record, with the columns beside it."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from skillkeeper.ledger.records import RollRecord, SpentUse, StepRecord, UpdateRecord

ROWS_AT_A_TIME = 500
# `campaign/update_states.py` says what these mean.
StoredState = Literal["pending", "watched", "landed", "dropped"]


@dataclass(frozen=True)
class StoredRoll:
    character: str
    record: RollRecord
    spent: SpentUse | None
    step: int | None


@dataclass(frozen=True)
class StoredStep:
    seq: int
    undone: bool
    record: StepRecord


@dataclass(frozen=True)
class StoredUpdate:
    seq: int
    character: str
    state: StoredState
    record: UpdateRecord


def in_batches(cursor: sqlite3.Cursor) -> Iterator[Any]:
    """Its rows, for a loop that works on each of very many.

    Fetching a row frees the interpreter's lock for an instant. That is too short for another thread to take it, but
    starts that thread's wait anew, so a roll could be kept out for as long as the loop fetched rows one by one.
    """
    while batch := cursor.fetchmany(ROWS_AT_A_TIME):
        yield from batch


def stored_roll(character: str, record: str, spent: str | None, step: int | None) -> StoredRoll:
    return StoredRoll(
        character, RollRecord.model_validate_json(record), SpentUse.model_validate_json(spent) if spent else None, step
    )


def find_steps(
    db: sqlite3.Connection, where: str, args: Sequence[object] | Mapping[str, object], *, limit: int = -1
) -> list[StoredStep]:
    """Newest first."""
    rows = db.execute(f"SELECT seq, undone, record FROM steps WHERE {where} ORDER BY seq DESC LIMIT {limit}", args)
    return [StoredStep(seq, bool(undone), _step_record(record)) for seq, undone, record in rows]


@lru_cache(maxsize=16)
def _step_record(text: str) -> StepRecord:
    """A party's step holds every character's balance, and is read once for each character's recent history."""
    return StepRecord.model_validate_json(text)


def among(column: str, parameter: str) -> str:
    """SQL for a column being in a JSON list, where an empty list means any value."""
    return f"({parameter} = '[]' OR {column} IN (SELECT value FROM json_each({parameter})))"
