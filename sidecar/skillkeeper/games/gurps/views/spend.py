"""The fields, preview and card for spending what a critical success allows."""

from skillkeeper.core.steps import as_proposed
from skillkeeper.core.text import say
from skillkeeper.games.gurps.rules import spend
from skillkeeper.games.gurps.rules.adjust import MOST_ALLOWED
from skillkeeper.games.gurps.rules.costs import SkillChange, cost_of, steps_bought
from skillkeeper.games.gurps.rules.spend import GroupSpending, Spending, SpendInputs
from skillkeeper.games.gurps.rules.wording import level_text, new_level_text
from skillkeeper.games.gurps.views.parts import GUESS, change_lines, guess_ticks
from skillkeeper.ui.blocks import Block, Grid, Line, Meter, Section
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import number_input
from skillkeeper.ui.views import StepKind

POINTS = number_input("*/spend", low=0, high=MOST_ALLOWED)


def read(form: Form) -> SpendInputs:
    return SpendInputs(points=form.by_key(POINTS), guesses=form.by_two_keys(GUESS))


def preview(proposal: Spending) -> list[Block]:
    changes = proposal.changes
    blocks = [_group(group) for group in proposal.groups]
    if blocks:
        unspent = changes.character.sheet.totals.get("unspent", 0)
        blocks.insert(0, say("gurps.spend.own", count=unspent) if changes.paid else say("gurps.spend.gift"))
    if changes.direct:
        ticks = guess_ticks(changes.character, changes.weapons)
        blocks.append(Section(say("gurps.changes"), [*change_lines(changes), ticks]))
    return blocks


def card(outcome: Spending) -> list[Block]:
    return [Section(outcome.changes.character.name, change_lines(outcome.changes))]


def _group(group: GroupSpending) -> Block:
    most = group.allowance.points
    meter = Meter(group.spent, most, say("gurps.spend.ofAllowance", n=group.spent, most=most))
    columns = [say(f"gurps.column.{name}") for name in ("skill", "level", "toNext", "spend", "becomes")]
    grid = Grid(columns, [_row(change) for change in group.skills], say("gurps.spend.noSkills"))
    return Section(say(f"gurps.group.{group.allowance.group}"), [meter, grid])


def _row(change: SkillChange) -> list[Block]:
    skill, spent = change.skill, change.points - change.skill.points
    to_next = cost_of(skill, steps_bought(skill, skill.points) + 1) - skill.points
    points = POINTS.field(say("gurps.spend.pointsFor", skill=skill.name), spent, skill.id, in_grid=True)
    return [
        skill.name,
        level_text(skill),
        str(to_next),
        points,
        Line(new_level_text(change) if spent else "", "strong"),
    ]


SPEND = StepKind(
    "spend",
    say("gurps.spend.title"),
    say("gurps.spend.commit"),
    SpendInputs,
    read,
    spend.propose,
    as_proposed,
    preview,
    card,
    players="commit",
    listed=False,
)
