"""The fields, preview and card for spending what a critical success allows."""

from skillkeeper.core.steps import as_proposed
from skillkeeper.core.text import say
from skillkeeper.games.gurps.rules import spend
from skillkeeper.games.gurps.rules.adjust import MOST_ALLOWED, MOST_POINTS
from skillkeeper.games.gurps.rules.levels import Calculation
from skillkeeper.games.gurps.rules.sheet_changes import SkillChange
from skillkeeper.games.gurps.rules.spend import GroupSpending, Spending, SpendInputs
from skillkeeper.games.gurps.rules.wording import level_text, new_level_text
from skillkeeper.games.gurps.views.guesses import DEFAULT, LINK, guess_fields
from skillkeeper.games.gurps.views.parts import following_lines, own_changes
from skillkeeper.ui.blocks import Block, Grid, Line, Meter, Section
from skillkeeper.ui.cards import CardPart, result_card
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import number_input
from skillkeeper.ui.views import StepKind

POINTS = number_input("*/spend", low=0, high=MOST_ALLOWED)


def read(form: Form) -> SpendInputs:
    return SpendInputs(points=form.by_key(POINTS), links=form.by_two_keys(LINK), defaults=form.by_two_keys(DEFAULT))


def preview(proposal: Spending) -> list[Block]:
    changes = proposal.changes
    blocks = [_group(group, changes.known.now) for group in proposal.groups]
    if blocks:
        unspent = changes.character.sheet.totals.get("unspent", 0)
        blocks.insert(0, say("gurps.spend.own", count=unspent) if changes.paid else say("gurps.spend.gift"))
    if changes.skills:
        blocks.append(
            Section(say("gurps.changes"), [*own_changes(changes), *following_lines(changes), *guess_fields(changes)])
        )
    return blocks


def card(outcome: Spending) -> list[Block]:
    changes, character = outcome.changes, outcome.changes.character
    return result_card([CardPart(character.id, character.name, own_changes(changes), details=following_lines(changes))])


def _group(group: GroupSpending, now: Calculation) -> Block:
    most = group.allowance.points
    meter = Meter(group.spent, most, say("gurps.spend.ofAllowance", n=group.spent, most=most))
    columns = [say(f"gurps.column.{name}") for name in ("skill", "level", "toNext", "spend", "becomes")]
    grid = Grid(columns, [_row(change, now) for change in group.skills], say("gurps.spend.noSkills"))
    return Section(say(f"gurps.group.{group.allowance.group}"), [meter, grid])


def _row(change: SkillChange, now: Calculation) -> list[Block]:
    skill, spent = change.skill, change.points - change.skill.points
    for_next = now.fewest_points(skill.id, (now.levels[skill.id] or 0) + 1, MOST_POINTS)
    points = POINTS.field(say("gurps.spend.pointsFor", skill=skill.name), spent, skill.id, in_grid=True)
    return [
        skill.name,
        level_text(skill),
        "–" if for_next == MOST_POINTS else str(for_next - skill.points),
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
