"""A world, a data folder and a GM's browser that 0.1.0 left in mid-session open whole, and play goes on.

ledger/left_by_0_1_0/make.py played each campaign, and shows its rolls. Each has a step behind it and seven open rolls.
The last three were made with the app off: two wait in the GM's outbox, one of them deleted from the chat, and the third
was made after the GM had left.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness.generated import (
    character_card,
    click,
    commit_button,
    expect_uses,
    open_step,
    step_cards,
    unfold,
)
from tests.browser.harness.room import open_room
from tests.support.documents import without_nulls
from tests.support.forked import ForkedSidecar
from tests.support.waiting import eventually

LEFT = Path(__file__).parents[1] / "ledger" / "left_by_0_1_0"


class UpgradedTable:
    """A player has come, and no GM yet. The hero is the character who made every roll."""

    def __init__(self, room, game, left):
        self.room, self.game, self.left = room, game, left
        self.hero = left["hero_before_the_step"]["name"]
        self.gm = None
        self.player = room.open(game, "player1")
        self.player.restore(left["world"])
        assert self.progress() == left["progress"]

    def progress(self):
        script = "name => game.modules.get('skillkeeper').api.progress(game.actors.getName(name))"
        return self.player.evaluate(script, self.hero)

    def expect_progress(self, key, expected):
        """`expected` has every skill for which that figure is not 0."""

        def figures():
            return {skill["name"]: skill[key] for skill in self.progress()["skills"] if skill[key]}

        with suppress(AssertionError):  # The next line shows the difference.
            eventually(lambda: figures() == expected)
        assert figures() == expected

    def expect_old_rolls(self, tab, lines):
        for name, line in lines.items():
            expect(tab.card(self.left["rolls"][name])).to_contain_text(line)

    def gm_comes(self, *notices):
        """Returns the party's window, which has these requests and questions and no other."""
        self.gm = self.room.open(self.game)
        expect(self.gm.notifications).to_have_text([f"Skillkeeper has {len(notices)} new things for you to answer."])
        expect(self.gm.window()).to_have_count(0)
        expect_uses(self.gm, 7)
        party = self.gm.window("party")
        for notice in notices:
            expect(party).to_contain_text(notice)
        return party

    def apply(self, button, card):
        count = step_cards(self.gm).count()
        button.click()
        expect(step_cards(self.player)).to_have_count(count + 1)
        expect(step_cards(self.player).last).to_contain_text(card)

    def approve(self, card):
        click(self.gm.window("party"), "Review")
        self.apply(self.gm.window("step").get_by_role("button", name="Approve"), card)

    def undo_through_the_old_step(self, *titles):
        """Undoes the steps with these titles. The last is 0.1.0's, and leaves the sheet as that release found it."""
        self.gm.close_windows()
        for title in titles:
            self.gm.evaluate("game.modules.get('skillkeeper').api.open('undo')")
            self.apply(self.gm.window("undo").get_by_role("button", name="Undo this change"), f"Undone: {title}")
            self.gm.close_windows()
        old_card = step_cards(self.player).nth(-2 * len(titles))
        expect(old_card.locator(".sk-badge").first).to_have_text("Undone")
        assert sheet_of(self.player.actor(self.hero)) == sheet_of(self.left["hero_before_the_step"])


def sheet_of(actor):
    items = [item | {"_stats": None} for item in actor["items"]]
    return without_nulls([actor["system"], items, actor["flags"]["skillkeeper"].get("forge")])


@pytest.fixture
def upgraded(game, browser, site, tmp_path):
    left = json.loads((LEFT / f"{game}.json").read_bytes())
    shutil.unpack_archive(LEFT / f"{game}.data.zip", tmp_path)
    # A real Foundry keeps its address, but the site has another port in each test.
    with closing(sqlite3.connect(tmp_path / "pairings.sqlite")) as pairings, pairings:
        pairings.execute("UPDATE tokens SET origin = ?", (site.url,))
    storage = {"origins": [left["browser"] | {"origin": site.url}]}
    with ForkedSidecar(tmp_path) as sidecar, open_room(browser, site.url, sidecar, storage_state=storage) as room:
        yield UpgradedTable(room, game, left)


def expect_figure(party, name, figure, unit):
    expect(character_card(party, name)).to_contain_text(re.compile(rf"(?<!\d){figure}\s*{unit}"))


@pytest.mark.parametrize("game", ["gurps"])
def test_gurps(upgraded):
    """No request could wait in this game. The points of a critical success do."""
    player, hero = upgraded.player, upgraded.hero
    expect(player.open_character(hero)).to_contain_text("6 skills have not been rolled yet")
    expect(step_cards(player)).to_contain_text(["Broadsword 16 [16] → 15 [12]"])
    upgraded.expect_old_rolls(player, {"public": "Counts as a use", "ruled on": "The GM chose not to count"})

    party = upgraded.gm_comes("Which skill does Cavalry Sword (Swing, Thrust) use?", "Climbing (1 in all")
    gm = upgraded.gm
    expect_figure(party, hero, 4, "unused skills")
    upgraded.expect_old_rolls(gm, {"before the step": "Counted in an earlier downtime", "blind": "Now safe"})
    for answer in ("Accept all suggestions", "Count them all"):
        click(party, answer)
        expect(party).not_to_contain_text(answer)
    upgraded.expect_progress("uses", {"Broadsword": 1, "Climbing": 3, "Riding (Equines)": 1})

    click(player.window("character"), "Spend points from a critical success")
    player.window("step").get_by_label("Points for Heraldry").fill("1")
    expect(player.window("step")).to_contain_text("Heraldry 9 [1] → 10 [2]")
    upgraded.apply(commit_button(player), "Heraldry 9 [1] → 10 [2]")
    player.close_windows()
    click(player.open_sheet(hero), "Shield (Shield)")
    upgraded.expect_progress("uses", {"Broadsword": 1, "Shield (Shield)": 1, "Climbing": 3, "Riding (Equines)": 1})

    # The blind roll keeps Leadership safe, and the one that was not counted does nothing for Heraldry.
    open_step(gm, "downtime")
    unfold(character_card(gm.window("step"), hero), "Odds, modifiers, and dice rolled at the table")
    gm.window("step").get_by_label(f"Dice for {hero}: Physical").fill("16")
    gm.window("step").get_by_label(f"Dice for {hero}: Mental").fill("16")
    upgraded.apply(commit_button(gm), "Stealth 13 [4] → 12 [2]")
    levels = {"Shield (Shield)": 14, "Climbing": 12, "Riding (Equines)": 11, "Leadership": 12, "Heraldry": 9}
    upgraded.expect_progress("level", levels | {"Broadsword": 15, "Stealth": 12})

    upgraded.undo_through_the_old_step("Downtime", "Spend points from a critical success", "Downtime")
    upgraded.expect_progress("level", levels | {"Broadsword": 16, "Stealth": 13})
    expect_uses(gm, 9)


@pytest.mark.parametrize("game", ["future-perfect"])
def test_future_perfect(upgraded):
    player, hero = upgraded.player, upgraded.hero
    progress = player.open_character(hero)
    expect(progress).to_contain_text("Waiting for the GM: Improved Void Legs for 20 XP")
    expect(progress).to_contain_text("31 XP to spend")
    expect(step_cards(player)).to_contain_text(["Opening balance", "Piloting rises, d6 → d8"])
    upgraded.expect_old_rolls(player, {"public": "Strong impact: worth 5 IXP", "ruled on": "The GM chose not to count"})

    party = upgraded.gm_comes("Improved Void Legs for 20 XP", "This was an unskilled roll", "Athletics (1 in all")
    gm = upgraded.gm
    expect_figure(party, hero, 31, "XP to spend")
    upgraded.expect_old_rolls(gm, {"public": "Strong impact", "blind": "Success: worth 3 IXP"})
    party.get_by_role("combobox").select_option(label="Hacking")
    click(party, "Confirm")
    click(party, "Count them all")
    pending = {"Athletics": 1, "Hacking": 1, "Notice": 5, "Repair": 1, "Shooting": 3}
    upgraded.expect_progress("pending", pending)

    upgraded.approve("Improved Void Legs")
    expect(progress).to_contain_text(re.compile(r"11\s*XP to spend"))
    assert "Improved Void Legs" in [item["name"] for item in player.actor(hero)["items"]]
    player.close_windows()
    player.force_dice(5, 2)
    click(player.open_sheet(hero), "Piloting d10")
    upgraded.expect_progress("pending", pending | {"Piloting": 3})

    open_step(gm, "session")
    # The old rolls are from long ago, so the preview offers to end their evening first.
    gm.window("step").get_by_label("End the session at").select_option(label="Now: it was all one session")
    expect(gm.window("step")).to_contain_text("Piloting +3")
    upgraded.apply(commit_button(gm), "session 2")
    # Notice had 3 IXP, and Stealth was rolled blind.
    upgraded.expect_progress("ixp", pending | {"Piloting": 3, "Notice": 8, "Stealth": 3})

    upgraded.undo_through_the_old_step("End of session 2", "Buy an Edge", "End of session 1")
    upgraded.expect_progress("ixp", {"Piloting": 78})
    expect_figure(gm.open_party(), hero, 30, "XP to spend")


@pytest.mark.parametrize("game", ["forge"])
def test_forge(upgraded):
    """Its app was killed, so the newest part of the ledger is still in SQLite's log."""
    player, hero = upgraded.player, upgraded.hero
    sheet = player.open_character(hero)
    expect(sheet).to_contain_text("Waiting for the GM: Stamina: 9.6 → 10.5")
    expect(step_cards(player)).to_contain_text(["Eel Catching: 62% → 63%"])
    upgraded.expect_old_rolls(player, {"public": "earned one credit", "ruled on": "earned one credit"})

    party = upgraded.gm_comes("Stamina: 9.6 → 10.5", "Eel Catching, Toll Haggling (2 in all")
    gm = upgraded.gm
    for credits in "Eel Catching ×3", "Toll Haggling ×2", "Reed Stalking ×1":
        expect(character_card(party, hero)).to_contain_text(credits)
    upgraded.expect_old_rolls(gm, {"blind": "earned one credit", "ruled on": "there was nothing to gain"})
    click(party, "Count them all")
    # The player is told neither of the blind roll nor of the one with nothing to gain.
    upgraded.expect_progress("credits", {"Eel Catching": 4, "Reed Stalking": 1, "Toll Haggling": 1})

    upgraded.approve("9.6 → 10.5")
    expect(sheet).not_to_contain_text("Waiting for the GM")
    assert player.actor(hero)["flags"]["skillkeeper"]["forge"]["scores"]["stamina"] == 10.5
    player.force_dice(30)
    click(sheet.get_by_role("row").filter(has_text="Reed Stalking"), "Roll")
    upgraded.expect_progress("credits", {"Eel Catching": 4, "Reed Stalking": 2, "Toll Haggling": 1})

    open_step(gm, "advance")
    unfold(gm.window("step"), "The odds for each skill").get_by_label("Type in dice").check()
    for skill, dice in ("Eel Catching", "90 90 90"), ("Reed Stalking", "10 10"), ("Toll Haggling", "90 90"):
        gm.window("step").get_by_label(f"Dice for {hero}: {skill}").fill(dice)
    upgraded.apply(commit_button(gm), "Eel Catching 63% → 66%")
    upgraded.expect_progress("base", {"Boathook": 98, "Eel Catching": 66, "Reed Stalking": 57, "Toll Haggling": 42})

    upgraded.undo_through_the_old_step("Advancement", "Enter character", "Advancement")
    upgraded.expect_progress("base", {"Boathook": 98, "Eel Catching": 62, "Reed Stalking": 55, "Toll Haggling": 40})
    expect_figure(gm.open_party(), hero, 8, "credits")
