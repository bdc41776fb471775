"""Reading and writing the parts of one campaign's ledger that play depends on."""

import json
import os
import sqlite3
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from pydantic import JsonValue
from pydantic_core import from_json, to_json

from skillkeeper.core.documents import Document
from skillkeeper.core.errors import Damaged
from skillkeeper.core.frozen import Frozen
from skillkeeper.core.steps import HistoryEntry
from skillkeeper.core.text import say
from skillkeeper.ledger import schema, transfer
from skillkeeper.ledger.drafts import Drafts
from skillkeeper.ledger.history import History
from skillkeeper.ledger.open_file import OpenFile
from skillkeeper.ledger.records import CampaignRecord, CharacterRecord, RollRecord, SpentUse, StepRecord, UpdateRecord
from skillkeeper.ledger.rows import (
    StoredRoll,
    StoredState,
    StoredStep,
    StoredUpdate,
    among,
    find_steps,
    in_batches,
    stored_roll,
)

PAGES_AT_A_TIME = 1000
_ROSE_OR_FELL = (
    "(json_extract(record, '$.partway') IS NULL"
    " AND json_extract(record, '$.value_before') IS NOT json_extract(record, '$.value_after'))"
)


def _compact(record: Frozen) -> str:
    # As "any", a text is written as what it is. By the schema, each member of its union is tried in turn.
    return record.model_dump_json(exclude_defaults=True, serialize_as_any=True)


class Ledger:
    """One campaign's records. Writes join one transaction, which `commit` makes durable."""

    def __init__(self, db: sqlite3.Connection, name: str, files: Sequence[OpenFile] = ()) -> None:
        self._db = db
        self.files = files
        self.name = name
        self.history = History(db)
        self.drafts = Drafts(db)

    @classmethod
    def new_in_memory(cls, record: CampaignRecord) -> Self:
        db = schema.connect(":memory:")
        schema.migrate(db, 0, len(schema.MIGRATIONS))
        ledger = cls(db, "memory")
        ledger.put_campaign(record)
        ledger.commit()
        return ledger

    @classmethod
    def from_export(cls, content: bytes, name: str) -> Self:
        """A ledger in memory. Raises `Unreadable`."""
        return cls(transfer.load(content, name), name)

    @classmethod
    @contextmanager
    def reading(cls, path: Path) -> Iterator[Self]:
        """A file as it is at this moment, whatever is written to it meanwhile. It cannot be written to."""
        with schema.explained(path), closing(schema.read_only(path)) as db:
            db.execute("BEGIN")
            # Ledgers are put in place whole, so one with no version has been cut short or overwritten.
            if not schema.version_of(db, path):
                raise Damaged(say("storage.damaged", path=str(path)))
            yield cls(db, str(path))

    def export(self) -> Generator[str]:
        return transfer.export(self._db)

    def copy_in_memory(self) -> "Ledger":
        db = schema.connect(":memory:")
        self._db.backup(db)
        schema.migrate(db, schema.version_of(db, self.name), len(schema.MIGRATIONS))  # A backup may be older.
        return Ledger(db, "memory")

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as copy:
            with path.open("ab") as file:
                # Flushed as it goes, since any roll's commit would wait behind one flush of the whole file.
                self._db.backup(copy, pages=PAGES_AT_A_TIME, progress=lambda *_: os.fsync(file.fileno()))
            copy.execute("PRAGMA journal_mode = DELETE")  # One file, which can be carried off by itself.

    def verify(self, campaign: str) -> None:
        """Raises `Damaged` unless its pages are whole, and it holds that campaign and characters that can be read."""
        try:
            good = self._db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",) and self.campaign().id == campaign
            self.characters()
        except (TypeError, ValueError):
            good = False
        if not good:
            raise Damaged(say("storage.damaged", path=self.name))

    def continues(self, earlier: "Ledger") -> bool:
        """Whether it began as `earlier` did, and has every roll and step of that."""
        ids = "SELECT id FROM rolls UNION ALL SELECT id FROM steps"
        same_start = self.campaign().started_at == earlier.campaign().started_at
        return same_start and set(self._db.execute(ids)).issuperset(earlier._db.execute(ids))

    def roll_count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM rolls").fetchone()[0])

    @property
    def rows_written(self) -> int:
        """Since it was opened, whether they were committed or not."""
        return self._db.total_changes

    def is_in_place(self) -> bool:
        return all(file.is_in_place() for file in self.files)

    def commit(self) -> None:
        """Raises `Damaged` if what it wrote would not be found at the next start."""
        if self.is_in_place():
            self._db.commit()
            if self.is_in_place():
                return
        raise Damaged(say("storage.misplaced", path=self.name))

    def roll_back(self) -> None:
        self._db.rollback()

    def close(self) -> None:
        self._db.close()

    def campaign(self) -> CampaignRecord:
        return CampaignRecord.model_validate_json(self._db.execute("SELECT record FROM campaign").fetchone()[0])

    def put_campaign(self, record: CampaignRecord) -> None:
        self._db.execute("REPLACE INTO campaign VALUES (1, ?)", (record.model_dump_json(),))

    def put_announced_roll(self, number: int) -> None:
        query = "UPDATE campaign SET record = json_set(record, '$.announced_roll', ?, '$.forgiven_roll', NULL)"
        self._db.execute(query, (number,))

    def session_ends(self) -> list[int]:
        return [at for (at,) in self._db.execute("SELECT ended_at FROM sessions ORDER BY number")]

    def put_session_end(self, number: int, at: int) -> None:
        self._db.execute("REPLACE INTO sessions (number, ended_at) VALUES (?, ?)", (number, at))

    def delete_session_ends(self, *, after: int) -> None:
        self._db.execute("DELETE FROM sessions WHERE number > ?", (after,))

    def characters(self) -> list[tuple[CharacterRecord, Document]]:
        rows = self._db.execute("SELECT record, document FROM characters")
        return [(CharacterRecord.model_validate_json(record), from_json(document)) for record, document in rows]

    def put_character(self, record: CharacterRecord, document: Document | None = None) -> None:
        if document is None:
            self._db.execute("UPDATE characters SET record = ? WHERE id = ?", (record.model_dump_json(), record.id))
        else:
            row = (record.id, record.model_dump_json(), to_json(document, inf_nan_mode="null").decode())
            self._db.execute("REPLACE INTO characters VALUES (?, ?, ?)", row)

    def move_updates(self, seqs: Iterable[int], character: str) -> None:
        self._db.executemany("UPDATE updates SET character = ? WHERE seq = ?", ((character, seq) for seq in seqs))

    def revisions(self, ids: Sequence[str]) -> dict[str, int]:
        """Less one for an open roll that was not understood or was given up as lost, so that it is sent again."""
        query = (
            "SELECT id, revision - (step IS NULL AND"
            " (json_extract(record, '$.attempt') IS NULL OR json_extract(record, '$.damaged') IS NOT NULL"
            " OR json_extract(record, '$.lost') IS NOT NULL))"
            " FROM rolls WHERE id IN (SELECT value FROM json_each(?))"
        )
        return dict(self._db.execute(query, (json.dumps(ids),)))

    def roll(self, roll_id: str) -> StoredRoll | None:
        row = self._db.execute("SELECT character, record, spent, step FROM rolls WHERE id = ?", (roll_id,)).fetchone()
        return stored_roll(*row) if row else None

    def roll_number(self, roll_id: str) -> int:
        """Its place in the order in which rolls were stored, or 0."""
        row = self._db.execute("SELECT seq FROM rolls WHERE id = ?", (roll_id,)).fetchone()
        return int(row[0]) if row else 0

    def public_roll_ids(self, *, after: int = 0, limit: int = -1) -> list[str]:
        """Newest first. `after` is a `roll_number`."""
        query = (
            "SELECT id FROM rolls WHERE seq > ? AND json_extract(record, '$.attempt') IS NOT NULL"
            " AND json_extract(record, '$.secret') IS NOT 1 ORDER BY seq DESC LIMIT ?"
        )
        return [roll_id for (roll_id,) in self._db.execute(query, (after, limit))]

    def open_rolls(self, character: str) -> list[RollRecord]:
        rows = self._db.execute("SELECT record FROM rolls WHERE character = ? AND step IS NULL", (character,))
        return [RollRecord.model_validate_json(record) for (record,) in in_batches(rows)]

    def rolls_after(self, time: int) -> list[StoredRoll]:
        """Open or used, from that time on. It reads every roll."""
        query = "SELECT character, record, spent, step FROM rolls WHERE json_extract(record, '$.rolled_at') >= ?"
        return [stored_roll(*row) for row in in_batches(self._db.execute(query, (time,)))]

    def put_roll(self, character: str, record: RollRecord) -> None:
        self._db.execute(
            "INSERT INTO rolls (id, revision, character, record) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT (id) DO UPDATE SET revision = ?2, character = ?3, record = ?4",
            (record.id, record.revision, character, _compact(record)),
        )

    def consume(self, step: int, rolls: Iterable[tuple[str, SpentUse | None, str | None]]) -> None:
        """Takes (id, how it stood, words to find it by). Only the first roll of a use has the last two."""
        rows = ((step, spent and _compact(spent), search, roll_id) for roll_id, spent, search in rolls)
        self._db.executemany("UPDATE rolls SET step = ?, spent = ?, search = ? WHERE id = ?", rows)

    def put_spent(self, rolls: Iterable[tuple[str, SpentUse | None]]) -> None:
        rows = ((spent and _compact(spent), roll_id) for roll_id, spent in rolls)
        self._db.executemany("UPDATE rolls SET spent = ? WHERE id = ?", rows)

    def used_rolls(self, character: str, step: int) -> list[RollRecord]:
        rows = self._db.execute("SELECT record FROM rolls WHERE step = ? AND character = ?", (step, character))
        return [RollRecord.model_validate_json(record) for (record,) in in_batches(rows)]

    def last_consuming_step(self, character: str) -> int:
        """The newest step that used any of a character's rolls, or 0."""
        query = "SELECT step FROM rolls WHERE step IS NOT NULL AND character = ? ORDER BY step DESC LIMIT 1"
        row = self._db.execute(query, (character,)).fetchone()
        return int(row[0]) if row else 0

    def reopen(self, roll_id: str) -> None:
        self._db.execute("UPDATE rolls SET step = NULL WHERE id = ? AND step IS NOT NULL", (roll_id,))

    def release(self, step: int, characters: Sequence[str] = ()) -> list[str]:
        """Opens a step's rolls again, and returns their ids. Everyone's, unless `characters` are given."""
        where, args = f"WHERE step = ?1 AND {among('character', '?2')}", (step, json.dumps(characters))
        released = [roll_id for (roll_id,) in self._db.execute(f"SELECT id FROM rolls {where}", args)]
        self._db.execute(f"UPDATE rolls SET step = NULL, spent = NULL, search = NULL {where}", args)
        return released

    def is_first_arrival(self, request_id: str) -> bool:
        """Notes a request that a player left in the world, which may be sent any number of times."""
        return self._db.execute("INSERT OR IGNORE INTO left_requests VALUES (?)", (request_id,)).rowcount == 1

    def add_step(self, record: StepRecord, card: object, *, preview: str | None, search: str) -> int:
        row = (record.id, preview, search, record.model_dump_json(), json.dumps(card, default=vars))
        cursor = self._db.execute("INSERT INTO steps (id, preview, search, record, card) VALUES (?, ?, ?, ?, ?)", row)
        assert cursor.lastrowid is not None
        return cursor.lastrowid

    def put_step(self, seq: int, record: StepRecord) -> None:
        self._db.execute("UPDATE steps SET record = ? WHERE seq = ?", (record.model_dump_json(), seq))
        self._db.execute("UPDATE marks SET at = ? WHERE step = ?", (record.at, seq))

    def last_end_of_session(self, number: int) -> StoredStep | None:
        return self._one_step("json_extract(record, '$.session') = ?", number)

    def undo_of(self, seq: int) -> StoredStep | None:
        """The newest, which is that of the whole step if there is one."""
        return self._one_step("seq > ?1 AND json_extract(record, '$.undoes') = ?1", seq)

    def step(self, seq: int) -> StoredStep | None:
        return self._one_step("seq = ?", seq)

    def step_by_id(self, step_id: str) -> StoredStep | None:
        return self._one_step("id = ?", step_id)

    def step_by_preview(self, preview: str) -> StoredStep | None:
        return self._one_step("preview = ?", preview)

    def step_to_undo(self) -> StoredStep | None:
        return self._one_step("NOT undone AND json_extract(record, '$.undoes') IS NULL")

    def last_step_of(self, character: str, *, before: int) -> StoredStep | None:
        """The newest that the character took part in, unless it was undone as a whole."""
        where = "seq < ? AND NOT undone AND instr(search, ?) AND json_extract(record, '$.undoes') IS NULL"
        return self._one_step(where, before, f"\n{character}\n")

    def steps_after(self, seq: int) -> list[StoredStep]:
        return find_steps(self._db, "seq > ?", [seq])

    def head(self) -> tuple[int, str | None]:
        """The number and id of the last step."""
        row: tuple[int, str] | None = self._db.execute("SELECT seq, id FROM steps ORDER BY seq DESC LIMIT 1").fetchone()
        return row or (0, None)

    def _one_step(self, where: str, *args: object) -> StoredStep | None:
        return next(iter(find_steps(self._db, where, args, limit=1)), None)

    def card(self, step: int) -> list[JsonValue]:
        blocks: list[JsonValue] = from_json(
            self._db.execute("SELECT card FROM steps WHERE seq = ?", (step,)).fetchone()[0]
        )
        return blocks

    def set_undone(self, step: int) -> None:
        self._db.execute("UPDATE steps SET undone = 1 WHERE seq = ?", (step,))

    def take_off_charts(self, step: int, character: str) -> None:
        self._db.execute("UPDATE marks SET skill = NULL WHERE step = ? AND character = ?", (step, character))

    def add_history(self, step: int, at: int, character: str, entries: Iterable[HistoryEntry]) -> None:
        rows = ((step, at, character, entry.skill and entry.skill.id, _compact(entry)) for entry in entries)
        self._db.executemany("INSERT INTO marks (step, at, character, skill, record) VALUES (?, ?, ?, ?, ?)", rows)

    def history_of(
        self, step: int, characters: Sequence[str] = (), *, limit: int = -1
    ) -> list[tuple[str, HistoryEntry]]:
        """Everyone's, unless `characters` are given. With a `limit`, rises and losses come first."""
        order = "seq" if limit < 0 else f"{_ROSE_OR_FELL} DESC, seq"
        query = (
            f"SELECT character, record FROM marks WHERE step = ?1 AND {among('character', '?2')}"
            f" ORDER BY {order} LIMIT ?3"
        )
        rows = self._db.execute(query, (step, json.dumps(characters), limit))
        return [(who, HistoryEntry.model_validate_json(record)) for who, record in in_batches(rows)]

    def add_updates(self, step: int, character: str, records: Iterable[UpdateRecord]) -> None:
        rows = ((step, character, record.model_dump_json()) for record in records)
        self._db.executemany("INSERT INTO updates (step, character, state, record) VALUES (?, ?, 'pending', ?)", rows)

    def put_update(self, seq: int, state: StoredState, record: UpdateRecord) -> None:
        self._db.execute(
            "UPDATE updates SET state = ?, record = ? WHERE seq = ?", (state, record.model_dump_json(), seq)
        )

    def live_updates(self, character: str) -> list[StoredUpdate]:
        return self._updates("character = ? AND state IN ('pending', 'watched')", character)

    def updates_of(self, step: int) -> list[StoredUpdate]:
        return self._updates("step = ? AND json_extract(record, '$.repair') IS NOT 1", step)

    def _updates(self, where: str, *args: object) -> list[StoredUpdate]:
        rows = sorted(self._db.execute(f"SELECT seq, character, state, record FROM updates WHERE {where}", args))
        return [StoredUpdate(seq, who, state, UpdateRecord.model_validate_json(text)) for seq, who, state, text in rows]
