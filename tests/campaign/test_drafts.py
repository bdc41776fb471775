"""Promise 2: nothing that the GM types for the next step is lost by looking elsewhere."""

import pytest

from tests.games.future_perfect import documents as future_perfect
from tests.games.gurps import documents as gurps
from tests.support.documents import uuid
from tests.support.games import start
from tests.support.pages import Refused


@pytest.fixture
def hero(table):
    (hero, _), _ = start(table, future_perfect)
    table.draft("session", {f"line/{uuid(hero)}/personalGoal": True, "title": "The Drowned Vault"})
    return hero


def test_a_draft_outlasts_rolls_rulings_and_a_new_connection(table, hero):
    table.rule(table.roll(future_perfect.core_roll(hero, "Athletics", [5, 2])), "tag/unique")
    table.connect()
    assert "End of session 1: The Drowned Vault" in table.step("session").text
    assert table.balance(hero)["xp"] == 4
    assert table.page("step", kind="session").view["draft"]["fields"] == {}


def test_a_macro_ends_the_session_with_the_draft(table, hero):
    table.send({"type": "EndSession"})
    assert table.balance(hero)["xp"] == 3
    assert "The Drowned Vault" in table.page("history").text


def test_an_undo_brings_a_draft_back_and_leaves_the_next_sessions_alone(table, hero):
    table.step("session")
    table.draft("session", {"title": "The Long Way Home"})
    table.undo()
    assert "1: The Drowned Vault" in table.step("session").text
    assert "2: The Long Way Home" in table.step("session").text
    assert table.balance(hero)["xp"] == 3


def test_a_preview_from_before_another_windows_entry_is_refused(table, hero):
    stale = table.page("step", kind="session").command("commit")
    table.draft("session", {"group/success": True})
    with pytest.raises(Refused, match="from another window"):
        table.send(stale)
    assert table.page("step", kind="session").fields["group/success"]["value"] is True


def test_starting_afresh_clears_it(table, hero):
    table.press("step", "discard", kind="session")
    assert table.page("step", kind="session").fields["title"]["value"] == ""


def test_a_mistyped_entry_is_kept_as_typed_and_holds_the_step(table):
    (hero, _), rng = start(table, gurps)
    table.roll(gurps.roll(rng, hero))
    table.draft("downtime", {"days": "9o"})
    page = table.page("step", kind="downtime")
    assert page.view["draft"]["fields"] == {"days": "9o"}
    with pytest.raises(Refused, match="9o"):
        page.command("commit")


def test_no_player_is_sent_a_draft(table):
    (hero, _), rng = start(table, gurps)
    table.roll(gurps.roll(rng, hero))
    table.press("step", "open", kind="downtime")
    table.draft("downtime", {"days": "777"})
    page = table.page("step", kind="downtime", character=uuid(hero), player=True)
    assert (page.view["draft"], "777" in page.text) == (None, False)


def test_what_was_entered_for_a_character_who_sits_out_stays(table):
    (hero, other), rng = start(table, gurps)
    table.roll(gurps.roll(rng, hero))
    kept = {f"{uuid(other)}/skill:s-Diplomacy/practised": True}
    table.draft("downtime", kept | {"days": "7", f"{uuid(hero)}/modifier": "2"})
    table.step("downtime")
    assert table.page("step", kind="downtime").view["draft"]["fields"] == kept
