"""The promises under what goes wrong in browsers."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.generated import Generated, click, commit_button, expect_uses, open_step, step_cards
from tests.browser.test_gurps import KNIGHT, expect_row, unfold_odds
from tests.support.games import GAMES
from tests.support.waiting import eventually


@pytest.mark.parametrize(("game", "second"), list(zip(GAMES, ("gm2", "gm", "gm2"), strict=True)))
def test_two_gm_tabs_count_a_roll_once_and_post_one_card(room, game, second):
    table = Generated(room, game)
    other, player = table.open(second), table.open("player1")
    if second == "gm2":
        other.open_party()
        other.enter_code()
    for _ in range(3):
        table.roll(player)
    expect_uses(table.gm, 3)
    expect_uses(other, 3)

    open_step(other, game.STEP)
    commit_button(other).click()
    expect(step_cards(player)).to_have_count(1)
    expect_uses(table.gm, 0)

    other.close()
    table.roll(player)
    expect_uses(table.gm, 1)
    open_step(table.gm, game.STEP)
    commit_button(table.gm).click()
    expect(step_cards(player)).to_have_count(2)


@pytest.mark.parametrize("game", GAMES)
def test_a_session_with_the_sidecar_off_survives_clearing_the_chat_and_a_reload(room, game):
    table = Generated(room, game)
    gm, player = table.gm, table.open("player1")
    room.sidecar.kill()
    expect(gm.open_party()).to_contain_text("It is probably not running")
    gm.close_windows()
    for _ in range(5):
        table.roll(player)
    gm.clear_chat()
    gm.reload()
    room.sidecar.start()
    expect_uses(gm, 5)
    expect(gm.window("party")).not_to_contain_text("no GM was online")


def test_rolls_made_with_no_gm_online_are_caught_up_and_grouped(room):
    table = Generated(room, GAMES[0])
    player = table.open("player1")
    table.gm.close()
    for _ in range(3):
        table.roll(player)
    expect(player.open_character("Hero 1")).to_contain_text("unused skill")
    click(player.window("character"), "GCS file")
    expect(player.window()).to_contain_text("This only works while a GM is online")

    party = table.open("gm").open_party()
    expect(party).to_contain_text("3 rolls were made or rerolled while no GM was online. Should they count?")
    click(party, "Count them all")
    expect(party).not_to_contain_text("no GM was online")


def test_a_players_request_waits_out_a_reconnection(room):
    table = Generated(room, GAMES[0])
    player = table.open("player1")
    table.gm.evaluate("game.settings.set('skillkeeper', 'address', 'ftp://127.0.0.1')")
    expect(table.gm.window()).to_contain_text("The browser cannot use this address")
    player.evaluate("""() => {
        const ask = { page: "character-history", params: { character: game.actors.contents[0].uuid } };
        window.answer = game.modules.get("skillkeeper").api.page(ask);
    }""")
    table.gm.evaluate("address => game.settings.set('skillkeeper', 'address', address)", room.sidecar.address)
    assert player.evaluate("answer")["view"]["title"]["args"]["name"] == "Hero 1"


def preview_a_downtime_that_lowers_broadsword(room):
    gm = room.start("gurps")
    click(gm.open_sheet(KNIGHT), "Stealth")
    gm.close_windows()
    open_step(gm, "downtime")
    gm.window("step").get_by_label("Length of the downtime").fill("90")
    odds = unfold_odds(gm.window("step"))
    for group, typed in {"Physical": "11", "Mental": "9"}.items():
        odds.get_by_label(f"Dice for {KNIGHT}: {group}").fill(typed)
    gm.window("step").get_by_label("Move the world clock forward by 90 days").check()
    return gm


def expect_one_downtime(gm):
    expect(step_cards(gm)).to_have_count(1)
    sheet = gm.open_sheet(KNIGHT)
    expect_row(sheet, "Broadsword", "15", "DX+3", "12")
    expect_row(sheet, "Heraldry", "9", "IQ-1", "1")
    assert gm.evaluate("game.time.worldTime") == 90 * 86400


@pytest.mark.parametrize("fault", ["hangUpdates", "hangAnswers"])
def test_a_reload_half_way_through_applying_lands_everything_once(room, fault):
    gm = preview_a_downtime_that_lowers_broadsword(room)
    gm.practice(fault, 1)
    commit_button(gm).click()
    gm.page.wait_for_function("practice.faultsLeft() === 0")
    gm.reload()
    expect_one_downtime(gm)
    gm.reload()
    expect(gm.open_party()).not_to_contain_text("Needs you")
    expect_one_downtime(gm)


def test_a_reimport_that_reorders_skills_between_commit_and_apply_hits_the_right_entries(room):
    gm = preview_a_downtime_that_lowers_broadsword(room)
    gm.practice("hangUpdates", 1)
    commit_button(gm).click()
    gm.page.wait_for_function("practice.faultsLeft() === 0")
    room.sidecar.kill()
    gm.reload()
    first = gm.actor(KNIGHT)["system"]["skills"]["00000"]["name"]
    gm.page.get_by_label("with the skills reordered").check()
    click(gm.page, "Re-import the original sheet")
    gm.page.wait_for_function(
        "([name, first]) => ![first, undefined].includes(game.actors.getName(name).system.skills?.['00000']?.name)",
        arg=[KNIGHT, first],
    )
    room.sidecar.start()
    expect_one_downtime(gm)


def test_an_update_that_foundry_silently_drops_goes_to_the_gm(room):
    gm = preview_a_downtime_that_lowers_broadsword(room)
    gm.practice("dropUpdates", 1)
    commit_button(gm).click()
    expect(gm.window("party")).to_contain_text("Foundry did not save the change")
    click(gm.window("party"), "Repair the sheet")
    expect_one_downtime(gm)


def test_a_stale_preview_is_refused_and_drawn_again_with_what_was_typed(room):
    gm = preview_a_downtime_that_lowers_broadsword(room)
    expect(gm.window("step")).to_contain_text("4 physical")
    gm.page.wait_for_timeout(500)  # Past the redraw that follows typing.
    click(room.open("gurps", "player1").open_sheet(KNIGHT), "Broadsword")
    expect(gm.page.locator(".chat-message")).to_have_count(2)
    commit_button(gm).click()
    expect(gm.window("step")).to_contain_text("nothing was applied")
    expect(gm.window("step")).to_contain_text("3 physical")
    expect(gm.window("step").get_by_label("Length of the downtime")).to_have_value("90")
    expect(step_cards(gm)).to_have_count(0)


def test_an_undo_restores_sheet_and_clock_and_marks_the_card(room):
    gm = preview_a_downtime_that_lowers_broadsword(room)
    commit_button(gm).click()
    expect(step_cards(gm)).to_have_count(1)
    click(gm.window("party"), "History")
    click(gm.window("history"), "Undo: Downtime")
    click(gm.window("undo"), "Undo this change")
    expect(step_cards(gm).last).to_contain_text("Undone: Downtime")
    expect(step_cards(gm).first.locator(".sk-badge").first).to_have_text("Undone")
    expect_row(gm.open_sheet(KNIGHT), "Broadsword", "16", "DX+4", "16")
    assert gm.evaluate("game.time.worldTime") == 0


def test_a_world_restored_from_a_backup_stops_and_asks(room):
    gm = preview_a_downtime_that_lowers_broadsword(room)
    backup = gm.practice("snapshot")
    commit_button(gm).click()
    expect(step_cards(gm)).to_have_count(1)
    gm.page.wait_for_timeout(1000)  # For the sidecar to hear that the card is posted.
    gm.restore(backup)
    expect(gm.window()).to_contain_text("This world is missing the last change")
    click(gm.window(), "Bring the sheets up to date")
    expect_one_downtime(gm)


@pytest.mark.parametrize("game", GAMES)
def test_on_a_new_laptop_the_balances_come_from_the_sheets(room, game, tmp_path):
    table = Generated(room, game)
    gm = table.gm
    table.roll_and_wait(gm)
    gm.clear_chat()
    room.sidecar.kill()
    room.sidecar.data_dir = tmp_path / "new laptop"
    room.sidecar.start()
    gm.enter_code()
    click(gm.window(), "Recover progress from the sheets")
    click(gm.page.locator("dialog"), "Yes")
    expect_uses(gm, 1)


def rolls_in_the_outbox(gm):
    return gm.evaluate("""async () => {
        const name = `skillkeeper/${game.world.id}/${game.user.id}`;
        if (!(await indexedDB.databases()).some((database) => database.name === name)) return 0;
        const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const outbox = await result(indexedDB.open(name));
        return result(outbox.transaction("rolls").objectStore("rolls").count()).finally(() => outbox.close());
    }""")


@pytest.mark.parametrize("cleared", ["while the GM is there", "after the GM has left"])
def test_rolls_that_a_gm_found_in_the_log_survive_clearing_the_chat_with_the_sidecar_off(room, cleared):
    table = Generated(room, GAMES[2])
    player = table.open("player1")
    table.gm.close()
    room.sidecar.kill()
    rolls = [table.roll(player) for _ in range(3)]
    gm = table.open("gm")
    if cleared == "while the GM is there":
        gm.clear_chat()
        eventually(lambda: rolls_in_the_outbox(gm) == 3)
        gm.reload()
    else:
        eventually(lambda: rolls_in_the_outbox(gm) == 3)
        gm.close()
        player.evaluate("async ids => { for (const id of ids) await game.messages.get(id).delete(); }", rolls)
        gm = table.open("gm")
    room.sidecar.start()
    expect_uses(gm, 3)
    expect(gm.window("party")).to_contain_text(
        "3 rolls were made or rerolled while no GM was online. Should they count?"
    )
