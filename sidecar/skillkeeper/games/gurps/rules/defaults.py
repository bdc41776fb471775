"""Defaults as the GM types them, in the way that the books print them: "DX-5, Rapier-4", or "none"."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from skillkeeper.core.errors import Refusal
from skillkeeper.core.text import say
from skillkeeper.games.gurps.rules.levels import Recipe
from skillkeeper.games.gurps.rules.names import listed_key, skill_key, spellings
from skillkeeper.games.gurps.rules.recipes import default_attributes
from skillkeeper.games.gurps.rules.sheet import ATTRIBUTES, Basis, GurpsSheet, GurpsSkill

NO_DEFAULT = "none"

_ATTRIBUTES: dict[str, str] = {name.casefold(): name for name in ATTRIBUTES} | {
    "strength": "ST",
    "dexterity": "DX",
    "health": "HT",
    "intelligence": "IQ",
    "perception": "Per",
}
_NONE = (NO_DEFAULT, "no default", "no defaults", "-")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_HEADING = re.compile(r"^defaults? ?: ?")
_PARTS = re.compile(r"(?:\([^()]*\)|[^,;])+")
_OR = re.compile(r"\bor (?![^()]*\))")
_DEFAULT = re.compile(r"(.*?) ?([+-])? ?((?<!tl)(?<![0-9])[0-9]{1,2})?")
_TYPING_SLIP = 0.82  # As alike as "Rapeir" is to "Rapier", and more than "Physiology" is to "Psychology".


@dataclass(frozen=True)
class TypedDefaults:
    bases: tuple[Basis, ...] = ()
    left_out: tuple[str, ...] = ()  # Skills that the book names and the character lacks.


def read_defaults(typed: str, skill: GurpsSkill, sheet: GurpsSheet) -> TypedDefaults:
    """Raises `Refusal` for a part with no penalty or with a misspelt name, and if no part is of use."""
    text = _HEADING.sub("", _DASHES.sub("-", skill_key(typed))).removesuffix(".")
    if text in _NONE:
        return TypedDefaults()
    bases: list[Basis] = []
    left_out = []
    for part in filter(None, map(str.strip, _PARTS.findall(_OR.sub(",", text)))):
        found = _DEFAULT.fullmatch(part)
        name, sign, amount = found.groups() if found else (part, None, None)
        others = [
            other.id for other in sheet.skills if listed_key(name) in spellings(other.name) and other.id != skill.id
        ]
        sources = [_ATTRIBUTES[name]] if name in _ATTRIBUTES else others
        penalised = sign == "-" and amount is not None and (int(amount) > 0 or name not in _ATTRIBUTES)
        if sources and not penalised:
            raise Refusal(say("gurps.defaults.noPenalty", typed=part[:40]))
        if not sources and not (penalised and _could_be_another_skill(name, sheet)):
            raise Refusal(say("gurps.defaults.unknown", typed=part[:40]))
        bases += (Basis(source=source, modifier=-int(amount or 0)) for source in sources)
        left_out += [] if sources else [part[:40]]
    if not bases:
        raise Refusal(say("gurps.defaults.unknown", typed=typed[:40]))
    return TypedDefaults(tuple(bases), tuple(left_out))


def check_below(bases: tuple[Basis, ...], recipe: Recipe, sheet: GurpsSheet) -> None:
    """Raises `Refusal` for a default that would raise the skill. Only one from another skill can equal its level."""
    skill, attributes = recipe.skill, default_attributes(sheet)
    trained = {other.id: other.level for other in sheet.skills if other.points}
    for basis in bases if skill.points and skill.level else ():
        level, by_attribute = basis.level({**attributes, **trained}), basis.source in attributes
        highest = (skill.level or 0) + skill.load - (recipe.bonus + 1 if by_attribute else 0)
        if level is not None and level > highest:
            raise Refusal(say("gurps.defaults.tooHigh", skill=skill.name, level=skill.level or 0))


def _could_be_another_skill(name: str, sheet: GurpsSheet) -> bool:
    """Not if it is a slip for a name on the sheet, or two defaults with nothing between them."""
    family, known = spellings(name)[-1], [*_ATTRIBUTES, *(spellings(skill.name)[-1] for skill in sheet.skills)]
    is_name = len(family) > 2 and not re.search(r"[0-9]", family)
    return is_name and (family in known or not get_close_matches(family, known, cutoff=_TYPING_SLIP))


def defaults_text(bases: tuple[Basis, ...]) -> str:
    """For defaults from attributes."""
    return ", ".join(f"{basis.source}{basis.modifier:+d}" for basis in bases) or NO_DEFAULT
