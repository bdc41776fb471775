"""The question mark opens the manual inside Foundry."""

from playwright.sync_api import expect

from tests.browser.harness.generated import click
from tests.browser.test_windows import faults_of


def open_manual(window):
    click(window, "Open this page of the manual")
    return window.page.locator("#skillkeeper-manual")


def test_the_gm_and_a_player_each_get_their_own_page_and_can_follow_its_links(room):
    gm, player = room.start("gurps"), room.open("gurps", "player1")
    manual = open_manual(gm.open_party())
    expect(manual.locator("article h1")).to_have_text("Running the game")
    assert faults_of(gm, "#skillkeeper-manual") == []
    manual.get_by_role("link", name="say otherwise").click()
    expect(manual.get_by_role("heading", name="Choose who is tracked", exact=True)).to_be_in_viewport()

    window = player.open_character("Dame Orsolya")
    room.sidecar.stop()
    manual = open_manual(window)
    expect(manual.locator("article h1")).to_have_text("Skillkeeper for players")
    manual.get_by_role("link", name="study", exact=True).click()
    expect(manual.locator("article h1")).to_contain_text("GURPS")
    expect(manual.get_by_role("heading", name="Study", exact=True)).to_be_in_viewport()
