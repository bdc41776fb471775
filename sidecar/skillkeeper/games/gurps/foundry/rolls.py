"""Reading a roll from its chat message. Game Aid stores no data on one, so all comes from the HTML and the formula."""

import base64
import html
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from pydantic_core import from_json
from selectolax.lexbor import LexborNode

from skillkeeper.core.documents import Document, rolls_of, text
from skillkeeper.core.errors import Unreadable
from skillkeeper.core.frozen import JsonObject
from skillkeeper.core.numbers import as_int
from skillkeeper.core.play import Attempt, Facts, RollOutcome
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.foundry.unknown_cards import GAME_AID, parsed, unknown_layout, unknown_source
from skillkeeper.games.gurps.rules.names import skill_key

_OUTCOMES: dict[frozenset[str], RollOutcome] = {
    frozenset({"success"}): "success",
    frozenset({"failure"}): "failure",
    frozenset({"crit", "success"}): "critical_success",
    frozenset({"crit", "failure"}): "critical_failure",
}
_WEAPON_ACTIONS = ("attack", "weapon-parry", "weapon-block")
_KNOWN_ACTIONS = (*_WEAPON_ACTIONS, "skill-spell", "attribute", "controlroll")
_PARTS = ".roll-message .prefix, .prefix .gurpslink, .roll-detail > span:first-of-type, .roll-value, .modifier-list"
_FLAVOUR = re.compile(r"[0-9]+d6\[([^\]]*)\]")
_TARGET = re.compile(r"\((-?[0-9]{1,4})\)\s*$")


class RollFacts(Facts):
    kind: Literal["skill", "weapon", "parry", "block", "other"] = "skill"
    target: int | None = None
    lists: tuple[str, ...] = ()  # Those of the sheet that the name is in. Empty for any.
    attack: bool = False
    weapon: str = ""  # For a parry or block.


def read_attempt(message: Document) -> Attempt | None:
    parts = _parts(message)
    prefix = parts.get("prefix")
    outcome = _OUTCOMES.get(frozenset(parts.keys() & {"crit", "success", "failure"}))
    if prefix is None or outcome is None:
        if source := unknown_source(message):
            raise unknown_layout(source, message)
        return None
    found = _TARGET.search(prefix.text(deep=False))
    target = int(found[1]) if found else None
    link, thing = parts.get("gurpslink"), _flavour(message)
    if link is None and thing in ("", "Fright Check"):
        if prefix.text().split() != prefix.text(deep=False).split():
            raise unknown_layout(GAME_AID, message)  # Something is named there, though not by a link.
        return None  # A Fright Check, or a roll against a bare number.
    action, rolled, facts = _read_link(link.attrs.get("data-action") if link else None, thing, target)
    if action.get("type", "skill-spell") not in _KNOWN_ACTIONS:
        raise unknown_layout(GAME_AID, message, action)
    if not rolled:
        raise Unreadable(say("gurps.roll.nameless"))
    return Attempt(rolled=rolled, outcome=outcome, detail=_detail(parts, target), facts=facts)


def _parts(message: Document) -> dict[str, LexborNode]:
    """The card's telling elements by class, the first of each. One query, since each costs as much as the parsing."""
    parts: dict[str, LexborNode] = {}
    verdict_seen = False
    for node in parsed(message).css(_PARTS):
        classes = (node.attrs.get("class") or "").split()
        is_verdict = "success" in classes or "failure" in classes
        if not (is_verdict and verdict_seen):  # A burst has one for each shot.
            for name in classes:
                parts.setdefault(name, node)
        verdict_seen |= is_verdict
    return parts


@lru_cache(maxsize=256)
def _read_link(encoded: str | None, thing: str, target: int | None) -> tuple[Document, str, JsonObject]:
    """The action that was rolled, its name and its facts. Kept, since a party rolls the same few things all evening."""
    action = _winner(list(_chain(encoded)), thing)
    rolled, facts = _subject(action, thing, target)
    return action, rolled, facts.stored()


def _winner(chain: list[Document], thing: str) -> Document:
    """A chain such as `S:Swimming | HT-4` is stored whole. Only the formula's flavour names the link that won."""
    won = chain if len(chain) == 1 else [link for link in chain if skill_key(_name(link)) == skill_key(thing)]
    return (won or [link for link in chain if link.get("type") == "attribute"] or chain or [{}])[0]


def _subject(action: Document, thing: str, target: int | None) -> tuple[str, RollFacts]:
    kind = action.get("type", "skill-spell")
    if kind in _WEAPON_ACTIONS:
        melee, ranged = bool(action.get("isMelee")), bool(action.get("isRanged"))
        lists = ["melee"] if kind != "attack" or not ranged else ["melee", "ranged"] if melee else ["ranged"]
        return text(action.get("name")) or thing, RollFacts(
            kind="weapon", target=target, lists=tuple(lists), attack=kind == "attack"
        )
    if kind == "skill-spell":
        lists = (
            ["spell"] if action.get("isSpellOnly") else ["skill"] if action.get("isSkillOnly") else ["skill", "spell"]
        )
        return thing or _name(action), RollFacts(target=target, lists=tuple(lists))
    defence = text(action.get("attrkey")).casefold()
    if defence in ("parry", "block"):
        return thing or defence, RollFacts(
            kind="parry" if defence == "parry" else "block", target=target, weapon=text(action.get("melee"))
        )
    return thing or _name(action) or text(kind), RollFacts(kind="other", target=target)


def _name(action: Document) -> str:
    return html.unescape(text(action.get("name"))).partition("=")[0]


def _chain(encoded: str | None) -> Iterator[Document]:
    try:
        action = from_json(base64.b64decode(encoded)) if encoded else None
    except (ValueError, TypeError):
        return  # The flavour still names what was rolled.
    while isinstance(action, dict):
        yield action
        action = action.get("next")


def _flavour(message: Document) -> str:
    rolls = rolls_of(message)
    found = _FLAVOUR.match(text(rolls[0].get("formula"))) if rolls else None
    return found[1].strip() if found else ""


def _detail(parts: dict[str, LexborNode], target: int | None) -> Text:
    value = parts.get("roll-value")
    total = as_int(value.text()) if value else None
    if total is None or target is None:
        return ""
    key = "gurps.roll.modified" if "modifier-list" in parts else "gurps.roll.against"
    return say(key, total=total, target=target)
