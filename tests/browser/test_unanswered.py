"""A request that goes unanswered shows within five seconds, and an answer that comes late is still taken."""

import json
import signal
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.harness.check import read_report, start_check, troubles
from tests.browser.harness.generated import Generated, click, commit_button, expect_uses, step_cards
from tests.browser.test_faults import expect_one_downtime, preview_a_downtime_that_lowers_broadsword
from tests.support.games import GAMES

pytestmark = pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="This system cannot freeze a process")
PROMISED_MS = 5000
WAITING = "has not answered for a few seconds"


@contextmanager
def frozen(sidecar):
    sidecar.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        sidecar.process.send_signal(signal.SIGCONT)


def status(tab):
    return tab.page.locator(".skillkeeper-open .sk-state")


def test_an_unanswered_roll_shows_on_the_dot_and_in_the_window_and_then_counts_once(room):
    table = Generated(room, GAMES[0])
    gm, player = table.gm, table.open("player1")
    party = gm.open_party()
    with frozen(room.sidecar):
        table.roll(player)
        expect(party).to_contain_text(WAITING, timeout=PROMISED_MS)
        assert status(gm).inner_text() == "No answer"
        assert "sk-open" not in status(gm).get_attribute("class")
        table.roll(player)
        table.roll(player)
        gm.clear_chat()
    expect(status(gm)).to_have_text("Connected")
    expect(party).to_contain_text("This session's rolls")
    expect_uses(gm, 3)
    gm.reload()
    expect_uses(gm, 3)


def test_restarting_an_app_that_is_stuck_loses_nothing(room):
    table = Generated(room, GAMES[0])
    gm = table.gm
    party = gm.open_party()
    room.sidecar.process.send_signal(signal.SIGSTOP)
    table.roll(gm)
    gm.clear_chat()
    expect(party).to_contain_text(WAITING)
    room.sidecar.kill()
    expect(party).to_contain_text("It is probably not running")
    expect(party).not_to_contain_text(WAITING)
    room.sidecar.start()
    expect(status(gm)).to_have_text("Connected")
    expect_uses(gm, 1)


def test_the_check_says_that_it_waits_and_finishes_when_the_answer_comes(room):
    table = Generated(room, GAMES[0])
    table.roll(table.gm)
    with frozen(room.sidecar):
        start_check(table.gm)
        expect(table.gm.window("check")).to_contain_text(WAITING, timeout=PROMISED_MS)
        table.roll(table.gm)
    report = read_report(table.gm)
    assert troubles(report) == []
    assert "has read 2 new rolls" in report


def test_a_step_that_is_answered_late_is_applied_once(room):
    gm = preview_a_downtime_that_lowers_broadsword(room)
    expect(gm.window("step")).to_contain_text("4 physical")
    gm.page.wait_for_timeout(500)  # Past the redraw that follows typing.
    with frozen(room.sidecar):
        commit_button(gm).click()
        expect(gm.window()).to_contain_text(WAITING, timeout=PROMISED_MS)
        expect(step_cards(gm)).to_have_count(0)
    expect(gm.window("party")).to_be_visible()
    expect_one_downtime(gm)


def test_what_was_typed_outlasts_the_wait(room):
    gm = preview_a_downtime_that_lowers_broadsword(room)
    with frozen(room.sidecar):
        gm.window("step").get_by_label("Length of the downtime").fill("120")
        expect(gm.window("step")).to_contain_text(WAITING, timeout=PROMISED_MS)
    expect(gm.window("step").get_by_label("Length of the downtime")).to_have_value("120")


def test_a_slow_export_is_still_saved(room):
    gm = room.start("gurps")
    gm.evaluate("game.modules.get('skillkeeper').api.open('upkeep')")
    with gm.page.expect_download() as download, frozen(room.sidecar):
        gm.window("upkeep").locator("[data-key=export]").click()
        expect(gm.window("upkeep")).to_contain_text(WAITING, timeout=PROMISED_MS)
    assert json.loads(download.value.path().read_text())
    expect(gm.window("upkeep").locator("[data-key=export]")).to_be_visible()


def test_a_page_that_is_always_slow_is_shown_and_not_asked_for_again(room):
    gm = room.start("gurps")
    gm.evaluate("""() => {
        const send = WebSocket.prototype.send;
        window.asked = 0;
        WebSocket.prototype.send = function (frame) {
            const copy = frame.slice();
            if (!new TextDecoder().decode(copy).includes("upkeep")) return send.call(this, copy);
            asked++;
            setTimeout(() => send.call(this, copy), 4500);
        };
        game.modules.get("skillkeeper").api.open("upkeep");
    }""")
    expect(gm.window("upkeep")).to_contain_text(WAITING, timeout=PROMISED_MS)
    expect(gm.window("upkeep")).to_contain_text("Check my setup")
    gm.page.wait_for_timeout(300)
    assert gm.evaluate("asked") == 1


def test_a_player_is_told_too(room):
    player = Generated(room, GAMES[0]).open("player1")
    window = player.open_character("Hero 1")
    with frozen(room.sidecar):
        click(window, "History")
        expect(player.window()).to_contain_text(WAITING, timeout=PROMISED_MS)
    expect(player.window("character-history")).to_contain_text("Hero 1")
    expect(player.window()).not_to_contain_text(WAITING)


def test_pairing_says_that_it_waits(room):
    gm = room.open("gurps")
    with frozen(room.sidecar):
        gm.enter_code()
        expect(gm.window()).to_contain_text(WAITING, timeout=PROMISED_MS)
    expect(gm.window()).to_contain_text("Start the campaign")


def test_a_check_that_starts_while_the_tab_is_still_connecting_is_whole(room):
    table = Generated(room, GAMES[0])
    table.roll_and_wait(table.gm)
    with frozen(room.sidecar):
        table.gm.reload()
        start_check(table.gm)
        expect(table.gm.window("check")).to_be_visible()
    assert troubles(read_report(table.gm)) == []
