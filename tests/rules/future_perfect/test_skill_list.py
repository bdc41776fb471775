import copy

import pytest

from skillkeeper.rules.future_perfect.model import Settings
from tests.games.future_perfect import edge, effect, item, skill, weapon
from tests.rules.future_perfect.solo import Solo, words


def old_sheet(**more):
    actions = {
        "burst": {"type": "trait", "name": "Burst", "override": "Shooting"},
        "duck": {"type": "resist", "name": "Duck", "override": "Shooting"},
    }
    scope = edge("Steady Eye") | {"effects": [effect("Scope", "@Skill{Shooting}[system.die.modifier]", 1, 13)]}
    return Solo(
        skill("Shooting", 8),
        skill("Healing", 6, "smarts"),
        skill("Performance", 4, "spirit"),
        skill("Lockpicking", 6),
        skill("Guts", 6, "spirit"),
        skill("Language (Belt Cant)", 4, "smarts"),
        skill("Hacking", 6, "smarts"),
        weapon("Repeater", "Shooting", **actions),
        item("power", "Mend", {"arcane": "Healing"}),
        scope,
        effects=[effect("Stim", "@Skill{Healing}[system.die.sides]", 2)],
        smarts=8,
        **more,
    )


def skills(solo):
    return {each.name: (each.die, each.attribute) for each in solo.character.sheet.skills}


def test_the_list_is_applied_with_dice_ixp_and_swids_kept():
    solo = old_sheet(ixp={"Shooting": 17})
    words(solo.plan("skill-list").blocks)
    words(solo.commit("skill-list").card)
    assert skills(solo) == {
        "Firearms": (8, "agility"),
        "Medical": (6, "smarts"),
        "Performing Arts": (4, "spirit"),
        "Security": (6, "smarts"),
        "Language (Belt Cant)": (8, "smarts"),
        "Hacking": (6, "smarts"),
    }
    assert (solo.state("Firearms"), solo.item("Firearms")["system"]["swid"]) == ((8, 17), "shooting")
    assert solo.item("Guts")["type"] == "edge"
    assert "nothing to change" in words(solo.plan("skill-list").refusal)


def test_weapons_powers_and_effects_follow_a_rename():
    solo = old_sheet()
    solo.commit("skill-list")
    actions = solo.item("Repeater")["system"]["actions"]
    assert [actions["trait"], *(each["override"] for each in actions["additional"].values())] == [
        "Firearms",
        "Firearms",
        "Shooting",
    ]
    assert solo.item("Mend")["system"]["arcane"] == "Medical"
    assert solo.item("Steady Eye")["effects"][0]["changes"][0]["key"] == "@Skill{Firearms}[system.die.modifier]"
    assert solo.actor["effects"][0]["system"]["changes"][0]["key"] == "@Skill{Medical}[system.die.sides]"


def test_reversing_the_updates_restores_the_sheet():
    solo = old_sheet()
    before = copy.deepcopy(solo.actor)
    solo.commit("skill-list")
    solo.apply([update.reversed() for update in solo.updates])
    solo.item("Language (Belt Cant)")["flags"].pop("skillkeeper")
    for actor in (before, solo.actor):
        actor["items"].sort(key=lambda each: each["_id"])
    assert solo.actor == before


def test_an_unticked_rename_leaves_the_skill_and_its_weapons_alone():
    solo = old_sheet()
    solo.commit("skill-list", {f"hero/{solo.skill('Shooting').id}": False})
    assert "Shooting" in skills(solo) and solo.item("Repeater")["system"]["actions"]["trait"] == "Shooting"


def test_a_weapon_added_later_is_mended_by_applying_the_list_again():
    solo = old_sheet()
    solo.commit("skill-list")
    solo.actor["items"].append(weapon("Stunner", "Shooting"))
    solo.commit("skill-list")
    assert solo.item("Stunner")["system"]["actions"]["trait"] == "Firearms"


def test_the_settings_split_firearms_and_keep_security_on_agility():
    solo = old_sheet(settings=Settings(split_firearms=True, security_attribute="agility"))
    solo.commit("skill-list", {"hero/gunnery": True})
    now = skills(solo)
    assert (now["Small Arms"], now["Gunnery"], now["Security"]) == ((8, "agility"), (8, "agility"), (6, "agility"))


@pytest.mark.parametrize(
    ("choice", "after"),
    [
        ("Security", {"Security": (8, "smarts")}),
        ("Sleight of Hand", {"Sleight of Hand": (8, "agility")}),
        ("Security+Sleight of Hand", {"Security": (8, "smarts"), "Sleight of Hand": (8, "agility")}),
    ],
)
def test_the_gm_says_what_thievery_becomes(choice, after):
    solo = Solo(skill("Thievery", 8))
    assert solo.plan("skill-list").refusal
    solo.commit("skill-list", {f"hero/{solo.skill('Thievery').id}": choice})
    assert skills(solo) == after
    assert solo.plan("skill-list").refusal


def test_a_skill_is_not_renamed_to_one_that_the_sheet_has():
    assert Solo(skill("Healing", 6, "smarts"), skill("Medical", 8, "smarts")).plan("skill-list").refusal


def test_the_guts_edge_is_not_given_by_default_below_spirit_d6():
    solo = Solo(skill("Guts", 6, "spirit"), spirit=4)
    solo.commit("skill-list")
    assert solo.actor["items"] == []


def test_a_language_keeps_its_die_until_the_list_is_applied():
    solo = Solo(skill("Language (Belt Cant)", 10, "smarts"), smarts=6)
    solo.commit("session")
    assert solo.updates == []


def test_the_gm_can_mark_a_language_under_any_name():
    solo = Solo(skill("Эльфийский", 4, "smarts"), smarts=8)
    solo.page("traits", {f"language/{solo.skill('Эльфийский').id}": True}, press="save")
    solo.commit("skill-list")
    assert solo.state("Эльфийский") == (8, 0)


def test_the_new_skills_and_the_campaigns_own_are_for_sale():
    solo = old_sheet(xp=40)
    solo.page("own-skills", {"name": "Xeno-Cooking", "attribute": "spirit"}, press="add")
    shop = words(solo.page("spend"))
    for name in ("Zero Gravity Maneuvering", "Visual Arts", "Knowledge (Astrogation)", "Xeno-Cooking"):
        assert f"Buy {name}" in shop
    assert "Buy Firearms" not in shop and "Gunnery" not in shop
    words(solo.page("own-skills", press="remove/xeno-cooking"))
    assert "Xeno-Cooking" not in words(solo.page("spend"))
