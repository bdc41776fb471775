"""Defaults as the GM types them, in the way that the books print them: "DX-5, Rapier-4", or "none"."""

import re

from skillkeeper.core.errors import Refusal
from skillkeeper.core.text import say
from skillkeeper.games.gurps.rules.names import skill_key, spellings
from skillkeeper.games.gurps.rules.sheet import ATTRIBUTES, Basis, GurpsSheet, GurpsSkill

NO_DEFAULT = "none"

_ATTRIBUTES = {name.casefold(): name for name in ATTRIBUTES}
_PARTS = re.compile(r"(?:\([^()]*\)|[^,;])+")
_DEFAULT = re.compile(r"(?:or )?(.*?) ?(?:([+−–-]) ?([0-9]{1,2}))?\.?")


def read_defaults(typed: str, skill: GurpsSkill, sheet: GurpsSheet) -> tuple[Basis, ...]:
    """Raises `Refusal` for a part that names neither an attribute nor another skill of the sheet."""
    if skill_key(typed) in (NO_DEFAULT, "-", "–"):
        return ()
    bases: list[Basis] = []
    for part in filter(None, map(skill_key, _PARTS.findall(typed.replace(" or ", ",")))):
        found = _DEFAULT.fullmatch(part)
        name, sign, amount = found.groups() if found else (part, None, None)
        others = [other.id for other in sheet.skills if name in spellings(other.name) and other.id != skill.id]
        sources = [_ATTRIBUTES[name]] if name in _ATTRIBUTES else others
        if not sources:
            raise Refusal(say("gurps.defaults.unknown", typed=part[:40]))
        modifier = int(amount or 0) * (1 if sign == "+" else -1)
        bases += (Basis(source=source, modifier=modifier) for source in sources)
    return tuple(bases)


def defaults_text(bases: tuple[Basis, ...]) -> str:
    """For defaults from attributes."""
    return ", ".join(f"{basis.source}{basis.modifier:+d}" for basis in bases) or NO_DEFAULT
