"""A generated campaign at the practice table, in place of its own party."""

import random
import re
import time

from playwright.sync_api import expect

from skillkeeper.core.documents import new_id

FIRST_PLAYERS = {"default": 0, "player0000000001": 3}
SESSION_ROLLS = re.compile("This session's rolls|Rolls since the skills were last updated")
COPY_HAS = """([actor, roll]) => {
    const patches = game.users.map((user) => user.flags.skillkeeper?.patches?.[actor]);
    return JSON.stringify([game.actors.get(actor).flags.skillkeeper.summary, patches]).includes(roll);
}"""


class Generated:
    def __init__(self, room, game, *, characters=2, skills=8, seed=1, change=lambda actor: actor, **parameters):
        self.room, self.game, self.rng, self.parameters = room, game, random.Random(seed), parameters
        made = [game.actor(self.rng, f"actor{index:011}", f"Hero {index + 1}", skills) for index in range(characters)]
        self.actors = list(map(change, made))
        owned = [actor | {"ownership": FIRST_PLAYERS} for actor in self.actors]
        self.gm = room.start(game.RULE_SET, actors=owned, **parameters)
        game.prepare(self, skills)
        self.wait_for_copies()

    def open(self, user):
        return self.room.open(self.game.RULE_SET, user, **self.parameters)

    def wait_for_copies(self):
        self.gm.page.wait_for_function("game.actors.contents.every(actor => actor.flags.skillkeeper?.summary)")

    def press(self, page, button, values=None, file=None, **params):
        ask = {"page": page, "press": button, "values": values or {}, "file": file, "params": params}
        self.gm.evaluate("ask => game.modules.get('skillkeeper').api.page(ask)", ask)

    def roll(self, tab, actor=0, **more):
        return tab.post(self.game.roll(self.rng, self.actors[actor]) | more)

    def roll_and_wait(self, tab, actor=0):
        """Until the players' copy has the roll, as that tab sees it."""
        message = self.roll(tab, actor)
        tab.page.wait_for_function(COPY_HAS, arg=[self.actors[actor]["_id"], message])
        return message

    def load_rolls(self, per_actor):
        """Fills the chat log with the GM's own rolls, which the next page load catches up on."""
        author, now = self.gm.evaluate("game.user.id"), int(time.time() * 1000) - per_actor * len(self.actors)
        rolls = [self.game.roll(self.rng, actor) for actor in self.actors for _ in range(per_actor)]
        stamps = ({"createdTime": now + index, "modifiedTime": now + index} for index in range(len(rolls)))
        stored = [roll | {"_id": new_id(), "author": author, "_stats": next(stamps)} for roll in rolls]
        self.gm.practice("load", {"messages": stored})
        self.gm.reload()
        expect_uses(self.gm, len(rolls))
        self.gm.close_windows()


def expect_uses(tab, count):
    expect(fold(tab.open_party(), SESSION_ROLLS).locator("> summary .sk-badge")).to_have_text(str(count))


def fold(holder, title):
    return holder.locator("summary", has_text=title).locator("..")


def unfold(holder, title):
    """Opens a fold unless it is open, and returns it. What is inside is not drawn before that."""
    found = fold(holder, title)
    if found.get_attribute("open") is None:
        found.locator("> summary").click()
    expect(found.locator("> .sk-stack")).to_be_attached()
    return found


def character_card(holder, name):
    return holder.locator(".sk-character").filter(has=holder.page.get_by_role("heading", name=name, exact=True))


def open_settings(gm, section):
    """Returns the GM's window, at one of the sections under Settings."""
    window = gm.open_party()
    click(window.locator(".sk-tabs"), "Settings")
    link = window.locator(".sk-sections").get_by_role("button", name=section, exact=True)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")
    return window


def click(holder, name):
    holder.get_by_role("button", name=name, exact=True).click()


def commit_button(tab):
    return tab.window("step").locator(".sk-footer .sk-button.sk-strong")


def step_cards(tab):
    return tab.page.locator(".skillkeeper-card")


def open_step(tab, kind):
    tab.evaluate("kind => game.modules.get('skillkeeper').api.openStep(kind)", kind)
    expect(commit_button(tab)).to_be_enabled()
