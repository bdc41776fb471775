"""What levels cost, and so what a skill becomes when its points change."""

from collections.abc import Sequence
from dataclasses import dataclass

from skillkeeper.games.gurps.rules.sheet import GurpsSheet, GurpsSkill, Levels, best_level

ASSUMED_DEFAULT = -4


@dataclass(frozen=True)
class SkillChange:
    skill: GurpsSkill
    points: int
    level: int | None  # None if it can no longer be used.
    assumed: bool = False  # Whether `level` is a guess at a default that nobody has given.
    carried: int = 0  # How much of a derived level's move came from the skill that it builds on.


def steps_for(points: int) -> int:
    """How many levels an ordinary skill's points buy: 1, 2, 4, 8, 12 and so on each buy one more."""
    return max(0, min(points, 2)) if points < 4 else 2 + points // 4


def _ordinary_cost(steps: int) -> int:
    return steps if steps <= 2 else 4 * (steps - 2)


def steps_bought(skill: GurpsSkill, points: int) -> int:
    if skill.ritual:
        return max(0, points - 1)
    return steps_for(points // 3 if skill.wildcard else points + skill.head_start)


def cost_of(skill: GurpsSkill, steps: int) -> int:
    """The fewest points that buy this many levels."""
    if steps <= 0:
        return 0
    if skill.ritual:
        return steps + 1
    cost = _ordinary_cost(steps)
    return 3 * cost if skill.wildcard else max(0, cost - skill.head_start)


def points_below(skill: GurpsSkill) -> int:
    """What a skill keeps when it drops a level."""
    steps = steps_bought(skill, skill.points) - 1
    if skill.head_start:
        # The skill that gave the head start may drop too, so keep the ordinary cost wherever that is a level lower.
        ordinary = _ordinary_cost(steps_for(skill.points) - 1)
        if steps_bought(skill, ordinary) == steps:
            return ordinary
    return cost_of(skill, steps)


def with_points(skill: GurpsSkill, points: int, trained: Levels) -> SkillChange:
    """The skill once it holds `points`. `trained` has the levels that it may default from."""
    if skill.level is None:
        return SkillChange(skill, points, None)
    if points > 0 or skill.ritual:
        steps = steps_bought(skill, points)
        moved = skill.level + steps - steps_bought(skill, skill.points)
        return SkillChange(skill, points, usable(moved) if steps or skill.ritual else None)
    if skill.wildcard or skill.kind == "spell":
        return SkillChange(skill, 0, None)
    if skill.bases is None:
        return SkillChange(skill, 0, usable(skill.level + ASSUMED_DEFAULT), assumed=True)
    default = best_level(skill.bases, trained)
    return SkillChange(skill, 0, None if default is None else usable(min(default, skill.level)))


def losses(ranked: Sequence[GurpsSkill], sheet: GurpsSheet) -> list[SkillChange]:
    """What each skill becomes if it drops. Those before it have then dropped too, and may take its default along."""
    trained = trained_levels(sheet)
    changes = []
    for skill in ranked:
        change = with_points(skill, points_below(skill), trained)
        trained[skill.id] = change.level if change.points else None
        changes.append(change)
    return changes


def trained_levels(sheet: GurpsSheet) -> dict[str, int | None]:
    """Nothing defaults from a skill that is itself known only by default."""
    return dict(sheet.levels) | {skill.id: None for skill in sheet.skills if skill.points <= 0}


def usable(level: int) -> int | None:
    return level if level > 0 else None
