"""The macro API, Dice So Nice, the context menu, "Check my setup", and a newcomer's practice table."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness.generated import (
    SESSION_ROLLS,
    Generated,
    click,
    commit_button,
    expect_uses,
    open_settings,
    open_step,
    step_cards,
    unfold,
)
from tests.browser.harness.room import open_room
from tests.support.games import GAMES

API = "game.modules.get('skillkeeper').api"
HOOKS = """() => {
    window.hooks = [];
    for (const name of ["useRecorded", "sessionEnded", "stepCommitted", "stepUndone", "progressChanged"]) {
        Hooks.on(`skillkeeper.${name}`, () => hooks.push(name));
    }
}"""


def test_the_manuals_macro_runs_and_hooks_follow_each_call(room):
    gm, player = room.start("gurps"), room.open("gurps", "player1")
    for tab in (gm, player):
        tab.evaluate(HOOKS)
    manual = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")
    (macro,) = re.findall(r"```js\n(.*?)```", manual, re.DOTALL)
    gm.evaluate(f"async () => {{ {macro} }}")
    expect(gm.window("step")).to_contain_text("Length of the downtime")
    player.page.wait_for_function("hooks.includes('sessionEnded') && hooks.includes('progressChanged')")
    assert gm.evaluate("hooks").count("useRecorded") == 1
    assert player.evaluate(f"{API}.progress(game.actors.getName('Dame Orsolya')).pending") == 6

    refusal = f"{API}.recordUse(game.actors.getName('Wick'), 'Juggling').catch((error) => error.message)"
    assert gm.evaluate(refusal) == "Wick has no skill called Juggling."
    assert player.evaluate(refusal) == "Only the GM can do that."


@pytest.mark.parametrize("version", ["older", "newest"])
def test_nothing_shows_a_result_before_its_dice_land(room, version):
    table = Generated(room, GAMES[2])
    gm, player = table.gm, table.open("player1")
    gm.practice("installDiceSoNice", version)
    pending = f"{API}.progress(game.actors.contents[0]).pending"
    table.roll(player)
    gm.page.wait_for_function("game.messages.contents.at(-1)?._dice3danimating")
    gm.page.wait_for_timeout(400)
    assert player.evaluate(pending) == 0
    gm.practice("landDice")
    player.page.wait_for_function(f"{pending} === 1")

    open_step(gm, "advance")
    commit_button(gm).click()
    gm.page.wait_for_function("game.dice3d.shown.length")
    assert [die["type"] for die in gm.evaluate("game.dice3d.shown[0].throws[0].dice")] == ["d100", "d10"]
    assert step_cards(gm).count() == 0
    gm.practice("landDice")
    expect(step_cards(player)).to_have_count(1)


def test_a_roll_that_an_older_dice_so_nice_does_not_animate_delays_nothing(room):
    table = Generated(room, GAMES[2])
    gm, player = table.gm, table.open("player1")
    gm.practice("installDiceSoNice", "older")
    party = gm.open_party()
    player.evaluate("async () => void (await new Roll('5').toMessage())")
    expect(gm.card()).to_contain_text("5")
    table.press("party", "pause")
    expect(party.get_by_role("button", name="Resume")).to_be_visible(timeout=4000)


@pytest.mark.parametrize("generation", [13, 14])
def test_a_rolls_context_menu_offers_the_rulings(room, generation):
    table = Generated(room, GAMES[0], generation=generation)
    gm = table.gm
    card = gm.card(table.roll(gm))
    expect(card).to_contain_text("safe in the next downtime")
    gm.choose_from_menu(card, "don't count this roll")
    expect(card).to_contain_text("The GM chose not to count this roll")
    gm.choose_from_menu(card, "edit this roll")
    gm.window("use").get_by_label("Don't count").uncheck()
    gm.window("use").get_by_label("Result").select_option("critical_failure")
    click(gm.window("use"), "Save")
    expect(unfold(gm.window("party"), SESSION_ROLLS)).to_contain_text("Critical failure")
    expect(card).to_contain_text("Now safe in the next downtime")


def test_a_roll_redraws_no_sheet_and_the_header_shows_what_is_pending(room):
    gm, player = room.start("gurps"), room.open("gurps", "player1")
    sheet = player.open_sheet("Dame Orsolya")
    expect(sheet.locator(".window-header")).to_contain_text("Skillkeeper (7)")
    redraws = player.practice("sheetRedraws")
    click(sheet, "Stealth")
    expect(sheet.locator(".window-header")).to_contain_text("Skillkeeper (6)")
    assert player.practice("sheetRedraws") == redraws
    expect_uses(gm, 1)


def test_check_my_setup_gives_a_report_with_no_secrets(room):
    table = Generated(room, GAMES[0])
    gm = table.gm
    table.roll(gm, flavor="Private words")
    open_settings(gm, "Backups")
    click(gm.window("upkeep"), "Check my setup")
    report = gm.window("check").get_by_label("Report")
    expect(report).to_have_value(
        re.compile(
            "ok Skillkeeper tried a harmless change to an actor, and it was saved.*ok The sheet of Hero 1", re.DOTALL
        )
    )
    text = report.input_value()
    assert "!!" not in text
    assert "Private words" not in text
    assert gm.evaluate("Object.values(JSON.parse(game.settings.get('skillkeeper', 'tokens')))[0]") not in text

    gm.practice("dropUpdates", 1)
    click(gm.window("check"), "Check again")
    expect(report).to_have_value(re.compile("!! Skillkeeper tried a harmless change to an actor, and it was not saved"))


def test_the_gm_downloads_the_campaign(room):
    gm = room.start("gurps")
    open_settings(gm, "Backups")
    with gm.page.expect_download() as download:
        click(gm.window("upkeep"), "Download the whole campaign")
    assert download.value.path().read_bytes().startswith(b'{"format": "skillkeeper-campaign"')


def test_a_newcomers_practice_campaign_leaves_no_ledger(browser, bundles, sidecar):
    with open_room(browser, f"http://127.0.0.1:{sidecar.port}", sidecar) as room:
        gm = room.open("gurps", sidecar=None)
        click(gm.window(), "Start the campaign")
        expect(gm.window("party")).to_contain_text("Dame Orsolya")
        gm.close_windows()
        click(gm.open_sheet("Dame Orsolya"), "Stealth")
        expect_uses(gm, 1)
    assert list(sidecar.data_dir.glob("campaigns/*")) == []


SAFARI = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/18.0 Safari/605.1.15"
CHROME = "Mozilla/5.0 (X11) AppleWebKit/537.36 Chrome/150.0 Safari/537.36"


@pytest.mark.parametrize(
    ("page", "agent", "permission", "cause"),
    [
        ("http://localhost:30000", SAFARI, "denied", "notRunning"),
        ("http://192.168.1.5:30000", CHROME, "denied", "notRunning"),
        ("http://game.example.com", CHROME, "denied", "insecurePage"),
        ("https://game.example.com", SAFARI, None, "safari"),
        ("https://game.example.com", CHROME, "prompt", "permission"),
        ("https://game.example.com", CHROME, "granted", "notRunning"),
    ],
)
def test_a_failed_connection_is_put_down_to_its_likely_cause(browser, page, agent, permission, cause):
    source = (Path(__file__).parents[2] / "foundry-module/src/connection/diagnosis.mjs").read_text(encoding="utf-8")
    script = """async ([source, page, agent, permission]) => {
        const { likelyCause } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
        return likelyCause({ page: new URL(page), address: "ws://127.0.0.1:30417", agent, permission });
    }"""
    with browser.new_context() as context:
        assert context.new_page().evaluate(script, [source, page, agent, permission]) == cause
