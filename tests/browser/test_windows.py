"""Every window fits a small laptop and passes an accessibility check, in both themes."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness.generated import (
    SESSION_ROLLS,
    Generated,
    character_card,
    click,
    commit_button,
    open_step,
    step_cards,
    unfold,
)
from tests.browser.harness.links import OPEN_LINKS
from tests.browser.harness.room import VIEWPORT
from tests.games.forge import documents as forge
from tests.games.gurps import documents as gurps
from tests.support.documents import uuid
from tests.support.games import GAMES

AXE = Path(__file__).parents[2] / "foundry-module/node_modules/axe-core/axe.min.js"
LONG_NAME = "Hildegard Wolkenbruch-Ravenscroft-Montmorency of the Seventeen Drowned Bridges, " + "Unpronounceable" * 3
GM_PAGES = {
    *("party", "history", "forecast", "rules", "characters", "upkeep", "browsers"),
    *("step", "record", "undo", "add-use", "use", "several", "character", "character-history"),
}
OWN_PAGES = {
    "gurps": {"occupations", "maintenance", "gcs"},
    "future-perfect": {"awards", "own-skills", "traits", "spend"},
    "forge": {"forge-skills", "forge-skill"},
}
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
FAULTS = """async ([selector, runOnly]) => {
    const roots = [...document.querySelectorAll(selector)];
    // A fold is drawn once it opens, and may hold more. Those with one title are alike, so one of each will do.
    const seen = new Set();
    const title = (fold) => fold.querySelector("h2").textContent.replace(/\\d+/g, "");
    const unseen = () => roots.flatMap((root) => [...root.querySelectorAll("details:not([open])")])
        .find((fold) => !seen.has(title(fold)));
    for (let fold; (fold = unseen()); ) {
        seen.add(title(fold));
        await new Promise((resolve) => {
            fold.addEventListener("toggle", resolve);
            fold.open = true;
        });
    }
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const wide = roots.flatMap((root) => [root, ...root.querySelectorAll(".window-content > *, .sk-page > *")])
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => `${box.className} overflows`);
    const outside = roots.filter((root) => root.matches(".skillkeeper-window"))
        .map((root) => root.getBoundingClientRect())
        .filter(({ left, top, right, bottom }) => left < 0 || top < 0 || right > innerWidth || bottom > innerHeight);
    // Rows of a table are alike, and checking hundreds of them takes seconds.
    const scope = { include: [selector], exclude: [`${selector} tbody tr:nth-child(n+5)`] };
    const { violations } = await axe.run(scope, { runOnly, resultTypes: ["violations"] });
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    return [...wide, ...outside.map(() => "off screen"), ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)];
}"""


def faults_of(tab, selector=".skillkeeper-window", rules=None):
    if not tab.evaluate("'axe' in window"):
        tab.page.add_script_tag(path=AXE)
    return tab.evaluate(FAULTS, [selector, *([rules] if rules else [])])


def faults_in_both_themes(tab, selector=".skillkeeper-window"):
    """A theme changes only colours."""
    tab.set_theme("dark")
    dark = faults_of(tab, selector)
    tab.set_theme("light")
    return dark + [f"light: {fault}" for fault in faults_of(tab, selector, COLOUR_RULES)]


def faults_of_every_page(tab, first, among):
    faults, links = {}, tab.evaluate(OPEN_LINKS, first)
    assert among - {link["page"] for link in links} == set()
    for link in links:
        tab.close_windows()
        tab.evaluate("({page, params}) => game.modules.get('skillkeeper').api.open(page, params)", link)
        expect(tab.window(link["page"]).locator(".sk-page")).not_to_be_empty()
        assert "SKILLKEEPER." not in tab.window().text_content(), link
        faults[json.dumps(link)] = faults_in_both_themes(tab)
    return {link: found for link, found in faults.items() if found}


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_every_page_fits_and_is_accessible_with_150_skills_and_long_names(room, game):
    table = Generated(room, game, skills=150, change=lambda actor: actor | {"name": LONG_NAME})
    gm, player = table.gm, table.open("player1")
    for actor in (0, 1) * 4:
        table.roll(player, actor)
    open_step(gm, game.STEP)
    commit_button(gm).click()
    expect(step_cards(gm)).to_have_count(1)
    last = [table.roll(player, actor) for actor in (0, 1)][-1]
    expect(gm.controls(last).get_by_role("button", name="Don't count")).to_be_visible()

    assert faults_in_both_themes(gm, ".skillkeeper-card, .skillkeeper-verdict, .skillkeeper-open") == []
    assert faults_of_every_page(gm, {"page": "party", "params": {}}, GM_PAGES | OWN_PAGES[game.RULE_SET]) == {}
    hero = {"page": "character", "params": {"character": "Actor.actor00000000000"}}
    assert faults_of_every_page(player, hero, {"character", "character-history"}) == {}


def test_the_first_run_is_accessible_and_works_from_the_keyboard(room):
    gm = room.open("gurps")
    expect(gm.window()).to_contain_text("waiting for your permission")
    gm.page.keyboard.press("Tab")
    gm.page.keyboard.press("Enter")
    gm.page.get_by_label("Address of the app").press("Tab")
    expect(gm.page.get_by_label("Pairing code")).to_be_focused()
    assert faults_of(gm) == []
    gm.page.keyboard.type("AAAA-AAAA\n")
    expect(gm.window().get_by_role("status")).to_contain_text("That code is wrong")
    gm.page.get_by_label("Pairing code").fill(room.sidecar.code())
    gm.page.keyboard.press("Enter")
    expect(gm.page.get_by_label("Rule set")).to_have_value("gurps")
    assert faults_of(gm) == []
    gm.page.get_by_label("Count rolls from").press("Enter")
    expect(unfold(gm.window("party"), SESSION_ROLLS)).to_contain_text(
        "Nobody has rolled yet this session. Skill rolls appear here"
    )
    room.sidecar.kill()
    expect(gm.window()).to_contain_text("probably not running")
    assert faults_of(gm) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_party_of_six_takes_three_clicks(room, game):
    table = Generated(room, game, characters=6)
    for actor in range(6):
        table.roll(table.gm, actor)
    label = {"downtime": "Downtime", "session": "End session", "advance": "Advancement"}[game.STEP]
    click(table.gm.open_party(), label)
    commit_button(table.gm).click()
    for number in range(1, 7):
        expect(step_cards(table.gm)).to_contain_text(f"Hero {number}")


def entries_that_change_many_skills(table):
    if table.game is gurps:
        return {f"{uuid(actor)}/{group}/dice": "18" for actor in table.actors for group in ("physical", "mental")}
    if table.game is forge:
        return {"typed": True} | {
            f"{uuid(actor)}/{skill_id}/dice": "1" if skill["kind"] == "leveled" else "100"
            for actor in table.actors
            for skill_id, skill in forge.learned(actor).items()
        }
    table.press("awards", "save", {"ixp/failure": 240, "ixp/success": 240})
    return {"group/success": True, "group/obstacle": True}


@pytest.mark.parametrize("game", GAMES)
def test_the_card_of_six_characters_with_many_changes_fits_the_screen(room, game):
    table = Generated(room, game, characters=6, skills=24)
    table.load_rolls(12)
    table.press("step", "commit", entries_that_change_many_skills(table), kind=game.STEP)
    for number in range(1, 7):
        expect(character_card(step_cards(table.gm), f"Hero {number}")).to_contain_text("more change")
    assert table.gm.card().bounding_box()["height"] < VIEWPORT["height"]
