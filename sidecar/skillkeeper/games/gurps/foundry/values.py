"""Values in Game Aid's own notations."""

import re
from typing import Any

from skillkeeper.core.documents import text
from skillkeeper.games.gurps.rules.sheet import ATTRIBUTES, Attribute

_ATTRIBUTES = {name.casefold(): name for name in ATTRIBUTES}
DEFENCE = re.compile(r"^\s*([0-9]{1,3})")  # A parry or block, such as "11F". "No" and "+1" are none.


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
