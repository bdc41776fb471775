"""Text for people, kept as data so that each reader sees it in their own language."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

MOST_NAMED = 6  # Of a list that could be any length.

ItemT = TypeVar("ItemT")


@dataclass(frozen=True)
class Phrase:
    """An entry of the module's language file, with the values for its `{placeholders}`.

    A sequence is joined with commas. Where `count` is 1, the entry `<key>_one` is used if there is one. A value
    named `when` or `date` is a time in milliseconds, and is shown as a local date, with or without the hour.
    One named `gameDate` is the world's time in seconds; where its calendar gives no date, the phrase is not shown.
    """

    key: str
    args: dict[str, str | int | float | Phrase | Sequence[str | Phrase]] = field(default_factory=dict)


# A plain string is a user's own text, or a figure. It is shown as it is, never translated or read as markup.
Text = str | Phrase


def say(key: str, /, **args: Text | float | Sequence[Text]) -> Phrase:
    return Phrase(key, args)


def sentences(*said: Text) -> Text:
    """Whole sentences, one after another. Empty ones are left out."""
    kept = [text for text in said if text]
    if len(kept) < 2:
        return kept[0] if kept else ""
    # By halves, since stored phrases can only be nested so deep.
    half = len(kept) // 2
    return say("sentences", first=sentences(*kept[:half]), second=sentences(*kept[half:]))


def percent(chance: float) -> str:
    """A chance as people read it. Rounding never makes the unlikely impossible, or the likely sure."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-12:
        return ">99%"
    return f"{chance:.0%}"


def first_and_rest(items: Sequence[ItemT], most: int = MOST_NAMED) -> tuple[Sequence[ItemT], Sequence[ItemT]]:
    """Those to name, and those only to count. "1 more" would save no room, so a single one left over is named."""
    return (items, ()) if len(items) <= most + 1 else (items[:most], items[most:])
