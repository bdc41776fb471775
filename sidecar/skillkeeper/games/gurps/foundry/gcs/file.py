"""Opening a GCS file, and walking the rows of its lists."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from skillkeeper.core.documents import Document, dig, text
from skillkeeper.core.errors import Unreadable
from skillkeeper.core.files import File
from skillkeeper.core.numbers import as_int
from skillkeeper.core.text import say

FORMATS = (2, 4, 5)
# The hook is where other threads get their turn. Without one, none runs until the whole file has been read.
DECODER = json.JSONDecoder(object_hook=lambda members: members)


@dataclass(frozen=True)
class Node:
    """A row of one of the file's lists."""

    path: str  # Dotted, with positions for lists.
    data: Document
    disabled: bool  # Itself, or by a container that it is in.
    equipped: bool  # Itself, and every container that it is in.

    def filled(self, value: Any) -> str:
        """A text of this row, with its `@blanks@` filled in. Newer files wrap some names in a criterion."""
        written = text(value.get("qualifier") if isinstance(value, dict) else value)
        fillings = self.data.get("replacements")
        if not isinstance(fillings, dict):
            return written
        return re.sub(r"@([^@]+)@", lambda blank: text(fillings.get(blank[1], blank[0])), written)

    def field(self, name: str) -> str:
        return self.filled(self.data.get(name))

    @property
    def labels(self) -> list[str]:
        labels = self.data.get("tags", self.data.get("categories"))
        return [text(label) for label in labels] if isinstance(labels, list) else []


@dataclass(frozen=True)
class GcsFile:
    name: str
    source: str
    encoding: str
    root: Document

    @property
    def character(self) -> str:
        return text(dig(self.root, "profile.name"))

    def rows(self, *lists: str) -> Iterator[Node]:
        for name in lists:
            yield from nodes(self.root.get(name), name)


def nodes(rows: Any, path: str) -> Iterator[Node]:
    """In the file's order, containers included."""
    waiting = _listed(rows, path, None)
    while waiting:
        node = waiting.pop()
        yield node
        waiting += _listed(node.data.get("children"), f"{node.path}.children", node)


def _listed(rows: Any, path: str, parent: Node | None) -> list[Node]:
    found = enumerate(rows) if isinstance(rows, list) else ()
    listed = [(index, row) for index, row in found if isinstance(row, dict)]
    disabled, equipped = (parent.disabled, parent.equipped) if parent else (False, True)
    return [
        Node(
            f"{path}.{index}",
            row,
            disabled or bool(row.get("disabled")),
            equipped and bool(row.get("equipped") and row.get("quantity")),
        )
        for index, row in reversed(listed)
    ]


def open_file(file: File) -> GcsFile:
    name, encoding = text(file.name), json.detect_encoding(file.content)
    try:
        source = file.content.decode(encoding)
        root = DECODER.decode(source)
    except json.JSONDecodeError as error:
        raise Unreadable(say("gurps.gcs.damaged", file=name, line=error.lineno)) from None
    except UnicodeError:
        raise Unreadable(say("gurps.gcs.notText", file=name)) from None
    except (ValueError, RecursionError):
        raise Unreadable(say("gurps.gcs.notCharacter", file=name)) from None
    if not isinstance(root, dict) or "version" not in root:
        raise Unreadable(say("gurps.gcs.notCharacter", file=name))
    if as_int(root["version"]) not in FORMATS:
        known = [str(number) for number in FORMATS]
        raise Unreadable(say("gurps.gcs.format", file=name, found=text(root["version"])[:20] or "?", known=known))
    if not isinstance(root.get("attributes"), list):
        raise Unreadable(say("gurps.gcs.notCharacter", file=name))
    return GcsFile(name, source, encoding, root)
