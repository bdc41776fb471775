"""A GM and two players, in a session and in the week between."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness.generated import (
    SESSION_ROLLS,
    character_card,
    click,
    commit_button,
    open_step,
    step_cards,
    unfold,
)
from tests.browser.test_forge import BRANNOCH, posting, row
from tests.browser.test_forge import start as start_forge
from tests.browser.test_future_perfect import HERO, roll, xp_to_spend
from tests.browser.test_gurps import unfold_odds

KNIGHT, HEALER = "Dame Orsolya", "Sister Marrow"
DAY = 86400


def table_of_three(room, game):
    gm = room.start(game)
    gm.page.wait_for_function("game.actors.contents.filter(actor => actor.flags.skillkeeper?.pages).length >= 4")
    return gm, room.open(game, "player1"), room.open(game, "player2")


def gm_button(gm):
    return gm.page.locator(".skillkeeper-open")


def leave_the_table(gm, *players):
    gm.close()
    for player in players:
        player.page.wait_for_function("!game.users.activeGM")


def use_skill(player, name, skill):
    posting(player, lambda: click(player.open_sheet(name), skill))
    player.close_windows()


def points(tab, name, skill):
    return next(entry["points"] for entry in tab.actor(name)["system"]["skills"].values() if entry["name"] == skill)


def pasted(tab):
    tab.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'paste'}))")
    tab.page.locator("#paste").press("ControlOrMeta+v")
    return tab.page.locator("#paste").input_value()


def card_with(tab, text):
    return step_cards(tab).filter(has_text=text).last


@pytest.mark.long
def test_a_week_from_a_plan_left_with_the_gm_away_to_one_characters_second_try(room):
    gm, first, second = table_of_three(room, "gurps")
    use_skill(first, KNIGHT, "Stealth")
    use_skill(second, HEALER, "Hiking")
    open_step(gm, "session")
    commit_button(gm).click()
    expect(character_card(card_with(second, "End of session 1"), KNIGHT)).to_contain_text("Rolled Stealth.")
    expect(card_with(second, "End of session 1").get_by_role("button", name="Next:")).to_have_count(0)
    leave_the_table(gm, first)
    room.sidecar.stop()

    click(first.open_character(KNIGHT), "Plan ahead: Downtime")
    first.window("plan").get_by_label("Broadsword").check()
    click(first.window("plan"), "Send when the GM is back")
    expect(first.window("character")).to_contain_text("will reach the GM")
    first.reload()
    expect(first.open_character(KNIGHT)).to_contain_text(
        "Waiting for the GM to come back: Plan ahead: Downtime: Broadsword"
    )

    room.sidecar.start()
    gm = room.open("gurps")
    expect(gm_button(gm)).to_contain_text("1 for you")
    expect(first.window("character")).to_contain_text("Waiting for the GM: Downtime: Practises Broadsword.")
    click(gm.open_party(), "Approve")
    expect(first.notifications).to_contain_text("The GM approved")
    expect(gm_button(gm)).not_to_contain_text("for you")

    click(card_with(gm, "End of session 1"), "Next: Downtime")
    window = gm.window("step")
    window.get_by_label("Length of the downtime").fill("90")
    window.get_by_label("Move the world clock forward by 90 days").check()
    for name in (KNIGHT, HEALER):
        unfold_odds(window, name).get_by_label(f"Dice for {name}: Physical").fill("18")
    click(window.locator(".sk-tabs"), "History")
    expect(gm.window("history")).to_be_visible()
    room.sidecar.kill()
    room.sidecar.start()
    gm.reload()
    open_step(gm, "downtime")
    expect(gm.window("step").get_by_label("Length of the downtime")).to_have_value("90")
    commit_button(gm).click()
    expect(card_with(second, "90 days off")).to_contain_text("Dice typed in")
    assert (points(gm, KNIGHT, "Broadsword"), points(gm, KNIGHT, "Climbing"), points(gm, HEALER, "Judo")) == (16, 1, 4)

    gm.close_windows()
    click(gm.open_party(), KNIGHT)
    click(gm.window("character"), "Undo: Downtime")
    click(gm.window("undo-part"), f"Undo it for {KNIGHT} only")
    expect(card_with(second, "90 days off")).to_contain_text(f"Undone for {KNIGHT}")
    click(gm.window("party"), "Run it again")
    expect(gm.window("step").get_by_label("Length of the downtime")).to_have_value("90")
    unfold_odds(gm.window("step")).get_by_label(f"Dice for {KNIGHT}: Physical").fill("5")
    commit_button(gm).click()
    details = unfold(card_with(first, "Downtime (run again)"), "Details")
    expect(details).to_contain_text("Practice keeps these skills safe: Broadsword.")
    assert (points(gm, KNIGHT, "Climbing"), points(gm, HEALER, "Judo")) == (2, 4)
    assert gm.evaluate("game.time.worldTime") == 90 * DAY


def test_each_player_rolls_from_the_card_and_the_gm_rolls_for_whoever_is_left(room):
    gm, first, second = table_of_three(room, "gurps")
    use_skill(first, KNIGHT, "Stealth")
    use_skill(second, HEALER, "Hiking")
    open_step(gm, "downtime")
    click(gm.window("step"), "Let the players roll")

    def line(tab, name):
        return card_with(tab, "the players roll").locator(".sk-row", has_text=name)

    expect(line(second, HEALER).get_by_role("button")).to_have_count(1)
    expect(line(second, KNIGHT)).to_have_text(f"{KNIGHT}Still to roll")
    click(line(first, KNIGHT), "Roll")
    expect(first.window("step")).to_contain_text("30 days off")
    expect(first.window("step").locator("input, select")).to_have_count(0)
    commit_button(first).click()
    expect(line(gm, KNIGHT)).to_contain_text("Has rolled")
    click(gm.window("party"), "Roll for them")
    commit_button(gm).click()
    expect(line(second, HEALER)).to_have_text(f"{HEALER}Has rolled")


def test_a_purchase_is_left_with_nobody_there_and_declined_with_a_reason(room):
    gm, first, second = table_of_three(room, "future-perfect")
    ask = {"page": "step", "press": "commit", "values": {"xp": 200, "note": "Opening balance"}}
    ask["params"] = {"kind": "adjust", "character": f"Actor.{gm.actor(HERO)['_id']}"}
    gm.evaluate("ask => game.modules.get('skillkeeper').api.page(ask)", ask)
    window = first.open_character(HERO)
    expect(window).to_contain_text(xp_to_spend(200))
    leave_the_table(gm, first)

    window = first.window()
    click(window, "History")
    expect(window).to_contain_text("Opening balance")
    for attribute in ("Smarts", "Spirit", "Vigor"):
        click(window.locator(".sk-tabs"), "Spend XP")
        click(window, f"Buy {attribute}")
        click(window, "Send when the GM is back")
        expect(window).to_contain_text(f"Waiting for the GM to come back: Buy {attribute}")
    click(window.locator(".sk-notice", has_text="Buy Vigor"), "Withdraw")
    expect(window.locator(".sk-notice", has_text="Waiting for the GM to come back")).to_have_count(2)

    gm = room.open("future-perfect")
    expect(gm_button(gm)).to_contain_text("2 for you")
    gm.clear_chat()
    click(window.locator(".sk-notice", has_text="Waiting for the GM: Spirit"), "Withdraw")
    expect(gm_button(gm)).to_contain_text("1 for you")
    gm.open_party().get_by_label("Reason to give the player").fill("<b>Find a teacher</b>")
    click(gm.window("party"), "Decline")
    expect(first.notifications).to_contain_text("(<b>Find a teacher</b>)")
    expect(second.notifications).to_have_count(0)
    click(window, "Dismiss")
    expect(window).not_to_contain_text("Find a teacher")
    gm.reload()
    expect(character_card(gm.open_party(), HERO).locator(".sk-figure")).to_have_text(xp_to_spend(200))
    expect(gm.window()).not_to_contain_text("asks")


def test_a_roll_is_put_forward_and_the_session_ends_with_its_draft_and_a_recap(room):
    gm, first, second = table_of_three(room, "future-perfect")
    open_step(gm, "session")
    gm.window("step").get_by_label("Title of the session").fill("@everyone [x](https://a.example) *now*")
    gm.window("step").get_by_label(f"{HERO}: Major personal goal").check()
    gm.close_windows()

    message = roll(first, re.compile("^Notice"), 5, 2)
    first.close_windows()
    expect(second.card(message)).to_contain_text("3 IXP")
    expect(second.card(message).locator(".sk-reveal")).to_have_count(0)
    click(first.controls(message), "Suggest a mark")
    click(first.window("mark"), "Unique")
    expect(gm.notifications).to_contain_text("something new")
    click(gm.card(message), "Approve")
    expect(first.card(message)).to_contain_text("4 IXP")
    absent = gm.evaluate("game.actors.contents[3].name")
    second.close()
    gm.page.wait_for_function("game.users.filter(user => user.active).length === 2")
    roll(gm, re.compile("^Notice"), 3, 5, name=absent)
    gm.close_windows()

    open_step(gm, "session")
    expect(gm.window("step").get_by_label(f"{HERO}: Present")).to_be_checked()
    expect(gm.window("step").get_by_label(f"{absent}: Present")).not_to_be_checked()
    commit_button(gm).click()
    click(card_with(first, "End of session 1"), "Copy recap")
    expect(first.notifications.last).to_contain_text("copied")
    recap = pasted(first)
    assert recap.startswith("**End of session 1: @\u2060everyone \\[x\\](https:\u2060//a.example) \\*now\\***\n")
    assert f"**{HERO}** · +4 XP" in recap
    assert f"**{absent}**\n- Rolled Notice." in recap
    expect(first.card(message)).to_contain_text("Counted when the session ended")


def test_a_mule_is_asked_about_and_several_rolls_are_voided_and_found(room):
    gm, first, _ = table_of_three(room, "gurps")
    gm.evaluate("""async () => {
        const { _id, flags, ...data } = game.actors.contents[0].toObject();
        await Actor.create({ ...data, name: "Ned’s Mule" });
    }""")
    expect(gm_button(gm)).to_contain_text("1 for you")
    for skill in ("Stealth", "Climbing"):
        use_skill(first, "Ned’s Mule", skill)
    click(gm.open_party(), "Companion")
    expect(character_card(gm.window(), "Ned’s Mule")).to_contain_text("Companion")
    click(unfold(gm.window(), SESSION_ROLLS), "Edit several rolls")
    click(gm.window("several"), "Tick them all")
    expect(gm.window("several")).to_contain_text("2 rolls are ticked")
    gm.window("several").get_by_label("Note").fill("Only a joke")
    click(gm.window("several"), "Don't count")
    expect(first.card()).to_contain_text("chose not to count")
    expect(first.card()).not_to_contain_text("joke")
    click(gm.window("party"), "History")
    gm.window("history").get_by_label("Show").select_option("uses")
    gm.window("history").get_by_label("Search").fill("climb ned's")
    expect(row(gm.window("history"), "Only a joke")).to_have_count(1)


def test_a_forge_roll_shows_its_result_with_nobody_there_and_a_second_declare_asks(room):
    gm, player, sheet = start_forge(room)
    other = room.open("forge", "player2")
    leave_the_table(gm, player)
    for face, outcome in ((62, "Success"), (63, "Failure")):
        player.force_dice(face)
        message = posting(player, lambda: click(row(sheet, "Eel Catching"), "Roll"))
        expect(other.card(message["_id"]).locator(".skillkeeper-outcome")).to_have_text(outcome)
    player.set_visibility("Blind GM roll")
    message = posting(player, lambda: click(row(sheet, "Eel Catching"), "Roll"))
    expect(player.card(message["_id"])).to_be_visible()
    expect(player.card(message["_id"]).locator(".skillkeeper-outcome")).to_have_count(0)

    player.set_visibility("Public roll")
    declare = row(sheet, "Boathook").get_by_role("button", name="Declare").first
    posting(player, declare.click)
    declare.click()
    click(player.page.locator("dialog", has_text="Declare another?"), "No")
    assert sum("Boathook" in message["content"] for message in player.messages()) == 1

    click(sheet, "Learn skills")
    player.window("step").get_by_label("Poultices").check()
    click(player.window("step"), "Send when the GM is back")
    gm = room.open("forge")
    click(gm.open_party(), "Review")
    commit_button(gm).click()
    expect(card_with(other, BRANNOCH)).to_contain_text("Poultices")


def test_a_click_never_applies_what_another_gm_entered_unseen(room):
    gm, first, _ = table_of_three(room, "gurps")
    use_skill(first, KNIGHT, "Stealth")
    other = room.open("gurps")
    open_step(gm, "downtime")
    unfold_odds(gm.window("step")).get_by_label(f"Dice for {KNIGHT}: Physical").fill("11")
    expect(gm.window("step").get_by_role("button", name="Start over")).to_be_visible()
    open_step(other, "downtime")
    other.window("step").get_by_label("Length of the downtime").fill("900")
    expect(other.window("step")).to_contain_text("That is 900 days")
    commit_button(gm).click()
    expect(gm.window("step")).to_contain_text("from another window")
    expect(gm.window("step").get_by_label("Length of the downtime")).to_have_value("900")
    expect(step_cards(gm)).to_have_count(0)


def test_an_entry_made_while_the_sidecar_is_down_outlasts_a_reload(room):
    gm = room.start("future-perfect")
    open_step(gm, "session")
    room.sidecar.kill()
    expect(gm.page.locator(".skillkeeper-open .sk-offline")).to_be_visible()
    gm.window("step").get_by_label(f"{HERO}: Major personal goal").click()
    gm.page.wait_for_function("game.settings.get('skillkeeper', 'unsentDrafts').includes('personalGoal')")
    room.sidecar.start()
    gm.reload()
    expect(gm.page.locator(".skillkeeper-open .sk-open")).to_be_visible()
    open_step(gm, "session")
    expect(gm.window("step").get_by_label(f"{HERO}: Major personal goal")).to_be_checked()
