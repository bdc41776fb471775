"""Figures that change by a difference, such as a character's points, so that what others add to them stays.

The difference is applied to what the sheet holds when the write is sent, and that is stored first. After a crash, it
tells whether the write was made.
"""

from typing import Literal

from skillkeeper.core.documents import Document
from skillkeeper.core.numbers import as_int, in_type_of
from skillkeeper.core.sheet_update import SheetUpdate


def shifted(update: SheetUpdate, found: Document) -> Document:
    """The figures that the update moves, each moved from what was found. One that is no number is left out."""
    moved = {}
    for path, after in (update.after or {}).items():
        shift, value = (as_int(after) or 0) - (as_int((update.before or {}).get(path)) or 0), as_int(found.get(path))
        if shift and value is not None:
            moved[path] = in_type_of(found[path], value + shift)
    return moved


def progress(update: SheetUpdate, sent_over: Document | None, found: Document) -> Literal["landed", "due", "changed"]:
    """Others may have added to some figures since a write was sent, so the first that they have left alone decides."""
    if not shifted(update, found):
        return "landed"
    if sent_over is None:
        return "due"
    for path, written in shifted(update, sent_over).items():
        if as_int(found[path]) == as_int(written):
            return "landed"
        if as_int(found[path]) == as_int(sent_over[path]):
            return "due"
    return "changed"
