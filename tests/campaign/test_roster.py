"""Characters who join late, retire, or are deleted and made again."""

import copy

import pytest

from tests.fourth_rule_set.documents import actor, chances, roll
from tests.games.forge import documents as forge
from tests.games.future_perfect import documents as future_perfect
from tests.games.gurps import documents as gurps
from tests.support.documents import uuid, without_nulls
from tests.support.games import start


def pending(table, who):
    return table.players_copy(who)["pending"]


def replace_actor(table, deleted, made):
    del table.actors[deleted["_id"]]
    heir = table.actors["Again00000000000"] = copy.deepcopy(made) | {"_id": "Again00000000000"}
    table.sync()
    return heir


def move_history(table):
    table.press("characters", "hand-over")


@pytest.mark.parametrize("how", ["given to a player", "tracked by the GM"])
def test_an_actors_rolls_from_before_it_was_tracked_earn_nothing(ticks, how):
    squire = actor("Squire", Climb=50)
    for _ in range(3):
        earlier = ticks.post(roll(squire, "Climb"))
        ticks.roll(roll(ticks.ada, "Climb"))
        ticks.step("improve")
    if how == "tracked by the GM":
        ticks.press("characters", "track", {"actor": uuid(squire)})
    ticks.actors[squire["_id"]] = squire
    ticks.post(roll(squire, "Climb"))
    ticks.connect()
    assert pending(ticks, squire) == 1
    assert "not tracked at the time" in ticks.verdict(earlier["id"]).text
    ticks.rule(earlier["id"], "count")
    assert pending(ticks, squire) == 2


def test_rolls_made_while_retired_do_not_come_back(ticks):
    ticks.roll(roll(ticks.bram, "Sing"))
    ticks.press("characters", f"retire/{uuid(ticks.bram)}")
    ticks.post(roll(ticks.bram, "Climb"), attended=False)
    ticks.press("characters", f"track/{uuid(ticks.bram)}")
    ticks.connect()
    ticks.roll(roll(ticks.bram, "Sing"))
    assert pending(ticks, ticks.bram) == 2
    assert "no GM was online" not in ticks.page("party").text


def test_a_deleted_actors_history_moves_to_the_one_made_in_its_place(ticks, dice):
    ticks.roll(roll(ticks.ada, "Climb"))
    dice.append(100)
    ticks.step("improve")
    ticks.roll(roll(ticks.ada, "Swim"))
    again = replace_actor(ticks, ticks.ada, ticks.ada)
    assert "The actor for Ada has been deleted" in ticks.page("party").text
    move_history(ticks)
    assert (ticks.balance(again), pending(ticks, again)) == ({"checks": 1}, 1)
    assert "Climb 40 → 45" in ticks.page("character-history", character=uuid(again)).text
    assert "Ada Climb" in ticks.page("character-history", {"show": "uses"}, character=uuid(again), player=True).text
    assert "has been deleted" not in ticks.page("party").text

    ticks.undo()
    assert (ticks.balance(again), pending(ticks, again), chances(again)["Climb"]) == ({}, 0, 45)
    ticks.undo()
    move_history(ticks)
    assert (chances(again)["Climb"], pending(ticks, again)) == (40, 2)


def test_a_forge_sheet_comes_along_and_the_heir_keeps_its_own_skills(table):
    (hero, _), rng = start(table, forge, skills=4)
    table.roll(forge.roll(rng, hero))
    key, skill = next(iter(forge.learned(hero).items()))
    fresh = forge.stored_actor("", hero["name"], {"stamina": 1}, {key: skill | {"base": 11}})
    heir = replace_actor(table, hero, fresh)
    as_made = copy.deepcopy(heir)
    move_history(table)
    assert forge.learned(heir) == forge.learned(hero) | {key: skill | {"base": 11}}
    scores = [stored["flags"]["skillkeeper"]["forge"]["scores"] for stored in (heir, hero)]
    assert scores[0] == scores[1] | {"stamina": 1}
    assert pending(table, heir) == 1
    table.undo()
    assert {key: skill for key, skill in without_nulls(forge.learned(heir)).items() if skill} == forge.learned(as_made)


def test_it_is_still_offered_after_a_session_end_and_adds_to_what_the_heir_has_earned(table):
    (hero, _), _ = start(table, future_perfect)
    for who in (hero, None):
        who = who or replace_actor(table, hero, hero)
        table.roll(future_perfect.core_roll(who, "Athletics", [5, 2]))
        table.step("session")
    move_history(table)
    assert table.balance(who)["xp"] == 2
    assert next(skill["ixp"] for skill in table.players_copy(who)["skills"] if skill["name"] == "Athletics") == 6


def test_the_heirs_own_answers_stay_through_the_move_and_its_undo(ticks):
    def answer(who, name, skill):
        ticks.roll(roll(who, name))
        ticks.press("party", "Confirm", {f"doubt/{uuid(who)}/{name}": skill})

    def answers():
        return {key: answer["skill"]["id"] for key, answer in ticks.players_copy(heir)["carried"]["answers"].items()}

    answer(ticks.ada, "Rope", "climb")
    answer(ticks.ada, "Ladder", "climb")
    heir = replace_actor(ticks, ticks.ada, ticks.ada)
    answer(heir, "Rope", "swim")
    move_history(ticks)
    assert answers() == {"Rope": "swim", "Ladder": "climb"}
    ticks.undo()
    assert answers() == {"Rope": "swim"}


def test_an_heir_imported_from_an_older_file_is_noticed(table, dice):
    (hero, _), rng = start(table, gurps)
    old_file = copy.deepcopy(hero)
    table.roll(gurps.roll(rng, hero))
    dice.extend([6] * 6)
    table.step("downtime")
    heir = replace_actor(table, hero, old_file)
    move_history(table)
    table.press("party", "write")
    assert "Hero 1" in table.page("party").text and heir["system"] != old_file["system"]


def test_a_character_with_no_balance_yet_moves_to_an_heir_who_has_sat_through_a_session(table):
    (hero, _), _ = start(table, future_perfect)
    heir = replace_actor(table, hero, hero)
    table.step("session")
    move_history(table)
    assert table.balance(heir)["xp"] == 0


def test_a_use_that_waits_for_the_gm_still_does_after_the_move(ticks):
    ticks.roll(roll(ticks.ada, "Climb"), attended=False)
    heir = replace_actor(ticks, ticks.ada, ticks.ada)
    move_history(ticks)
    ticks.press("party", "accept/unattended/all")
    assert pending(ticks, heir) == 1


def test_a_roll_made_while_retired_does_not_count_for_an_heir_who_was_tracked_then(ticks):
    ticks.press("characters", f"retire/{uuid(ticks.ada)}")
    ticks.roll(roll(ticks.ada, "Climb"))
    ticks.press("characters", f"track/{uuid(ticks.ada)}")
    ticks.connect()
    del ticks.actors[ticks.ada["_id"]]
    ticks.sync()
    move_history(ticks)
    assert pending(ticks, ticks.bram) == 0


def test_an_evening_that_both_actors_played_is_not_paid_again_unasked(table):
    (hero, _), _ = start(table, future_perfect)
    table.roll(future_perfect.core_roll(hero, "Athletics", [5, 2]))
    table.roll(future_perfect.core_roll(replace_actor(table, hero, hero), "Athletics", [5, 2]))
    table.step("session")
    move_history(table)
    assert "arrived too late" in table.page("party").text


def test_a_use_from_before_a_retirement_is_listed_until_it_is_paid(table):
    (hero, _), rng = start(table, future_perfect)
    table.roll(future_perfect.roll(rng, hero))
    table.press("characters", f"retire/{uuid(hero)}")
    table.step("session")
    table.press("characters", f"track/{uuid(hero)}")
    assert len(table.use_rows()) == 1


def test_an_inherited_roll_still_counts_after_its_card_is_edited(ticks):
    message = ticks.roll(roll(ticks.ada, "Climb", face=99))
    heir = replace_actor(ticks, ticks.ada, ticks.ada)
    move_history(ticks)
    ticks.edit(message, roll(ticks.ada, "Climb"))
    assert pending(ticks, heir) == 1


@pytest.mark.parametrize("accepted", ["before the move", "after the move"])
def test_a_late_roll_stays_late_for_the_heir_and_earns_no_award_of_its_own(table, accepted):
    (hero, _), _ = start(table, future_perfect)
    success = future_perfect.core_roll(hero, "Athletics", [5, 2])
    late = table.post(success)
    table.step("session")
    table.wire.call("record", messages=[late])
    table.roll(success)
    if accepted == "before the move":
        table.press("party", "accept/late/all")
    heir = replace_actor(table, hero, hero)
    move_history(table)
    if accepted == "after the move":
        table.press("party", "accept/late/all")
    table.step("session")
    assert [account["ixp"] for account in table.balance(heir)["accounts"]] == [3]


def test_the_heirs_own_rolls_are_not_made_late_by_a_step_of_the_deleted_actor(ticks):
    ticks.roll(roll(ticks.bram, "Climb"))
    ticks.roll(roll(ticks.ada, "Climb"))
    ticks.step("improve", {f"part/{uuid(ticks.bram)}": False})
    del ticks.actors[ticks.ada["_id"]]
    ticks.sync()
    move_history(ticks)
    assert pending(ticks, ticks.bram) == 1
    assert "arrived too late" not in ticks.page("party").text
