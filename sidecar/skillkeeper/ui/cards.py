"""The shapes that every game's previews and chat cards share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from skillkeeper.core.steps import NOTHING, HistoryEntry
from skillkeeper.core.text import MOST_NAMED, Text, first_and_rest, say
from skillkeeper.ui.blocks import (
    Badge,
    BeforeAfter,
    Block,
    CharacterCard,
    Figure,
    Line,
    Link,
    Row,
    Section,
    Throws,
    Tone,
    all_blocks,
)
from skillkeeper.ui.packing import packed

MOST_LINES = 15  # Of changes, on a whole card. With these a party of six still fits a screen 768 pixels high.

Shown = TypeVar("Shown")


@dataclass(frozen=True)
class CardPart:
    """One character's part of a step's card."""

    character: str
    name: str
    changes: Sequence[Block]  # Rises and losses first.
    aside: Sequence[Block] = ()
    details: Sequence[Block] = ()  # The dice, the working, and what else followed.


def rolled_aside(*, remark: Text, typed_dice: bool) -> list[Block]:
    """What stands beside the name of a character who was rolled for."""
    return [
        *([Line(remark, "muted")] if remark else []),
        *([Badge(say("card.typedDice"))] if typed_dice else []),
    ]


def result_card(parts: Sequence[CardPart]) -> list[Block]:
    most = _most_changes_shown(parts)
    cards: list[Block] = []
    details: list[Block] = []
    for part in parts:
        shown = part.changes if len(part.changes) <= most else part.changes[: most - 1]
        rest = part.changes[len(shown) :]
        more = [Line(say("card.more", count=len(rest)), "muted")] if rest else []
        cards.append(CharacterCard(part.character, part.name, [*shown, *more], part.aside))
        if inside := [*rest, *part.details]:
            details += [Section(part.name, inside)] if len(parts) > 1 else inside
    has_dice = any(isinstance(block, Throws) for block in all_blocks(details))
    title = say("card.diceAndDetails" if has_dice else "card.details")
    return [*cards, Section(title, [packed(details)], folded=True)] if details else cards


def _most_changes_shown(parts: Sequence[CardPart]) -> int:
    """The most changes that any one character may show."""

    def height(most: int) -> int:
        shown = [change for part in parts for change in part.changes[:most]]
        return len(shown) + sum(isinstance(change, BeforeAfter) and bool(change.remark) for change in shown)

    return next((most for most in range(MOST_LINES, 2, -1) if height(most) <= MOST_LINES), 2)


def character_card(character: str, name: str, blocks: Sequence[Block], link: Link | None = None) -> CharacterCard:
    """Its figures go beside the name."""
    figures = [block for block in blocks if isinstance(block, Figure)]
    return CharacterCard(character, name, [block for block in blocks if not isinstance(block, Figure)], figures, link)


def first_skills(skills: Sequence[Shown], most: int = MOST_NAMED) -> tuple[Sequence[Shown], list[Text]]:
    """The skills to name, and the words that count the rest, if any."""
    named, rest = first_and_rest(skills, most)
    return named, [say("card.moreSkills", count=len(rest))] if rest else []


def some_badges(badges: Sequence[Badge]) -> Row:
    named, rest = first_skills(badges)
    return Row([*named, *(Line(text, "muted") for text in rest)])


def change_line(entry: HistoryEntry) -> BeforeAfter:
    if entry.done:
        return BeforeAfter(entry.done, "", "", "good")
    if entry.before == NOTHING:
        return BeforeAfter(entry.label, "", entry.after, "good")
    return BeforeAfter(entry.label, entry.before, entry.after, "plain" if entry.partway else _direction(entry))


def change_lines(
    entries: Iterable[HistoryEntry], line_for: Callable[[HistoryEntry], BeforeAfter] = change_line
) -> list[BeforeAfter]:
    """Rises and losses come first."""
    return sorted(map(line_for, entries), key=lambda line: line.tone == "plain")


def undo_lines(entries: Iterable[HistoryEntry]) -> list[BeforeAfter]:
    """The same changes the other way round, and in the same order. They are not coloured as gains or losses."""
    return [
        BeforeAfter(entry.undone, "", "") if entry.undone else BeforeAfter(entry.label, entry.after, entry.before)
        for entry in sorted(entries, key=lambda entry: change_line(entry).tone == "plain")
    ]


def _direction(entry: HistoryEntry) -> Tone:
    if entry.value_before is None or entry.value_after is None or entry.value_before == entry.value_after:
        return "plain"
    return "good" if entry.value_after > entry.value_before else "bad"
