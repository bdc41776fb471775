"""Credits that the GM takes with Adjust, and what happens to their rolls afterwards."""

import random

import pytest

from tests.games.forge import documents as forge
from tests.games.forge.party import EEL, PIKE, shown_credits
from tests.games.forge.solo import Hero
from tests.support.documents import uuid


def succeed(table, actor, count, **options):
    return [table.roll(forge.d100(actor, EEL, 1), **options) for _ in range(count)]


def adjust(table, actor, **values):
    fields = {f"{EEL}/{name}": value for name, value in values.items()}
    table.step("adjust", fields | {"note": "A correction"}, character=uuid(actor))


def true_credits(table, actor):
    """As the GM's Adjust page has them."""
    text = table.page("step", kind="adjust", character=uuid(actor)).text
    return int(text.split("Base of Eel Catching ")[1].split()[0])


@pytest.mark.parametrize(
    "ruling", [{"void": True}, {"tags": ["nothing-to-gain"]}, {"skill": {"id": PIKE, "name": "Pike"}}], ids=str
)
def test_later_successes_count_when_the_rolls_whose_credits_were_taken_stop_counting(table, wren, ruling):
    rolls = succeed(table, wren, 2)
    adjust(table, wren, credits=-2)
    for roll in rolls:
        table.send({"type": "RuleOnUse", "use": roll} | ruling)
    succeed(table, wren, 2)
    assert true_credits(table, wren) == 2


def test_given_credits_go_first_then_the_newest_rolls_and_undo_gives_them_back(table, wren):
    adjust(table, wren, credits=1)
    older, newer = succeed(table, wren, 2)
    adjust(table, wren, credits=-2)
    assert "one credit" in table.verdict(older).text
    assert "taken its credit away" in table.verdict(newer).text
    assert shown_credits(table, wren) == {"Eel Catching": 1}
    table.undo()
    assert shown_credits(table, wren) == {"Eel Catching": 3}


def test_the_player_s_count_falls_by_what_was_taken_whatever_was_rolled_blind(table, wren):
    succeed(table, wren, 3)
    succeed(table, wren, 2, blind=True)
    adjust(table, wren, credits=-2)
    assert (shown_credits(table, wren), true_credits(table, wren)) == ({"Eel Catching": 1}, 3)


@pytest.mark.parametrize(("kind", "brought"), [("learn", 0), ("enter", 4)])
def test_a_skill_that_is_removed_and_learned_again_starts_without_its_old_credits(table, wren, kind, brought):
    succeed(table, wren, 2)
    succeed(table, wren, 1, blind=True)
    adjust(table, wren, credits=5)
    adjust(table, wren, remove=True)
    table.step(kind, {f"{EEL}/learn": True} | ({f"{EEL}/credits": brought} if brought else {}), character=uuid(wren))
    assert true_credits(table, wren) == brought
    succeed(table, wren, 1)
    assert true_credits(table, wren) == brought + 1
    table.undo()
    table.undo()
    assert true_credits(table, wren) == 9


def test_a_stored_debt_ends_at_the_next_adjustment():
    hero = Hero({"eel": -2}, eel=40)
    hero.commit("adjust", {"eel/base": 41})
    assert hero.balance.credits == {}


@pytest.mark.parametrize("seed", range(3))
def test_every_success_adds_one_credit_whatever_was_taken_and_voided_before(table, wren, seed):
    rng, rolls = random.Random(seed), succeed(table, wren, 1)
    for _ in range(30):
        held, move = true_credits(table, wren), rng.choice(["roll", "adjust", "void"])
        if move == "roll":
            rolls += succeed(table, wren, 1, blind=rng.random() < 0.3)
            assert true_credits(table, wren) == held + 1
        elif move == "adjust":
            added = rng.randint(-held, 0) or 1
            adjust(table, wren, credits=added)
            assert true_credits(table, wren) == held + added
        else:
            roll = rng.choice(rolls)
            counted = "one credit" in table.verdict(roll).text
            table.send({"type": "VoidUses", "uses": [roll]})
            assert true_credits(table, wren) == held - counted
