"""Foundry's keybindings leave the keyboard to Skillkeeper's windows, dialogs and chat controls."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.generated import Generated, click, commit_button, open_step, step_cards
from tests.browser.harness.tab import controls_of
from tests.browser.test_forge import row, start
from tests.support.games import GAMES

CONTROLS = "button:enabled:visible, summary:visible, [tabindex]:visible"


def keys_taken(tab, holder):
    """What Foundry does when keys are pressed on each of the holder's controls."""
    controls = holder.locator(CONTROLS).all()
    assert controls
    for control in controls:
        control.focus()
        tab.page.keyboard.press("ArrowLeft")
        tab.page.keyboard.press("Tab")
    return tab.practice("keybindingsRun")


@pytest.mark.parametrize("game", GAMES)
def test_no_control_of_a_window_or_card_gives_its_keys_to_foundry(room, game):
    table = Generated(room, game, characters=1, skills=4)
    gm = table.gm
    card = gm.card(table.roll(gm))
    expect(controls_of(card)).to_contain_text("Don't count")
    assert keys_taken(gm, card.locator(".skillkeeper-verdict")) == []
    assert keys_taken(gm, gm.open_party()) == []
    open_step(gm, game.STEP)
    assert keys_taken(gm, gm.window("step")) == []
    commit_button(gm).click()
    expect(step_cards(gm)).to_have_count(1)
    gm.close_windows()
    assert keys_taken(gm, gm.open_character("Hero 1")) == []


def test_a_window_takes_the_keyboard_as_it_opens_and_escape_gives_it_back(room):
    gm = room.start("gurps")
    party, keyboard = gm.open_party(), gm.page.keyboard
    expect(party.locator(".sk-page")).to_be_focused()
    for _ in range(10):
        keyboard.press("Tab")
        if gm.evaluate("document.activeElement.textContent") == "Pause tracking":
            break
    keyboard.press("Space")
    expect(party.get_by_role("button", name="Resume")).to_be_visible()
    keyboard.press("Delete")
    assert gm.practice("keybindingsRun") == []

    keyboard.press("Escape")
    expect(party).to_have_count(0)
    keyboard.press("Space")
    assert gm.practice("keybindingsRun") == ["pause"]


def test_a_verdict_keeps_the_keyboard_after_a_key_but_not_after_a_click(room):
    table = Generated(room, GAMES[0])
    gm = table.gm
    card = gm.card(table.roll(gm))
    card.get_by_role("button", name="Show what you can do").focus()
    expect(card.locator(".sk-controls")).to_be_visible()
    gm.page.keyboard.press("Tab")
    card.get_by_role("button", name="Don't count").press("Space")
    expect(card.get_by_role("button", name="Count")).to_be_focused()
    assert gm.practice("keybindingsRun") == []

    click(card, "Count")
    expect(card.get_by_role("button", name="Don't count")).to_be_visible()
    gm.page.keyboard.press("Space")
    assert gm.practice("keybindingsRun") == ["pause"]


def test_a_dialog_keeps_the_keyboard_and_returns_it_to_its_button(room):
    _, player, sheet = start(room)
    modifiers = row(sheet, "Eel Catching").get_by_role("button", name="Modifiers…")
    modifiers.press("Space")
    dialog = player.page.locator("dialog")
    expect(dialog).to_be_visible()
    assert keys_taken(player, dialog) == []
    dialog.get_by_role("button", name="Roll").press("Escape")
    expect(modifiers).to_be_focused()
