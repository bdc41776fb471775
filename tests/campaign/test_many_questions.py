"""However many rolls wait for the GM, a page stays the same size, and a few clicks answer them all."""

import msgpack
import pytest

from tests.fourth_rule_set.documents import roll
from tests.games.forge import documents as forge
from tests.games.future_perfect import documents as future_perfect
from tests.support import questions
from tests.support.documents import uuid
from tests.support.games import GAMES, start
from tests.support.pages import Refused, words

# For each kind of question: the games that ask it, and the buttons that between them answer any number.
KINDS = {
    questions.one_name: (GAMES, ["confirm"]),
    questions.many_names: (GAMES, ["accept-suggestions", "ignore-rest"]),
    questions.unlinked: (GAMES, ["accept-suggestions", "ignore-rest"]),
    questions.layouts: (GAMES, ["ignore-layout"]),
    questions.outcomes: ([future_perfect, forge], ["outcomes/success"]),
    questions.rerolls: ([future_perfect], ["rerolls/tie"]),
    questions.unattended: (GAMES, ["accept/unattended/all"]),
    questions.late: (GAMES, ["void/late/all"]),
    questions.late_rerolls: ([future_perfect], ["accept/lateReroll/all"]),
    questions.recovered: (GAMES, ["accept/recovered/all"]),
    questions.disputes: (GAMES, ["dismiss-all"]),
}
CASES = [
    pytest.param(game, add, id=f"{add.__name__}-{game.RULE_SET}") for add, (games, _) in KINDS.items() for game in games
]
DIGITS = 100  # Room for each count on a page to grow by a digit or two. One byte for each roll would be 450.


def sizes(table, game, hero):
    pages = [table.page("party"), table.page("character", character=uuid(hero)), table.page("step", kind=game.STEP)]
    return [len(msgpack.packb(page.view)) for page in pages]


def pending(table, actor):
    return table.players_copy(actor)["pending"]


def assert_stale(table, command):
    with pytest.raises(Refused) as refused:
        table.send(command)
    assert refused.value.code == "stale"


@pytest.mark.parametrize(("game", "add"), CASES)
def test_pages_are_no_larger_with_500_rolls_than_with_50_and_two_clicks_answer_them(table, game, add):
    (hero, _), _ = start(table, game)
    add(table, game, hero, range(50))
    with_50 = sizes(table, game, hero)
    add(table, game, hero, range(50, 500))
    with_500 = sizes(table, game, hero)
    assert with_500 == pytest.approx(with_50, abs=DIGITS)
    assert any(count in table.page("party").text for count in ("500 rolls", "500 rerolls", "497 more"))

    page = table.page("party")
    for name in KINDS[add][1]:
        if page.button(name)["command"]:
            table.send(page.command(name), apply=False)
    assert table.waiting() == []


@pytest.mark.parametrize(
    ("add", "name"),
    [(add, name) for add, (_, names) in KINDS.items() for name in names if add is not questions.unlinked],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_a_button_spares_what_arrives_after_it_was_drawn_and_works_once(table, add, name):
    game = future_perfect
    (hero, _), _ = start(table, game)
    add(table, game, hero, range(24))
    command = table.page("party").command(name)
    later = add(table, game, hero, range(24, 26))
    before = [table.verdict(message).text for message in later]
    table.send(command)
    assert_stale(table, command)
    if add is questions.disputes:
        assert table.waiting() == sorted(f"dispute/{message}" for message in later)
    elif add is not questions.one_name:  # That answer is remembered, and so reaches later rolls too.
        assert [table.verdict(message).text for message in later] == before
        assert all("Answer" in text for text in before)


def test_a_roll_found_in_the_log_afterwards_is_spared_although_it_is_older(ticks):
    older = ticks.post(roll(ticks.ada, "Climb"), attended=False, secret=True)
    shown = ticks.roll(roll(ticks.ada, "Climb"), attended=False)
    command = ticks.page("party").command("Count them all")
    ticks.wire.call("record", messages=[older])
    ticks.send(command)
    assert ["Answer" in ticks.verdict(message).text for message in (older["id"], shown)] == [True, False]


def test_a_card_that_is_rolled_afterwards_is_spared_although_it_was_posted_first(ticks):
    blank = roll(ticks.ada, "Juggle")
    del blank["flags"]["ticks"]["face"]
    card = ticks.roll(blank)
    shown = ticks.roll(roll(ticks.ada, "Juggle"))
    command = ticks.page("party").command("Don't count the rest")
    ticks.edit(card, roll(ticks.ada, "Juggle"))
    ticks.send(command)
    assert ["Answer" in ticks.verdict(message).text for message in (card, shown)] == [True, False]


def test_a_reroll_that_arrives_afterwards_is_not_let_in_with_its_roll(ticks):
    ticks.roll(roll(ticks.ada, "Climb", 5), attended=False)
    command = ticks.page("party").command("Count them all")
    ticks.roll(roll(ticks.ada, "Climb", 4, again=True), attended=False)
    ticks.send(command)
    assert "A roll was made or rerolled while no GM was online" in ticks.page("party").text


def test_a_button_is_refused_once_one_of_its_rolls_has_been_answered_elsewhere(ticks):
    rolls = questions.record(ticks, [roll(ticks.ada, f"Climb {number}") for number in range(30)])
    command = ticks.page("party").command("Accept all suggestions")
    ticks.send({"type": "VoidUses", "uses": rolls[-1:]})
    assert_stale(ticks, command)
    assert pending(ticks, ticks.ada) == 0


def test_a_suggestion_that_has_changed_is_not_accepted(ticks):
    ticks.roll(roll(ticks.ada, "Swim and Climb"))
    command = ticks.page("party").command("Accept all suggestions")
    del ticks.ada["system"]["skills"]["0"]
    ticks.sync()
    assert_stale(ticks, command)


def test_a_characters_own_page_answers_for_that_character_alone(ticks):
    questions.record(ticks, [roll(who, "Climb") for who in (ticks.ada, ticks.bram) for _ in range(20)], attended=False)
    ticks.press("character", "Don't count any", character=uuid(ticks.ada))
    assert ticks.waiting() == [f"question/{uuid(ticks.bram)}/unattended"]


def test_the_link_under_a_card_leads_to_its_question_and_points_it_out(ticks):
    rolls = questions.record(ticks, [roll(ticks.ada, f"Juggle {number}") for number in range(30)])
    page = ticks.page("party", **ticks.verdict(rolls[24]).link("Answer")["params"])
    assert "questions 21 to 30 of 30" in page.text
    assert "The roll that you chose Juggle 24" in page.text


def test_choices_made_on_any_page_of_the_list_hold_for_the_two_buttons(ticks):
    names = [f"{name} {number}" for number in range(15) for name in ("Climb", "Juggle")]
    rolls = dict(zip(names, questions.record(ticks, [roll(ticks.ada, name) for name in names]), strict=True))
    field = f"doubt/{uuid(ticks.ada)}/{{}}".format
    assert field("Juggle 14") not in ticks.page("party").fields
    last = ticks.page("party", {"doubts-page": "9"})
    assert field("Juggle 14") in last.fields
    assert "questions 21 to 30 of 30" in last.text
    for typed in ("", "-1", "next"):
        first = ticks.page("party", {"doubts-page": typed})
        assert ("questions 1 to 10 of 30" in first.text, first.problem) == (True, "")

    chosen = {field("Climb 0"): "", field("Climb 1"): "swim", field("Juggle 13"): "swim", field("Juggle 14"): "swim"}
    page = ticks.page("party", chosen | {"doubts-page": "2"})
    assert "Give 16 rolls" in words(page.button("accept-suggestions")["confirm"])
    assert "Leave 14 rolls uncounted" in words(page.button("ignore-rest")["confirm"])
    ticks.send(page.command("accept-suggestions"))
    ticks.send(page.command("ignore-rest"))
    lines = {name: ticks.verdict(message).text for name, message in rolls.items()}
    assert {name for name, line in lines.items() if "Swim Ticked" in line} == {"Climb 1", "Juggle 13", "Juggle 14"}
    assert {name for name, line in lines.items() if "Climb Ticked" in line} == {f"Climb {n}" for n in range(2, 15)}
    assert (pending(ticks, ticks.ada), ticks.waiting()) == (16, [])


@pytest.mark.parametrize(("name", "counted"), [("success", 20), ("failure", 0), ("void", 0)])
def test_one_result_can_be_given_to_all_the_rolls_that_lack_one(ticks, name, counted):
    damaged = questions.record(ticks, [roll(ticks.ada, "Climb", face="?") for _ in range(20)])
    questions.name_skill(ticks, ticks.ada, damaged, "climb")
    ticks.press("party", f"outcomes/{name}")
    assert (pending(ticks, ticks.ada), ticks.waiting()) == (counted, [])
    assert [name.title() in row for row in ticks.use_rows()] == [name != "void"] * 20


def test_confirming_all_rerolls_takes_the_choices_shown_and_otherwise_the_last_roll(ticks):
    first = ticks.roll(roll(ticks.ada, "Climb", 99))
    ticks.roll(roll(ticks.ada, "Climb", 98))
    again = questions.record(ticks, [roll(ticks.ada, "Climb", face, again=True) for face in (1, 97, 96, 95, 94)])
    ticks.press("party", "Confirm all 5", {f"amends/{again[0]}": first})
    newer, older = ticks.use_rows()
    assert ("Failure 94" in newer, "Success 1" in older, ticks.waiting()) == (True, True, [])


def test_not_counting_any_of_the_rerolls_leaves_the_rolls(ticks):
    questions.record(
        ticks, [roll(ticks.ada, "Climb", again=True) if n > 1 else roll(ticks.ada, "Climb") for n in range(7)]
    )
    ticks.press("party", "Don't count any of the 5")
    assert (pending(ticks, ticks.ada), ticks.waiting()) == (2, [])


def test_rolls_that_were_set_aside_in_bulk_can_be_counted_again_a_hundred_at_a_time(ticks):
    questions.record(ticks, [roll(ticks.ada, "Climb") for _ in range(250)], attended=False)
    ticks.press("party", "Don't count any")
    params, counted = {}, []
    for is_last in (False, False, True):
        page = ticks.page("several", **params)
        ticks.press("several", "count", **page.link("Tick them all")["params"])
        counted.append(pending(ticks, ticks.ada))
        params = {} if is_last else page.link("Older")["params"]
    assert counted == [100, 200, 250]
    assert "rolls 201 to 250 of 250" in page.text
