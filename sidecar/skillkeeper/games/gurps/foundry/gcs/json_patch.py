"""Setting values in JSON text while every other character stays as it was."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from skillkeeper.games.gurps.foundry.gcs.file import DECODER

_SPACE = re.compile(r"[ \t\r\n]*")


def patched(source: str, values: Mapping[str, Any]) -> str:
    """`source` must be valid JSON. Paths are dotted; a missing last key is added, a path that leads nowhere skipped."""

    def after_space(index: int) -> int:
        found = _SPACE.match(source, index)
        return found.end() if found else index

    @cache
    def members(start: int) -> dict[str, tuple[int, int]]:
        """Where each value of the object or list at `start` begins and ends."""
        spans: dict[str, tuple[int, int]] = {}
        index = after_space(start + 1)
        while source[start] in "{[" and source[index] not in "}]":
            key = str(len(spans))
            if source[start] == "{":
                key, index = DECODER.raw_decode(source, index)
                index = after_space(after_space(index) + 1)
            end = DECODER.raw_decode(source, index)[1]
            spans[key] = (index, end)
            index = after_space(end)
            index = after_space(index + 1) if source[index] == "," else index
        return spans

    def edit(path: str, value: Any) -> list[tuple[int, int, str]]:
        *parents, last = path.split(".")
        start, written = after_space(0), json.dumps(value, ensure_ascii=False)
        for key in parents:
            if key not in members(start):
                return []
            start = members(start)[key][0]
        if last in members(start):
            return [(*members(start)[last], written)]
        if source[start] != "{" or not members(start):
            return []
        indent = source[start + 1 : after_space(start + 1)]
        return [(start + 1, start + 1, f'{indent}"{last}": {written},')]

    pieces, done = [], 0
    for start, end, written in sorted(
        replacement for path, value in values.items() for replacement in edit(path, value)
    ):
        pieces += [source[done:start], written]
        done = end
    return "".join([*pieces, source[done:]])
