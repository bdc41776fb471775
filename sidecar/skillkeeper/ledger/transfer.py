"""A whole ledger as one JSON document, and back. `docs/commands.md` describes the form."""

import codecs
import json
import sqlite3
from collections import deque
from collections.abc import Generator, Iterator

from pydantic import TypeAdapter, ValidationError

from skillkeeper.core.errors import Unreadable
from skillkeeper.core.frozen import first_fault
from skillkeeper.core.steps import HistoryEntry
from skillkeeper.core.text import say
from skillkeeper.ledger import schema
from skillkeeper.ledger.json_reader import JsonReader
from skillkeeper.ledger.records import (
    CampaignRecord,
    CharacterRecord,
    Draft,
    RollRecord,
    SpentUse,
    StepRecord,
    UpdateRecord,
)
from skillkeeper.ledger.rows import in_batches

FORMAT = "skillkeeper-campaign"
JSON_COLUMNS: dict[str, dict[str, type]] = {
    "campaign": {"record": CampaignRecord},
    "characters": {"record": CharacterRecord, "document": dict[str, object]},
    "steps": {"record": StepRecord, "card": list[object]},
    "rolls": {"record": RollRecord, "spent": SpentUse},
    "marks": {"record": HistoryEntry},
    "updates": {"record": UpdateRecord},
    "drafts": {"fields": Draft},
}
DANGLING = [
    (table, f"SELECT 1 FROM {table} WHERE {column} NOT IN (SELECT {key} FROM {parent}) AND {column} IS NOT NULL")
    for table in ("rolls", "marks", "updates")
    for column, key, parent in (("character", "id", "characters"), ("step", "seq", "steps"))
]


def export(db: sqlite3.Connection) -> Generator[str]:
    """The document, in pieces, from one moment of the ledger."""
    db.execute("SAVEPOINT export")
    try:
        yield f'{{"format": "{FORMAT}", "version": {db.execute("PRAGMA user_version").fetchone()[0]}'
        for table, columns in _tables(db).items():
            nested = JSON_COLUMNS.get(table, {})
            pairs = ", ".join(f"'{name}', {f'json({name})' if name in nested else name}" for name in columns)
            yield f',\n"{table}": ['
            for index, (row,) in enumerate(db.execute(f"SELECT json_object({pairs}) FROM {table} ORDER BY rowid")):
                yield f"{',' if index else ''}\n{row}"
            yield "\n]"
        yield "}\n"
    finally:
        db.execute("RELEASE export")


def load(content: bytes, name: str) -> sqlite3.Connection:
    """A checked, up-to-date ledger in memory, made from an exported document."""
    try:
        document = _read(content)
    except (ValueError, RecursionError):
        cut_short = content.lstrip(codecs.BOM_UTF8).lstrip().startswith(b"{")
        raise Unreadable(say("transfer.cutShort" if cut_short else "transfer.otherKind", name=name)) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Unreadable(say("transfer.notExport", name=name))
    version = document.get("version")
    if type(version) is not int or not 1 <= version <= len(schema.MIGRATIONS):
        raise Unreadable(say("transfer.version", name=name))
    db = schema.connect(":memory:")
    schema.migrate(db, 0, version)
    table = ""
    try:
        for table, columns in _tables(db).items():
            rows = ([row[column] for column in columns] for row in _taken_one_by_one(document.pop(table)))
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", rows)
        db.commit()
        schema.migrate(db, version, len(schema.MIGRATIONS))
        for table, nested in JSON_COLUMNS.items():
            for column, model in nested.items():
                validator: TypeAdapter[object] = TypeAdapter(model)
                for (text,) in in_batches(db.execute(f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL")):
                    validator.validate_json(text)
    except (AttributeError, KeyError, TypeError, OverflowError, UnicodeError, ValidationError, sqlite3.Error) as error:
        raise damaged(name, table, error) from None
    for table, query in DANGLING:
        if db.execute(query).fetchone():
            raise Unreadable(say("transfer.incomplete", name=name, part=table))
    if not db.execute("SELECT 1 FROM campaign").fetchone():
        raise Unreadable(say("transfer.notExport", name=name))
    return db


def damaged(name: str, part: str, error: Exception) -> Unreadable:
    cause = first_fault(error) if isinstance(error, ValidationError) else str(error)
    return Unreadable(say("transfer.damaged", name=name, part=part, cause=cause))


def _taken_one_by_one(rows: list[dict[str, object]]) -> Iterator[dict[str, object]]:
    """Each is freed as it is stored, since no other thread runs while a long list is freed."""
    left = deque(rows)
    rows.clear()
    while left:
        yield left.popleft()


def _read(content: bytes) -> object:
    """The document, with each row's records as the text that is stored."""
    reader = JsonReader(content)
    document = {key: _read_part(reader, key) for key in reader.members()} if reader.peek() == "{" else reader.value()
    reader.finish()
    return document


def _read_part(reader: JsonReader, key: str) -> object:
    return [_as_stored(row, key) for row in reader.elements()] if reader.peek() == "[" else reader.value()


def _as_stored(row: object, table: str) -> object:
    if not isinstance(row, dict):
        return row
    records = (column for column in JSON_COLUMNS.get(table, {}) if row.get(column) is not None)
    return row | {column: json.dumps(row[column], ensure_ascii=False, separators=(",", ":")) for column in records}


def _tables(db: sqlite3.Connection) -> dict[str, list[str]]:
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid")]
    return {table: [column[1] for column in db.execute(f"PRAGMA table_info({table})")] for table in tables}
