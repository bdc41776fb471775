"""Reads a chat message from any of the three ways that SWADE tables roll.

An attempt's facts say what the message knew: `kind`, and as many as it had of `skill` (an id), `item`, `action`,
`die_label` and `flavor`.
"""

import re
from collections.abc import Sequence
from typing import Any

from skillkeeper.rules.play import SUCCESSES, Attempt
from skillkeeper.systems.documents import Document, children, dig, rolls_of, text_at, whole
from skillkeeper.systems.swade.dice import damaged, judge_rolls, trait_label, verdict

STAMP = "flags.skillkeeper.stamp"
TOOLS = "flags.swade-tools"
BETTER_ROLLS = "flags.betterrolls-swade2"

# The kinds of attempt. Most are also what the stamp says.
SKILL, UNSKILLED, ATTRIBUTE, DEVICE, NAMED, UNSTAMPED = (
    "skill",
    "unskilled",
    "attribute",
    "device",
    "named",
    "unstamped",
)

_NAME_CHARACTERS = 200
_ATTRIBUTE_CARD, _SKILL_CARD, _ITEM_CARD = 1, 2, 3
_TOOLS_ATTRIBUTE_ROLLS = ("attribute", "soak", "unshaken", "unstunned")


def read_roll(message: Document) -> Attempt | None:
    if isinstance(dig(message, f"{BETTER_ROLLS}.br_data"), dict):
        return _better_rolls(dig(message, BETTER_ROLLS))
    rolls = rolls_of(message)
    tools, stamp = dig(message, TOOLS), dig(message, STAMP)
    if not rolls or text_at(tools, "rolltype") == "damage" or rolls[-1].get("class") == "DamageRoll":
        return None
    label, flavor = _short(trait_label(rolls[-1])), _short(text_at(message, "flavor"))
    facts: dict[str, Any]
    if text_at(stamp, "kind") in (SKILL, UNSKILLED, ATTRIBUTE, DEVICE):
        rolled = _short(text_at(stamp, "name"))
        facts = {
            "kind": stamp["kind"],
            "skill": text_at(stamp, "skill"),
            "item": text_at(stamp, "item"),
            "action": flavor,
        }
    elif dig(tools, "arcanedevice"):
        rolled, facts = label, {"kind": DEVICE}
    elif text_at(tools, "rolltype") in _TOOLS_ATTRIBUTE_ROLLS:
        rolled, facts = label, {"kind": ATTRIBUTE}
    elif text_at(tools, "skill"):
        rolled, facts = _short(tools["skill"]), {"kind": NAMED}
    elif rolls[-1].get("class") == "TraitRoll" or text_at(tools, "rolltype") == "skill":
        rolled, facts = label or flavor, {"kind": UNSTAMPED, "die_label": label, "flavor": flavor}
    else:
        return None
    outcome, detail = judge_rolls(rolls, whole(dig(tools, "gmmod")) or 0)
    # SWADE Tools marks a reroll only by saying whether an Edge added to it.
    reroll = bool(dig(rolls[-1], "options.rerollMode")) or (isinstance(tools, dict) and "edgebonus" in tools)
    group = _short(text_at(stamp, "group")) or None
    return Attempt(rolled=rolled, outcome=outcome, detail=detail, facts=facts, group=group, reroll=reroll)


def kept(attempts: Sequence[Attempt]) -> Attempt:
    """Nothing records which result a player kept. They may keep the best, but a critical failure ends the rerolling."""
    standing = attempts[0]
    for attempt in attempts[1:]:
        if attempt.outcome != "failure" or standing.outcome not in SUCCESSES:
            standing = attempt
    return standing


def _better_rolls(flags: Document) -> Attempt | None:
    card = flags["br_data"]
    rolls = children(card, "trait_roll.rolls")
    if not rolls or card.get("type") not in (_ATTRIBUTE_CARD, _SKILL_CARD, _ITEM_CARD):
        return None
    index = whole(dig(card, "trait_roll.selected_roll_index"))
    roll = rolls[index] if index is not None and 0 <= index < len(rolls) else rolls[-1]
    target = whole(dig(card, "trait_roll.tn"))
    margins = [margin for die in children(roll, "dice") if (margin := whole(die.get("result"))) is not None]
    if target is None or not margins:
        raise damaged("trait_roll")
    critical = roll.get("is_fumble") is True or roll.get("isCritFail") is True
    outcome, detail = verdict([margin + target for margin in margins], target, critical)
    skill = text_at(card, "trait.id") or text_at(card, "skill_id") or text_at(flags, "render_data.trait_id")
    attribute = text_at(card, "trait.name") or text_at(card, "attribute_name")
    by_attribute = card["type"] == _ATTRIBUTE_CARD or bool(attribute and not text_at(card, "skill_id"))
    # The title of a skill's card ends with its die.
    title = re.sub(r" d\d+([+-]\d+)?$", "", _short(text_at(flags, "render_data.header.title")))
    facts = {"kind": ATTRIBUTE if by_attribute else SKILL, "skill": skill, "item": text_at(card, "item_id")}
    return Attempt(rolled=title or attribute, outcome=outcome, detail=detail, facts=facts)


def _short(name: str) -> str:
    return name[:_NAME_CHARACTERS].strip()
