"""The difference between two values that are sent as JSON. The module's `patches.mjs` applies it.

A patch is `[value]` to put a value in place, `[]` to delete a key, or an object with a patch for each path that has
changed. A path is keys and indexes as in a JSON Pointer, without the first slash. An object for a list may also have
`splice`: a list of `[index, number to remove, *new entries]`. These are made first and in order, and the paths beside
them lead into the result.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import is_dataclass
from difflib import SequenceMatcher
from itertools import compress, count
from operator import is_not

Patch = list[object] | dict[str, object]
_ABSENT = object()


def patch_between(old: object, new: object) -> Patch | None:
    """None if they are equal. Parts that are the very same object are not looked into."""
    if isinstance(old, dict) and isinstance(new, dict):
        return _between_mappings(old, new) or None
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return _between_lists(old, new) or None
    if type(old) is not type(new):
        return [new]
    if is_dataclass(new):
        return _between_mappings(vars(old), vars(new)) or None
    return None if old == new else [new]


def _between_mappings(old: Mapping[str, object], new: Mapping[str, object]) -> dict[str, object]:
    patch: dict[str, object] = {_escaped(key): [] for key in old if key not in new}
    for key, value in new.items():
        before = old.get(key, _ABSENT)
        if before is not value and (change := patch_between(before, value)):
            _add(patch, _escaped(key), change)
    return patch


def _between_lists(old: Sequence[object], new: Sequence[object]) -> dict[str, object]:
    start = _shared_length(old, new)
    shared_end = _shared_length(old[start:][::-1], new[start:][::-1])
    before, after = old[start : len(old) - shared_end], new[start : len(new) - shared_end]
    patch: dict[str, object] = {}
    splices = []
    for tag, old_from, old_to, new_from, new_to in _line_up(list(map(_label, before)), list(map(_label, after))):
        if tag != "equal":
            splices.append([start + new_from, old_to - old_from, *after[new_from:new_to]])
            continue
        for index, one, other in zip(count(start + new_from), before[old_from:old_to], after[new_from:new_to]):
            if one is not other and (change := patch_between(one, other)):
                _add(patch, str(index), change)
    return {"splice": splices} | patch if splices else patch


def _add(patch: dict[str, object], path: str, change: Patch) -> None:
    """Where only one part has changed, one longer path takes far fewer bytes than a nested object."""
    if isinstance(change, dict) and len(change) == 1 and "splice" not in change:
        [(rest, inner)] = change.items()
        patch[f"{path}/{rest}"] = inner
    else:
        patch[path] = change


def _escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def _shared_length(one: Sequence[object], other: Sequence[object]) -> int:
    """How many of their first entries are the same objects."""
    return next(compress(count(), map(is_not, one, other)), min(len(one), len(other)))


def _line_up(old: list[Hashable], new: list[Hashable]) -> Sequence[tuple[str, int, int, int, int]]:
    """As `SequenceMatcher.get_opcodes`, which is too slow for the usual cases."""
    if old == new or not old or not new:
        return [("equal" if old == new else "replace", 0, len(old), 0, len(new))]
    return SequenceMatcher(None, old, new, autojunk=False).get_opcodes()


def _label(entry: object) -> Hashable:
    """A guess at what an entry stands for: a row is known by its first cell. A wrong one only makes a patch longer."""
    if isinstance(entry, list | tuple) and entry:
        return entry[0] if isinstance(entry[0], str) else id(entry[0])
    return type(entry).__name__
