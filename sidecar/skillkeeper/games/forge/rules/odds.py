"""Exact odds of an advancement, from the functions that resolve it."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

from skillkeeper.games.forge.rules.growth import SIDES, Ladder, Rank, gains

# Tails thinner than this are not followed, which keeps thousands of credits quick. Their sum stays under 1e-13.
NEGLIGIBLE = 1e-18


@dataclass(frozen=True)
class Spread:
    """The results that a number of credits can come to, lowest first, and the chance of each."""

    ranks: tuple[Rank, ...]
    chances: tuple[float, ...]

    def chance_above(self, level: int) -> float:
        return sum(chance for rank, chance in zip(self.ranks, self.chances, strict=True) if rank.level > level)

    def middle(self, share: float) -> tuple[int, int]:
        """The first and last index of the central results that hold at least this share of the chance."""
        running = list(accumulate(self.chances))
        return bisect_left(running, (1 - share) / 2), bisect_left(running, (1 + share) / 2)


@cache
def gain_chance(leveled: bool, base: int) -> float:
    return sum(gains(leveled, base, face) for face in range(1, SIDES + 1)) / SIDES


@lru_cache(maxsize=4096)
def spread(ladder: Ladder, before: Rank, credits: int, negligible: float = NEGLIGIBLE) -> Spread:
    """Kept for a while, because a preview is drawn again at every change to one of its fields."""
    rungs = [ladder.with_level_due(before)]
    rises: list[float] = []  # For each rung, the chance that one die leaves it.
    while len(rises) < credits and ladder.climbs(rungs[-1]):
        rises.append(gain_chance(ladder.leveled, rungs[-1].base))
        rungs.append(ladder.after_gain(rungs[-1]))
    rises.append(0.0)

    lowest, chances = 0, [1.0]
    for _ in range(credits):
        arriving, following = 0.0, []
        for chance, rise in zip(chances, rises[lowest : lowest + len(chances)], strict=True):
            leaving = chance * rise
            following.append(chance - leaving + arriving)
            arriving = leaving
        if arriving > negligible:
            following.append(arriving)
        while following[0] <= negligible:
            del following[0]
            lowest += 1
        chances = following
    return Spread(tuple(rungs[lowest : lowest + len(chances)]), tuple(chances))


@lru_cache(maxsize=4096)
def credits_to_level(ladder: Ladder, rank: Rank) -> int:
    """How many credits a leveled skill takes, on average, to reach the top of its present level."""
    expected, level = 0.0, rank.level
    while rank.level == level and ladder.climbs(rank):
        expected += 1 / gain_chance(ladder.leveled, rank.base)
        rank = ladder.after_gain(rank)
    return round(expected)
