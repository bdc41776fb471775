"""Reads a message whose dice are in its `rolls`, as SWADE itself and SWADE Tools post them."""

from skillkeeper.core.documents import Document, dig, rolls_of, shape_of, text_at
from skillkeeper.core.errors import UnknownLayout
from skillkeeper.core.numbers import as_int
from skillkeeper.core.play import Attempt
from skillkeeper.games.future_perfect.foundry.dice import judge_rolls, trait_dice, trait_label
from skillkeeper.games.future_perfect.foundry.facts import (
    ATTRIBUTE,
    DEVICE,
    NAMED,
    SKILL,
    UNSKILLED,
    UNTAGGED,
    RollFacts,
    short,
)

ROLL_TAG = "flags.skillkeeper.stamp"
AMENDS = "flags.skillkeeper.amends"
TOOLS = "flags.swade-tools"

_TOOLS_ATTRIBUTE_ROLLS = ("attribute", "soak", "unshaken", "unstunned")
_ORDINARY_CLASSES = ("Roll", "SwadeRoll")  # Dice typed in chat, and the wealth and running dice.

Trait = tuple[str, RollFacts]  # An attempt's `rolled` and `facts`.


def read_message(message: Document) -> Attempt | None:
    rolls = rolls_of(message)
    tools, tag = dig(message, TOOLS), dig(message, ROLL_TAG)
    if not rolls or text_at(tools, "rolltype") == "damage" or rolls[-1].get("class") == "DamageRoll":
        return None
    roll, flavor = rolls[-1], short(text_at(message, "flavor"))
    trait = tagged_trait(tag, flavor) or _tools_trait(tools, roll)
    if trait is None and (roll.get("class") == "TraitRoll" or text_at(tools, "rolltype") == "skill"):
        trait = labelled_trait(roll, flavor)
    if trait is None:
        _refuse_unknown(roll, tools)
        return None
    outcome, detail = judge_rolls(rolls, as_int(dig(tools, "gmmod")) or 0)
    amends = short(text_at(message, AMENDS)) or None
    # SWADE Tools marks a reroll only by saying whether an Edge added to it.
    reroll = bool(amends or dig(roll, "options.rerollMode")) or (isinstance(tools, dict) and "edgebonus" in tools)
    rolled, facts = trait
    return Attempt(
        rolled=rolled,
        outcome=outcome,
        detail=detail,
        facts=facts.stored(),
        group=group_of(tag),
        amends=amends,
        reroll=reroll,
    )


def tagged_trait(tag: object, action: str) -> Trait | None:
    kind = text_at(tag, "kind")
    if kind not in (SKILL, UNSKILLED, ATTRIBUTE, DEVICE):
        return None
    facts = RollFacts(kind=kind, skill=text_at(tag, "skill"), item=text_at(tag, "item"), action=action)
    return short(text_at(tag, "name")), facts


def labelled_trait(roll: Document, flavor: str) -> Trait:
    label = short(trait_label(roll))
    return label or flavor, RollFacts(kind=UNTAGGED, die_label=label, flavor=flavor)


def group_of(tag: object) -> str | None:
    return short(text_at(tag, "group")) or None


def _tools_trait(tools: object, roll: Document) -> Trait | None:
    if dig(tools, "arcanedevice"):
        return short(trait_label(roll)), RollFacts(kind=DEVICE)
    if text_at(tools, "rolltype") in _TOOLS_ATTRIBUTE_ROLLS:
        return short(trait_label(roll)), RollFacts(kind=ATTRIBUTE)
    name = short(text_at(tools, "skill"))
    return (name, RollFacts(kind=NAMED)) if name else None


def _refuse_unknown(roll: Document, tools: object) -> None:
    """A pool of dice is how a trait is rolled, so one from a roller that is not understood may be a skill's."""
    if len(trait_dice(roll)) < 2:
        return
    if isinstance(tools, dict) and tools:
        raise UnknownLayout("SWADE Tools", [*shape_of(tools, TOOLS), *shape_of(roll, "rolls[]")])
    if roll.get("class") not in _ORDINARY_CLASSES:
        raise UnknownLayout("SWADE", shape_of(roll, "rolls[]"))
