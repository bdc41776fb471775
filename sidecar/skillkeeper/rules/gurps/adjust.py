"""The GM's correction of one skill, or of what a critical success allows."""

from skillkeeper.rules.gurps.changes import Changes, weapon_links
from skillkeeper.rules.gurps.costs import SkillChange, cost_of, steps_bought, usable
from skillkeeper.rules.gurps.records import Allowance, GurpsCharacter, GurpsTable
from skillkeeper.rules.gurps.sheet import GROUPS, Group
from skillkeeper.rules.steps import Dice, Plan, Procedure, Resolution
from skillkeeper.screens.blocks import Block, Row, Section
from skillkeeper.screens.form import Form
from skillkeeper.text import say


def _plan(table: GurpsTable, form: Form) -> Plan:
    character = table.character
    fields, direct = _skill_fields(character, form)
    changes = Changes(character, direct, weapon_links(character, {change.skill.id for change in direct}, form))
    lines = changes.lines()
    allowance_fields: list[Block] = []
    allowances = []
    for group in GROUPS:
        held, label = _allowance(character, group), say(f"gurps.adjust.{group}")
        field = form.number(f"allowance/{group}", label, held.points, low=0, high=999)
        allowance_fields.append(field)
        allowances.append(held.model_copy(update={"points": field.value}))
        if field.value != held.points:
            lines.append(say("gurps.change.move", name=label, before=held.points, after=field.value))
    blocks: list[Block] = [*fields, Section(say("gurps.adjust.allowance"), [Row(allowance_fields)])]
    if lines:
        blocks.append(Section(say("gurps.changes"), [*lines, Row(changes.links.proposals)]))

    def resolve(dice: Dice) -> Resolution:
        return Resolution([changes.result(allowances)], [Section(character.name, lines)])

    refusal = "" if lines else say("gurps.adjust.nothing")
    return Plan(blocks, resolve, refusal, say("gurps.adjust.summary", name=character.name))


def _skill_fields(character: GurpsCharacter, form: Form) -> tuple[list[Block], list[SkillChange]]:
    options = [(skill.id, skill.name) for skill in character.sheet.skills if skill.gap != "formula"]
    if not options:
        return [], []
    chosen = form.choice("skill", say("gurps.column.skill"), options)
    skill = character.sheet.by_id[chosen.value]
    was = skill.level or 0
    level = form.number(
        f"{skill.id}/level", say("gurps.column.level"), was, low=0, high=999, hint=say("gurps.adjust.levelHint")
    )
    # A skill with no points stands an unknown way below its first step, so any rise is priced at that step.
    steps = steps_bought(skill, skill.points) + (level.value - was if skill.points else level.value > was)
    usual = skill.points if level.value == was else cost_of(skill, steps if level.value else 0)
    points = form.number(
        f"{skill.id}/points", say("gurps.column.points"), usual, low=0, high=9999, hint=say("gurps.adjust.pointsHint")
    )
    unchanged = (level.value, points.value) == (was, skill.points)
    return [chosen, level, points], [] if unchanged else [SkillChange(skill, points.value, usable(level.value))]


def _allowance(character: GurpsCharacter, group: Group) -> Allowance:
    """The one that the character holds, or an empty one that is good for the whole group."""
    skills = tuple(skill.ref for skill in character.sheet.skills if skill.group == group)
    held = (allowance for allowance in character.balance.allowances if allowance.group == group)
    return next(held, Allowance(group=group, points=0, skills=skills))


ADJUST: Procedure[GurpsTable] = Procedure(
    "adjust", say("gurps.adjust.title"), say("gurps.adjust.commit"), _plan, scope="character", noted=True
)
