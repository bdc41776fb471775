"""Reads a Better Rolls card, which keeps its dice in its flags and is updated in place.

Its keys are moving from snake_case to camelCase a few at a time, so each is read in either spelling.
"""

import re
from functools import cache
from itertools import product
from typing import Any

from pydantic.alias_generators import to_camel

from skillkeeper.core.documents import Document, children, shape_of, text
from skillkeeper.core.errors import UnknownLayout
from skillkeeper.core.numbers import as_int
from skillkeeper.core.play import Attempt
from skillkeeper.games.future_perfect.foundry.dice import verdict
from skillkeeper.games.future_perfect.foundry.facts import ATTRIBUTE, SKILL, RollFacts, short

FLAGS = "flags.betterrolls-swade2"

_CARD_FIELDS = ("type", "actor_id", "item_id", "skill_id", "attribute_name", "trait.id", "trait.name", "trait_roll")
_ATTRIBUTE_CARD = 1
_TRAIT_CARDS = (_ATTRIBUTE_CARD, 2, 3)  # An attribute, a skill and an item.
_OTHER_CARDS = (*range(10, 17), 100)  # Damage and soak, injuries, recovering from a status, and results.
# Long, and keyed by names that users chose.
_MENUS = ("action_groups", "action_sections")


@cache
def _spellings(path: str) -> tuple[str, ...]:
    """camelCase comes first: a card that a newer release has updated keeps its older keys as well."""
    keys = (dict.fromkeys((to_camel(key), key)) for key in path.split("."))
    return tuple(".".join(spelling) for spelling in product(*keys))


def _message_paths(*paths: str) -> tuple[str, ...]:
    return tuple(f"{FLAGS}.{spelling}" for path in paths for spelling in _spellings(path))


ACTOR_PATHS = _message_paths("br_data.actor_id")
READ_PATHS = _message_paths(
    *(f"br_data.{field}" for field in _CARD_FIELDS), "render_data.trait_id", "render_data.header.title"
)


def is_card(flags: Any) -> bool:
    """Release 4 posts a message first, and then gives it its data."""
    return isinstance(flags, dict) and any(isinstance(value, dict) and value for value in flags.values())


def read_card(flags: Document) -> Attempt | None:
    card = _field(flags, "br_data")
    if _field(card, "type") in _OTHER_CARDS or _awaits_roll(flags):
        return None
    index, roll = _shown_roll(_field(card, "trait_roll"))
    target = as_int(_field(card, "trait_roll.tn"))
    margins = [margin for die in children(roll, "dice") if (margin := as_int(die.get("result"))) is not None]
    if _field(card, "type") not in _TRAIT_CARDS or target is None or not margins:
        raise _unknown(flags)
    outcome, detail = verdict([margin + target for margin in margins], target, _is_critical(roll))
    skill_id = _text(card, "skill_id")
    attribute = _text(card, "trait.name") or _text(card, "attribute_name")
    facts = RollFacts(
        kind=ATTRIBUTE if card["type"] == _ATTRIBUTE_CARD or (attribute and not skill_id) else SKILL,
        skill=_text(card, "trait.id") or skill_id or _text(flags, "render_data.trait_id"),
        item=_text(card, "item_id"),
    )
    # The title of a skill's card ends with its die.
    title = re.sub(r" d\d+([+-]\d+)?$", "", _text(flags, "render_data.header.title"))
    return Attempt(rolled=title or attribute, outcome=outcome, detail=detail, facts=facts.stored(), shown_roll=index)


def _field(data: Any, path: str) -> Any:
    for key in path.split("."):
        if not isinstance(data, dict):
            return None
        data = next((data[spelling] for spelling in _spellings(key) if spelling in data), None)
    return data


def _text(data: Any, path: str) -> str:
    value = _field(data, path)
    return short(text(value)) if isinstance(value, str) else ""


def _awaits_roll(flags: Document) -> bool:
    """Only an empty list of rolls shows that. Where none is found, the dice may be under a key that is not known."""
    rolls = _field(flags, "br_data.trait_roll.rolls")
    if rolls is not None:
        return bool(rolls == [])
    holders = [inner for outer in flags.values() if isinstance(outer, dict) for inner in outer.values()]
    lists = [holder["rolls"] for holder in holders if isinstance(holder, dict) and "rolls" in holder]
    return bool(lists) and all(found == [] for found in lists)


def _shown_roll(trait_roll: Any) -> tuple[int, Document]:
    """With its position. It is empty if the card does not say which of several it shows."""
    rolls = children(trait_roll, "rolls")
    index = as_int(_field(trait_roll, "selected_roll_index")) if len(rolls) > 1 else 0
    return (index, rolls[index]) if index is not None and 0 <= index < len(rolls) else (0, {})


def _is_critical(roll: Document) -> bool:
    for key in ("is_crit_fail", "is_fumble"):
        if isinstance(said := _field(roll, key), bool):
            return said
    # That key has been renamed once already. The Wild Die comes last.
    ones = [_field(die, "raw_total") == 1 for die in children(roll, "dice")]
    return len(ones) > 1 and ones[-1] and sum(ones) > len(ones) / 2


def _unknown(flags: Document) -> UnknownLayout:
    menus = {spelling for key in _MENUS for spelling in _spellings(key)}
    shown = {
        name: {key: value for key, value in part.items() if key not in menus} if isinstance(part, dict) else part
        for name, part in flags.items()
    }
    return UnknownLayout("Better Rolls", shape_of(shown, FLAGS))
