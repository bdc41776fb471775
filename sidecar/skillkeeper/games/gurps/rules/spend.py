"""Spending the points that a critical success allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import pydantic

from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import CertainProposal
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.rules.adjust import MOST_ALLOWED
from skillkeeper.games.gurps.rules.changes import Changes
from skillkeeper.games.gurps.rules.guesses import Corrections, knowledge_of
from skillkeeper.games.gurps.rules.records import Allowance, Context, GurpsCharacter, Settings
from skillkeeper.games.gurps.rules.sheet import GurpsSheet, GurpsSkill
from skillkeeper.games.gurps.rules.sheet_changes import Change, SkillChange


class SpendInputs(Corrections):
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
    known = knowledge_of(character, inputs if context.gm else None)
    allowed = [(allowance, _skills_allowed(allowance, character.sheet)) for allowance in character.balance.allowances]
    chosen = [skill for _, skills in allowed for skill in skills if inputs.points.get(skill.id)]
    after = known.now.with_points({skill.id: skill.points + inputs.points[skill.id] for skill in chosen})
    changes = Changes(known, after, chosen, paid)
    groups = [GroupSpending(allowance, list(map(changes.of, skills))) for allowance, skills in allowed]
    bought = list(map(changes.of, chosen))
    left = [replace(group.allowance, points=group.allowance.points - group.spent) for group in groups]
    return Spending(
        results=[changes.result(left)],
        groups=groups,
        changes=changes,
        refusal=_refusal(_cost(bought), left, paid, character.sheet.totals.get("unspent")),
        summary=say("gurps.spend.summary", name=character.name, count=_cost(bought)),
    )


def affordable(allowed: int, character: GurpsCharacter, settings: Settings) -> int:
    """How many of the points that a critical success allows the character has to spend."""
    own = max(0, character.sheet.totals.get("unspent", 0))
    return allowed if settings.critical_points == "gift" else min(allowed, own)


def _skills_allowed(allowance: Allowance, sheet: GurpsSheet) -> list[GurpsSkill]:
    allowed = sheet.ids(allowance.skills)
    return [skill for skill in sheet.skills if skill.id in allowed and not skill.gap and skill.points > 0]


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
