"""Fields and blocks that several pages share."""

from collections.abc import Sequence

from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import CharacterResult, HistoryEntry
from skillkeeper.core.text import say
from skillkeeper.games.future_perfect.rules import costs
from skillkeeper.games.future_perfect.rules.changes import Change
from skillkeeper.games.future_perfect.rules.growth import Growth, NextDie, Progress
from skillkeeper.games.future_perfect.rules.records import NAME_CHARACTERS
from skillkeeper.games.future_perfect.rules.skill_list import ATTRIBUTES, AttributeKey
from skillkeeper.games.future_perfect.rules.wording import attribute_name, die_name
from skillkeeper.ui.blocks import BeforeAfter, Block, Die, Field, Line, Meter, Tone
from skillkeeper.ui.cards import CardPart, change_line, change_lines, result_card
from skillkeeper.ui.inputs import choice_input, text_input

NAME = text_input("name", most=NAME_CHARACTERS)
ATTRIBUTE = choice_input("attribute", ATTRIBUTES)


def attribute_field(chosen: AttributeKey | None) -> Field[AttributeKey]:
    options = [(key, attribute_name(key)) for key in ATTRIBUTES]
    return ATTRIBUTE.field(say("future-perfect.buy.linked"), chosen or "smarts", options=options)


def meter(progress: Progress, next_die: NextDie) -> Meter:
    return Meter(progress.ixp, next_die.cost, say("future-perfect.ixpOf", ixp=progress.ixp, cost=next_die.cost))


def outlook(growth: Growth, progress: Progress, next_die: NextDie) -> Block:
    sessions = growth.sessions_left(progress, next_die)
    if progress.ixp >= next_die.cost:
        return Line(say("future-perfect.forecast.due", die=die_name(next_die.die)), "good")
    if sessions is None:
        return ""
    return Line(say("future-perfect.forecast.sessions", die=die_name(next_die.die), count=sessions), "muted")


def die_shape(die: int, tone: Tone = "plain") -> Die:
    if die == costs.UNTRAINED:
        return Die(costs.DICE[0], "–", "muted")
    return Die(min(max(die, costs.DICE[0]), costs.DICE[-1]), die_name(die), tone)


def rise_line(progress: Progress) -> BeforeAfter:
    return BeforeAfter(progress.skill.name, die_shape(progress.skill.die), die_shape(progress.die, "good"), "good")


def changes_with_dice(result: CharacterResult[Change]) -> list[BeforeAfter]:
    return change_lines(result.history, _line_with_dice)


def _line_with_dice(entry: HistoryEntry) -> BeforeAfter:
    """A die is drawn as its shape, unless that would leave out IXP, or it is no ordinary size."""
    line, before, after = change_line(entry), int(entry.value_before or 0), int(entry.value_after or 0)
    if (
        before in costs.DICE
        and after in costs.DICE
        and (entry.before, entry.after) == (die_name(before), die_name(after))
    ):
        return replace(line, before=die_shape(before), after=die_shape(after, line.tone))
    return line


def changes_card(result: CharacterResult[Change], name: str, details: Sequence[Block] = ()) -> list[Block]:
    return result_card([CardPart(result.character, name, changes_with_dice(result), details=details)])
