"""How a skill rises: what one die gains, and what a run of credits comes to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from skillkeeper.games.forge.rules.records import Penalty

SIDES = 100
TOP_BASE = 100
HIGHEST_LEVEL = 99
LARGEST_FORMULA_VALUE = 9999
PENALTY_PER_LEVEL = 4


class Rank(NamedTuple):
    """Where a skill stands. Only a leveled skill ever leaves level 1."""

    level: int
    base: int


class Ladder(NamedTuple):
    """The way up for one character's percentage or leveled skill. It has a single path, one rung for each gain."""

    leveled: bool
    gain: int = 1
    penalty: Penalty = "levels_gained"
    formula_value: int | None = None  # None while the base at the next level cannot be worked out.
    max_level: int = HIGHEST_LEVEL

    def climbs(self, rank: Rank) -> bool:
        """Whether a die could gain anything."""
        return rank.base < TOP_BASE and (rank.base > 0 or not self.leveled)

    def level_due(self, rank: Rank) -> bool:
        return self.leveled and rank.base == TOP_BASE and rank.level < self.max_level

    def with_level_due(self, rank: Rank) -> Rank:
        """With any level that is due taken, if its base is known."""
        while self.formula_value is not None and self.level_due(rank):
            level = rank.level + 1
            penalty = PENALTY_PER_LEVEL * (level if self.penalty == "level" else level - 1)
            rank = Rank(level, max(0, min(TOP_BASE, self.formula_value - penalty)))
        return rank

    def after_gain(self, rank: Rank) -> Rank:
        base = rank.base + self.gain
        return Rank(rank.level, base) if base < TOP_BASE else self.with_level_due(Rank(rank.level, TOP_BASE))


def gains(leveled: bool, base: int, face: int) -> bool:
    return face <= base if leveled else face > base


class Throw(NamedTuple):
    face: int
    before: Rank
    after: Rank


@dataclass(frozen=True)
class Advance:
    """Each credit is exactly one of: thrown, erased or held back."""

    before: Rank
    after: Rank
    throws: tuple[Throw, ...]
    erased: int  # Left unrolled by a dead end.
    held_back: int  # Left unrolled by a missing formula, which is no fault of the player's.


def advance(ladder: Ladder, before: Rank, credits: int, roll: Callable[[], int]) -> Advance:
    rank = ladder.with_level_due(before)
    throws: list[Throw] = []
    while len(throws) < credits and ladder.climbs(rank):
        face = roll()
        after = ladder.after_gain(rank) if gains(ladder.leveled, rank.base, face) else rank
        throws.append(Throw(face, rank, after))
        rank = after
    unrolled = credits - len(throws)
    held_back = unrolled if ladder.level_due(rank) else 0
    return Advance(before, rank, tuple(throws), erased=unrolled - held_back, held_back=held_back)
