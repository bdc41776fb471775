"""Values in Game Aid's own notations."""

import re
from typing import Any

from skillkeeper.core.documents import text
from skillkeeper.games.gurps.rules.sheet import ATTRIBUTES, FIRST_STEPS, Attribute

_ATTRIBUTES = {name.casefold(): name for name in ATTRIBUTES}
LEADING_NUMBER = re.compile(r"^\s*([0-9]{1,3})")  # As in a parry of "11F". "No" and "+1" have none.


def leading_number(value: Any) -> int | None:
    found = LEADING_NUMBER.match(text(value))
    return int(found[1]) if found else None


def is_fencing(parry: Any) -> bool:
    return "F" in text(parry)


def texts(value: Any) -> tuple[str, ...]:
    """A list of texts, or one alone."""
    return tuple(filter(None, map(text, value if isinstance(value, list) else [value])))


def first_step_in(difficulty: str) -> int | None:
    """For a difficulty such as "DX/A"."""
    return FIRST_STEPS.get(difficulty.partition("/")[2].strip().casefold())


def attribute_in(*values: Any) -> Attribute | None:
    """The attribute that the first of these names, as "DX+1", "per/a" and "IQ" do."""
    names = (re.split(r"[\s/+−-]", text(value), maxsplit=1)[0].casefold() for value in values)
    return next((_ATTRIBUTES[name] for name in names if name in _ATTRIBUTES), None)
