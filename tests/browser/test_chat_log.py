"""A verdict arrives after its card is posted, and Foundry's chat log does not follow it by itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.generated import Generated, click, expect_uses
from tests.support.games import GAMES


def fill_the_log(table, tab):
    for _ in range(8):
        newest = table.roll(tab)
    return newest


def verdict(holder, message):
    return holder.locator(f'.skillkeeper-verdict[data-roll="{message}"]')


def expect_followed(holder, message):
    expect(verdict(holder, message)).not_to_be_empty()
    expect(verdict(holder, message)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("generation", [13, 14])
def test_the_newest_verdict_is_in_view_for_gm_and_player_and_after_a_reload(room, generation):
    table = Generated(room, GAMES[0], generation=generation)
    gm, player = table.gm, table.open("player1")
    newest = fill_the_log(table, player)
    for tab in (gm, player):
        expect_followed(tab.page, newest)
    gm.reload()
    expect(verdict(gm.page, newest).locator(".sk-reveal")).to_be_attached()
    expect_followed(gm.page, newest)


@pytest.mark.parametrize(("read_back", "following"), [("#chat", "#chat-popout"), ("#chat-popout", "#chat")])
def test_a_log_that_was_scrolled_back_stays_put_while_the_other_follows(room, read_back, following):
    table = Generated(room, GAMES[0])
    gm, player = table.gm, table.open("player1")
    click(gm.page, "Pop out the chat")
    newest = fill_the_log(table, player)
    earlier, latest = gm.page.locator(read_back), gm.page.locator(following)
    expect(verdict(earlier, newest)).not_to_be_empty()
    scroller = earlier.locator(".chat-scroll")
    scroller.evaluate("log => new Promise((scrolled) => { log.onscroll = scrolled; log.scrollTop = 40; })")

    newest = table.roll(player)
    expect_followed(latest, newest)
    expect(verdict(earlier, newest)).not_to_be_empty()
    assert scroller.evaluate("log => log.scrollTop") == 40


def test_a_card_that_asks_the_players_to_roll_is_in_view_to_its_last_button(room):
    gm, player = room.start("gurps"), room.open("gurps", "player1")
    gm.evaluate("CONFIG.practiceGame.playEvening()")
    expect_uses(gm, len(gm.messages()))
    gm.close_windows()
    click(gm.open_party(), "End session")
    click(gm.window("step"), "End the session")
    click(gm.window("party"), "Downtime")
    click(gm.window("step"), "Let the players roll")
    expect(gm.window("party").get_by_role("status")).to_have_text("The players can now roll from the card in the chat.")
    for tab in (gm, player):
        lines = tab.page.locator(".skillkeeper-card-line", has_text="Still to roll")
        expect(lines).to_have_count(6)
        expect(lines.last).to_be_in_viewport(ratio=0.99)
