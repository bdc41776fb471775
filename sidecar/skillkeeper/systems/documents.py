"""Reading Foundry documents, whose shape nobody guarantees."""

import secrets
import string
from typing import Any

Document = dict[str, Any]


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


def new_id() -> str:
    """An id that Foundry accepts for a document."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))
