"""Plays each rule set with release 0.1.0 until mid-session, and stores what is left for browser/test_upgrade.py.

It runs in a checkout of that release, commit 4997974, so the harness, practice table, module and sidecar are its own:

    make bundles chromium
    PYTHONPATH=. .venv/bin/python <this file>
"""

import json
import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import expect

import skillkeeper
from tests.browser.harness.chromium import launch_chromium
from tests.browser.harness.generated import click, commit_button, open_step, step_cards
from tests.browser.harness.room import open_room
from tests.browser.harness.site import serve_site
from tests.support.process import SidecarProcess

FOLDER = Path(__file__).parent
# In the past for whoever runs the test.
EVENING = datetime(2025, 11, 7, 19, tzinfo=UTC)
API = "game.modules.get('skillkeeper').api"


class Evening:
    """A GM, and a player with two characters. The first of them, the hero, makes every roll."""

    def __init__(self, room, game):
        self.room, self.game = room, game
        self.gm = room.open(game)
        world = self.gm.practice("snapshot")
        self.gm.restore(world | {"Actor": world["Actor"][:2]})
        self.gm.pair(game)
        self.player = room.open(game, "player1")
        self.hero = world["Actor"][0]["name"]
        self.rolls = {}
        self.hero_before_the_step = None

    def roll(self, label, *dice, name=None, visibility="Public roll"):
        """Returns the message's id. `name` is what the test knows the roll by."""
        player, before = self.player, len(self.player.messages())
        player.set_visibility(visibility)
        player.force_dice(*dice)
        if self.game == "forge":
            click(player.open_character(self.hero).get_by_role("row").filter(has_text=label), "Roll")
        else:
            click(player.open_sheet(self.hero), label)
        player.page.wait_for_function("before => game.messages.size > before", arg=before)
        player.close_windows()
        message = player.messages()[-1]["_id"]
        if name:
            self.rolls[name] = message
        return message

    def void(self, message):
        self.gm.choose_from_menu(self.gm.card(message), "void this roll")
        expect(self.gm.card(message)).to_contain_text("Voided by the GM")

    def commit(self):
        """Applies the step that the GM has open. The hero's sheet before the last one is what its undo must give."""
        self.hero_before_the_step = self.gm.actor(self.hero)
        del self.hero_before_the_step["flags"]["skillkeeper"]["summary"]
        cards = step_cards(self.gm).count()
        commit_button(self.gm).click()
        expect(step_cards(self.gm)).to_have_count(cards + 1)
        self.gm.close_windows()

    def ask(self):
        """Sends the request that the player has open."""
        click(self.player.window("step"), "Ask the GM")
        expect(self.gm.open_party()).to_contain_text("Player One asks")
        expect(self.player.window("character")).to_contain_text("Waiting for the GM")
        self.gm.close_windows()
        self.player.close_windows()

    def switch_the_app_off(self, how):
        self.gm.page.wait_for_timeout(2000)  # For the players' copies, whose writing nothing announces.
        how()

    def delete(self, message):
        """Leaves the outbox with the only copy, as clearing the chat would, but keeps the other cards to be read."""
        self.gm.evaluate("async id => { await game.messages.get(id).delete(); }", message)

    def gm_leaves(self):
        self.gm.page.wait_for_timeout(1000)  # For the outbox.
        self.gm.close()

    def save(self):
        """Of the browser's databases only the module's are kept. The others are the practice table's worlds."""
        [storage] = self.room.context.storage_state(indexed_db=True)["origins"]
        storage["indexedDB"] = [base for base in storage["indexedDB"] if base["name"].startswith("skillkeeper/")]
        left = {
            "rolls": self.rolls,
            "hero_before_the_step": self.hero_before_the_step,
            "progress": self.player.evaluate(f"name => {API}.progress(game.actors.getName(name))", self.hero),
            "browser": storage,
            "world": self.player.practice("snapshot"),
        }
        (FOLDER / f"{self.game}.json").write_text(json.dumps(left), encoding="utf-8")
        shutil.make_archive(FOLDER / f"{self.game}.data", "zip", self.room.sidecar.data_dir)


def play_gurps(evening):
    """A player can ask for nothing in this release. What waits for them is a critical success to spend."""
    gm = evening.gm
    evening.roll("Stealth", 3, 3, 3, name="before the step")
    open_step(gm, "downtime")
    gm.window("step").get_by_label("Length in days").fill("90")
    gm.window("step").get_by_label(f"Dice for {evening.hero}: Physical").fill("11")
    gm.window("step").get_by_label(f"Dice for {evening.hero}: Mental").fill("1 1 1")
    expect(gm.window("step")).to_contain_text("+0 for 90 days")
    evening.commit()

    evening.roll("Climbing", 3, 3, 4, name="public")
    evening.roll("Leadership", 3, 4, 4, name="blind", visibility="Blind GM roll")
    evening.void(evening.roll("Heraldry", 2, 3, 3, name="ruled on"))
    evening.roll("Cavalry Sword (Swing)", 4, 4, 4, name="question")
    expect(gm.open_party().get_by_role("button", name="Accept all suggestions")).to_be_visible()

    evening.switch_the_app_off(evening.room.sidecar.stop)
    evening.roll("Climbing", 3, 4, 4, name="in the outbox")
    evening.delete(evening.roll("Riding (Equines)", 3, 3, 4))
    evening.gm_leaves()
    evening.roll("Climbing", 4, 4, 3, name="with no GM")


def play_future_perfect(evening):
    gm, player = evening.gm, evening.player
    click(gm.open_character(evening.hero), "Adjust")
    for label, value in ("XP", "30"), ("Piloting: IXP", "78"), ("Note", "Opening balance"):
        gm.window("step").get_by_label(label, exact=True).fill(value)
        gm.window("step").get_by_label(label, exact=True).blur()
    expect(commit_button(gm)).to_be_enabled()
    evening.commit()
    evening.roll("Piloting d8", 7, 2, name="before the step")
    evening.roll("Notice d6", 5, 2)
    open_step(gm, "session")
    evening.commit()

    tagged = evening.roll("Notice d6", 5, 2, name="public")
    click(gm.card(tagged), "Strong impact")
    expect(gm.card(tagged)).to_contain_text("Strong impact: at least 5 IXP")
    evening.roll("Stealth d4", 3, 5, name="blind", visibility="Blind GM roll")
    evening.void(evening.roll("Persuasion d4", 3, 5, name="ruled on"))
    evening.roll("Unskilled Attempt d4-2", 3, 2, name="question")
    click(player.open_character(evening.hero), "Spend XP")
    click(player.window("spend"), "Buy an Edge")
    player.page.locator("#compendium summary").click()
    edge = player.page.locator("#compendium li", has_text="Improved Void Legs")
    edge.drag_to(player.window("step").get_by_label("Edge", exact=True))
    expect(player.window("step")).to_contain_text("Improved Void Legs for 20 XP")
    evening.ask()

    evening.switch_the_app_off(evening.room.sidecar.stop)
    evening.roll("Repair d4", 2, 3, name="in the outbox")
    evening.delete(evening.roll("Shooting d6", 5, 2))
    evening.gm_leaves()
    evening.roll("Athletics d4", 2, 3, name="with no GM")


def play_forge(evening):
    gm, player = evening.gm, evening.player
    click(gm.page, "Load the skill list and play")
    expect(gm.window("character")).to_contain_text("Declare")
    gm.close_windows()
    evening.roll("Eel Catching", 20, name="before the step")
    open_step(gm, "advance")
    gm.window("step").get_by_label("Type in dice").check()
    gm.window("step").get_by_label(f"Dice for {evening.hero}'s Eel Catching").fill("90")
    evening.commit()

    evening.roll("Eel Catching", 21, name="public")
    evening.roll("Toll Haggling", 22, name="blind", visibility="Blind GM roll")
    pointless = evening.roll("Eel Catching", 23, name="ruled on")
    click(gm.card(pointless), "Nothing to gain")
    expect(gm.card(pointless)).to_contain_text("there was nothing to gain")
    evening.gm_leaves()
    evening.roll("Toll Haggling", 27, name="question")
    gm = evening.gm = evening.room.open("forge")
    expect(gm.open_party()).to_contain_text("A use was rolled with no GM online")
    gm.close_windows()
    click(player.open_character(evening.hero), "Enter character")
    player.window("step").get_by_label("Stamina").fill("10.5")
    expect(player.window("step").get_by_role("button", name="Ask the GM")).to_be_enabled()
    evening.ask()

    # As when its window is closed, which leaves SQLite's log beside the ledger.
    evening.switch_the_app_off(evening.room.sidecar.kill)
    evening.roll("Eel Catching", 24, name="in the outbox")
    evening.delete(evening.roll("Reed Stalking", 25))
    evening.gm_leaves()
    evening.roll("Eel Catching", 26, name="with no GM")


def main():
    assert skillkeeper.__version__ == "0.1.0", __doc__
    with launch_chromium() as browser, serve_site() as site:
        for game, play in ("gurps", play_gurps), ("future-perfect", play_future_perfect), ("forge", play_forge):
            with (
                tempfile.TemporaryDirectory() as data,
                SidecarProcess(Path(data)) as sidecar,
                open_room(browser, site.url, sidecar) as room,
            ):
                room.context.clock.set_system_time(EVENING)
                evening = Evening(room, game)
                play(evening)
                evening.save()


if __name__ == "__main__":
    main()
