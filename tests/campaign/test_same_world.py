"""A copy of a world with the same id, and a world restored to a moment after its last step."""

import sqlite3
from contextlib import closing

import pytest

from tests.campaign.test_out_of_step import ledger_path, raise_climb, while_stopped
from tests.fourth_rule_set.documents import roll
from tests.support.games import GAMES, start
from tests.support.pages import Refused
from tests.support.table import Table
from tests.support.wire import ORIGIN

ELSEWHERE = "http://localhost:30001"


def as_the_first_release_left_it(table):
    def forget():
        with closing(sqlite3.connect(ledger_path(table))) as db, db:
            db.execute("UPDATE campaign SET record = json_remove(record, '$.origins', '$.announced_roll')")

    while_stopped(table, forget)
    del table.world_state["lastRoll"]


@pytest.fixture(params=["this release", "the first release"])
def played(request, ticks, dice):
    raise_climb(ticks, dice)
    ticks.roll(roll(ticks.ada, "Swim"))
    ticks.write_pending()
    if request.param == "the first release":
        as_the_first_release_left_it(ticks)
    assert ticks.connect() == "open"
    return ticks


def test_a_copy_on_a_second_foundry_adds_nothing_to_the_real_campaign(played):
    twin = Table(played.sidecar, origin=ELSEWHERE)
    vars(twin).update(played.back_up_world(), now=played.now)
    assert twin.pair() == "other_address"
    assert f"played at {ORIGIN}, and this page is at {ELSEWHERE}" in twin.page("party").text
    with pytest.raises(Refused, match="has not finished setting up"):
        twin.roll(roll(played.ada, "Climb"))
    twin.press("party", "branch")
    assert (twin.status, played.connect()) == ("open", "open")
    assert (len(twin.use_rows()), len(played.use_rows())) == (2, 1)
    twin.close()


def test_the_same_world_at_another_address_needs_one_answer(played):
    first_token, before = played.token, played.players_copy(played.ada)
    played.origin = ELSEWHERE
    assert played.pair() == "other_address"
    played.post(roll(played.bram, "Sing"))
    played.press("party", "same-world")
    assert (played.status, played.players_copy(played.ada), len(played.use_rows())) == ("open", before, 2)
    assert played.pair() == "open"
    played.origin, played.token = ORIGIN, first_token
    assert played.connect() == "open"


def test_a_moved_world_with_a_new_id_and_address_needs_one_answer(played):
    played.origin, played.world = ELSEWHERE, "renamed"
    assert played.pair() == "copied"
    played.press("party", "moved")
    assert played.status == "open"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("steps_lost", [0, 1])
@pytest.mark.parametrize("answer", ["replay", "rewind-and-void"])
def test_a_world_restored_to_between_two_rolls_is_noticed(table, game, steps_lost, answer):
    (hero, _), rng = start(table, game)
    table.roll(game.roll(rng, hero))
    table.step(game.STEP)
    table.roll(game.roll(rng, hero))
    then, backup = table.players_copy(hero)["skills"], table.back_up_world()
    for _ in range(8):
        table.roll(game.roll(rng, hero))
    for _ in range(steps_lost):
        table.step(game.STEP)
    now = table.players_copy(hero)["skills"]
    assert table.restore_world(backup) == "world_behind"
    assert "the 8 rolls made since then do not count" in table.page("party").text
    table.press("party", answer)
    assert table.players_copy(hero)["skills"] == (now if answer == "replay" else then)
    assert table.connect() == "open"
    assert table.restore_world(backup) == "world_behind" or answer != "replay"


def test_rolls_that_the_world_was_never_told_of_raise_no_question(ticks):
    ticks.wire.call("record", messages=[ticks.post(roll(ticks.ada, "Climb"))], live=True)
    ticks.wire.call("pending_writes")  # The tab closes before it has written anything.
    ticks.messages.clear()
    assert (ticks.connect(), len(ticks.use_rows())) == ("open", 1)


def test_a_secret_roll_leaves_no_trace_in_the_worlds_state(ticks):
    ticks.roll(roll(ticks.ada, "Climb"))
    ticks.write_pending()
    before = ticks.back_up_world()["world_state"]
    ticks.roll(roll(ticks.ada, "Swim"), blind=True)
    ticks.write_pending()
    assert ticks.world_state == before


def test_a_backup_from_the_first_release_is_not_offered_a_guess_at_which_rolls_to_void(ticks):
    ticks.roll(roll(ticks.ada, "Climb"))
    ticks.write_pending()
    del ticks.world_state["lastRoll"]
    assert ticks.connect() == "world_behind"
    assert set(ticks.page("party").buttons) == {"replay"}
    ticks.press("party", "replay")
    assert (ticks.status, len(ticks.use_rows())) == ("open", 1)
