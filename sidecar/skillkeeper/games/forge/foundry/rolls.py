"""Reads the messages that the skill sheet posts.

Their facts are `{skill, name, canRise, modifiers: [{label, value}]}`, with `{base, bonus}` for a d100 roll, or with
`{declared: true}` and perhaps `source`, the id of the message whose roll succeeded.
"""

from skillkeeper.core.documents import Document, children, dig, rolls_of, shape_of
from skillkeeper.core.errors import UnknownLayout, Unreadable
from skillkeeper.core.play import Attempt
from skillkeeper.core.text import say
from skillkeeper.games.forge.rules.growth import SIDES, TOP_BASE
from skillkeeper.games.forge.rules.records import NAME_CHARACTERS
from skillkeeper.games.forge.rules.rule_set import RollFacts

FACTS = "flags.skillkeeper.attempt"
SOURCE = "the Forge skill sheet"
MOST_MODIFIERS = 20
LARGEST_FIGURE = 10_000


class _Misshapen(Exception):
    """A part of the message is missing or of another type, as opposed to holding a value that cannot be."""


def read_attempt(message: Document) -> Attempt | None:
    stated = dig(message, FACTS)
    if stated is None:
        return None
    try:
        return _attempt(stated, message)
    except _Misshapen:
        raise UnknownLayout(SOURCE, shape_of({"attempt": stated, "rolls": rolls_of(message)})) from None


def _attempt(stated: Document, message: Document) -> Attempt:
    name = _text(stated, "name")
    modifiers = _modifiers(stated)
    facts = RollFacts(skill=_text(stated, "skill"), modifiers=modifiers, at_end=stated.get("canRise") is False).stored()
    if stated.get("declared") is True:
        # Two characters can each succeed by one roll; one character cannot do so twice.
        group = f"{dig(message, 'speaker.actor')}/{_text(stated, 'source')}" if stated.get("source") else None
        detail = say("forge.roll.declared")
        return Attempt(rolled=name, outcome="success", detail=detail, facts=facts, group=group, replaces=bool(group))
    face = _d100(message)
    target = _int_in(stated, "base", 0, TOP_BASE) + _int_in(stated, "bonus", 0, LARGEST_FIGURE)
    target += sum(value for _, value in modifiers)
    detail = say("forge.roll.against", face=face, target=target)
    return Attempt(rolled=name, outcome="success" if face <= target else "failure", detail=detail, facts=facts)


def _modifiers(stated: Document) -> tuple[tuple[str, int], ...]:
    modifiers = stated.get("modifiers", [])
    if not isinstance(modifiers, list):
        raise _Misshapen
    if len(modifiers) > MOST_MODIFIERS:
        raise _damaged("modifiers")
    return tuple(
        (
            _text(modifier, "label") if dig(modifier, "label") else "",
            _int_in(modifier, "value", -LARGEST_FIGURE, LARGEST_FIGURE),
        )
        for modifier in modifiers
    )


def _d100(message: Document) -> int:
    rolls = rolls_of(message)
    results = [
        result
        for roll in rolls[:1]
        for term in children(roll, "terms")
        if term.get("faces") == SIDES
        for result in children(term, "results")
        if result.get("active") is not False
    ]
    if rolls and not results:
        raise _Misshapen
    if len(results) != 1:
        raise Unreadable(say("forge.damaged.noDie"))
    return _int_in(results[0], "result", 1, SIDES)


def _text(holder: object, key: str) -> str:
    text = dig(holder, key)
    if not isinstance(text, str):
        raise _Misshapen
    if not text:
        raise _damaged(key)
    return text[:NAME_CHARACTERS]


def _int_in(holder: object, key: str, low: int, high: int) -> int:
    value = dig(holder, key)
    if type(value) is not int:
        raise _Misshapen
    if not low <= value <= high:
        raise _damaged(key)
    return value


def _damaged(field: str) -> Unreadable:
    return Unreadable(say("forge.damaged.roll", field=field))
