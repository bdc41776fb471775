"""A player's plan for the next downtime: the skills that their character will practise."""

from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.games.gurps.rules.records import Context
from skillkeeper.games.gurps.rules.risk import assess
from skillkeeper.ui.blocks import Line, Row
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import tick_input
from skillkeeper.ui.views import Plan

PRACTISED = tick_input("*/*/practised")


def plan(context: Context, form: Form) -> Plan:
    """It offers used skills too, since it may be meant for a later downtime than these uses are."""
    character = replace(context.character, uses=())
    status, ticked = assess(character, context.settings).status, form.by_two_keys(PRACTISED).get(character.id, {})
    ticks = [
        PRACTISED.field(skill.name, ticked.get(skill.id, False), character.id, skill.id)
        for skill in character.sheet.skills
        if status[skill.id] == "at_risk"
    ]
    chosen = [tick.label for tick in ticks if tick.value]
    return Plan(
        [Line(say("gurps.practice.help"), "muted"), Row(ticks)],
        {tick.name: True for tick in ticks if tick.value},
        say("gurps.practice.plan", skills=chosen) if chosen else "",
    )
