"""Blocks that show what a step costs, why, and how near it is."""

from collections.abc import Sequence

from skillkeeper.rules.future_perfect import costs
from skillkeeper.rules.future_perfect.growth import Growth, NextStep, Progress, attribute_step
from skillkeeper.rules.future_perfect.model import Character
from skillkeeper.rules.future_perfect.skill_list import AttributeKey
from skillkeeper.rules.future_perfect.wording import arrow, attribute_name, die_name
from skillkeeper.rules.steps import Mark
from skillkeeper.screens.blocks import Block, Grid, Line, Meter
from skillkeeper.text import Text, say


def skill_working(progress: Progress, step: NextStep) -> Text:
    if progress.die == costs.UNTRAINED:
        return say("future-perfect.why.newSkill", cost=step.cost)
    if progress.skill.attribute is None or step.attribute is None:
        return say("future-perfect.why.unlinked", cost=step.cost, sides=step.die)
    linked = {"attribute": attribute_name(progress.skill.attribute), "die": die_name(step.attribute)}
    if costs.is_doubled(step.die, step.attribute):
        return say("future-perfect.why.doubled", cost=step.cost, sides=step.die, **linked)
    return say("future-perfect.why.plain", cost=step.cost, sides=step.die)


def attribute_working(character: Character, key: AttributeKey) -> Text:
    die, cost = attribute_step(character, key)
    steps = character.sheet.attributes[key].ancestry.steps
    if cost is None and die - costs.STEP * steps > costs.DICE[-1]:
        return say("future-perfect.why.highest")
    if cost is None:
        return say("future-perfect.why.belowTable")
    if not steps:
        return say("future-perfect.why.plain", cost=cost, sides=die)
    return say("future-perfect.why.ancestry", cost=cost, sides=die, shift=_signed(cost - costs.PER_SIDE * die))


def stopped(progress: Progress) -> Text:
    """Why a skill has no next step."""
    return say("future-perfect.why.language") if progress.skill.language else say("future-perfect.why.d12")


def meter(progress: Progress, step: NextStep) -> Meter:
    return Meter(progress.ixp, step.cost, say("future-perfect.ixpOf", ixp=progress.ixp, cost=step.cost))


def forecast(growth: Growth, progress: Progress, step: NextStep) -> Block:
    sessions = growth.sessions_left(progress, step)
    if progress.ixp >= step.cost:
        return Line(say("future-perfect.forecast.due", die=die_name(step.die)), "good")
    if sessions is None:
        return Line("—", "muted")
    return say("future-perfect.forecast.sessions", die=die_name(step.die), count=sessions)


def marks_grid(marks: Sequence[Mark], empty: Text = "") -> Grid:
    columns = [say("future-perfect.column.what"), say("future-perfect.column.change")]
    return Grid(columns, [[mark.label, arrow(mark.before, mark.after)] for mark in marks], empty)


def _signed(number: int) -> str:
    return f"+ {number}" if number > 0 else f"− {-number}"
