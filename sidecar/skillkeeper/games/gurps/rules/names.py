"""Finding skills again by id or by name, as imports, renames and people's typing leave them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, Protocol, TypeVar

from skillkeeper.core.names import name_key


class Named(Protocol):
    """An id starts with the list that its entry is in, as in "spell:...", since a spell may share a skill's name."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


NamedT = TypeVar("NamedT", bound=Named)


class Finder(Generic[NamedT]):
    """By id, which survives a rename; else by a name that only one entry has, which survives renewed ids."""

    def __init__(self, entries: Iterable[NamedT]) -> None:
        self._by_id = {entry.id: entry for entry in entries}
        named = [(_listed_name(entry), entry) for entry in self._by_id.values()]
        counts = Counter(name for name, _ in named)
        self._by_name = {name: entry for name, entry in named if counts[name] == 1}

    def find(self, ref: Named) -> NamedT | None:
        return self._by_id.get(ref.id) or self._by_name.get(_listed_name(ref))


def _listed_name(entry: Named) -> tuple[bool, str]:
    return entry.id.startswith("spell:"), skill_key(entry.name)


def _without_formulas(name: str) -> str:
    """Game Aid lets a name carry formulas in square brackets."""
    return re.sub(r"\[[^\[\]]*\]", " ", name)


@lru_cache(maxsize=8192)
def skill_key(name: str) -> str:
    """What the names of skills, weapons and advantages are compared by."""
    return name_key(_without_formulas(name))


def stored_key(name: str) -> str:
    """A name within an id. Ledgers hold these, so unlike `skill_key` it must never change."""
    return " ".join(_without_formulas(name).casefold().split())


@lru_cache(maxsize=8192)
def spellings(name: str) -> tuple[str, ...]:
    """The names that mean a skill, fullest first: "guns/tl7 (pistol)", "guns (pistol)", "guns/tl7" and "guns"."""
    whole = skill_key(name), without_tech_level(name)
    return tuple(dict.fromkeys((*whole, *(spelling.partition("(")[0].strip() for spelling in whole))))


def listed_key(name: str) -> str:
    """A name from a list of skills, as `spellings` would have it. The books print "Guns/TL" for any tech level."""
    return re.sub(r"/tl(?= |$)", "", skill_key(name))


def without_tech_level(name: str) -> str:
    return re.sub(r"/tl[^\s(]*", "", skill_key(name))
