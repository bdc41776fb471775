"""With a GCS file, every level after a change of points is the one that GCS gives."""

import copy
import random

import pytest

from skillkeeper.core.errors import Unreadable
from skillkeeper.games.gurps.foundry.gcs.criteria import Criterion
from skillkeeper.games.gurps.rules.risk import cover_of
from tests.games.gurps.builds import character, hero_of, pack, ritual, skill, talent, technique, weapon
from tests.games.gurps.gcs_files import in_format, saved, upload
from tests.games.gurps.gcs_model import as_gcs_would, figures, imported, saved_by_gcs
from tests.games.gurps.random_builds import random_character


def lowered(*rows, only=()):
    hero = hero_of(character(*rows))
    hero.lower(*only)
    return hero


@pytest.mark.parametrize("version", [2, 4])
def test_the_model_of_gcs_finds_the_same_figures_in_an_older_format(version):
    older, newest = (figures(imported(saved_by_gcs(in_format(number)))) for number in (version, 5))
    assert list(older.values()) == list(newest.values())
    assert older["Tracking 0000-sTrack"] == (13, 1, "Per+0")  # With its Talent.


def test_example_6_two_skills_that_default_to_each_other_both_fall_to_the_attribute():
    guns = [
        skill(f"Guns:{one}", "dx/e", 1, "dx-4", f"Guns:{other}-2")
        for one, other in (("Pistol", "Rifle"), ("Rifle", "Pistol"))
    ]
    assert lowered(*guns).levels() == {"Guns (Pistol)": (8, 0), "Guns (Rifle)": (8, 0)}
    assert lowered(*guns, only=["Guns (Rifle)"]).levels() == {"Guns (Pistol)": (12, 1), "Guns (Rifle)": (10, 0)}


def test_a_default_from_the_other_group_is_the_one_after_both_rolls():
    hero = lowered(skill("Sex Appeal", "ht/a", 1, "ht-5", "Acting-2"), skill("Acting", "iq/a", 8, "iq-5"))
    assert hero.levels() == {"Sex Appeal": (11, 0), "Acting": (13, 4)}


BOUGHT_UP = skill("Broadsword", "dx/a", 8, "dx-5", "Rapier-4"), skill("Rapier", "dx/a", 32, "dx-5")


@pytest.mark.parametrize(
    ("only", "broadsword", "rapier"),
    [([], (17, 8), (19, 28)), (["Rapier"], (17, 8), (19, 28)), (["Broadsword"], (17, 4), (20, 32))],
)
def test_a_skill_bought_up_from_a_default_loses_one_level_and_no_more(only, broadsword, rapier):
    assert hero_of(character(*BOUGHT_UP)).levels()["Broadsword"] == (18, 8)
    assert lowered(*BOUGHT_UP, only=only).levels() == {"Broadsword": broadsword, "Rapier": rapier}


def test_a_skill_never_falls_below_its_default():
    hero = hero_of(character(*BOUGHT_UP))
    for _ in range(4):
        hero.lower("Broadsword")
    assert hero.levels()["Broadsword"] == (16, 0)


def test_an_optional_speciality_is_easier_to_buy_and_has_the_general_default():
    chemistry = skill("Chemistry", "iq/h", 1, "iq-6", optional_specialization="Analytical")
    assert hero_of(character(chemistry)).levels() == {"Chemistry": (11, 1)}
    assert lowered(chemistry).levels() == {"Chemistry": (6, 0)}


def test_a_technique_cannot_be_used_once_its_skill_has_no_points():
    hero = lowered(skill("Judo", "dx/h", 1, "dx-6"), technique("Arm Lock", "Judo", 3))
    assert hero.levels() == {"Judo": (6, 0), "Arm Lock (Judo)": (None, 3)}
    hero.commit("adjust", {"skill:sJudo/level": 11})
    assert hero.levels() == {"Judo": (11, 2), "Arm Lock (Judo)": (13, 3)}


RITUALS = (
    skill("Ritual Magic", "iq/vh", 12),
    skill("Ritual Magic:Animal", "iq/vh", 12),
    ritual("Mend", "Healing", 0),
    ritual("Beast-Rouser", "Animal", 3, prerequisites=3),
)


@pytest.mark.parametrize(
    ("only", "mend", "rouser"),
    [(["Ritual Magic", "Beast-Rouser"], (6, 0), (11, 2)), (["Ritual Magic (Animal)"], (7, 0), (11, 3))],
)
def test_a_ritual_spell_follows_the_speciality_for_its_college(only, mend, rouser):
    levels = lowered(*RITUALS, only=only).levels()
    assert (levels["Mend"], levels["Beast-Rouser"]) == (mend, rouser)


@pytest.mark.parametrize("others", [[], [skill("Climbing", "dx/a", 4, "dx-5", encumbrance_penalty_multiplier=1)]])
@pytest.mark.parametrize("with_file", [True, False])
def test_a_fencing_parry_is_halved_before_the_load_comes_off(others, with_file):
    root = character(skill("Saber", "dx/a", 8, "dx-5"), weapon("Saber", "Saber", "dx-5", parry="0F"), pack(30), *others)
    hero = hero_of(root, with_file=with_file)
    assert hero.weapons() == {"Saber (Swing)": (13, 9, None)}
    hero.lower()
    assert hero.weapons() == {"Saber (Swing)": (12, 8, None)}


@pytest.mark.parametrize(
    ("name", "skills", "bonus"),
    [
        ("Talent (Tinkering)", ["Traps"], 2),
        ("Bastler", ["Traps", "Lockpicking", "Mechanic"], 2),
        ("High Manual Dexterity", ["Traps", "Lockpicking", "Mechanic"], 0),
    ],
)
def test_a_talent_needs_no_tag(name, skills, bonus):
    hero = hero_of(character(skill("Traps", "iq/a", 1, "iq-5"), talent(name, 2, *skills)))
    assert cover_of(hero.character).talent.get("skill:sTraps", 0) == bonus
    hero.lower()
    assert hero.levels() == {"Traps": (9, 0)}


def test_a_files_advantages_count_only_if_the_sheet_has_them():
    traps = skill("Traps", "iq/a", 2, "iq-5")
    hero = hero_of(character(traps), with_file=False)
    better = character(
        traps, talent("Talent (Tinkering)", 4, "Traps"), {"id": "tMemory", "name": "Photographic Memory"}
    )
    hero.press("gcs", "read", file=upload(saved(better)))
    assert "Target 15 = IQ 12, +1 for 1 skill, +2 for 30 days" in hero.preview("downtime").text


def test_a_bonus_that_the_file_does_not_explain_is_kept_and_pointed_out():
    hero = hero_of(character(skill("Bow", "dx/a", 8, "dx-5"), weapon("Longbow", "Bow")))
    hero.actor["system"]["skills"]["00000"] |= {"import": 16, "relativelevel": "DX+4"}
    hero.actor["system"]["melee"]["00000"]["import"] = 17
    for page in (hero.preview("downtime"), hero.preview("adjust"), hero.page("gcs")):
        assert "Level on the sheet Level in the file Bow 16 14" in page.text
    hero.lower()
    assert (hero.levels(), hero.weapons()) == ({"Bow": (15, 4)}, {"Longbow (Swing)": (16, None, None)})


@pytest.mark.parametrize(
    ("name", "difficulty", "points", "said"),
    [
        ("Karate", "dx/h", 8, "from +2 to +1"),
        ("Karate", "dx/h", 4, "from +1 to +0"),
        ("Brawling", "dx/e", 4, "from +1 to +0"),
        ("Boxing", "dx/a", 8, "from +2 to +1"),
        ("Boxing", "dx/a", 12, None),
    ],
)
def test_the_card_says_when_an_unarmed_damage_bonus_changes(name, difficulty, points, said):
    card = hero_of(character(skill(name, difficulty, points))).lower()
    assert f"The damage bonus from {name} goes {said} per die" in card if said else "damage" not in card


def test_the_preview_counts_the_points_that_each_roll_would_really_cost():
    rows = hero_of(character(*BOUGHT_UP)).preview("downtime").text
    assert "Rapier 20 [32] → 19 [28] Broadsword 18 [8] → 17 [8] 4 " in rows
    assert "Broadsword 18 [8] → 17 [8] 4 " in rows.partition("Broadsword 18 [8] → 17 [8] 4 ")[2]


@pytest.mark.parametrize("seed", range(40))
def test_any_character_after_any_losses(seed):
    rng = random.Random(seed)
    root = random_character(rng)
    hero = hero_of(root)
    assert "different levels" not in hero.page("gcs").text
    for _ in range(3):
        before = hero.levels()
        trained = [one.name for one in hero.sheet.skills if one.points]
        losing = rng.sample(trained, min(len(trained), rng.randint(1, 6)))
        hero.lower(*losing)
        assert figures(hero.actor) == as_gcs_would(root, hero.actor)
        assert all(
            hero.levels()[name] < before[name] or not hero.levels()[name][1]
            for name in losing
            if hero.levels()[name][0]
        )


class TestLargeFiles:
    def test_every_skill_is_looked_at_a_fixed_number_of_times(self, monkeypatch):
        calls, accepts = [], Criterion.accepts
        monkeypatch.setattr(Criterion, "accepts", lambda self, value: calls.append(1) or accepts(self, value))

        def work(size):
            root = character(skill("Bow", "dx/a", 8))
            root["skills"] += [skill(f"Lore:{n}", "iq/a", 1, "Lore-4", f"Lore:{n + 1}-2") for n in range(size)]
            root["traits"] = [talent(f"Talent ({n})", 1, "Lore", f"Craft {n}") for n in range(size)]
            calls.clear()
            hero_of(character(skill("Bow", "dx/a", 8))).press("gcs", "read", file=upload(saved(root)))
            return len(calls)

        assert work(800) < 4.5 * work(200)

    def test_too_many_loose_matches_are_refused(self):
        root = character(skill("Bow", "dx/a", 8), talent("Odd", 1, *(f"Part {n}" for n in range(301))))
        loose = copy.deepcopy(root)
        for feature in loose["traits"][0]["features"]:
            feature["name"]["compare"] = "contains"
        assert hero_of(root).profile.file
        with pytest.raises(Unreadable, match="more than 300 different bonuses"):
            hero_of(loose)
