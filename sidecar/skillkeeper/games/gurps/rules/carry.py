"""Carrying a skill's change through to all that is worked out from it, since the sheet does not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from skillkeeper.core.frozen import replace
from skillkeeper.games.gurps.rules.costs import SkillChange, usable
from skillkeeper.games.gurps.rules.sheet import Basis, GurpsSheet, Levels, Weapon, best_level

WeaponBases = Mapping[str, tuple[Basis, ...]]  # By `Weapon.id`.


@dataclass(frozen=True)
class WeaponChange:
    weapon: Weapon
    level: int | None
    parry: int | None
    block: int | None


@dataclass(frozen=True)
class TotalsChange:
    shifts: Mapping[str, int]  # By the keys of `GurpsSheet.totals`. None is 0.


Change = SkillChange | WeaponChange | TotalsChange


def carry(changes: Sequence[SkillChange], sheet: GurpsSheet, bases: WeaponBases) -> list[SkillChange | WeaponChange]:
    """`changes`, then those that follow from them, with one change for each entry."""
    levels = dict(sheet.levels) | {change.skill.id: change.level for change in changes}
    skills = {change.skill.id: change for change in changes}
    for follower in (*sheet.skills, *sheet.techniques):
        by_default = follower.points <= 0 and follower.id not in skills
        if not follower.bases or follower.gap or not (follower.derived or by_default):
            continue
        own = skills.get(follower.id, SkillChange(follower, follower.points, follower.level))
        level = _followed(own.level, follower.bases, sheet.levels, levels)
        if level != own.level:
            carried = (level or 0) - (own.level or 0) if follower.derived else 0
            skills[follower.id] = replace(own, level=level, carried=carried)
            levels[follower.id] = level
    weapons = [
        WeaponChange(weapon, level, _defence(weapon.parry, weapon, level), _defence(weapon.block, weapon, level))
        for weapon in sheet.weapons
        if (level := _followed(weapon.level, bases.get(weapon.id, ()), sheet.levels, levels)) != weapon.level
    ]
    return [*skills.values(), *weapons]


def _followed(level: int | None, bases: Sequence[Basis], before: Levels, after: Levels) -> int | None:
    """Moves by as much as the best basis does, so that bonuses which only the sheet knows of are kept."""
    old, new = best_level(bases, before), best_level(bases, after)
    if old == new:
        return level
    if new is None:
        return None
    return usable(new if old is None or level is None else level + new - old)


def _defence(score: int | None, weapon: Weapon, level: int | None) -> int | None:
    return None if score is None else max(1, score + (level or 0) // 2 - (weapon.level or 0) // 2)


def totals_change(changes: Sequence[SkillChange], sheet: GurpsSheet, *, paid: bool) -> TotalsChange:
    """Points that are `paid` come out of the unspent ones. Any others, lost or given, move the character's total."""
    shifts = {
        name: sum(change.points - change.skill.points for change in changes if (change.skill.kind == "spell") == spell)
        for name, spell in (("skills", False), ("spells", True))
    }
    net = sum(shifts.values())
    shifts |= {"unspent": -net} if paid else {"total": net}
    return TotalsChange({name: shift for name, shift in shifts.items() if shift and name in sheet.totals})
