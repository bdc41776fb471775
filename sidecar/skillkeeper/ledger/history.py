"""Looking back through a ledger. Every page is read from an index, so years of play do not slow it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from skillkeeper.core.steps import HistoryEntry
from skillkeeper.ledger.records import SpentUse
from skillkeeper.ledger.rows import StoredRoll, StoredStep, among, find_steps, stored_roll

NEWEST = 2**62


def search_text(words: Iterable[str], characters: Iterable[str] = ()) -> str:
    """What a row is found by. A step's text also lists its characters, a line each."""
    return "\n".join((" ".join(words).casefold(), *characters, ""))


class History:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def steps(self, *, before: int, characters: Sequence[str], words: str, limit: int) -> list[StoredStep]:
        lines = [f"\n{character}\n" for character in characters] or [""]
        where = f"seq < ? AND instr(search, ?) AND ({' OR '.join(['instr(search, ?)'] * len(lines))})"
        return find_steps(self._db, where, before, words.casefold(), *lines, limit=limit)

    def spent_uses(
        self, *, public: bool, start: str = "", characters: Sequence[str] = (), words: str = "", limit: int = -1
    ) -> Iterator[tuple[StoredRoll, SpentUse]]:
        """Newest first, from the roll whose id is `start`. A row's number would tell a player of hidden rolls."""
        cursor = self._db.execute("SELECT step, seq FROM rolls WHERE id = ? AND step IS NOT NULL", (start,)).fetchone()
        hidden = "json_extract(record, '$.secret')" if public else "json_extract(spent, '$.players_only')"
        rows = self._db.execute(
            "SELECT character, record, spent, step FROM rolls INDEXED BY spent_rolls"
            f" WHERE step IS NOT NULL AND (step, seq) <= (?1, ?2) AND {among('character', '?3')} AND instr(search, ?4)"
            f" AND {hidden} IS NOT 1 ORDER BY step DESC, seq DESC LIMIT ?5",
            (*(cursor or (NEWEST, 0)), json.dumps(characters), words.casefold(), limit),
        )
        for row in rows:
            roll = stored_roll(*row)
            if roll.spent:
                yield roll, (public and roll.spent.public) or roll.spent

    def newest_entries(self, character: str) -> list[HistoryEntry]:
        """The newest history entry of each of a character's skills, also those no longer on the sheet."""
        entries, skill = [], "\U0010ffff"
        query = (
            "SELECT skill, record FROM marks WHERE character = ? AND skill < ? ORDER BY skill DESC, seq DESC LIMIT 1"
        )
        while row := self._db.execute(query, (character, skill)).fetchone():
            skill = row[0]
            entries.append(HistoryEntry.model_validate_json(row[1]))
        return entries

    def skill_entries(self, character: str, skill: str, *, limit: int) -> list[tuple[int, HistoryEntry]]:
        """One skill's history entries with their times, oldest first. Past `limit`, an even selection."""
        query = "SELECT seq, at, record FROM marks WHERE character = ? AND skill = ? AND seq <= ?"
        query += " ORDER BY seq {} LIMIT ?"
        rows = self._db.execute(query.format("ASC"), (character, skill, NEWEST, limit + 1)).fetchall()
        if len(rows) > limit:

            def newest_until(seq: int) -> tuple[int, int, str]:
                row: tuple[int, int, str] = self._db.execute(
                    query.format("DESC"), (character, skill, seq, 1)
                ).fetchone()
                return row

            first, last = rows[0][0], newest_until(NEWEST)[0]
            rows = sorted({newest_until(first + (last - first) * part // (limit - 1)) for part in range(limit)})
        return [(at, HistoryEntry.model_validate_json(record)) for _, at, record in rows]
