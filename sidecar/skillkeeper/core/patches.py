"""The difference between two values that are sent as JSON. The module's `patches.mjs` applies it.

A patch is `[value]` to put a value in place, `[]` to delete a key, or an object with a patch for each path that has
changed. A path is keys and indexes as in a JSON Pointer, without the first slash. An object for a list may also have
`splice`: a list of `[index, number to remove, *new entries]`. These are made first and in order, and the paths beside
them lead into the result.
"""

from collections.abc import Hashable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import compress, count
from operator import is_not

Patch = list[object] | dict[str, object]
_Splices = list[list[object]]
_ABSENT = object()
_SCALARS, _LISTS = (str, int, float, type(None)), (list, tuple)


def patch_between(old: object, new: object) -> Patch | None:
    """None if they are equal. Parts that are the very same object are not looked into."""
    if isinstance(new, _SCALARS):
        return None if type(old) is type(new) and old == new else [new]
    if isinstance(new, _LISTS):
        return (_between_lists(old, new) or None) if isinstance(old, _LISTS) else [new]
    if type(old) is not type(new):
        return [new]
    if isinstance(old, dict) and isinstance(new, dict):
        return _between_mappings(old, new) or None
    return _between_mappings(vars(old), vars(new)) or None


def _between_mappings(old: Mapping[str, object], new: Mapping[str, object]) -> dict[str, object]:
    patch: dict[str, object] = {}
    for key, value in new.items():
        before = old.get(key, _ABSENT)
        if before is not value and (change := patch_between(before, value)):
            _add(patch, _escaped(key), change)
    if old.keys() != new.keys():
        patch |= {_escaped(key): [] for key in old.keys() - new.keys()}
    return patch


def _between_lists(old: Sequence[object], new: Sequence[object]) -> dict[str, object]:
    """Most often a few entries have changed where they stand, and nothing needs lining up."""
    changed = list(compress(count(), map(is_not, old, new)))
    if len(old) == len(new) and all(_label(old[index]) == _label(new[index]) for index in changed):
        splices, pairs = _Splices(), [(index, old[index]) for index in changed]
    else:
        splices, pairs = _line_up(old, new, changed[0] if changed else min(len(old), len(new)))
    patch: dict[str, object] = {"splice": splices} if splices else {}
    for index, before in pairs:
        if before is not new[index] and (change := patch_between(before, new[index])):
            _add(patch, str(index), change)
    return patch


def _line_up(old: Sequence[object], new: Sequence[object], start: int) -> tuple[_Splices, list[tuple[int, object]]]:
    """From `start` on: the splices, and for each other index of the new list, the entry that it was before."""
    before, after = old[start:], new[start:]
    shared_end = next(compress(count(), map(is_not, reversed(before), reversed(after))), min(len(before), len(after)))
    before, after = before[: len(before) - shared_end], after[: len(after) - shared_end]
    if not (before and after):
        return [[start, len(before), *after]], []
    splices: _Splices = []
    pairs: list[tuple[int, object]] = []
    matcher = SequenceMatcher(None, list(map(_label, before)), list(map(_label, after)), autojunk=False)
    for tag, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if tag == "equal":
            pairs += enumerate(before[old_from:old_to], start + new_from)
        else:
            splices.append([start + new_from, old_to - old_from, *after[new_from:new_to]])
    return splices, pairs


def _add(patch: dict[str, object], path: str, change: Patch) -> None:
    """Where only one part has changed, one longer path takes far fewer bytes than a nested object."""
    if isinstance(change, dict) and len(change) == 1 and "splice" not in change:
        [(rest, inner)] = change.items()
        patch[f"{path}/{rest}"] = inner
    else:
        patch[path] = change


def _escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def _label(entry: object) -> Hashable:
    """A guess at what an entry stands for: a row is known by its first cell. A wrong one only makes a patch longer."""
    if isinstance(entry, _LISTS) and entry:
        return entry[0] if isinstance(entry[0], str) else id(entry[0])
    return type(entry).__name__
