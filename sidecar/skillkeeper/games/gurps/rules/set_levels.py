"""Levels that the GM has set apart from their points. Each keeps its difference until it is adjusted again."""

from collections.abc import Iterator

from skillkeeper.core.frozen import replace
from skillkeeper.games.gurps.rules.levels import Calculation
from skillkeeper.games.gurps.rules.records import GurpsCharacter, SetLevel
from skillkeeper.games.gurps.rules.sheet import GurpsSkill


def set_levels(character: GurpsCharacter) -> Iterator[tuple[GurpsSkill, SetLevel]]:
    for record in character.balance.set_levels:
        if skill := character.sheet.find_entry(record):
            yield skill, record


def extras_on_sheet(character: GurpsCharacter) -> dict[str, int]:
    return {skill.id: record.extra for skill, record in set_levels(character) if record.holds_for(skill)}


def without_extra(skill: GurpsSkill, extra: int) -> GurpsSkill:
    if not extra or skill.level is None:
        return skill
    return replace(
        skill, level=skill.level - extra, relative=None if skill.relative is None else skill.relative - extra
    )


def extras_after(after: Calculation) -> dict[str, int]:
    """With those of the levels that have just been set."""
    extras = dict(after.extras)
    for skill, level in after.fixed.items():
        bought = replace(after, fixed={}).with_points({skill: after.points[skill]}, extras={skill: 0}).levels[skill]
        extras[skill] = 0 if level is None or bought is None else level - bought
    return {skill: extra for skill, extra in extras.items() if extra}
