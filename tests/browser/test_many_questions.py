"""A GM who comes back to hundreds of unanswered rolls, and makes the usual slips in answering them."""

import time

from playwright.sync_api import expect

from skillkeeper.core.documents import new_id
from skillkeeper.core.english import english
from skillkeeper.core.text import say
from tests.browser.harness.generated import Generated, click
from tests.games.future_perfect import documents as game
from tests.support.questions import named_roll


def fill_chat_log(gm, rolls):
    author, now = gm.evaluate("game.user.id"), int(time.time() * 1000)
    stamps = ({"createdTime": now + index, "modifiedTime": now + index} for index in range(len(rolls)))
    stored = [roll | {"_id": new_id(), "author": author, "_stats": next(stamps)} for roll in rolls]
    gm.practice("load", {"messages": stored})
    gm.reload()


def answer_dialog(tab, question, answer):
    dialog = tab.page.get_by_role("dialog").filter(has_text=question)
    click(dialog, answer)
    expect(dialog).to_have_count(0)


def test_two_hundred_questions_take_a_few_clicks_and_survive_slips(room):
    table = Generated(room, game)
    gm, hero = table.gm, table.actors[0]
    fill_chat_log(gm, [named_roll(game, hero, f"{name} {n}") for n in range(100) for name in ("Athletics", "Zq")])
    party = gm.open_party()
    expect(party).to_contain_text("questions 1 to 10 of 200")

    click(party, "Accept all suggestions")
    answer_dialog(gm, "Give 100 rolls", "No")
    expect(party).to_contain_text("of 200")

    party.get_by_label("Page (1 to 20)").fill("7")
    party.get_by_label("Page (1 to 20)").press("Enter")
    expect(party).to_contain_text("questions 61 to 70")
    party.get_by_label("uses for Zq").first.select_option(label="Stealth")
    party.get_by_label("Page (1 to 20)").fill("")
    expect(party).to_contain_text("questions 1 to 10")
    expect(party).to_contain_text("chosen for 101 of the rolls")

    second = table.open("gm")
    elsewhere = second.open_party()
    click(party, "Accept all suggestions")
    click(elsewhere.get_by_role("row").filter(has_text="Athletics").first, "Confirm")
    expect(elsewhere).to_contain_text("of 199")
    answer_dialog(gm, "Give 101 rolls", "Yes")
    expect(party.get_by_role("status")).to_contain_text(english(say("error.staleButton")))
    expect(party).to_contain_text("of 199")

    click(party, "Accept all suggestions")
    second.post(named_roll(game, hero, "Athletics again"))
    expect(party).to_contain_text("of 200")
    answer_dialog(gm, "Give 100 rolls", "Yes")
    expect(party).to_contain_text("chosen for 1 of the rolls, which leaves 99")

    click(party, "Don't count the rest")
    answer_dialog(gm, "Leave 99 rolls uncounted", "Yes")
    expect(party).to_contain_text("Which skill was this roll for?")
    expect(party.get_by_label("uses for Athletics again")).to_be_visible()
