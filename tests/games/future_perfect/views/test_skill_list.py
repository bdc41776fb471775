import copy

import pytest

from skillkeeper.games.future_perfect.rules.records import Settings
from skillkeeper.games.future_perfect.views.overview import overview
from tests.games.future_perfect.documents import edge, effect, item, skill, weapon
from tests.games.future_perfect.solo import Hero
from tests.support.pages import words


def old_sheet(**more):
    actions = {
        "burst": {"type": "trait", "name": "Burst", "override": "Shooting"},
        "duck": {"type": "resist", "name": "Duck", "override": "Shooting"},
    }
    scope = edge("Steady Eye") | {"effects": [effect("Scope", "@Skill{Shooting}[system.die.modifier]", 1, 13)]}
    return Hero(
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


def skills(hero):
    return {entry.name: (entry.die, entry.attribute) for entry in hero.character.sheet.skills}


def test_the_list_is_applied_with_dice_ixp_and_swids_kept():
    hero = old_sheet(ixp={"Shooting": 17})
    assert "Shooting" in hero.preview("skill-list").text
    assert "Firearms" in hero.commit("skill-list").text
    assert skills(hero) == {
        "Firearms": (8, "agility"),
        "Medical": (6, "smarts"),
        "Performing Arts": (4, "spirit"),
        "Security": (6, "smarts"),
        "Language (Belt Cant)": (8, "smarts"),
        "Hacking": (6, "smarts"),
    }
    assert (hero.state("Firearms"), hero.item("Firearms")["system"]["swid"]) == ((8, 17), "shooting")
    assert hero.item("Guts") is None
    assert "nothing to change" in hero.preview("skill-list").refusal


def test_weapons_powers_and_effects_follow_a_rename():
    hero = old_sheet()
    hero.commit("skill-list")
    actions = hero.item("Repeater")["system"]["actions"]
    assert [actions["trait"], *(action["override"] for action in actions["additional"].values())] == [
        "Firearms",
        "Firearms",
        "Shooting",
    ]
    assert hero.item("Mend")["system"]["arcane"] == "Medical"
    assert hero.item("Steady Eye")["effects"][0]["changes"][0]["key"] == "@Skill{Firearms}[system.die.modifier]"
    assert hero.actor["effects"][0]["system"]["changes"][0]["key"] == "@Skill{Medical}[system.die.sides]"


def test_reversing_the_updates_restores_the_sheet():
    hero = old_sheet()
    before = copy.deepcopy(hero.actor)
    hero.commit("skill-list")
    hero.apply([update.reversed() for update in hero.updates])
    hero.item("Language (Belt Cant)")["flags"].pop("skillkeeper")
    for actor in (before, hero.actor):
        actor["items"].sort(key=lambda stored: stored["_id"])
    assert hero.actor == before


def test_an_unticked_rename_leaves_the_skill_and_its_weapons_alone():
    hero = old_sheet()
    hero.commit("skill-list", {f"accept/hero/{hero.skill('Shooting').id}": False})
    assert "Shooting" in skills(hero) and hero.item("Repeater")["system"]["actions"]["trait"] == "Shooting"


def test_a_weapon_added_later_is_mended_by_applying_the_list_again():
    hero = old_sheet()
    hero.commit("skill-list")
    hero.actor["items"].append(weapon("Stunner", "Shooting"))
    hero.commit("skill-list")
    assert hero.item("Stunner")["system"]["actions"]["trait"] == "Firearms"


def test_the_settings_split_firearms_and_keep_security_on_agility():
    hero = old_sheet(settings=Settings(split_firearms=True, security_attribute="agility"))
    hero.commit("skill-list", {"accept/hero/gunnery": True})
    now = skills(hero)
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
    hero = Hero(skill("Thievery", 8))
    assert hero.preview("skill-list").refusal
    hero.commit("skill-list", {f"choose/hero/{hero.skill('Thievery').id}": choice})
    assert skills(hero) == after
    assert hero.preview("skill-list").refusal


def test_a_skill_is_not_renamed_to_one_that_the_sheet_has():
    assert Hero(skill("Healing", 6, "smarts"), skill("Medical", 8, "smarts")).preview("skill-list").refusal


@pytest.mark.parametrize("spirit", [4, 8])
@pytest.mark.parametrize(("values", "items"), [({}, []), ({"accept/hero/guts-edge": True}, ["edge"])])
def test_the_guts_edge_is_free_only_if_the_gm_ticks_it(spirit, values, items):
    hero = Hero(skill("Guts", 6, "spirit"), spirit=spirit)
    assert ("Spirit is below the d6" in hero.preview("skill-list").text) == (spirit == 4)
    hero.commit("skill-list", values)
    assert [stored["type"] for stored in hero.actor["items"]] == items


@pytest.mark.parametrize("typed", ["Old Martian", " language (Old Martian) "])
def test_the_native_language_is_given_with_the_list_once(typed):
    hero = Hero(xp=40, smarts=8)
    hero.commit("skill-list", {"hero/native": typed})
    assert (skills(hero), hero.balance.xp) == ({"Language (Old Martian)": (8, "smarts")}, 40)
    assert "hero/native" not in hero.preview("skill-list").page.fields
    hero.commit("buy-language", {"name": "Dock Sign", "native": True})
    assert hero.balance.xp == 0


def test_a_language_on_the_sheet_can_be_the_native_one():
    hero = old_sheet()
    assert "already has Language (Belt Cant)" in hero.preview("skill-list").text
    hero.commit("skill-list", {"hero/native": "belt cant"})
    assert hero.balance.native_language and sum(name.startswith("Language") for name in skills(hero)) == 1


def test_a_native_language_that_is_left_empty_stays_free_for_the_player():
    hero = Hero(skill("Shooting"))
    hero.commit("skill-list", {"hero/native": "  "})
    assert "for 0" in hero.preview("buy-language", {"name": "Dock Sign"}).text


def test_new_skills_are_described_and_no_description_is_written_over():
    own = "<p>Our own words.</p>"
    hero = Hero(skill("Shooting", description=""), skill("Healing", 6, "smarts", description=own), xp=40)
    assert "while weightless" in hero.preview("skill-list").text and "while weightless" in hero.page("spend").text
    hero.commit("skill-list")
    hero.buy_skill("Zero Gravity Maneuvering")
    assert [stored["system"]["description"] for stored in hero.actor["items"]] == [
        "<p>Aim and fire ranged weapons, from a pistol to a ship's turret.</p>",
        own,
        "<p>Move, stop and work while weightless.</p>",
    ]


def test_the_split_firearms_are_described_too():
    assert "heavy weapons" in Hero(settings=Settings(split_firearms=True)).page("spend").text


def test_a_language_keeps_its_die_until_the_list_is_applied():
    hero = Hero(skill("Language (Belt Cant)", 10, "smarts"), smarts=6)
    hero.commit("session")
    assert hero.updates == []


def test_the_gm_can_mark_a_language_under_any_name():
    hero = Hero(skill("Эльфийский", 4, "smarts"), smarts=8)
    hero.press("traits", "save", {f"language/{hero.skill('Эльфийский').id}": True})
    hero.commit("skill-list")
    assert hero.state("Эльфийский") == (8, 0)


def test_the_new_skills_and_the_campaigns_own_are_for_sale():
    hero = old_sheet(xp=40)
    hero.press("own-skills", "add", {"name": "Xeno-Cooking", "attribute": "spirit"})
    shop = hero.page("spend").text
    for name in ("Zero Gravity Maneuvering", "Visual Arts", "Knowledge (Astrogation)", "Xeno-Cooking"):
        assert f"Buy {name}" in shop
    assert "Buy Firearms" not in shop and "Gunnery" not in shop
    hero.press("own-skills", "remove/xeno-cooking")
    assert "Xeno-Cooking" not in hero.page("spend").text


@pytest.mark.parametrize(
    ("items", "needed"),
    [
        ([skill("Notice", 6, "smarts")], False),
        ([skill("Thievery", 6)], False),  # It stays as it is, unless the GM chooses otherwise.
        ([skill("Shooting", 8)], True),
        ([skill("Guts", 6, "spirit")], True),
        ([skill("Language (Belt Cant)", 4, "smarts")], True),
        ([skill("Firearms", 8), weapon("Repeater", "Shooting")], True),
    ],
)
def test_the_party_page_offers_the_list_for_as_long_as_it_would_change_something(items, needed):
    hero = Hero(*items)
    assert ("skill list yet" in words(overview(hero.context))) == needed
    assert bool(hero.preview("skill-list").proposal.results) == needed
    if needed:
        hero.commit("skill-list")
        assert overview(hero.context) == []
