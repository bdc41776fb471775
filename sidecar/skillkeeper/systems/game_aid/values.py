"""Single values, from sheets that have no schema."""

import re
from typing import Any

from skillkeeper.rules.gurps.sheet import ATTRIBUTES, Attribute

_NUMBER = re.compile(r"[+-]?[0-9]{1,6}(?=(?:\.[0-9]*)?$)")
_ATTRIBUTES = {name.casefold(): name for name in ATTRIBUTES}
_LONGEST_TEXT = 2000
DEFENCE = re.compile(r"^\s*([0-9]{1,3})")  # A parry or block, such as "11F". "No" and "+1" are none.


def whole(value: Any) -> int | None:
    """A number that may be stored as text, without its fraction. None for a blank, or for anything else."""
    if type(value) in (int, float):
        return int(value) if abs(value) < 10**6 else None
    found = _NUMBER.match(value.strip().replace("−", "-")) if isinstance(value, str) else None
    return int(found[0]) if found else None


def text(value: Any) -> str:
    if isinstance(value, str):
        # JSON can hold half of a surrogate pair, which nothing could store or send.
        return value[:_LONGEST_TEXT].encode(errors="replace").decode().strip()
    return str(value) if whole(value) is not None else ""


def defence(value: Any) -> int | None:
    found = DEFENCE.match(text(value))
    return int(found[1]) or None if found else None


def attribute_in(*values: Any) -> Attribute | None:
    """The attribute that the first of these names, as "DX+1", "per/a" and "IQ" do."""
    names = (re.split(r"[\s/+−-]", text(value), maxsplit=1)[0].casefold() for value in values)
    return next((_ATTRIBUTES[name] for name in names if name in _ATTRIBUTES), None)


def like(stored: Any, number: int) -> int | str:
    """`number` in the type of the value that it replaces, which is the type that the next import will write."""
    return str(number) if isinstance(stored, str) else number
