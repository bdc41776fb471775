"""A roll is one request and one small write, and players' pages follow it all the same."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.generated import Generated, click, expect_uses
from tests.browser.harness.traffic import watch_foundry, watch_sidecar
from tests.games.forge import documents as forge
from tests.support.documents import uuid
from tests.support.games import GAMES

PENDING = "game.modules.get('skillkeeper').api.progress(game.actors.contents[0]).pending"
PATCHES = "game.users.contents.flatMap(user => Object.values(user.flags.skillkeeper?.patches ?? {})).filter(Boolean)"


def reload_until_all_is_written(gm):
    """A roll that came sooner would be part of the whole copy, and no patch. The tab counts what waits last of all."""
    requests = watch_sidecar(gm)
    gm.reload()
    while "waiting_for_gm" not in requests:
        gm.page.wait_for_timeout(50)


@pytest.mark.parametrize("game", GAMES)
def test_a_roll_is_one_request_and_one_small_write_that_touches_no_actor(room, game):
    table = Generated(room, game, skills=40)
    gm, player = table.gm, table.open("player1")
    requests = watch_sidecar(gm)
    gm.reload()
    window = player.open_character("Hero 1")
    table.roll_and_wait(player)
    expect_uses(gm, 1)
    gm.close_windows()
    while "waiting_for_gm" not in requests:
        gm.page.wait_for_timeout(50)
    sent, sent_by_player = watch_foundry(gm), watch_foundry(player)
    requests.clear()

    for _ in range(6):
        message = table.roll_and_wait(player)
        expect(gm.card(message).locator(".sk-said")).to_be_visible()
        expect(player.card(message).locator(".sk-said")).to_have_text(gm.card(message).locator(".sk-said").inner_text())
    writes = sent()
    assert [op for op in requests if op != "waiting_for_gm"] == ["record"] * 6
    assert ([write["kind"] for write in writes], sent_by_player()) == (["User"] * 6, [])
    assert sum(write["bytes"] for write in writes) < 6 * 1500

    # A GM who joins has the copy written whole, and the player's page is then just what the patches had made of it.
    patched = window.locator(".sk-page").text_content()
    gm.reload()
    player.page.wait_for_function(f"{PATCHES}.length === 0")
    player.reload()
    assert player.open_character("Hero 1").locator(".sk-page").text_content() == patched


def test_a_player_who_comes_after_the_gm_has_left_sees_every_roll(room):
    table = Generated(room, forge)
    for _ in range(3):
        table.roll_and_wait(table.gm)
    table.gm.close()
    player = table.open("player1")
    assert player.evaluate(PENDING) == 3
    expect(player.open_character("Hero 1").locator(".sk-figure")).to_contain_text("3")


def test_a_patch_that_another_module_refuses_is_made_up_for(room):
    table = Generated(room, forge)
    table.gm.evaluate("Hooks.once('preUpdateUser', () => false)")
    table.roll_and_wait(table.gm)
    table.roll_and_wait(table.gm)
    assert table.gm.evaluate(PENDING) == 2


def test_the_next_roll_mends_a_copy_that_its_owner_has_spoilt(room):
    table = Generated(room, forge)
    player = table.open("player1")
    table.roll_and_wait(player)
    player.update_actor("Hero 1", {"flags.skillkeeper": {"summary": "{}", "edition": "a.b"}})
    table.roll_and_wait(player)
    assert player.evaluate(PENDING) == 2


def test_a_world_restored_to_just_before_the_last_roll_stops_and_asks(room):
    table = Generated(room, forge)
    table.roll_and_wait(table.gm)
    backup = table.gm.practice("snapshot")
    table.roll_and_wait(table.gm)
    table.gm.restore(backup)
    expect(table.gm.window()).to_contain_text("This world is missing the latest rolls")
    click(table.gm.window(), "Keep the rolls")
    expect_uses(table.gm, 2)


def second_gm(table):
    second = table.open("gm2")
    second.open_party()
    second.enter_code()
    expect(second.window("party")).to_contain_text("Hero 1")
    second.close_windows()
    return second


def test_with_two_gms_a_burst_of_rolls_writes_only_patches(room):
    table = Generated(room, forge)
    player = table.open("player1")
    watched = [watch_foundry(tab) for tab in (second_gm(table), table.gm)]
    rolls = [forge.roll(table.rng, table.actors[0]) for _ in range(15)]
    player.evaluate("async rolls => { for (const roll of rolls) await ChatMessage.create(roll); }", rolls)
    player.page.wait_for_function(f"{PENDING} === 15")
    assert {write["kind"] for sent in watched for write in sent()} == {"User"}


@pytest.mark.parametrize("removed", [False, True])
def test_nothing_is_lost_or_asked_when_the_last_gm_stops_being_one(room, removed):
    table = Generated(room, forge)
    second = second_gm(table)
    table.gm.close()
    for _ in range(3):
        table.roll_and_wait(second)
    reload_until_all_is_written(second)  # The sidecar has now heard that the world knows of the last roll.
    table.roll_and_wait(second)
    player, former = table.open("player1"), second.evaluate("game.user.id")
    second.close()
    world = player.practice("snapshot")
    others = [user for user in world["User"] if user["_id"] != former]
    demoted = [user | {"role": 1} for user in world["User"] if user["_id"] == former]
    player.restore(world | {"User": others if removed else [*others, *demoted]})
    assert player.evaluate(PENDING) == (3 if removed else 4)
    expect_uses(table.open("gm"), 4)
    player.page.wait_for_function(f"{PENDING} === 4")


def test_an_old_copy_that_an_import_brings_along_is_replaced_at_once(room):
    table = Generated(room, forge)
    gm, old = table.gm, table.gm.actor("Hero 1")["flags"]
    table.roll_and_wait(gm)
    reload_until_all_is_written(gm)
    table.roll_and_wait(gm)
    gm.update_actor("Hero 1", {"flags": old})
    gm.page.wait_for_function(f"{PENDING} === 2")


def test_a_roll_that_is_hidden_afterwards_leaves_no_trace_in_the_copy(room):
    table = Generated(room, forge)
    gm, message = table.gm, table.roll_and_wait(table.gm)
    gm.evaluate("id => game.messages.get(id).update({blind: true, whisper: [game.user.id]}).then(() => {})", message)
    copies = f"JSON.stringify([game.actors.contents[0].flags, {PATCHES}])"
    gm.page.wait_for_function(f"id => !{copies}.includes(id)", arg=message)


def test_a_character_that_is_no_longer_tracked_shows_no_progress(room):
    table = Generated(room, forge)
    player = table.open("player1")
    table.roll_and_wait(player)
    window = player.open_character("Hero 1")
    retire = {"type": "SetTracked", "character": uuid(table.actors[0]), "tracked": False}
    table.gm.evaluate("command => game.modules.get('skillkeeper').api.send(command)", retire)
    expect(window).to_contain_text("There is nothing to show")
    assert player.evaluate(PENDING.removesuffix(".pending")) is None
