"""Plain values out of SWADE's documents, where a number may be text and anything may be missing."""

import re
from typing import Any

from skillkeeper.systems.documents import Document, children, dig

_LARGEST = 10**6


def whole(value: Any) -> int | None:
    if isinstance(value, str):
        return int(value) if re.fullmatch(r"\s*[+-]?[0-9]{1,6}\s*", value, re.ASCII) else None
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _LARGEST:
        return int(value // 1)
    return None


def text(data: Any, path: str) -> str:
    value = dig(data, path)
    return value if isinstance(value, str) else ""


def effect_changes(effect: Document) -> tuple[str, list[Document]]:
    """An effect's changes, and the path that they are at: Foundry 14 moved them under `system`."""
    path = "system.changes" if isinstance(dig(effect, "system.changes"), list) else "changes"
    return path, children(effect, path)
