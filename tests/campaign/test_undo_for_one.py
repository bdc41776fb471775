"""Promise 5 for one character: their part is taken back and run again, and the others keep theirs."""

import copy

import pytest

from tests.games.future_perfect import documents as future_perfect
from tests.games.gurps import documents as gurps
from tests.support.documents import uuid, without_nulls
from tests.support.games import GAMES, start
from tests.support.pages import Refused

TERMS = {"days": 400, "move-clock": True, "group/majorStoryline": True}


def state(table, actor):
    copy_ = table.players_copy(actor)
    return copy.deepcopy(without_nulls(actor)), copy_["skills"], copy_["carried"]["balance"]


def run_again(table):
    return table.step(**table.page("party").link("Run it again")["params"])


def play(table, game, dice):
    """Returns the party, and each one's state before and after a step that they all take."""
    party, table.rng = start(table, game)
    for actor in party * 6:
        table.roll(game.roll(table.rng, actor))
    before = [state(table, actor) for actor in party]
    dice.extend([6] * 99)
    table.step(game.STEP, TERMS)
    return party, before, [state(table, actor) for actor in party]


@pytest.mark.parametrize("game", GAMES)
def test_the_same_dice_give_the_same_result_and_time_does_not_pass_twice(table, game, dice):
    party, before, after = play(table, game, dice)
    clock, title = table.world_time, table.page("party").view["title"]
    table.undo_for(uuid(party[0]))
    assert [state(table, actor) for actor in party] == [before[0], after[1]] != after
    assert "Undone for Hero 1" in table.page("history").text
    assert len(table.waiting()) == 1
    assert "(run again)" in run_again(table).text
    assert [state(table, actor) for actor in party] == after
    assert (table.world_time, table.page("party").view["title"], table.waiting()) == (clock, title, [])

    table.undo()
    assert "Run it again" in table.page("party").text
    table.undo()
    assert [state(table, actor) for actor in party] == before
    assert (table.world_time, table.waiting()) == (0, [])


@pytest.mark.parametrize("game", GAMES)
def test_a_second_try_leaves_later_rolls_for_the_next_step(table, game, dice):
    (hero, _), _, _ = play(table, game, dice)
    later = table.roll(game.roll(table.rng, hero))
    for _ in range(2):
        table.undo_for(uuid(hero))
        assert "(run again) (run again)" not in run_again(table).text
    assert [*table.players_copy(hero)["verdicts"]] == [later]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("remedy", ["rewind", "replay"])
def test_a_world_that_is_restored_to_before_it(table, game, dice, remedy):
    party, before, after = play(table, game, dice)
    backup = table.back_up_world()
    table.undo_for(uuid(party[0]))
    assert table.restore_world(backup) == "world_behind"
    table.press("party", remedy)
    assert [state(table, actor) for actor in party] == (after if remedy == "rewind" else [before[0], after[1]])
    assert ("Run it again" in table.page("party").text) == (remedy == "replay")
    while table.page("undo").buttons:
        table.undo()
    assert [state(table, actor) for actor in party] == before


def test_it_reaches_past_the_steps_of_others_and_a_plain_session_end(table, dice):
    (hero, other), before, _ = play(table, gurps, dice)
    table.step("adjust", gurps.adjustment(table.rng, other) | {"note": "Later"}, character=uuid(other))
    table.step("session")
    table.undo_for(uuid(hero))
    table.undo()
    assert state(table, hero) == before[0]


def test_a_second_try_can_be_opened_to_its_player(table, dice):
    (hero, _), before, _ = play(table, gurps, dice)
    table.undo_for(uuid(hero))
    table.press("step", "open", **table.page("party").link("Run it again")["params"])
    dice[:] = [1] * 6
    assert "Downtime (run again) 400 days" in table.step("downtime", character=uuid(hero), player=True).text
    assert (without_nulls(hero), table.world_time) == (before[0][0], 400 * 86400)


def test_a_session_that_is_left_undone_still_pays_for_its_rolls_at_the_next(table, dice):
    (hero, _), _, after = play(table, future_perfect, dice)
    table.undo_for(uuid(hero))
    assert "waiting on the Party tab to be run again" in table.page("step", kind="session").text
    table.step("session")
    assert table.balance(hero)["accounts"] == after[0][2]["accounts"]
    assert table.waiting() == []


def test_it_is_done_once(table, dice):
    (hero, _), _, _ = play(table, gurps, dice)
    command = table.page("undo-part", character=uuid(hero)).command("undo")
    table.send(command)
    with pytest.raises(Refused, match="Something changed while this page"):
        table.send(command)


def test_an_earlier_step_is_not_undone_while_a_second_try_waits(table, dice):
    (hero, _), _, _ = play(table, future_perfect, dice)
    table.step("session")
    table.undo_for(uuid(hero))
    with pytest.raises(Refused, match="still waiting to be run"):
        table.undo_for(uuid(hero))


def test_the_rolls_of_a_session_that_is_left_undone_do_not_tick_present_in_the_next(table, dice):
    (hero, _), _, _ = play(table, future_perfect, dice)
    table.undo_for(uuid(hero))
    assert "Start Hero 1" not in table.page("party").text
    table.step("session", TERMS)
    assert table.balance(hero)["xp"] == 0
