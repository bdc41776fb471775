"""The GM's page for the skills that a campaign adds to the list."""

from skillkeeper.core.text import say
from skillkeeper.games.future_perfect.rules.commands import (
    AddOwnSkill,
    RemoveOwnSkill,
)
from skillkeeper.games.future_perfect.rules.no_skills import why_no_new_skill
from skillkeeper.games.future_perfect.rules.sheet import Context
from skillkeeper.games.future_perfect.rules.skill_list import ListedSkill, skill_key
from skillkeeper.games.future_perfect.rules.wording import (
    attribute_name,
)
from skillkeeper.games.future_perfect.views.conversion import CONVERSION
from skillkeeper.games.future_perfect.views.parts import ATTRIBUTE, NAME, attribute_field
from skillkeeper.ui.blocks import Block, Footer, Grid, Line, Link, Row, button, save_button
from skillkeeper.ui.form import Form
from skillkeeper.ui.views import GamePage


def _draw(context: Context, form: Form) -> list[Block]:
    own = context.settings.own_skills
    name, attribute = form.field(NAME, say("future-perfect.buy.skillName"), ""), attribute_field(form.get(ATTRIBUTE))
    add = AddOwnSkill(name=name.value, attribute=attribute.value)

    def row(skill: ListedSkill) -> list[Block]:
        label = say("future-perfect.own.remove", skill=skill.name)
        remove = button(f"remove/{skill_key(skill.name)}", label, RemoveOwnSkill(name=skill.name))
        unused = why_no_new_skill(skill.name)
        return [skill.name, Line(unused, "warning") if unused else attribute_name(skill.attribute), remove]

    columns = [say(f"future-perfect.column.{column}") for column in ("skill", "attribute", "change")]
    return [
        Line(say("future-perfect.own.hint"), "muted"),
        Row([name, attribute, save_button(add, name="add", label=say("future-perfect.own.add"))]),
        Grid(columns, [row(skill) for skill in own], say("future-perfect.own.none")),
        Footer([Link(CONVERSION.title, "step", {"kind": CONVERSION.kind})]),
    ]


OWN_SKILLS = GamePage("own-skills", say("future-perfect.own.title"), _draw, "campaign")
