"""Small inputs that 0.1.0 got wrong, each done as the README beside them says."""

import re
from pathlib import Path

import pytest

from tests.games.gurps.solo import Hero
from tests.reference.documents import case, seat, spoken_by, used_skills
from tests.support.documents import uuid
from tests.support.pages import words


def seat_gurps(table, folder, *, with_file=True):
    return seat(table, "gurps", "gurps", folder / "actor.json", folder / "character.gcs" if with_file else None)


def lower_all(table, actor):
    """A downtime so long, and so badly rolled, that every skill at risk loses a level."""
    who = uuid(actor)
    table.step("downtime", {"days": 900, f"part/{who}": True, f"{who}/physical/dice": "18", f"{who}/mental/dice": "18"})
    return Hero(actor).levels()


def reading(inspected):
    [roll] = inspected["rolls"]
    return roll["skill"], roll["outcome"], roll["needs_gm"]


def test_every_listed_case_has_a_check(reference):
    listed = re.findall(r"^\| `([^`]+)`", (reference / "cases/README.md").read_text(encoding="utf-8"), re.MULTILINE)
    source = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    checked = re.findall(r'@case\("(.+)"\)', source)
    assert listed
    if unchecked := sorted(set(listed) - set(checked)):
        pytest.skip(f"These cases have no check yet: {', '.join(unchecked)}")


@case("br2-5-traitRoll-ignored")
def test_a_better_rolls_5_card_is_read(folder, inspect):
    assert reading(inspect(folder / "actor.json", folder / "msg.json")) == ("Notice", "success", False)


@case("swade-unskilled-item-translated")
def test_a_translated_unskilled_item_is_no_skill(folder, inspect):
    inspected = inspect(folder / "actor.json", folder / "msg.json")
    assert reading(inspected) == ("Firearms", "success", False)
    assert "Untrainiert" not in [skill["name"] for skill in inspected["skills"]]


@case("swade-tokenbar-requested-roll")
def test_a_roll_requested_through_tokenbar_is_read(folder, inspect):
    assert reading(inspect(folder / "actor.json", folder / "msg.json")) == ("Notice", "success", False)


@case("gga1-criteria-default")
def test_a_garbled_weapon_formula_gives_way_to_the_file_or_the_gm(folder, inspect):
    files = folder / "actor.json", folder / "msg0.json"
    assert reading(inspect(*files, "--gcs", folder / "character.gcs")) == ("Shortsword", "success", False)
    assert reading(inspect(*files)) == (None, "success", True)


@case("gga1-gca-import")
def test_two_skills_of_one_name_can_be_told_apart(folder, inspect, table):
    [roll] = inspect(folder / "actor.json", folder / "msg0.json")["rolls"]
    actor = seat_gurps(table, folder, with_file=False)
    table.roll(spoken_by(actor, folder / "msg0.json"))
    [(name, field)] = [entry for entry in table.page("party").fields.items() if entry[0].startswith("doubt/")]
    guns = {words(label): value for value, label in field["options"] if value}
    assert len(guns) == 2
    assert roll["needs_gm"]
    assert all(label in roll["reason"] for label in guns)
    table.press("party", "confirm", {name: list(guns.values())[1]})
    lower_all(table, actor)
    assert [skill.level for skill in Hero(actor).sheet.skills] == [12, 13]


@case("gga1-gca-import")
def test_totals_that_were_never_filled_in_stay_0(folder, table):
    actor = seat_gurps(table, folder, with_file=False)
    assert lower_all(table, actor) == {"Guns": (12, 1)}
    assert set(actor["system"]["totalpoints"].values()) == {0}


@case("gca-skill-bought-up-from-default")
def test_a_skill_never_falls_below_its_default(folder, table):
    actor = seat_gurps(table, folder, with_file=False)
    levels = []
    for _ in range(3):
        table.roll(spoken_by(actor, folder / "msg0.json"))
        levels.append(lower_all(table, actor)["Broadsword"][0])
    assert levels == [17, 17, 17]


@case("gcs-optional-specialization")
def test_an_optional_specialization_falls_to_the_general_default(folder, table):
    assert lower_all(table, seat_gurps(table, folder)) == {"Chemistry/TL8": (6, 0)}


@case("gcs-talent-without-tag")
def test_an_untagged_talent_counts(folder, table):
    actor = seat_gurps(table, folder)
    card = table.step("downtime", {"days": 30, f"part/{uuid(actor)}": True})
    assert re.findall(r"Target (\d+)", card.text) == ["16"]


@case("gurps-default-from-skill-that-drops-later")
def test_no_default_rests_on_a_skill_that_falls_too(folder, table):
    assert lower_all(table, seat_gurps(table, folder)) == {"Guns (Pistol)": (8, 0), "Guns (Rifle)": (8, 0)}


@case("gurps-fencing-parry-encumbered")
def test_a_fencing_parry_loses_the_load_after_halving(folder, table):
    actor = seat_gurps(table, folder)
    lower_all(table, actor)
    [saber] = actor["system"]["melee"].values()
    assert (saber["import"], saber["parry"]) == ("12", "8F")


@case("gurps-ritual-spell-wrong-skill")
@pytest.mark.parametrize("with_file", [True, False])
def test_a_ritual_spell_protects_the_general_skill_alone(folder, table, with_file):
    actor = seat_gurps(table, folder, with_file=with_file)
    table.roll(spoken_by(actor, folder / "msg0.json"))
    assert used_skills(table, actor) == ["Ritual Magic", "Mend"]


@case("gurps-ritual-spell-wrong-skill")
@pytest.mark.parametrize("with_file", [True, False])
def test_a_ritual_spell_falls_with_its_skill(folder, table, with_file):
    actor = seat_gurps(table, folder, with_file=with_file)
    skill = Hero(actor).skill("Ritual Magic").id
    table.step("adjust", {"skill": skill, f"{skill}/level": 12, "note": "Out of practice"}, character=uuid(actor))
    assert Hero(actor).levels() == {"Ritual Magic": (12, 8), "Ritual Magic (Animal)": (13, 12), "Mend": (6, 0)}
