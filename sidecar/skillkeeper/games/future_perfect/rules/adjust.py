"""The GM's correction of one character: opening balances, XP, IXP, dice, and XP spent on anything else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import pydantic

from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import CertainProposal, StepInputs
from skillkeeper.core.text import say
from skillkeeper.games.future_perfect.rules import costs
from skillkeeper.games.future_perfect.rules.changes import Change
from skillkeeper.games.future_perfect.rules.growth import Growth, Progress, shortfall
from skillkeeper.games.future_perfect.rules.records import XpAmount
from skillkeeper.games.future_perfect.rules.sheet import Attribute, Character, Context, Skill
from skillkeeper.games.future_perfect.rules.skill_list import AttributeKey

MOST_IXP = 999


class AdjustInputs(StepInputs):
    xp: XpAmount | None = None
    spend: XpAmount | None = None
    attributes: dict[str, int] = {}  # The dice, with ancestry.
    dice: dict[str, int] = {}  # These two are by skill id.
    ixp: dict[str, Annotated[int, pydantic.Field(ge=0, le=MOST_IXP)]] = {}


@dataclass(frozen=True, kw_only=True)
class Adjustment(CertainProposal[Change]):
    """The figures are as entered, before any skill that is due has risen."""

    character: Character
    xp: int
    spend: int
    attributes: Mapping[AttributeKey, int]
    skills: Sequence[Progress]


def attribute_dice(attribute: Attribute) -> set[int]:
    """Whatever is chosen, the stored die under the ancestry's effect must be one that the sheet can hold."""
    dice = {stored + attribute.die - attribute.stored for stored in (*costs.DICE, costs.DICE[-1] + costs.STEP)}
    return {die for die in dice if die >= costs.DICE[0]} | {attribute.die}


def skill_dice(skill: Skill) -> set[int]:
    return {*costs.DICE, skill.die}


def propose(context: Context, inputs: AdjustInputs) -> Adjustment:
    character = context.character
    growth = Growth(character)
    xp, spend = growth.xp if inputs.xp is None else inputs.xp, inputs.spend or 0
    refusal = shortfall(character, cost=spend, xp=xp)
    growth.xp = xp if refusal else xp - spend
    for key, attribute in character.sheet.attributes.items():
        if inputs.attributes.get(key) in attribute_dice(attribute):
            growth.attributes[key] = inputs.attributes[key]
    growth.add_untrained_skills()
    skills = [progress for progress in growth.by_name() if not progress.skill.language]
    for progress in skills:
        skill = progress.skill
        if inputs.dice.get(skill.id) in skill_dice(skill):
            progress.die = inputs.dice[skill.id]
        progress.ixp = 0 if costs.next_die(progress.die) is None else inputs.ixp.get(skill.id, progress.ixp)
    entered = [replace(progress) for progress in skills]
    growth.raise_due_skills()
    result = growth.result()
    return Adjustment(
        results=[result],
        character=character,
        xp=xp,
        spend=spend,
        attributes=growth.attributes,
        skills=entered,
        refusal=refusal or ("" if result.history else say("future-perfect.adjust.unchanged")),
        summary=say("future-perfect.whose", name=character.name, what=[entry.label for entry in result.history]),
    )
