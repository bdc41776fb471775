"""What players ask for, live or with the GM away, and what they hear back."""

import json

import pytest

from tests.games.forge import documents as forge
from tests.games.future_perfect import documents as future_perfect
from tests.games.gurps import documents as gurps
from tests.support.documents import uuid
from tests.support.games import GAMES, start
from tests.support.pages import Page, Refused, words


def own_page(table, actor):
    return Page(table.players_copy(actor)["view"])


def leave(table, actor, page, values=None, request_id="left", **params):
    """As the GM's tab sends it when it is back."""
    command = table.stored_page(actor, page, **params).command("ask") | {"id": request_id, "values": values or {}}
    table.send(command, player=[uuid(actor)])
    return command


@pytest.fixture
def buyer(table):
    (hero, _), _ = start(table, future_perfect)
    table.step("adjust", {"xp": 300, "note": "Opening balance"}, character=uuid(hero))
    return hero


def test_a_left_purchase_counts_once_and_waits_for_the_gm(table, buyer):
    assert "300 XP to spend" in table.stored_page(buyer, "spend").text
    assert "XP 0 → 300" in table.stored_page(buyer, "character-history").text
    command = leave(table, buyer, "step", kind="buy-attribute", attribute="vigor")
    assert (len(table.waiting()), table.balance(buyer)["xp"]) == (1, 300)
    table.approve({"reason": "Well earned"})
    table.connect()
    table.send(command, player=True)
    assert table.waiting() == []
    assert "The GM approved" in own_page(table, buyer).text
    assert "(Well earned)" in words(list(table.players_copy(buyer)["answers"].values()))
    table.send(own_page(table, buyer).command("dismiss"), player=True)
    assert table.players_copy(buyer)["answers"] == {}


def test_a_left_request_is_checked_afresh(table, buyer):
    command = table.stored_page(buyer, "step", kind="buy-attribute", attribute="vigor").command("ask")
    table.step("adjust", {"xp": 5, "note": "A fine"}, character=uuid(buyer))
    table.send(command, player=True)
    assert table.waiting() == []
    assert "The GM declined" in own_page(table, buyer).text


@pytest.mark.parametrize("kind", ["adjust", "session", "convert", "unknown"])
def test_a_left_request_gives_no_power_that_asking_live_does_not(table, buyer, kind):
    command = {"type": "LeaveRequest", "character": uuid(buyer), "page": "step", "params": {"kind": kind}}
    table.send(command | {"values": {"xp": 999, "note": "Mine"}}, player=True)
    assert (table.waiting(), table.balance(buyer)["xp"]) == ([], 300)


def test_a_player_hears_why_not_and_can_withdraw(table, buyer):
    for attribute in ("agility", "vigor"):
        table.ask("buy-attribute", character=uuid(buyer), attribute=attribute)
    late = own_page(table, buyer).command("withdraw")
    reason = next(name for name in table.page("party").fields if name.startswith("reason/"))
    table.press("party", "decline", {reason: "Find a teacher first"})
    table.send(late, player=True)
    assert "(Find a teacher first)" in own_page(table, buyer).text
    approval = table.page("step", **table.page("party").link("Review")["params"]).command("commit")
    table.send(own_page(table, buyer).command("withdraw"), player=True)
    with pytest.raises(Refused, match="withdrawn"):
        table.send(approval)
    assert table.balance(buyer)["xp"] == 300


def test_an_undone_purchase_is_no_longer_said_to_be_approved(table, buyer):
    table.ask("buy-attribute", character=uuid(buyer), attribute="vigor")
    table.approve()
    table.undo()
    assert table.players_copy(buyer)["answers"] == {}


def test_a_roll_is_put_forward_and_accepted_under_its_card(table, buyer):
    message = table.roll(future_perfect.core_roll(buyer, "Athletics", [5, 2]))
    table.press("mark", "mark/unique", character=uuid(buyer), message=message, player=True)
    assert "3 IXP" in table.verdict(message).text
    assert "as “Unique”" in table.page("step", kind="session").text
    table.rule(message, "approve")
    assert "4 IXP" in table.verdict(message).text


def test_a_mark_that_is_still_waiting_when_the_session_ends_is_declined(table, buyer):
    message = table.roll(future_perfect.core_roll(buyer, "Athletics", [5, 2]))
    table.press("mark", "mark/unique", character=uuid(buyer), message=message, player=True)
    assert "Next:" not in table.step("session").text
    assert (table.waiting(), "ended before the GM answered" in own_page(table, buyer).text) == ([], True)


def test_a_blind_roll_cannot_be_told_from_none_by_putting_it_forward(table, buyer):
    blind = table.roll(future_perfect.core_roll(buyer, "Athletics", [5, 2]), blind=True)
    for use in (blind, "nothing"):
        with pytest.raises(Refused, match="does not count"):
            table.send({"type": "RequestMark", "character": uuid(buyer), "use": use, "tag": "unique"}, player=True)


def test_a_left_plan_reaches_the_draft_with_its_own_fields_alone(table):
    (hero, other), rng = start(table, gurps)
    ticks = {f"{uuid(actor)}/skill:s-Diplomacy/practised": True for actor in (hero, other)}
    leave(table, hero, "plan", ticks | {"days": "1", "note": "At court"}, kind="downtime")
    assert "Downtime: Practises Diplomacy. “At court”" in table.page("party").text
    table.press("party", "approve")
    for actor in (hero, other):
        table.roll(gurps.roll(rng, actor))
    card = table.step("downtime").text
    assert ("30 days" in card, card.count("Practice keeps these skills safe: Diplomacy.")) == (True, 1)


def test_a_critical_success_is_spent_by_a_left_request(table):
    (hero, _), rng = start(table, gurps)
    table.roll(gurps.roll(rng, hero))
    table.step("downtime", {f"{uuid(hero)}/{group}/dice": "3" for group in ("physical", "mental")})
    leave(table, hero, "step", {"skill:s-Diplomacy/spend": "many"}, "first", kind="spend")
    assert "“many” is not a whole number" in own_page(table, hero).text
    leave(table, hero, "step", {"skill:s-Diplomacy/spend": "2"}, "second", kind="spend")
    table.approve()
    assert hero["system"]["totalpoints"]["unspent"] == 3


def test_a_skill_with_no_formula_is_learned_by_a_left_request(table):
    (hero, _), _ = start(table, forge, skills=2)
    table.press("forge-skill", "save", {"name": "Nets", "kind": "percentage", "slots": 0})
    nets = forge.id_for("Nets", ())
    assert f"{nets}/base" in table.stored_page(hero, "step", kind="learn").fields
    leave(table, hero, "step", {f"{nets}/learn": True, f"{nets}/base": "35"}, kind="learn")
    table.approve()
    assert forge.learned(hero)[nets]["base"] == 35


@pytest.mark.parametrize("game", GAMES)
def test_a_roll_leaves_the_stored_pages_alone_and_keeps_its_verdict_after_a_step(table, game):
    (hero, _), rng = start(table, game)
    posted = table.post(game.roll(rng, hero))
    message = posted["id"]
    assert "pages" not in table.record(posted)["copies"][uuid(hero)]
    _, _, skill, _ = table.players_copy(hero)["verdicts"][message]
    table.step(game.STEP, {f"part/{uuid(hero)}": True})
    [(roll, line)] = json.loads(table.stored_pages[uuid(hero)])["verdicts"].items()
    assert (roll, line[2]) == (message, skill)


def test_a_players_card_does_not_ask_the_gms_question(table):
    (hero, _), _ = start(table, gurps)
    messages = [table.roll(gurps.skill_roll(hero, "Juggling")) for _ in range(2)]
    assert words(table.players_copy(hero)["verdicts"][messages[0]][1]) == ("Waiting for the GM to look at this roll.")
    assert len(table.waiting()) == 1
