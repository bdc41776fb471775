"""Under a roll is one line, which stays true, with its controls out of sight until they are wanted."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import test_future_perfect as swade
from tests.browser.harness.generated import Generated, click
from tests.browser.harness.room import open_room
from tests.browser.test_windows import faults_of
from tests.support.games import GAMES

LINES = "Show a line in the chat"
LAYOUT = "log => [log.scrollTop, log.scrollHeight, ...[...log.querySelectorAll('li')].map(card => card.offsetTop)]"


def line(tab, message):
    return tab.card(message).locator(".sk-said")


def expect_lines(tabs, expected):
    for tab in tabs:
        for message, text in expected.items():
            expect(line(tab, message)).to_have_text([text] if text else [])


def test_a_line_follows_a_better_roll_the_session_end_and_an_undo(room):
    tabs = gm, player = room.start(swade.GAME), room.open(swade.GAME, "player1")
    failed = swade.roll(player, "Notice", 2, 3)
    expect_lines(tabs, {failed: "Notice Failure: worth 1 IXP at session end."})
    better = swade.roll(player, "Notice", 5, 3)
    in_play = {
        failed: "Notice Only its best roll earns IXP.",
        better: "Notice Success: worth 3 IXP at session end.",
    }
    expect_lines(tabs, in_play)
    gm.press("step", "commit", kind="session")
    expect_lines(tabs, dict.fromkeys(in_play, "Notice Counted when the session ended."))
    gm.press("undo", "undo")
    expect_lines(tabs, in_play)
    click(gm.controls(better), "Don't count")
    expect_lines(
        tabs,
        {failed: "Notice Failure: worth 1 IXP at session end.", better: "Notice The GM chose not to count this roll."},
    )


def test_a_technique_names_its_skill_and_a_roll_that_waits_promises_nothing(room):
    gm, player = room.start("gurps"), room.open("gurps", "player1")
    feint = swade.roll(player, "Feint", 3, 3, 3, name="Dame Orsolya")
    expect_lines((gm, player), {feint: "Broadsword Now safe in the next downtime."})
    gm.prefer(LINES, "Never")
    expect_lines([gm], {feint: ""})
    gm.close()
    player.page.wait_for_function("!game.users.activeGM")
    alone = swade.roll(player, "Stealth", 3, 3, 3, name="Dame Orsolya")
    gm = room.open("gurps")
    waits = "Stealth No GM was online for this roll, so it counts only if you accept it."
    expect_lines([gm], {alone: waits, feint: ""})
    expect(gm.card(alone).get_by_role("button", name="Answer")).to_be_visible()
    expect_lines([player], {alone: "Stealth Waiting for the GM to look at this roll."})


def test_each_user_chooses_which_lines_they_see(room):
    gm, player = room.start(swade.GAME), room.open(swade.GAME, "player1")
    for skill in ("Notice", "Notice", "Stealth"):
        swade.roll(player, skill, 3, 2)
    skills = {tab: tab.page.locator(".sk-said strong") for tab in (gm, player)}
    player.prefer(LINES, "Under a skill's first use in a session")
    expect(skills[player]).to_have_text(["Notice", "Stealth"])
    expect(skills[gm]).to_have_text(["Notice", "Notice", "Stealth"])
    gm.prefer(LINES, "Under a skill's first use in a session")
    player.prefer(LINES, "Never")
    expect(skills[gm]).to_have_text(["Notice", "Stealth"])
    expect(skills[player]).to_have_count(0)


@pytest.mark.parametrize("game", GAMES)
def test_the_controls_come_with_the_pointer_or_the_focus_and_move_nothing(room, game):
    table = Generated(room, game)
    gm = table.gm
    newest = [table.roll(gm) for _ in range(8)][-1]
    card, log = gm.card(newest), gm.page.locator("#chat .chat-scroll")
    expect(gm.page.locator(".sk-verdict")).to_have_count(8)
    void, before = card.get_by_role("button", name="Don't count"), log.evaluate(LAYOUT)
    expect(void).to_be_hidden()
    expect(gm.controls(newest)).to_be_in_viewport(ratio=0.99)
    assert log.evaluate(LAYOUT) == before
    assert faults_of(gm, ".skillkeeper-verdict") == []
    gm.page.mouse.move(0, 0)
    expect(void).to_be_hidden()
    card.get_by_role("button", name="Show what you can do").press("Tab")
    expect(card.locator(".sk-controls button").first).to_be_focused()
    expect(void).to_be_visible()
    assert log.evaluate(LAYOUT) == before


def test_a_tap_holds_the_controls_open_until_a_tap_elsewhere(browser, site, sidecar):
    with open_room(browser, site.url, sidecar, has_touch=True) as room:
        gm = room.start(swade.GAME)
        card = gm.card(swade.roll(gm, "Notice", 5, 2))
        assert gm.evaluate("matchMedia('(hover: none)').matches")
        card.locator(".sk-said").tap()
        card.get_by_role("button", name="Strong impact").tap()
        expect(card.locator(".sk-said")).to_contain_text("worth 5 IXP")
        expect(card.locator(".sk-controls")).to_be_visible()
        gm.page.touchscreen.tap(700, 700)
        expect(card.locator(".sk-controls")).to_be_hidden()


def test_what_an_earlier_release_left_in_the_flags_still_reads_well(room):
    gm, player = room.start(swade.GAME), room.open(swade.GAME, "player1")
    rolls = [swade.roll(player, "Notice", 5, 2) for _ in range(2)]
    expect(player.page.locator(".sk-said")).to_have_count(2)
    gm.close()
    args = {"award": {"key": "future-perfect.award.success", "args": {}}, "ixp": 3, "skill": "Notice"}
    reason = {"key": "future-perfect.verdict.trained", "args": args}
    flags = player.actor(swade.HERO)["flags"]["skillkeeper"]
    summary = json.loads(flags["summary"]) | {"verdicts": {rolls[1]: [True, reason]}}
    pages = {"actor": summary["actor"], "pages": [], "verdicts": {rolls[0]: reason}}
    player.update_actor(
        swade.HERO, {"flags.skillkeeper": {"summary": json.dumps(summary), "pages": json.dumps(pages), "edition": None}}
    )
    expect_lines([player], dict.fromkeys(rolls, "Success: worth 3 IXP as a session's best roll."))
    expect(player.card(rolls[1]).locator(".sk-verdict")).to_have_attribute("data-state", "earns")
    expect(player.open_sheet(swade.HERO).locator(".skillkeeper-mark")).to_have_count(0)
