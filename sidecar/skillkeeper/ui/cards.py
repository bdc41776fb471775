"""The shapes that every game's previews and chat cards share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from skillkeeper.core.steps import NOTHING, HistoryEntry
from skillkeeper.core.text import Text, say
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
MOST_NAMES = 6

Shown = TypeVar("Shown")


@dataclass(frozen=True)
class CardPart:
    """One character's part of a step's card."""

    character: str
    name: str
    changes: Sequence[Block]  # Rises and losses first.
    aside: Sequence[Block] = ()
    details: Sequence[Block] = ()  # The dice, the working, and what else followed.


def result_card(parts: Sequence[CardPart]) -> list[Block]:
    each = _lines_for_each(parts)
    cards: list[Block] = []
    details: list[Block] = []
    for part in parts:
        shown = part.changes if len(part.changes) <= each else part.changes[: each - 1]
        rest = part.changes[len(shown) :]
        more = [Line(say("card.more", count=len(rest)), "muted")] if rest else []
        cards.append(CharacterCard(part.character, part.name, [*shown, *more], part.aside))
        if inside := [*rest, *part.details]:
            details += [Section(part.name, inside)] if len(parts) > 1 else inside
    has_dice = any(isinstance(block, Throws) for block in all_blocks(details))
    title = say("card.diceAndDetails" if has_dice else "card.details")
    return [*cards, Section(title, [packed(details)], folded=True)] if details else cards


def _lines_for_each(parts: Sequence[CardPart]) -> int:
    """The most changes that any one character may show."""

    def height(each: int) -> int:
        shown = [change for part in parts for change in part.changes[:each]]
        return len(shown) + sum(isinstance(change, BeforeAfter) and bool(change.remark) for change in shown)

    return next((each for each in range(MOST_LINES, 2, -1) if height(each) <= MOST_LINES), 2)


def character_card(character: str, name: str, blocks: Sequence[Block], link: Link | None = None) -> CharacterCard:
    """Its figures go beside the name."""
    figures = [block for block in blocks if isinstance(block, Figure)]
    return CharacterCard(character, name, [block for block in blocks if not isinstance(block, Figure)], figures, link)


def first_skills(skills: Sequence[Shown]) -> tuple[Sequence[Shown], list[Text]]:
    """The skills to name, and the words that count the rest, if any. "1 more" would save no room, so it is named."""
    if len(skills) <= MOST_NAMES + 1:
        return skills, []
    return skills[:MOST_NAMES], [say("card.moreSkills", count=len(skills) - MOST_NAMES)]


def some_badges(badges: Sequence[Badge]) -> Row:
    named, rest = first_skills(badges)
    return Row([*named, *(Line(text, "muted") for text in rest)])


def change_lines(entries: Iterable[HistoryEntry]) -> list[BeforeAfter]:
    """Rises and losses come first."""
    return sorted(map(_change_line, entries), key=lambda line: line.tone == "plain")


def undo_lines(entries: Iterable[HistoryEntry]) -> list[BeforeAfter]:
    """The same changes the other way round, and in the same order. They are not coloured as gains or losses."""
    return [
        BeforeAfter(entry.undone, "", "") if entry.undone else BeforeAfter(entry.label, entry.after, entry.before)
        for entry in sorted(entries, key=lambda entry: _change_line(entry).tone == "plain")
    ]


def _change_line(entry: HistoryEntry) -> BeforeAfter:
    if entry.done:
        return BeforeAfter(entry.done, "", "", "good")
    if entry.before == NOTHING:
        return BeforeAfter(entry.label, "", entry.after, "good")
    return BeforeAfter(entry.label, entry.before, entry.after, "plain" if entry.partway else _direction(entry))


def _direction(entry: HistoryEntry) -> Tone:
    if entry.value_before is None or entry.value_after is None or entry.value_before == entry.value_after:
        return "plain"
    return "good" if entry.value_after > entry.value_before else "bad"
