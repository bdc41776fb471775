"""Reads a roll that was requested through Monk's TokenBar, whose card has a part for each token."""

from typing import Any

from skillkeeper.core.adapter import Parts
from skillkeeper.core.documents import Document, children, dig, shape_of, text_at
from skillkeeper.core.errors import UnknownLayout, Unreadable
from skillkeeper.core.frozen import replace
from skillkeeper.core.numbers import as_int
from skillkeeper.core.play import Attempt
from skillkeeper.core.text import say
from skillkeeper.games.future_perfect.foundry.dice import against, judge_rolls, totals_of, trait_dice, trait_label
from skillkeeper.games.future_perfect.foundry.facts import ATTRIBUTE, RollFacts, short
from skillkeeper.games.future_perfect.foundry.trait_rolls import group_of, labelled_trait, tagged_trait

FLAGS = "flags.monks-tokenbar"
PARTS = Parts(
    path=FLAGS,
    key_prefix="token",
    actor_path="actorid",
    card_paths=(f"{FLAGS}.dc", f"{FLAGS}.requests"),
    # In every other mode the card hides the totals from somebody, even where the message itself is public.
    public_when={f"{FLAGS}.rollmode": "roll"},
)

_OTHER_REQUESTS = ("dice", "misc")  # Plain dice, and initiative.
# What a part's `passed` may say. A contest that is tied, or still waiting, decides nothing.
_PASSED = (True, "success", "won")
_FAILED = (False, "failed")


def parts_of(card: Any) -> list[Document]:
    entries = card.items() if isinstance(card, dict) else ()
    return [part for key, part in entries if key.startswith(PARTS.key_prefix) and isinstance(part, dict)]


def read_card(card: Document) -> Attempt | None:
    """The module sends each part by itself. Only an exported message can have several."""
    rolled = [part for part in parts_of(card) if _is_rolled(part)]
    if len(rolled) > 1:
        raise Unreadable(say("future-perfect.unreadable.severalTokens"))
    return _read_part(rolled[0], card) if rolled else None


def _is_rolled(part: Document) -> bool:
    """Its dice are looked for under every key, so that a renamed one is noticed."""
    rolls = (value for value in part.values() if isinstance(value, dict) and "terms" in value)
    return part.get("total") is not None or any(roll.get("total") is not None for roll in rolls)


def _read_part(part: Document, card: Document) -> Attempt | None:
    request = _request(part, card)
    if text_at(request, "type") in _OTHER_REQUESTS:
        return None
    roll = part.get("roll")
    if not isinstance(roll, dict):
        raise UnknownLayout("Monk's TokenBar", shape_of(part, f"{FLAGS}.{PARTS.key_prefix}"))
    # SWADE may post the same dice as a message of its own. The tag's group makes one use of the two.
    tag = dig(trait_dice(roll)[0], "options.skillkeeper")
    name = short(text_at(request, "name") or text_at(request, "key"))
    if trait := tagged_trait(tag, ""):
        rolled, facts = trait
    elif text_at(request, "type") == "ability":
        rolled, facts = short(trait_label(roll)) or name, RollFacts(kind=ATTRIBUTE)
    else:
        rolled, facts = labelled_trait(roll, name)
    outcome, detail = judge_rolls([roll], 0)
    attempt = Attempt(
        rolled=rolled,
        outcome=outcome,
        detail=detail,
        facts=replace(facts, requested=True).stored(),
        group=group_of(tag),
    )
    target = as_int(card.get("dc"))
    return _as_marked(attempt if target is None else against(attempt, target), part.get("passed"))


def _request(part: Document, card: Document) -> Any:
    """Where several traits were offered, the part says which was chosen. A contest offers each token its own."""
    return part.get("request") or next(iter(children(part, "requests") or children(card, "requests")), None)


def _as_marked(attempt: Attempt, passed: Any) -> Attempt:
    """The card's tick or cross is the GM's word, or the result of a contest, and outranks the target number."""
    if passed in _PASSED and attempt.outcome == "failure":
        detail = say("future-perfect.roll.markedPassed", totals=list(map(str, totals_of(attempt))))
        return replace(attempt, outcome="success", detail=detail)
    if passed in _FAILED and attempt.outcome == "success":
        detail = say("future-perfect.roll.markedFailed", totals=list(map(str, totals_of(attempt))))
        return replace(attempt, outcome="failure", detail=detail)
    return attempt
