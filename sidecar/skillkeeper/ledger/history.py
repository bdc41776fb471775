"""Looking back through a ledger. Every page is read from an index, so years of play do not slow it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from skillkeeper.core.names import name_key
from skillkeeper.core.steps import HistoryEntry
from skillkeeper.ledger.records import RollRecord, SpentUse
from skillkeeper.ledger.rows import StoredRoll, StoredStep, among, find_steps, in_batches, stored_roll

NEWEST = 2**62


def search_text(words: Iterable[str], more_lines: Iterable[str] = ()) -> str:
    """What a row is found by. After the words come a step's characters, a line each, or the GM's note on a use."""
    return "\n".join((name_key(" ".join(words)), *more_lines, ""))


@dataclass(frozen=True)
class Word:
    """One word of a search."""

    text: str
    characters: Sequence[str] = ()  # Those who have it in their present names.


@dataclass(frozen=True)
class Search:
    """The rows that have all of the words."""

    public: bool  # Whether secrets and the GM's notes are left out.
    characters: Sequence[str] = ()  # Empty for everyone.
    words: Sequence[Word] = ()

    def finds(self, use_text: str) -> bool:
        """For an open use, which has no row to search yet."""
        text = use_text.partition("\n")[0] if self.public else use_text
        return all(word.text in text for word in self.words)

    def parameters(self) -> dict[str, str]:
        named = {f"named{index}": json.dumps(word.characters) for index, word in enumerate(self.words)}
        words = {f"word{index}": word.text for index, word in enumerate(self.words)}
        return {"characters": json.dumps(self.characters), **named, **words}

    @property
    def roll_is_shown(self) -> str:
        return f"{among('character', ':characters')} AND {_is_not_hidden(public=self.public)}"

    def roll_has(self, index: int) -> str:
        text = "substr(rolls.search, 1, instr(rolls.search, char(10)))" if self.public else "rolls.search"
        return f"instr({text}, :word{index})"


def _is_not_hidden(*, public: bool) -> str:
    """Players see no secret roll. The GM sees no row that only stands in for one, for the players."""
    hidden = "json_extract(rolls.record, '$.secret')" if public else "json_extract(spent, '$.players_only')"
    return f"{hidden} IS NOT 1"


def _step_has_one_of(parameter: str) -> str:
    return f"EXISTS (SELECT 1 FROM json_each(:{parameter}) WHERE instr(search, char(10) || value || char(10)))"


class History:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def steps(self, search: Search, *, before: int = NEWEST, limit: int) -> list[StoredStep]:
        """A step is also found by the rolls that it used."""
        conditions = ["seq < :before", *([_step_has_one_of("characters")] if search.characters else [])]
        conditions += [
            f"(instr(substr(search, 1, instr(search, char(10))), :word{index}) OR {_step_has_one_of(f'named{index}')}"
            f" OR EXISTS (SELECT 1 FROM rolls INDEXED BY spent_rolls WHERE step IS NOT NULL AND step = steps.seq"
            f" AND {search.roll_has(index)} AND {search.roll_is_shown}))"
            for index in range(len(search.words))
        ]
        return find_steps(self._db, " AND ".join(conditions), search.parameters() | {"before": before}, limit=limit)

    def all_steps(self) -> Iterator[StoredStep]:
        """Oldest first, and one at a time, since together they may be most of the ledger."""
        for (seq,) in self._db.execute("SELECT seq FROM steps ORDER BY seq").fetchall():
            yield from find_steps(self._db, "seq = ?", [seq])

    def spent_uses(self, search: Search, *, start: str = "", limit: int = -1) -> Iterator[tuple[StoredRoll, SpentUse]]:
        """Newest first, from the roll whose id is `start`. A row's number would tell a player of hidden rolls."""
        cursor = self._db.execute("SELECT step, seq FROM rolls WHERE id = ? AND step IS NOT NULL", (start,)).fetchone()
        step, seq = cursor or (NEWEST, 0)
        has_words = "".join(
            f" AND ({search.roll_has(index)} OR character IN (SELECT value FROM json_each(:named{index})))"
            for index in range(len(search.words))
        )
        rows = self._db.execute(
            "SELECT character, record, spent, step FROM rolls INDEXED BY spent_rolls"
            f" WHERE step IS NOT NULL AND (step, seq) <= (:step, :seq) AND search IS NOT NULL{has_words}"
            f" AND {search.roll_is_shown} ORDER BY step DESC, seq DESC LIMIT :limit",
            search.parameters() | {"step": step, "seq": seq, "limit": limit},
        )
        for row in in_batches(rows):
            roll = stored_roll(*row)
            if roll.spent:
                yield roll, (search.public and roll.spent.public) or roll.spent

    def newest_public_uses(self, character: str, *, limit: int) -> Iterator[tuple[str, SpentUse]]:
        """Of those that steps have used, each with the id of its first roll."""
        for roll_id, _, spent in self._newest_spent(character, public=True, limit=limit):
            yield roll_id, spent.public or spent

    def newest_uses(self, character: str, *, limit: int) -> list[tuple[RollRecord, SpentUse]]:
        """Of those that steps have used, secret ones too, each with its first roll."""
        rows = self._newest_spent(character, public=False, limit=limit)
        return [(RollRecord.model_validate_json(roll), spent) for _, roll, spent in rows]

    def _newest_spent(self, character: str, *, public: bool, limit: int) -> Iterator[tuple[str, str, SpentUse]]:
        """Each with its first roll's id and stored record, which is left unread for those who do not need it."""
        query = (
            "SELECT id, record, spent FROM rolls WHERE character = ? AND step IS NOT NULL AND spent IS NOT NULL"
            f" AND {_is_not_hidden(public=public)} ORDER BY step DESC, seq DESC LIMIT ?"
        )
        for roll_id, roll, spent in in_batches(self._db.execute(query, (character, limit))):
            yield roll_id, roll, SpentUse.model_validate_json(spent)

    def has_used_rolls(self, character: str, *, after: int) -> bool:
        """Whether a step has used any that the character rolled after this time."""
        return any(roll.rolled_at > after for roll, _ in self.newest_uses(character, limit=1))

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
