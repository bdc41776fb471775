"""The GM's correction of one skill, or of what a critical success allows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import pydantic

from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import CertainProposal
from skillkeeper.core.text import say
from skillkeeper.games.gurps.rules.carry import Change
from skillkeeper.games.gurps.rules.changes import Changes, WeaponInputs, weapon_skills
from skillkeeper.games.gurps.rules.costs import SkillChange, cost_of, steps_bought, usable
from skillkeeper.games.gurps.rules.records import Allowance, Context, GurpsCharacter
from skillkeeper.games.gurps.rules.sheet import GROUPS, Group, GurpsSkill

HIGHEST_LEVEL = 999
MOST_POINTS = 9999
MOST_ALLOWED = 999


class AdjustInputs(WeaponInputs):
    skill: str | None = None
    levels: dict[str, Annotated[int, pydantic.Field(ge=0, le=HIGHEST_LEVEL)]] = {}  # These two are by skill id.
    points: dict[str, Annotated[int, pydantic.Field(ge=0, le=MOST_POINTS)]] = {}
    allowances: dict[str, Annotated[int, pydantic.Field(ge=0, le=MOST_ALLOWED)]] = {}  # By group.


@dataclass(frozen=True, kw_only=True)
class Adjustment(CertainProposal[Change]):
    skills: Sequence[GurpsSkill]  # Those that can be adjusted.
    chosen: SkillChange | None  # As it would be. None if there is no skill to choose.
    changes: Changes
    allowances: Mapping[Group, tuple[int, int]]  # Before and after.


def propose(context: Context, inputs: AdjustInputs) -> Adjustment:
    character = context.character
    skills = [skill for skill in character.sheet.skills if skill.gap != "formula"]
    chosen = None
    if skills:
        chosen = _adjusted(next((skill for skill in skills if skill.id == inputs.skill), skills[0]), inputs)
    direct = (
        [chosen]
        if chosen and (chosen.level or 0, chosen.points) != (chosen.skill.level or 0, chosen.skill.points)
        else []
    )
    changes = Changes(character, direct, weapon_skills(character, {change.skill.id for change in direct}, inputs))
    before = [_allowance(character, group) for group in GROUPS]
    after = [replace(held, points=inputs.allowances.get(held.group, held.points)) for held in before]
    return Adjustment(
        results=[changes.result(after)],
        skills=skills,
        chosen=chosen,
        changes=changes,
        allowances={old.group: (old.points, new.points) for old, new in zip(before, after, strict=True)},
        refusal="" if direct or before != after else say("gurps.adjust.nothing"),
        summary=say("gurps.adjust.summary", name=character.name),
    )


def _adjusted(skill: GurpsSkill, inputs: AdjustInputs) -> SkillChange:
    was = skill.level or 0
    level = inputs.levels.get(skill.id, was)
    # A skill with no points stands an unknown way below its first step, so any rise is priced at that step.
    steps = steps_bought(skill, skill.points) + (level - was if skill.points else level > was)
    usual = skill.points if level == was else cost_of(skill, steps if level else 0)
    return SkillChange(skill, inputs.points.get(skill.id, usual), usable(level))


def _allowance(character: GurpsCharacter, group: Group) -> Allowance:
    """The one that the character holds, or an empty one that is good for the whole group."""
    skills = tuple(skill.ref for skill in character.sheet.skills if skill.group == group)
    held = (allowance for allowance in character.balance.allowances if allowance.group == group)
    return next(held, Allowance(group=group, points=0, skills=skills))
