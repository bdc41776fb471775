"""A reroll joins the use that it repeats, and the GM's corrections reach as far as they should."""

import pytest

from tests.fourth_rule_set.documents import roll
from tests.games.future_perfect import documents as future_perfect
from tests.support.games import start


@pytest.fixture
def fighter(table):
    """Rolls Fighting, or rerolls it, and returns the message's id."""
    (hero, _), _ = start(table, future_perfect)
    fighting = next(item for item in hero["items"] if item["name"] == "Fighting")
    stamp = future_perfect.stamp_for(fighting, group="one attack")
    return lambda total: table.roll(future_perfect.core_roll(hero, "Fighting", [total, 2], stamp=stamp))


def test_a_corrected_outcome_holds_for_that_roll_alone(table, fighter):
    first = fighter(5)
    table.press("use", "save", {"outcome": "failure"}, message=first)
    assert "1 IXP" in table.verdict(first).text
    fighter(11)
    table.rule(first, "tag/uncommon")
    assert "3 IXP" in table.verdict(first).text


def test_a_corrected_target_holds_for_the_rerolls(table, fighter):
    first = fighter(5)
    table.press("use", "save", {"target": "7"}, message=first)
    fighter(6)
    assert "1 IXP" in table.verdict(first).text
    fighter(7)
    assert "3 IXP" in table.verdict(first).text
    assert "7 against 7" in table.verdict(first).text


def test_the_outcome_of_a_reroll_can_be_corrected(table, fighter):
    first, again = fighter(2), fighter(5)
    table.press("use", "save", {f"outcome/{again}": "failure"}, message=first)
    assert "1 IXP" in table.verdict(again).text


def test_a_reroll_that_fits_two_uses_is_asked_about_and_erases_no_success(ticks):
    failed = ticks.roll(roll(ticks.ada, "Climb", 99))
    ticks.roll(roll(ticks.ada, "Climb", 5))
    again = ticks.roll(roll(ticks.ada, "Climb", 98, again=True))
    assert "more than one earlier roll fits" in ticks.page("party").text
    assert ticks.players_copy(ticks.ada)["pending"] == 1
    ticks.press("party", "Confirm", {f"amends/{again}": failed})
    assert ["Success 5" in ticks.use_rows()[0], "Failure 98" in ticks.use_rows()[1]] == [True, True]
    assert len(ticks.use_rows()) == 2


def test_a_reroll_can_be_declared_a_roll_of_its_own(ticks):
    for face in (99, 5):
        ticks.roll(roll(ticks.ada, "Climb", face))
    again = ticks.roll(roll(ticks.ada, "Climb", 7, again=True))
    ticks.press("party", "Confirm", {f"amends/{again}": again})
    assert (len(ticks.use_rows()), ticks.players_copy(ticks.ada)["pending"]) == (3, 2)
