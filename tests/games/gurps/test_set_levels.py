"""Levels that are set in Adjust or by hand, and what follows them."""

import pytest

from skillkeeper.games.gurps.rules.guesses import knowledge_of
from tests.games.gurps.builds import character, hero_of, skill, technique, weapon
from tests.games.gurps.gcs_model import figures, imported
from tests.games.gurps.solo import Hero
from tests.games.gurps.test_levels import RITUALS
from tests.games.gurps.test_totals import Played

SWORD = "skill:sBroadsword"
FENCER = character(
    skill("Broadsword", "dx/a", 16, "dx-5"),
    technique("Feint", "Broadsword", 2),
    weapon("Sword", "Broadsword-1", "dx-5", parry="0"),
)


class Fencer(Played):
    def adjust(self, **typed):
        values = {f"{SWORD}/{name}": value for name, value in typed.items()}
        self.table.step("adjust", values | {"skill": SWORD, "note": "Edit a roll"}, **self.who)

    def edit(self, level, points):
        self.actor["system"]["skills"]["00000"] |= {
            "import": level,
            "points": points,
            "relativelevel": f"DX{level - 12:+d}",
        }
        self.table.sync()

    @property
    def levels(self):
        """Broadsword with its points, the technique and the weapon."""
        hero = Hero(self.actor)
        return *hero.levels()["Broadsword"], hero.sheet.techniques[0].level, hero.sheet.weapons[0].level


@pytest.fixture(params=["with a file", "with none"])
def fencer(table, request):
    played = Fencer(table, FENCER)
    if request.param == "with a file":
        played.read(FENCER)
    played.downtime()
    assert played.levels == (15, 12, 16, 14)
    return played


def test_a_repaired_level_takes_its_followers_along(fencer):
    fencer.adjust(level=17, points=12)
    fencer.import_file(fencer.returned(FENCER))
    fencer.repair()
    assert fencer.levels == (17, 12, 18, 16)
    for _ in range(2):
        fencer.table.undo()
    assert figures(fencer.actor) == figures(imported(FENCER))


def test_writing_a_level_over_a_hand_edit_moves_nothing_else(fencer):
    fencer.adjust(level=17, points=12)
    fencer.edit(15, 12)
    fencer.repair()
    assert fencer.levels == (17, 12, 18, 16)


def test_a_set_level_lasts_through_a_downtime_and_a_repair(fencer):
    fencer.adjust(level=17, points=12)
    fencer.downtime()
    fencer.import_file(FENCER)
    fencer.repair()
    assert fencer.levels == (16, 8, 17, 15)


@pytest.mark.parametrize("typed", [{"level": 10}, {"level": 17, "points": 12}, {"level": 0}])
def test_an_earlier_setting_does_not_change_the_price(fencer, typed):
    fencer.adjust(**typed)
    fencer.adjust(level=16)
    assert (fencer.levels[:3], fencer.totals) == ((16, 16, 17), (18, 122, 4))


def test_a_level_that_was_set_with_no_points_ends_with_the_first_point():
    hero = hero_of(FENCER)
    hero.commit("adjust", {f"{SWORD}/level": 10})
    now = knowledge_of(hero.character).now
    assert (now.levels[SWORD], now.with_points({SWORD: 1}).levels[SWORD]) == (10, 11)


def test_a_ritual_spell_goes_back_to_its_default():
    hero = hero_of(character(*RITUALS))
    for typed in ({"spell:rMend/level": 18}, {"spell:rMend/points": 0}):
        hero.commit("adjust", {"skill": "spell:rMend"} | typed)
    assert hero.levels()["Mend"] == (7, 0)


@pytest.mark.parametrize("totals", [{}, {"skills": 18, "unspent": 0}])
class TestAHandEdit:
    @pytest.fixture(autouse=True)
    def edited(self, fencer, totals):
        fencer.actor["system"]["totalpoints"] |= totals
        fencer.edit(16, 16)

    def test_its_followers_move_when_it_is_kept(self, fencer):
        fencer.keep()
        assert fencer.levels == (16, 16, 17, 15)

    def test_a_weapon_that_was_edited_too_stays(self, fencer):
        fencer.actor["system"]["melee"]["00000"]["import"] = 15
        fencer.table.sync()
        fencer.keep()
        assert fencer.levels == (16, 16, 17, 15)

    def test_its_followers_stay_when_it_is_written_over(self, fencer):
        fencer.repair()
        assert (fencer.levels, fencer.totals) == ((15, 12, 16, 14), (14, 118, 4))


def test_keeping_an_import_moves_nothing(fencer):
    fencer.import_file(FENCER)
    fencer.keep()
    assert fencer.actor == imported(FENCER)


def test_a_difference_names_its_field_in_the_games_words(fencer):
    fencer.adjust(level=17, points=12)
    fencer.edit(15, 12)
    text = fencer.table.page("party").text
    assert "Level: 15" in text
    assert "Level: 17" in text
    fencer.edit(13, 2)
    assert "Points: 2" in fencer.table.page("party").text
