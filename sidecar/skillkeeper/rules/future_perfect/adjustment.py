"""The GM's correction of one character: opening balances, XP, IXP, dice, and XP spent on anything else."""

from skillkeeper.rules.future_perfect import costs
from skillkeeper.rules.future_perfect.edges import MOST_XP
from skillkeeper.rules.future_perfect.growth import Growth, Progress
from skillkeeper.rules.future_perfect.model import Table
from skillkeeper.rules.future_perfect.skill_list import AttributeKey
from skillkeeper.rules.future_perfect.wording import attribute_name, die_name
from skillkeeper.rules.future_perfect.working import marks_grid
from skillkeeper.rules.steps import Plan, Procedure, Resolution
from skillkeeper.screens.blocks import Block, Grid, Line, Row, Section
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say

_MOST_IXP = 999


def _plan(table: Table, form: Form) -> Plan:
    character = table.character
    growth = Growth(character)
    xp = form.number("xp", say("future-perfect.adjust.xp"), growth.xp, low=0, high=MOST_XP)
    spend = form.number("spend", say("future-perfect.adjust.spend"), 0, low=0, high=MOST_XP)
    growth.xp = xp.value
    if spend.value > growth.xp:
        form.reject(spend, say("future-perfect.buy.short", name=character.name, cost=spend.value, xp=growth.xp))
    else:
        growth.spend(spend.value)
    attributes = [_attribute(growth, key, form) for key in growth.attributes]
    for skill in character.sheet.usable:
        growth.of(skill)
    skills = sorted(
        (each for each in growth.skills.values() if not each.skill.language), key=lambda each: each.skill.name
    )
    columns = [say(f"future-perfect.column.{name}") for name in ("skill", "die", "ixp")]
    trained = [_skill_row(each, form) for each in skills if each.skill.die != costs.UNTRAINED]
    untrained = [_skill_row(each, form) for each in skills if each.skill.die == costs.UNTRAINED]
    growth.settle()
    result = growth.result()
    changed = marks_grid(result.marks)
    blocks: list[Block] = [
        Line(say("future-perfect.adjust.hint"), "muted"),
        Row([xp, spend]),
        Section(say("future-perfect.attributes"), [Row(attributes)], folded=True),
        Section(say("future-perfect.skills"), [Grid(columns, trained, say("future-perfect.noSkills"))], folded=False),
        Section(say("future-perfect.untrainedSkills"), [Grid(columns, untrained)], folded=True),
        *([Section(say("future-perfect.adjust.changes"), [changed])] if result.marks else []),
    ]
    return Plan(
        blocks,
        lambda _: Resolution([result], [Line(character.name, "strong"), changed]),
        refusal="" if result.marks else say("future-perfect.adjust.unchanged"),
        summary=say("future-perfect.whose", name=character.name, what=[mark.label for mark in result.marks]),
    )


def _attribute(growth: Growth, key: AttributeKey, form: Form) -> Block:
    attribute = growth.character.sheet.attributes[key]
    # Whatever is chosen, the stored die under the ancestry's effect must be one that the sheet can hold.
    dice = {stored + attribute.die - attribute.stored for stored in (*costs.DICE, costs.DICE[-1] + costs.STEP)}
    options = _options({die for die in dice if die >= costs.DICE[0]} | {attribute.die})
    field = form.choice(f"attribute/{key}", attribute_name(key), options, str(attribute.die))
    growth.attributes[key] = int(field.value)
    return field


def _skill_row(progress: Progress, form: Form) -> list[Block]:
    skill = progress.skill
    label = say("future-perfect.adjust.die", skill=skill.name)
    die = form.choice(f"{skill.id}/die", label, _options({*costs.DICE, skill.die}), str(skill.die), bare=True)
    progress.die = int(die.value)
    if costs.next_die(progress.die) is None:
        progress.ixp = 0
        return [skill.name, die, Line(say("future-perfect.why.d12"), "muted")]
    label = say("future-perfect.adjust.ixp", skill=skill.name)
    ixp = form.number(f"{skill.id}/ixp", label, progress.ixp, low=0, high=_MOST_IXP, bare=True)
    progress.ixp = ixp.value
    return [skill.name, die, ixp]


def _options(dice: set[int]) -> list[tuple[str, Text]]:
    return [(str(die), die_name(die)) for die in sorted(dice)]


ADJUSTMENT = Procedure(
    "adjust", say("future-perfect.adjust.title"), say("future-perfect.adjust.commit"), _plan, "character", noted=True
)
