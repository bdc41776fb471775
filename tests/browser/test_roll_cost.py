"""A roll is one request and one small write, and players' pages follow it all the same."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.generated import Generated, click, expect_uses
from tests.browser.harness.traffic import watch_foundry, watch_sidecar
from tests.games.forge import documents as forge
from tests.support.games import GAMES

PENDING = "game.modules.get('skillkeeper').api.progress(game.actors.contents[0]).pending"
PATCHES = "game.users.contents.flatMap(user => Object.values(user.flags.skillkeeper?.patches ?? {})).filter(Boolean)"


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
