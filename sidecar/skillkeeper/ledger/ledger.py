"""Reading and writing the parts of one campaign's ledger that play depends on."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic_core import from_json, to_json

from skillkeeper.frozen import Frozen
from skillkeeper.ledger.records import CampaignRecord, CharacterRecord, RollRecord, Spent, StepRecord, UpdateRecord
from skillkeeper.rules.steps import Mark

# "watched" has landed and is still compared with the sheet; "dropped" never will land.
UpdateState = Literal["pending", "watched", "landed", "dropped"]


@dataclass(frozen=True)
class StoredRoll:
    character: str
    record: RollRecord
    spent: Spent | None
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
    state: UpdateState
    record: UpdateRecord


def _compact(record: Frozen) -> str:
    # As "any", a text is written as what it is. By the schema, each member of its union is tried in turn.
    return record.model_dump_json(exclude_defaults=True, serialize_as_any=True)


def stored_roll(character: str, record: str, spent: str | None, step: int | None) -> StoredRoll:
    return StoredRoll(
        character, RollRecord.model_validate_json(record), Spent.model_validate_json(spent) if spent else None, step
    )


class Ledger:
    """Writes join one transaction, which `db.commit()` makes durable."""

    def __init__(self, db: sqlite3.Connection, name: str) -> None:
        self.db = db
        self.name = name

    def campaign(self) -> CampaignRecord:
        return CampaignRecord.model_validate_json(self.db.execute("SELECT record FROM campaign").fetchone()[0])

    def put_campaign(self, record: CampaignRecord) -> None:
        self.db.execute("REPLACE INTO campaign VALUES (1, ?)", (record.model_dump_json(),))

    def session_ends(self) -> list[int]:
        return [at for (at,) in self.db.execute("SELECT ended_at FROM sessions ORDER BY number")]

    def add_session_end(self, at: int) -> None:
        self.db.execute("INSERT INTO sessions (ended_at) VALUES (?)", (at,))

    def characters(self) -> list[tuple[CharacterRecord, dict[str, Any]]]:
        rows = self.db.execute("SELECT record, document FROM characters")
        return [(CharacterRecord.model_validate_json(record), from_json(document)) for record, document in rows]

    def put_character(self, record: CharacterRecord, document: dict[str, Any] | None = None) -> None:
        if document is None:
            self.db.execute("UPDATE characters SET record = ? WHERE id = ?", (record.model_dump_json(), record.id))
        else:
            row = (record.id, record.model_dump_json(), to_json(document, inf_nan_mode="null").decode())
            self.db.execute("REPLACE INTO characters VALUES (?, ?, ?)", row)

    def hand_over(self, old: str, new: str) -> None:
        """Gives all of one character's history to another, and forgets the first."""
        for table in ("rolls", "marks", "updates"):
            self.db.execute(f"UPDATE {table} SET character = ? WHERE character = ?", (new, old))
        self.db.execute("UPDATE steps SET record = replace(record, ?, ?)", (json.dumps(old), json.dumps(new)))
        self.db.execute("UPDATE steps SET search = replace(search, ?, ?)", (f"\n{old}\n", f"\n{new}\n"))
        self.db.execute("DELETE FROM characters WHERE id = ?", (old,))

    def revisions(self, ids: Sequence[str]) -> dict[str, int]:
        """Less one for an open roll that was not understood, so that it is read again after an upgrade."""
        query = (
            "SELECT id, revision - (step IS NULL AND"
            " (json_extract(record, '$.attempt') IS NULL OR json_extract(record, '$.damaged') IS NOT NULL))"
            " FROM rolls WHERE id IN (SELECT value FROM json_each(?))"
        )
        return dict(self.db.execute(query, (json.dumps(ids),)))

    def roll(self, roll_id: str) -> StoredRoll | None:
        row = self.db.execute("SELECT character, record, spent, step FROM rolls WHERE id = ?", (roll_id,)).fetchone()
        return stored_roll(*row) if row else None

    def open_rolls(self, character: str) -> list[RollRecord]:
        rows = self.db.execute("SELECT record FROM rolls WHERE character = ? AND step IS NULL", (character,))
        return [RollRecord.model_validate_json(record) for (record,) in rows]

    def put_roll(self, character: str, record: RollRecord) -> None:
        self.db.execute(
            "INSERT INTO rolls (id, revision, character, record) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT (id) DO UPDATE SET revision = ?2, character = ?3, record = ?4",
            (record.id, record.revision, character, _compact(record)),
        )

    def consume(self, step: int, rolls: Iterable[tuple[str, Spent | None, str | None]]) -> None:
        """Takes (id, how it stood, words to find it by). Only the first roll of a use has the last two."""
        rows = ((step, spent and _compact(spent), search, roll_id) for roll_id, spent, search in rolls)
        self.db.executemany("UPDATE rolls SET step = ?, spent = ?, search = ? WHERE id = ?", rows)

    def reopen(self, roll_id: str) -> None:
        self.db.execute("UPDATE rolls SET step = NULL WHERE id = ? AND step IS NOT NULL", (roll_id,))

    def release(self, step: int) -> None:
        self.db.execute("UPDATE rolls SET step = NULL, spent = NULL, search = NULL WHERE step = ?", (step,))

    def add_step(self, record: StepRecord, card: object, *, preview: str | None, search: str) -> int:
        row = (record.id, preview, search, record.model_dump_json(), json.dumps(card, default=vars))
        cursor = self.db.execute("INSERT INTO steps (id, preview, search, record, card) VALUES (?, ?, ?, ?, ?)", row)
        assert cursor.lastrowid is not None
        return cursor.lastrowid

    def steps(self, where: str, *args: object, limit: int = -1) -> list[StoredStep]:
        """Newest first."""
        query = f"SELECT seq, undone, record FROM steps WHERE {where} ORDER BY seq DESC LIMIT {limit}"
        rows = self.db.execute(query, args)
        return [StoredStep(seq, bool(undone), StepRecord.model_validate_json(record)) for seq, undone, record in rows]

    def step(self, seq: int) -> StoredStep | None:
        return self._one_step("seq = ?", seq)

    def step_by_id(self, step_id: str) -> StoredStep | None:
        return self._one_step("id = ?", step_id)

    def step_by_preview(self, preview: str) -> StoredStep | None:
        return self._one_step("preview = ?", preview)

    def step_to_undo(self) -> StoredStep | None:
        return self._one_step("NOT undone AND json_extract(record, '$.undoes') IS NULL")

    def steps_after(self, seq: int) -> list[StoredStep]:
        return self.steps("seq > ?", seq)

    def head(self) -> tuple[int, str | None]:
        """The number and id of the last step."""
        row: tuple[int, str] | None = self.db.execute("SELECT seq, id FROM steps ORDER BY seq DESC LIMIT 1").fetchone()
        return row or (0, None)

    def _one_step(self, where: str, *args: object) -> StoredStep | None:
        return next(iter(self.steps(where, *args, limit=1)), None)

    def card(self, step: int) -> list[Any]:
        blocks: list[Any] = from_json(self.db.execute("SELECT card FROM steps WHERE seq = ?", (step,)).fetchone()[0])
        return blocks

    def set_undone(self, step: int) -> None:
        self.db.execute("UPDATE steps SET undone = 1 WHERE seq = ?", (step,))
        self.db.execute("UPDATE marks SET skill = NULL WHERE step = ?", (step,))  # Off the charts.

    def add_marks(self, step: int, at: int, character: str, marks: Iterable[Mark]) -> None:
        rows = ((step, at, character, mark.skill and mark.skill.id, _compact(mark)) for mark in marks)
        self.db.executemany("INSERT INTO marks (step, at, character, skill, record) VALUES (?, ?, ?, ?, ?)", rows)

    def marks(self, step: int, character: str = "", *, limit: int = -1) -> list[tuple[str, Mark]]:
        query = "SELECT character, record FROM marks WHERE step = ? AND ? IN ('', character) ORDER BY seq LIMIT ?"
        rows = self.db.execute(query, (step, character, limit))
        return [(who, Mark.model_validate_json(record)) for who, record in rows]

    def add_updates(self, step: int, character: str, records: Iterable[UpdateRecord]) -> None:
        rows = ((step, character, record.model_dump_json()) for record in records)
        self.db.executemany("INSERT INTO updates (step, character, state, record) VALUES (?, ?, 'pending', ?)", rows)

    def put_update(self, seq: int, state: UpdateState, record: UpdateRecord) -> None:
        self.db.execute(
            "UPDATE updates SET state = ?, record = ? WHERE seq = ?", (state, record.model_dump_json(), seq)
        )

    def live_updates(self, character: str) -> list[StoredUpdate]:
        return self._updates("character = ? AND state IN ('pending', 'watched')", character)

    def updates_of(self, step: int) -> list[StoredUpdate]:
        return self._updates("step = ?", step)

    def _updates(self, where: str, *args: object) -> list[StoredUpdate]:
        rows = sorted(self.db.execute(f"SELECT seq, character, state, record FROM updates WHERE {where}", args))
        return [StoredUpdate(seq, who, state, UpdateRecord.model_validate_json(text)) for seq, who, state, text in rows]
