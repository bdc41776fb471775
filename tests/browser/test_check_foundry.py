"""The check tries each behaviour that the module relies on, names any that differs, and leaves nothing behind."""

import pytest
from playwright.sync_api import expect

from skillkeeper.core.english import catalogue
from tests.browser.harness.check import read_report, run_check, run_trials, start_trials, troubles
from tests.browser.harness.generated import Generated, click, expect_uses, open_settings
from tests.support.games import GAMES

BEHAVIOURS = {key.removeprefix("trial."): text for key, text in catalogue().items() if key.startswith("trial.")}
NOON = 12 * 3600
WORLD = "[game.actors.map(({id}) => id), game.messages.map(({id}) => id), game.time.worldTime]"
# How the practice table misbehaves, and the behaviours that must then be named.
BREAKAGES = {
    ("cancel", "preUpdateSetting"): {"worldSettings"},
    ("forgetfulClientSettings",): {"browserSettings"},
    ("noBrowserStore",): {"browserStore"},
    ("refuse", "create Actor"): {"createActor"},
    ("otherGmsOwnNothing",): {"ownership"},
    ("cancel", "preUpdateActor"): {"updateActor", "flags", "quietUpdates"},
    ("escapedFlags",): {"flags"},
    ("dropOption", "render"): {"quietUpdates"},
    ("dropOption", "skillkeeperCopy"): {"quietUpdates"},
    ("cancel", "preCreateItem"): {"createItem"},
    ("noUuidLookup",): {"findItem"},
    ("cancel", "preUpdateItem"): {"updateItem"},
    ("neverAnswer", "update Item"): {"updateItem"},
    ("cancel", "preUpdateActiveEffect"): {"effects"},
    ("cancel", "preCreateChatMessage"): {"createMessage"},
    ("newIds",): {"keptIds"},
    ("noBlindMessages",): {"secrecy"},
    ("cancel", "preUpdateChatMessage"): {"updateMessage"},
    ("frozenTimestamps",): {"timestamps"},
    ("diceWithoutResults",): {"dice"},
    ("socketIgnoresRecipients",): {"socket"},
    ("socketDeliversNothing",): {"socket"},
    ("dayWithoutHours",): {"dayLength"},
    ("clockStandsStill",): {"clock"},
    ("clockInWholeHours",): {"clock"},
    ("cancel", "preDeleteItem"): {"deleteItem"},
    ("cancel", "preDeleteChatMessage"): {"deleteMessage"},
    ("refuse", "delete Actor"): {"deleteActor"},
    ("silenceHook", "updateItem"): {"hooks"},
    ("silenceHook", "renderChatMessageHTML"): {"hooks"},
}


def world(tab):
    return tab.evaluate(WORLD)


def wait_for_world(tab, state):
    tab.page.wait_for_function(f"state => JSON.stringify({WORLD}) === JSON.stringify(state)", arg=state)


def differing(text):
    return {name for name, behaviour in BEHAVIOURS.items() if f"This does not hold here: {behaviour}" in text}


def table_in_play(room, game=GAMES[0], **parameters):
    table = Generated(room, game, **parameters)
    table.gm.evaluate("seconds => game.time.set(seconds)", NOON)
    table.roll(table.gm)
    return table


@pytest.mark.parametrize(("game", "generation"), list(zip(GAMES, (14, 13, 14), strict=True)))
def test_every_behaviour_holds_at_the_practice_table_and_players_see_nothing(room, game, generation):
    table = table_in_play(room, game, generation=generation)
    gm, player = table.gm, table.open("player1")
    before = world(gm)
    player.evaluate("""() => {
        window.shown = [];
        const observer = new MutationObserver(() => shown.push(document.body.innerText));
        observer.observe(document.body, {childList: true, subtree: true});
        window.ticks = [];
        Hooks.on("updateWorldTime", (time) => ticks.push(time));
    }""")
    gm.practice("misbehave", "shareEverything")

    report = run_trials(gm)
    assert [text for text in BEHAVIOURS.values() if f"ok {text}" not in report] == []
    # Whether the one roll has counted depends on its dice.
    assert [trouble for trouble in troubles(report) if not trouble.startswith("No roll has counted")] == []
    assert world(gm) == world(player) == before
    assert player.evaluate("ticks") == [NOON + 1, NOON]
    assert not player.evaluate("shown.some(text => text.includes('Skillkeeper test'))")
    expect(player.page.locator(".chat-message")).to_have_count(1)
    expect(open_settings(gm, "Characters").locator(".sk-grid tbody tr")).to_have_count(2)
    expect_uses(gm, 1)


def test_nothing_is_made_without_consent(room):
    gm = table_in_play(room).gm
    gm.evaluate("""() => {
        window.made = [];
        const hooks = ["createActor", "createChatMessage", "updateWorldTime"];
        for (const hook of hooks) Hooks.on(hook, () => made.push(hook));
    }""")
    run_check(gm)
    click(gm.window("check"), "Test Foundry too")
    click(gm.page.locator("dialog"), "No")
    assert "-- Foundry's own behaviour has not been tested" in run_check(gm)
    assert gm.evaluate("made") == []


def test_every_behaviour_has_a_breakage():
    assert set().union(*BREAKAGES.values()) == BEHAVIOURS.keys()


@pytest.mark.long
def test_each_broken_behaviour_is_named_and_the_world_ends_as_it_was(room):
    table = table_in_play(room)
    gm, _player = table.gm, table.open("player1")
    before = world(gm)
    for breakage, expected in BREAKAGES.items():
        gm.practice("misbehave", *breakage)
        report = run_trials(gm)
        assert differing(report) == differing(gm.window("check").inner_text()) == expected, breakage
        cannot_delete = bool(expected & {"deleteActor", "deleteMessage"})
        assert ("could not be deleted" in report) == (world(gm) != before) == cannot_delete, breakage
        gm.reload()
        wait_for_world(gm, before)


def test_a_reload_half_way_is_tidied_up_after(room):
    gm = table_in_play(room).gm
    before = world(gm)
    gm.practice("misbehave", "clockNeverAnswers")
    start_trials(gm)
    gm.page.wait_for_function("seconds => game.time.worldTime === seconds", arg=NOON + 1)
    assert [len(ids) for ids in world(gm)[:2]] == [3, 2]
    gm.reload()
    wait_for_world(gm, before)
    assert troubles(run_check(gm)) == []


def test_a_difference_is_still_named_on_checking_again(room):
    gm = table_in_play(room).gm
    gm.practice("misbehave", "silenceHook", "deleteItem")
    start_trials(gm)
    assert "only while someone else is online" in read_report(gm)
    assert troubles(run_check(gm)) == [
        "This does not hold here: Foundry calls its hooks for each change. These were not called: deleteItem."
    ]


def test_a_players_own_things_are_never_taken_for_scratch_ones(room):
    table = table_in_play(room)
    gm, player = table.gm, table.open("player1")
    player.update_actor("Hero 1", {"flags.skillkeeper.scratch": True})
    player.post({"content": "Mine", "flags": {"skillkeeper": {"scratch": True}}})
    before = world(gm)
    run_trials(gm)
    assert world(gm) == before
