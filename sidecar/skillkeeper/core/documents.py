"""Reading Foundry documents, whose shape nobody guarantees."""

import re
import secrets
import string
from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json

from skillkeeper.core.errors import Unreadable
from skillkeeper.core.numbers import as_int
from skillkeeper.core.text import say

Document = dict[str, Any]
_LONGEST_TEXT = 2000
_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,39}")
_SHAPE_DEPTH = 10
_SHAPE_LINES = 120


def dig(data: Any, path: str) -> Any:
    """The value at a dotted path, or None."""
    for key in path.split(".") if path else ():
        if not isinstance(data, dict):
            return None
        data = data.get(key)
    return data


def children(document: Any, collection: str) -> list[Document]:
    """The documents in a list such as `items` or `effects`."""
    found = dig(document, collection)
    return [child for child in found if isinstance(child, dict)] if isinstance(found, list) else []


def descendant(document: Document, way: Iterable[tuple[str, str]]) -> Document | None:
    """The embedded document that these (collection, id) lead down to, or None."""
    for collection, child_id in way:
        child = next((entry for entry in children(document, collection) if entry.get("_id") == child_id), None)
        if child is None:
            return None
        document = child
    return document


def text(value: Any) -> str:
    if isinstance(value, str):
        # JSON can hold half of a surrogate pair, which nothing could store or send.
        return value[:_LONGEST_TEXT].encode(errors="replace").decode().strip()
    return str(value) if as_int(value) is not None else ""


def text_at(data: Any, path: str) -> str:
    value = dig(data, path)
    return text(value) if isinstance(value, str) else ""


def rolls_of(message: Document) -> list[Document]:
    """Foundry stores each roll as JSON text, and some exports as an object."""
    stored = message.get("rolls")
    try:
        rolls = (
            [from_json(roll) if isinstance(roll, str) else roll for roll in stored] if isinstance(stored, list) else []
        )
    except (ValueError, TypeError):
        raise Unreadable(say("error.damagedRoll")) from None
    return [roll for roll in rolls if isinstance(roll, dict)]


def shape_of(value: Any, path: str = "", depth: int = _SHAPE_DEPTH) -> list[str]:
    """A line for each key, with the type of its value and never the value, so that it can go in a bug report."""
    if isinstance(value, dict) and value and depth:
        # A key that is no identifier may be a name that somebody typed.
        keys = {key: key if _IDENTIFIER.fullmatch(str(key)) else "?" for key in value}
        inner = (shape_of(value[key], f"{path}.{shown}".lstrip("."), depth - 1) for key, shown in keys.items())
        return [line for lines in inner for line in lines][:_SHAPE_LINES]
    if isinstance(value, list) and value and depth:
        return shape_of(value[0], f"{path}[]", depth - 1)
    return [f"{path}: {type(value).__name__}"]


def new_id() -> str:
    """An id that Foundry accepts for a document."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))
