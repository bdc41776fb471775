"""Looking back through a ledger. Every page is read from an index, so years of play do not slow it."""

from collections.abc import Iterable, Iterator

from skillkeeper.ledger.ledger import Ledger, StoredRoll, StoredStep, stored_roll
from skillkeeper.ledger.records import Spent
from skillkeeper.rules.steps import Mark

NEWEST = 2**62


def search_text(words: Iterable[str], characters: Iterable[str] = ()) -> str:
    """What a row is found by. A step's text also lists its characters, a line each."""
    return "\n".join((" ".join(words).casefold(), *characters, ""))


def find_steps(ledger: Ledger, *, before: int, character: str, words: str, limit: int) -> list[StoredStep]:
    where = "seq < ? AND instr(search, ?) AND instr(search, ?)"
    return ledger.steps(where, before, character and f"\n{character}\n", words.casefold(), limit=limit)


def find_spent_uses(
    ledger: Ledger, *, public: bool, start: str = "", character: str = "", words: str = "", limit: int = -1
) -> Iterator[tuple[StoredRoll, Spent]]:
    """Newest first, from the roll with the id `start`. A row's number would tell a player of the rolls left out."""
    cursor = ledger.db.execute("SELECT step, seq FROM rolls WHERE id = ? AND step IS NOT NULL", (start,)).fetchone()
    hidden = "json_extract(record, '$.secret')" if public else "json_extract(spent, '$.players_only')"
    rows = ledger.db.execute(
        "SELECT character, record, spent, step FROM rolls INDEXED BY spent_rolls"
        " WHERE step IS NOT NULL AND (step, seq) <= (?1, ?2) AND ?3 IN ('', character) AND instr(search, ?4)"
        f" AND {hidden} IS NOT 1 ORDER BY step DESC, seq DESC LIMIT ?5",
        (*(cursor or (NEWEST, 0)), character, words.casefold(), limit),
    )
    for row in rows:
        roll = stored_roll(*row)
        if roll.spent:
            yield roll, (public and roll.spent.public) or roll.spent


def latest_marks(ledger: Ledger, character: str) -> list[Mark]:
    """The newest mark of each of a character's skills, also those no longer on the sheet."""
    marks, skill = [], "\U0010ffff"
    query = "SELECT skill, record FROM marks WHERE character = ? AND skill < ? ORDER BY skill DESC, seq DESC LIMIT 1"
    while row := ledger.db.execute(query, (character, skill)).fetchone():
        skill = row[0]
        marks.append(Mark.model_validate_json(row[1]))
    return marks


def skill_marks(ledger: Ledger, character: str, skill: str, *, limit: int) -> list[tuple[int, Mark]]:
    """One skill's marks with their times, oldest first. Past `limit`, a selection from the first to the last."""
    query = "SELECT seq, at, record FROM marks WHERE character = ? AND skill = ? AND seq <= ? ORDER BY seq {} LIMIT ?"
    rows = ledger.db.execute(query.format("ASC"), (character, skill, NEWEST, limit + 1)).fetchall()
    if len(rows) > limit:

        def newest_until(seq: int) -> tuple[int, int, str]:
            row: tuple[int, int, str] = ledger.db.execute(query.format("DESC"), (character, skill, seq, 1)).fetchone()
            return row

        first, last = rows[0][0], newest_until(NEWEST)[0]
        rows = sorted({newest_until(first + (last - first) * part // (limit - 1)) for part in range(limit)})
    return [(at, Mark.model_validate_json(record)) for _, at, record in rows]
