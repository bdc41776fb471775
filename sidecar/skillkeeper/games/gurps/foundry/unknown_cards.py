"""Telling a success roll in a layout that nobody knows from dice that are no attempt at anything."""

import re
from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from skillkeeper.core.documents import Document, children, rolls_of, shape_of, text, text_at
from skillkeeper.core.errors import UnknownLayout

GAME_AID = "GURPS Game Aid"
OTHER_SOURCE = "a module or macro"
_LONGEST_CARD = 100_000  # Real ones are about 2,000 characters, and deep nesting costs the parser its square.
_THREE_DICE = re.compile(r"\W*3d6(?![0-9])")
_NAMED_DICE = re.compile(r"3d6\[[^\]]+\]")
_TOTAL = re.compile(r"\s*-?[0-9]+\s*")
_VERDICT = re.compile(r"succe|fail", re.IGNORECASE)
_DAMAGE_OR_TABLE = ".damage-chat-message, .damage-message, .table-draw"
_IDENTIFIER = re.compile(r"[a-z][A-Za-z0-9_-]{0,39}")
_MOST_ELEMENTS = 80


def parsed(message: Document) -> LexborHTMLParser:
    content = message.get("content")
    return LexborHTMLParser(content[:_LONGEST_CARD].encode(errors="replace") if isinstance(content, str) else "")


def unknown_source(message: Document) -> str | None:
    """Where a card that could not be read came from, if it looks like a roll against something.

    Any one sign is enough, since a new release may change the markup, the dice or both.
    """
    content = message.get("content")
    if isinstance(content, str) and _TOTAL.fullmatch(content):
        return None  # As Foundry posts ordinary dice, named or not.
    card = parsed(message)
    if card.css_first(_DAMAGE_OR_TABLE):
        return None
    if card.css_first(".gga-chat-message .roll-value"):
        return GAME_AID  # Its card for plain dice has no such value.
    formulas = [_formula(roll) for roll in rolls_of(message)]
    if not any(map(_THREE_DICE.match, formulas)):
        return None
    if _only_draws_dice(card):
        return None
    if any(map(_NAMED_DICE.fullmatch, formulas)):
        return GAME_AID
    if card.css_first('[class*="success"], [class*="fail"]'):
        return GAME_AID if card.css_first(".gga-chat-message, .gurpslink") else OTHER_SOURCE
    # The words on Game Aid's card for plain dice are the player's own, such as "3d to see what fails".
    return OTHER_SOURCE if not card.css_first(".gga-chat-message") and _VERDICT.search(card.text()) else None


def _formula(roll: Document) -> str:
    if formula := text(roll.get("formula")):
        return formula
    terms = ((term, text_at(term, "options.flavor")) for term in children(roll, "terms"))
    return " ".join(
        f"{text(term.get('number'))}d{text(term.get('faces'))}" + (f"[{name}]" if name else "") for term, name in terms
    )


def _only_draws_dice(card: LexborHTMLParser) -> bool:
    """Whether a macro has put Foundry's own drawing of a roll in the message, and nothing else."""
    drawn = card.css_first(".dice-roll")
    return drawn is not None and drawn.text().strip() == card.text().strip()


def unknown_layout(source: str, message: Document, action: Document | None = None) -> UnknownLayout:
    data = {"rolls": rolls_of(message)} | ({"action": action} if action else {})
    return UnknownLayout(source, [*islice(_outline(parsed(message).body), _MOST_ELEMENTS), *shape_of(data)])


def _outline(parent: LexborNode | None, indent: str = "") -> Iterator[str]:
    """A line for each element, with its classes and the names of its attributes, and none of its text."""
    for node in parent.iter() if parent else ():
        if _IDENTIFIER.fullmatch(node.tag or ""):
            classes = filter(_IDENTIFIER.fullmatch, (node.attributes.get("class") or "").split())
            others = (f"[{name}]" for name in node.attributes if name != "class" and _IDENTIFIER.fullmatch(name))
            yield indent + ".".join([node.tag or "", *classes]) + "".join(others)
            yield from _outline(node, f"{indent}  ")
