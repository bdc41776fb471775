"""Promise 1: every roll counts once."""

import random

import pytest

from skillkeeper.campaign.commands.uses import VoidUses
from skillkeeper.core.adapter import Filter
from tests.fourth_rule_set.documents import actor, roll, row
from tests.support.documents import uuid
from tests.support.games import GAMES, start
from tests.support.pages import Refused


def count(table, who):
    return table.players_copy(who)["pending"]


@pytest.mark.parametrize("game", GAMES)
def test_a_roll_sent_again_or_after_a_restart_counts_once(table, game):
    (hero, _), rng = start(table, game)
    message = table.post(game.roll(rng, hero))
    table.wire.call("record", messages=[message, message])
    table.sidecar.stop()
    table.sidecar.start()
    table.connect()
    table.wire.call("record", messages=[message])
    assert len(table.use_rows()) == 1


@pytest.mark.parametrize("seed", range(5))
def test_the_newest_revision_wins_in_any_order(ticks, seed):
    first = ticks.post(roll(ticks.ada, "Climb", face=1))
    edits = [ticks.post(roll(ticks.ada, "Climb", face=face), id=first["id"], at=first["rolled_at"]) for face in (2, 77)]
    for message in random.Random(seed).sample([first, *edits] * 2, 6):
        ticks.wire.call("record", messages=[message])
    (use,) = ticks.use_rows()
    assert "Failure 77" in use


def test_a_ruling_outranks_a_later_edit(ticks):
    message = ticks.roll(roll(ticks.ada, "Climb", face=99))
    ticks.press("use", "save", {"outcome": "success", "skill": "swim"}, message=message)
    ticks.edit(message, roll(ticks.ada, "Climb", face=98))
    assert "Ada Swim Success 98 Ticked." in ticks.use_rows()[0]


def test_catch_up_asks_only_for_what_is_new_or_edited(ticks):
    known, edited = (ticks.messages[ticks.roll(roll(ticks.ada, "Climb"))] for _ in range(2))
    offered = [
        [known["id"], known["revision"], known["rolled_at"]],
        [edited["id"], edited["revision"] + 1, edited["rolled_at"]],
        ["new", ticks.now, ticks.now],
        ["before the chosen date", 5, 5],
    ]
    assert ticks.wire.call("missing_messages", messages=offered) == [edited["id"], "new"]


def test_the_old_chat_log_counts_from_the_chosen_day_without_a_question(table):
    game, rng = GAMES[0], random.Random(1)
    hero = game.actor(rng, "hero000000000000", "Hero", 8)
    table.now, day = 1_800_000_000_000, 86_400_000  # 15 January 2027
    table.filter = Filter(actor_paths=(), message_paths=("",)).model_dump()
    for days_ago in (1, 2, 9):
        table.post(game.roll(rng, hero), at=table.now - days_ago * day, attended=False)
    table.system, table.actors = game.SYSTEM, {hero["_id"]: hero}
    table.pair()
    with pytest.raises(Refused, match="today or an earlier day"):
        table.press("party", "start", {"count-from": "2027-01-16"})
    table.press("party", "start", {"count-from": "2027-01-13"})
    assert len(table.use_rows()) == 2
    assert "no GM was online" not in table.page("party").text


def test_a_pause_goes_by_when_a_roll_was_made_and_not_when_it_arrived(ticks):
    before = ticks.post(roll(ticks.ada, "Climb"))
    ticks.press("party", "pause")
    during = ticks.post(roll(ticks.ada, "Swim"))
    ticks.press("party", "resume")
    ticks.roll(roll(ticks.ada, "Climb"))
    ticks.wire.call("record", messages=[during, before])
    assert ["paused" in use for use in ticks.use_rows()] == [False, True, False]
    ticks.rule(during["id"], "count")
    assert count(ticks, ticks.ada) == 3


def test_a_use_can_be_added_by_hand_and_voided_with_one_click(ticks):
    ticks.press("party", "pause")
    ticks.press("add-use", "add", {"character": uuid(ticks.bram), f"skill/{uuid(ticks.bram)}": "sing"})
    assert count(ticks, ticks.bram) == 1
    ticks.press("party", "Don't count")
    assert count(ticks, ticks.bram) == 0


def test_a_use_belongs_to_the_session_in_which_it_was_rolled(ticks):
    straggler = ticks.post(roll(ticks.ada, "Climb"))
    ticks.step("session")
    ticks.roll(roll(ticks.ada, "Swim"))
    ticks.wire.call("record", messages=[straggler])
    (use,) = ticks.use_rows()
    assert "Swim" in use
    assert count(ticks, ticks.ada) == 2


def test_a_roll_that_arrives_after_its_step_goes_to_the_gm(ticks):
    straggler = ticks.post(roll(ticks.ada, "Climb"))
    ticks.step("improve")
    ticks.wire.call("record", messages=[straggler])
    assert "arrived too late" in ticks.page("party").text
    assert ticks.page("step", kind="improve").fields[f"held/{uuid(ticks.ada)}"]["disabled"]
    ticks.press("party", "Count them all")
    assert "Ada, Climb" in ticks.step("improve").text


def test_an_edit_to_a_consumed_use_goes_to_the_gm_and_changes_nothing(ticks):
    message = ticks.roll(roll(ticks.ada, "Climb"))
    ticks.step("improve")
    ticks.edit(message, roll(ticks.ada, "Swim", face=3))
    assert "changed after its results had been applied. It is now a roll of Swim (3)." in ticks.page("party").text
    assert count(ticks, ticks.ada) == 0
    with pytest.raises(Refused, match="already been applied"):
        ticks.send(VoidUses(uses=(message,)))
    ticks.press("party", "dismiss")
    assert "changed after" not in ticks.page("party").text


def test_a_card_that_is_posted_before_a_step_and_rolled_after_it_counts_toward_the_next(ticks):
    message = ticks.roll({"speaker": {"actor": ticks.ada["_id"]}, "flags": {"ticks": {"skill": "Climb"}}})
    ticks.step("improve")
    ticks.edit(message, roll(ticks.ada, "Climb"))
    assert "Ada, Climb" in ticks.step("improve").text


def test_rolls_made_with_no_gm_online_are_accepted_or_voided_at_once(ticks):
    for who in (ticks.ada, ticks.ada, ticks.bram):
        ticks.post(roll(who, "Climb"), attended=False)
    ticks.connect()
    assert "3 rolls were made or rerolled while no GM was online. Should they count?" in ticks.page("party").text
    ticks.press("party", f"void/unattended/{uuid(ticks.bram)}")
    ticks.press("party", "Count them all")
    assert (count(ticks, ticks.ada), count(ticks, ticks.bram)) == (2, 0)
    assert "no GM was online" not in ticks.page("party").text


def test_a_roll_that_another_gm_saw_is_no_longer_unattended(ticks):
    message = ticks.messages[ticks.roll(roll(ticks.ada, "Climb"), attended=False)]
    ticks.wire.call("record", messages=[message | {"attended": True}])
    assert "no GM was online" not in ticks.page("party").text


def test_a_reroll_amends_its_use_whichever_arrives_first(ticks):
    first, again = ticks.post(roll(ticks.ada, "Climb", 99)), ticks.post(roll(ticks.ada, "Climb", 5, again=True))
    ticks.wire.call("record", messages=[again, first])
    (use,) = ticks.use_rows()
    assert "Success 5" in use


def test_a_forged_speaker_earns_nothing_and_amends_nothing(ticks):
    ticks.roll(roll(ticks.ada, "Climb"))
    ticks.roll(roll(ticks.ada, "Climb", 99, again=True), owned=False, by="Other")
    ticks.roll(roll(ticks.ada, "Swim"), owned=False, by="Other")
    assert count(ticks, ticks.ada) == 1
    assert "Other was not this character's player" in ticks.use_rows()[0]


def test_a_use_follows_its_skill_through_a_rename(ticks):
    ticks.roll(roll(ticks.ada, "Climb"))
    row(ticks.ada, "Climb")["name"] = "Scale"
    ticks.sync()
    assert "Ada, Scale" in ticks.step("improve").text


def test_one_bad_message_blocks_none_behind_it(ticks):
    odd = ticks.post(roll(ticks.ada, "Climb", face="many"))
    taken = ticks.wire.call("record", messages=[{"id": 5}, odd, ticks.post(roll(ticks.bram, "Sing"))])
    assert taken == {"rejected": [0], "effects": None}
    assert count(ticks, ticks.bram) == 1
    assert "does not know how to read this kind" in ticks.page("party").text


def test_only_player_characters_are_tracked(ticks):
    orc = actor("Orc", Climb=50)
    envelopes = [ticks.envelope(orc) | {"player_owned": False}, ticks.envelope(ticks.ada)]
    ticks.wire.call("actors", actors=envelopes)
    ticks.roll(roll(orc, "Climb"))
    party = ticks.page("party").text
    assert "Orc" not in party
    assert "Ada 0 successes" in party


def test_the_gm_tracks_another_actor_and_retires_one(ticks):
    ticks.roll(roll(ticks.bram, "Sing"))
    ticks.step("improve")
    squire = ticks.actors["Squire0000000000"] = actor("Squire", Climb=50)
    ticks.press("characters", "track", {"actor": uuid(squire)})
    ticks.press("characters", f"retire/{uuid(ticks.bram)}")
    ticks.sync()
    ticks.roll(roll(ticks.bram, "Climb"))
    assert ticks.world_state["tracked"] == [uuid(ticks.ada), uuid(squire)]
    history = ticks.page("character-history", {"show": "uses"}, character=uuid(ticks.bram)).text
    assert "Bram Sing" in history
    assert "Bram Climb" not in history
