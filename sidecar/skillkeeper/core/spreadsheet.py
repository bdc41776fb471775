"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet runs a cell that starts like this. Apostrophes in front are matched too, so that text which only looks
# guarded gets a guard of its own, and `unguarded` can always take exactly one off.
_RUNNABLE = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Numbers stay numbers and None is an empty cell. Text that a spreadsheet would run gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_guarded(cell) for cell in row] for row in rows)
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def unguarded(cell: str) -> str:
    """The text that `write_csv` was given for a cell."""
    return cell[1:] if cell.startswith("'") and _RUNNABLE.match(cell) else cell


def _guarded(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    text = str(cell)
    return f"'{text}" if _RUNNABLE.match(text) else text
