"""Spending the points that a critical success allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import pydantic

from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import CertainProposal
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.rules.adjust import MOST_ALLOWED
from skillkeeper.games.gurps.rules.carry import Change
from skillkeeper.games.gurps.rules.changes import Changes, WeaponInputs, weapon_skills
from skillkeeper.games.gurps.rules.costs import SkillChange, trained_levels, with_points
from skillkeeper.games.gurps.rules.records import Allowance, Context
from skillkeeper.games.gurps.rules.sheet import GurpsSheet


class SpendInputs(WeaponInputs):
    points: dict[str, Annotated[int, pydantic.Field(ge=0, le=MOST_ALLOWED)]] = {}  # By skill id.


@dataclass(frozen=True)
class GroupSpending:
    allowance: Allowance
    skills: Sequence[SkillChange]  # Every skill that it may be spent on, as that would be.

    @property
    def spent(self) -> int:
        return _cost(self.skills)


@dataclass(frozen=True, kw_only=True)
class Spending(CertainProposal[Change]):
    groups: Sequence[GroupSpending]
    changes: Changes


def propose(context: Context, inputs: SpendInputs) -> Spending:
    character = context.character
    paid = context.settings.critical_points == "own"
    groups = [_group(allowance, character.sheet, inputs) for allowance in character.balance.allowances]
    bought = [change for group in groups for change in group.skills if change.points != change.skill.points]
    left = [replace(group.allowance, points=group.allowance.points - group.spent) for group in groups]
    changes = Changes(character, bought, weapon_skills(character, {change.skill.id for change in bought}, inputs), paid)
    return Spending(
        results=[changes.result(left)],
        groups=groups,
        changes=changes,
        refusal=_refusal(_cost(bought), left, paid, character.sheet.totals.get("unspent")),
        summary=say("gurps.spend.summary", name=character.name, count=_cost(bought)),
    )


def _group(allowance: Allowance, sheet: GurpsSheet, inputs: SpendInputs) -> GroupSpending:
    allowed, trained = sheet.ids(allowance.skills), trained_levels(sheet)
    skills = [skill for skill in sheet.skills if skill.id in allowed and not skill.gap and skill.points > 0]
    return GroupSpending(
        allowance, [with_points(skill, skill.points + inputs.points.get(skill.id, 0), trained) for skill in skills]
    )


def _cost(bought: Sequence[SkillChange]) -> int:
    return sum(change.points - change.skill.points for change in bought)


def _refusal(cost: int, left: list[Allowance], paid: bool, unspent: int | None) -> Text:
    if not left:
        return say("gurps.spend.nothing")
    if over := -sum(min(0, allowance.points) for allowance in left):
        return say("gurps.spend.overAllowance", count=over)
    if paid and unspent is None:
        return say("gurps.spend.noUnspent")
    if paid and cost > max(0, unspent or 0):
        return say("gurps.spend.overUnspent", n=cost, most=unspent or 0)
    return "" if cost else say("gurps.spend.choose")
