"""`make screenshots`: plays an evening of each rule set at the practice table, and photographs it for the manual."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness.chromium import launch_chromium
from tests.browser.harness.generated import click, commit_button, open_step, step_cards
from tests.browser.harness.room import open_room
from tests.browser.harness.site import serve_site
from tests.browser.install_screenshots import photograph_install
from tests.support.process import SidecarProcess

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def photograph(tab, name):
    tab.page.mouse.move(0, 0)
    tab.page.add_style_tag(content="#notifications { display: none }")
    tab.page.wait_for_timeout(700)
    tab.page.screenshot(path=IMAGES / f"{name}.png")
    tab.close_windows()


def use_tool(tab, label):
    click(tab.page, label)
    count = -1
    while count != (count := len(tab.messages())):
        tab.page.wait_for_timeout(700)


def take_step(gm, kind):
    cards = step_cards(gm).count()
    open_step(gm, kind)
    commit_button(gm).click()
    expect(step_cards(gm)).not_to_have_count(cards)
    gm.close_windows()


def gurps(room):
    gm, player = room.start("gurps"), room.open("gurps", "player1")
    use_tool(gm, "Play an adventure")
    click(player.open_sheet("Dame Orsolya"), "Cavalry Sword (Thrust)")
    player.close_windows()
    gm.open_party()
    photograph(gm, "gurps-party")
    click(gm.open_party(), "Accept all suggestions")
    player.evaluate("game.modules.get('skillkeeper').api.openCharacter(game.actors.getName('Dame Orsolya'))")
    photograph(player, "gurps-player")
    open_step(gm, "downtime")
    gm.window("step").get_by_label("Length of the downtime").fill("90")
    photograph(gm, "gurps-step")
    click(gm.open_party(), "Forecast")
    gm.window().get_by_label("Length of each").fill("3 months")
    gm.window().get_by_label("Compare with").select_option("gentlest")
    expect(gm.window().locator(".sk-series-1 polyline")).to_have_count(6)
    expect(gm.window().locator(".sk-footer")).to_contain_text("These are estimates", timeout=120_000)
    photograph(gm, "forecast")
    take_step(gm, "downtime")
    gm.open_party()
    photograph(gm, "gurps-result")


def future_perfect(room):
    gm, player = room.start("future-perfect"), room.open("future-perfect", "player1")
    room.open("future-perfect", "player2")  # Rolls that the GM makes for an absent player do not make them present.
    use_tool(gm, "Skip ahead a few months")
    for actor in gm.evaluate("game.actors.map((actor) => actor.name)"):
        sheet = gm.open_sheet(actor)
        for skill in gm.actor(actor)["items"][:3]:
            sheet.get_by_role("button", name=skill["name"]).first.click()
        gm.close_windows()
    # Whatever the dice have said, this success lifts Notice by a die.
    gm.evaluate("game.modules.get('skillkeeper').api.recordUse(game.actors.contents[0], 'Notice')")
    open_step(gm, "session")
    photograph(gm, "future-perfect-step")
    take_step(gm, "session")
    expect(player.page.locator(".sk-moment")).to_be_visible()
    player.page.wait_for_timeout(1500)
    photograph(player, "moment")


def forge(room):
    gm, player = room.start("forge"), room.open("forge", "player1")
    player.evaluate("async () => { await game.settings.set('skillkeeper', 'moments', false); }")
    use_tool(gm, "Load the skill list and play")
    gm.close_windows()
    for _ in range(5):
        for _ in range(2):
            use_tool(gm, "Roll an evening")
        take_step(gm, "advance")
    first = gm.evaluate("game.actors.contents[0].uuid")
    gm.evaluate("character => game.modules.get('skillkeeper').api.open('character-history', {character})", first)
    photograph(gm, "forge-history")
    use_tool(gm, "Roll an evening")
    player.evaluate("game.modules.get('skillkeeper').api.openCharacter(game.actors.contents[0])")
    photograph(player, "forge-player")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, SidecarProcess(data) as sidecar, launch_chromium() as browser:
        photograph_install(browser, IMAGES)
        for evening in (gurps, future_perfect, forge):
            with serve_site() as site, open_room(browser, site.url, sidecar) as room:
                evening(room)
