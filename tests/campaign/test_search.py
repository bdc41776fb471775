"""The history's search finds what is there, and no secret."""

import pytest

from tests.games.forge import documents as forge
from tests.games.gurps import documents as gurps
from tests.support.documents import uuid
from tests.support.games import start
from tests.support.pages import blocks


def found(table, typed, show="steps", **player):
    page = table.page("character-history" if player else "history", {"words": typed, "show": show}, **player)
    return len(blocks(page.view, "grid")[0]["rows"])


@pytest.fixture
def hero(table):
    hero = gurps.sheet(gurps.skill("Thieves’ Cant", 12, 2, "IQ"), gurps.skill("Stealth", 12, 2), name="Oda D’Arcy")
    table.start("gurps", "gurps", [hero])
    table.press("use", "save", {"note": "At the gate"}, message=table.roll(gurps.skill_roll(hero, "Thieves’ Cant")))
    return hero


@pytest.mark.parametrize("typed", ["cant thieves'", "  D'ARCY   cant ", "thieves’", "gate oda", "maud cant"])
def test_words_in_any_order_and_spelling_under_a_new_name_too(table, hero, typed):
    hero["name"] = "Maud D’Arcy (Oda)"
    table.sync()
    assert found(table, typed, "uses") == 1
    hero["name"] = "Oda D’Arcy"
    table.sync()
    table.step("downtime")
    hero["name"] = "Maud"
    table.sync()
    assert (found(table, typed), found(table, typed, "uses")) == (1, 1)
    assert (found(table, f"{typed} riding"), found(table, f"{typed} riding", "uses")) == (0, 0)


def test_a_player_finds_nothing_by_a_note_or_a_blind_roll(table):
    (hero, _), _ = start(table, gurps)
    player = {"character": uuid(hero), "player": True}
    table.press("use", "save", {"note": "A trap"}, message=table.roll(gurps.skill_roll(hero, "Stealth")))
    table.roll(gurps.skill_roll(hero, "Broadsword"), blind=True)
    assert found(table, "trap", "uses", **player) == 0
    table.step("downtime", {f"{uuid(hero)}/physical/dice": "3"})
    for show in ("steps", "uses"):
        assert [found(table, typed, show, **player) for typed in ("trap", "broadsword", "stealth")] == [0, 0, 1]
    assert "A trap" not in table.page("character-history", show="uses", **player).text
    assert found(table, "trap") == 1


def test_a_skill_that_was_rolled_for_and_did_not_rise(table, dice):
    (hero, _), _ = start(table, forge)
    skill_id, skill = next(entry for entry in forge.learned(hero).items() if entry[1]["kind"] == "percentage")
    table.step("adjust", {f"{skill_id}/credits": 1, "note": "Owed"}, character=uuid(hero))
    dice.append(1)
    table.step("advance")
    assert found(table, f"advancement {skill['name']}") == 1
