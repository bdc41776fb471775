from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillkeeper.games.forge.rules.growth import Ladder, Rank, advance
from skillkeeper.games.forge.rules.odds import credits_to_level, spread

PERCENTAGE = Ladder(leveled=False)
LADDERS = st.just(PERCENTAGE) | st.builds(
    Ladder,
    leveled=st.just(True),
    gain=st.integers(1, 20),
    penalty=st.sampled_from(["levels_gained", "level"]),
    formula_value=st.none() | st.integers(-10, 130),
    max_level=st.integers(1, 8),
)
RANKS = st.builds(Rank, st.integers(1, 6), st.integers(0, 100) | st.integers(95, 100))


def leveled(formula_value, **more):
    return Ladder(leveled=True, formula_value=formula_value, **more)


def run(ladder, level, base, dice, credits=None):
    return advance(ladder, Rank(level, base), len(dice) if credits is None else credits, iter(dice).__next__)


def test_example_1_a_percentage_skill_gains_above_the_base_as_it_then_stands():
    assert run(PERCENTAGE, 1, 40, [40, 41, 41, 42]).after.base == 42


def test_example_2_a_percentage_skill_ends_at_100():
    made = run(PERCENTAGE, 1, 99, [99, 100], credits=4)
    assert (made.after.base, made.erased) == (100, 2)


def test_example_3_the_remaining_credits_roll_on_at_the_new_level():
    assert run(leveled(30), 1, 98, [98, 99, 27, 26]).after == (2, 27)


def test_example_4_a_new_base_of_0_is_a_dead_end():
    made = run(leveled(12), 3, 99, [50], credits=3)
    assert (made.after, made.erased) == ((4, 0), 2)


def test_99_percent_with_five_credits_ends_at_100():
    assert run(PERCENTAGE, 1, 99, [100] * 5).after.base == 100


def test_the_penalty_can_count_every_level():
    assert run(leveled(30, penalty="level"), 1, 99, [1]).after == (2, 22)


def test_a_larger_gain_stops_at_the_level():
    assert run(leveled(30, gain=5), 1, 92, [1, 1, 1]).after == (2, 31)


def test_a_skill_waits_at_the_top_of_its_maximum_level_until_that_rises():
    made = run(leveled(30, max_level=2), 2, 99, [1], credits=3)
    assert (made.after, made.erased) == ((2, 100), 2)
    assert run(leveled(30, max_level=3), 2, 100, []).after == (3, 22)


def test_a_missing_formula_keeps_the_credits_that_it_leaves_unrolled():
    made = run(leveled(None), 1, 99, [1], credits=3)
    assert (made.after, made.erased, made.held_back) == ((1, 100), 0, 2)


@given(LADDERS, RANKS, st.lists(st.integers(1, 100), max_size=300))
def test_bases_stay_in_range_nothing_falls_and_each_credit_is_used_once(ladder, rank, dice):
    made = run(ladder, *rank, dice)
    assert [throw.face for throw in made.throws] == dice[: len(made.throws)]
    assert len(made.throws) + made.erased + made.held_back == len(dice)
    path = [made.before, *(throw.after for throw in made.throws), made.after]
    assert path == sorted(path)
    assert all(0 <= reached.base <= 100 and reached.level <= max(rank.level, ladder.max_level) for reached in path)


def by_the_book(ladder, level, base, credits):
    """The rules written out a second time, over exact fractions and every face of every die."""

    def levelled_up(level, base):
        while ladder.leveled and base == 100 and level < ladder.max_level and ladder.formula_value is not None:
            level += 1
            base = min(100, max(0, ladder.formula_value - 4 * level + (4 if ladder.penalty == "levels_gained" else 0)))
        return level, base

    odds = {levelled_up(level, base): Fraction(1)}
    for _ in range(credits):
        following = Counter()
        for (level, base), chance in odds.items():
            good = len([face for face in range(1, 101) if (face <= base) == ladder.leveled])
            following[levelled_up(level, min(100, base + ladder.gain))] += chance * Fraction(good, 100)
            following[level, base] += chance * Fraction(100 - good, 100)
        odds = +following
    return odds


@given(LADDERS, RANKS, st.integers(0, 25))
def test_odds_agree_with_an_independent_enumeration(ladder, rank, credits):
    odds = spread(ladder, rank, credits, negligible=0)
    expected = {rank: float(chance) for rank, chance in by_the_book(ladder, *rank, credits).items()}
    assert dict(zip(odds.ranks, odds.chances, strict=True)) == pytest.approx(expected, rel=1e-9)


def test_odds_agree_with_resolving_every_pair_of_dice():
    results = Counter(run(leveled(30), 1, 99, dice).after for dice in product(range(1, 101), repeat=2))
    odds = spread(leveled(30), Rank(1, 99), 2)
    assert dict(zip(odds.ranks, odds.chances, strict=True)) == pytest.approx({k: n / 1e4 for k, n in results.items()})


def test_dropping_thin_tails_changes_no_chance_that_anyone_can_see():
    whole, trimmed = (spread(leveled(60), Rank(1, 40), 600, negligible=least) for least in (0, 1e-18))
    assert len(trimmed.ranks) < len(whole.ranks)
    assert sum(trimmed.chances) == pytest.approx(1, abs=1e-12)
    assert trimmed.chance_above(5) == pytest.approx(whole.chance_above(5), abs=1e-12)


def test_the_credits_that_a_level_takes_on_average():
    assert credits_to_level(leveled(30), Rank(1, 15)) == round(sum(100 / base for base in range(15, 100)))
