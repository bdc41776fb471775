"""Fields and blocks that several pages share."""

from skillkeeper.core.steps import CharacterResult
from skillkeeper.core.text import say
from skillkeeper.games.future_perfect.rules.changes import Change
from skillkeeper.games.future_perfect.rules.growth import Growth, NextDie, Progress
from skillkeeper.games.future_perfect.rules.records import NAME_CHARACTERS
from skillkeeper.games.future_perfect.rules.skill_list import ATTRIBUTES, AttributeKey
from skillkeeper.games.future_perfect.rules.wording import arrow, attribute_name, die_name
from skillkeeper.ui.blocks import Block, Field, Grid, Line, Meter
from skillkeeper.ui.inputs import choice_input, text_input

NAME = text_input("name", most=NAME_CHARACTERS)
ATTRIBUTE = choice_input("attribute", ATTRIBUTES)


def attribute_field(chosen: AttributeKey | None) -> Field[AttributeKey]:
    options = [(key, attribute_name(key)) for key in ATTRIBUTES]
    return ATTRIBUTE.field(say("future-perfect.buy.linked"), chosen or "smarts", options=options)


def meter(progress: Progress, next_die: NextDie) -> Meter:
    return Meter(progress.ixp, next_die.cost, say("future-perfect.ixpOf", ixp=progress.ixp, cost=next_die.cost))


def forecast(growth: Growth, progress: Progress, next_die: NextDie) -> Block:
    sessions = growth.sessions_left(progress, next_die)
    if progress.ixp >= next_die.cost:
        return Line(say("future-perfect.forecast.due", die=die_name(next_die.die)), "good")
    if sessions is None:
        return Line("—", "muted")
    return say("future-perfect.forecast.sessions", die=die_name(next_die.die), count=sessions)


def history_grid(result: CharacterResult[Change]) -> Grid:
    columns = [say("future-perfect.column.what"), say("future-perfect.column.change")]
    return Grid(columns, [[entry.label, arrow(entry.before, entry.after)] for entry in result.history])
