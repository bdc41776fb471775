"""The OTF formulas that give a weapon its level, such as `S:"Guns*(Pistol)"|dx-4`."""

import re
from typing import Any

from skillkeeper.core.documents import text
from skillkeeper.core.numbers import as_int
from skillkeeper.games.gurps.foundry.values import attribute_in
from skillkeeper.games.gurps.rules.sheet import Basis

_SKILL = re.compile(r"""s[kp]?:(?:"([^"]*)"|'([^']*)'|([^\s+]+?)(?=[+-][0-9]|\s|$))""", re.IGNORECASE)
_MODIFIER = re.compile(r"\s*([+-][0-9]{1,3})")
# What version 1.0's import writes for a name or a speciality that the GCS file gives as a criterion.
_LOST_NAME = "[object Object]"


def formula_bases(stored: Any) -> tuple[Basis, ...] | None:
    """Its alternatives, with skills by name. None if there is no formula, and none at all if a name is lost."""
    if _LOST_NAME in text(stored):
        return ()  # The lost one may be the best, so the others settle nothing.
    formula = text(stored).strip("[] ")
    if not formula:
        return None
    return tuple(basis for part in formula.split("|") if (basis := _basis(part.strip())))


def _basis(part: str) -> Basis | None:
    if skill := _SKILL.match(part):
        name = skill[1] or skill[2] or skill[3] or ""
        source, rest = name.replace("*(", " (").replace("*", " "), part[skill.end() :]
    elif attribute := attribute_in(part):
        source, rest = attribute, part[len(attribute) :]
    else:
        return None
    modifier = _MODIFIER.match(rest)
    return Basis(source=source, modifier=as_int(modifier[1]) or 0 if modifier else 0)
