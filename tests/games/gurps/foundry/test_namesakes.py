"""Two skills of one name, as an import that drops specialities leaves them."""

import pytest

from skillkeeper.core.english import english
from tests.games.gurps import documents as game
from tests.games.gurps.solo import Hero
from tests.support.pages import words


def pilot(*figures):
    rows = [game.skill("Piloting", level, points, uuid=f"k{n}") for n, (level, points) in enumerate(figures, 1)]
    return game.sheet(*rows, game.skill("Stealth", 12, 2))


@pytest.mark.parametrize(
    ("figures", "labels"),
    [
        ([(13, 4)], ["Piloting"]),
        ([(13, 4), (12, 2)], ["Piloting (level 13, points 4)", "Piloting (level 12, points 2)"]),
        (
            [(13, 4), (12, 2), (13, 4)],
            ["Piloting #1 (level 13, points 4)", "Piloting (level 12, points 2)", "Piloting #3 (level 13, points 4)"],
        ),
    ],
)
def test_a_label_says_only_as_much_as_tells_a_skill_apart(figures, labels):
    sheet = Hero(pilot(*figures)).sheet
    assert [sheet.label(skill) for skill in sheet.skills] == [*labels, "Stealth"]


@pytest.mark.parametrize(("target", "expected"), [(13, "skill:k1"), (12, "skill:k2")])
def test_the_rolls_level_picks_the_skill_and_the_suggestion(target, expected):
    hero = Hero(pilot((13, 4), (12, 2)))
    assert hero.match(game.skill_roll(hero.actor, "Piloting", target=target)).skill.id == expected
    assert hero.match(game.skill_roll(hero.actor, "Pilotting", target=target)).suggestion.id == expected


def test_the_reason_tells_them_apart():
    hero = Hero(pilot((13, 4), (12, 2)))
    reason = english(hero.match(game.skill_roll(hero.actor, "Piloting", target=9)).reason)
    assert reason == "“Piloting” could be any of Piloting (level 13, points 4), Piloting (level 12, points 2)."


def answer(table, label):
    [(name, field)] = [entry for entry in table.page("party").fields.items() if entry[0].startswith("doubt/")]
    [value] = [value for value, shown in field["options"] if words(shown).startswith(label)]
    table.press("party", "confirm", {name: value})


@pytest.mark.parametrize(
    ("answers", "levels"), [(["#1"], [13, 12]), (["#2"], [12, 13]), (["#2", "#1"], [13, 13])], ids=str
)
def test_each_roll_of_equal_namesakes_protects_the_one_that_the_gm_chose(table, answers, levels):
    actor = pilot((13, 4), (13, 4))
    table.start("gurps", "gurps", [actor])
    for number in answers:
        table.roll(game.skill_roll(actor, "Piloting", target=13))
        answer(table, f"Piloting {number}")
    table.step("downtime", {"days": 900, f"Actor.{actor['_id']}/physical/dice": "18"})
    assert [skill.level for skill in Hero(actor).sheet.skills[:2]] == levels
