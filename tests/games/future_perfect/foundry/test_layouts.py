"""Cards whose keys another module has renamed are read, or put to the GM, and never passed over."""

import json
import random

import pytest
from pydantic.alias_generators import to_camel, to_snake

from skillkeeper.core.errors import UnknownLayout
from tests.games.future_perfect.documents import better_rolls_card, core_roll, respelled, skill, tools_roll, weapon
from tests.games.future_perfect.solo import ADAPTER, Hero
from tests.support.documents import pick

FLAGS = "betterrolls-swade2"
PILOTING, HOOK = skill("Piloting"), weapon("Cargo Hook", "Piloting")
ACTOR = Hero(PILOTING, HOOK).actor


def card(*rolls, spell=str, newest=True, **options):
    message = better_rolls_card(ACTOR, PILOTING, *rolls, newest=newest, **options)
    return message | {"flags": {FLAGS: respelled(message["flags"][FLAGS], spell)}}


def renaming(old):
    return lambda key: "somethingNew" if key == old else key


@pytest.mark.parametrize("newest", [False, True])
def test_any_mix_of_the_two_spellings_passes_the_filter_and_reads_alike(newest):
    rng = random.Random(5)
    for rolls, selected in [([[5, 2], [2, 3]], 0), ([[5, 2], [1, 1]], 1)] * 50:
        options = {"newest": newest, "selected": selected, "used": HOOK, "target": 5}
        mixed = card(*rolls, spell=lambda key: rng.choice((to_camel, to_snake))(key), **options)
        forwarded = pick(mixed, ADAPTER.filter.message_paths)
        assert ADAPTER.read_roll(forwarded) == ADAPTER.read_roll(card(*rolls, **options)) is not None
        assert ACTOR["_id"] in json.dumps(pick(forwarded, ADAPTER.filter.speaker_paths))


@pytest.mark.parametrize(
    "key", ["br_data", "traitRoll", "type", "rolls", "dice", "result", "tn", "selected_roll_index"]
)
def test_a_better_rolls_card_with_a_key_renamed_is_an_unknown_layout(key):
    message = card([5, 2], [2, 3], spell=renaming(key))
    with pytest.raises(UnknownLayout) as raised:
        ADAPTER.read_roll(message)
    shape = "\n".join(raised.value.shape)
    assert raised.value.source == "Better Rolls"
    assert "somethingNew" in shape and "Piloting" not in shape and ACTOR["_id"] not in shape
    with pytest.raises(UnknownLayout):
        ADAPTER.read_roll(pick(message, ADAPTER.filter.message_paths))


def test_a_new_type_of_card_is_asked_about_only_once_it_is_rolled():
    assert ADAPTER.read_roll(card(kind=40)) is None
    with pytest.raises(UnknownLayout):
        ADAPTER.read_roll(card([5, 2], kind=40))


def test_the_shape_leaves_out_the_menus_that_users_name():
    message = card([5, 2], spell=renaming("traitRoll"))
    message["flags"][FLAGS]["br_data"]["actionSections"] = {"SecretWeakness": {"actions": []}}
    with pytest.raises(UnknownLayout) as raised:
        ADAPTER.read_roll(message)
    assert "SecretWeakness" not in "\n".join(raised.value.shape)


def test_a_critical_failure_is_seen_in_the_dice_if_its_key_is_renamed():
    assert ADAPTER.read_roll(card([1, 1], modifier=4, spell=renaming("isCritFail"))).outcome == "critical_failure"
    assert ADAPTER.read_roll(card([1, 4], spell=renaming("isCritFail"))).outcome == "success"


@pytest.mark.parametrize(
    "message",
    [
        card(),
        card(spell=renaming("traitRoll")),
        card(spell=renaming("br_data")),
        card([5, 2], kind=10, spell=renaming("traitRoll")),
        card([5, 2], kind=16),
        {"flags": {FLAGS: {"creator": "player0000000001"}}},
        {"rolls": [{"class": "OtherModulesRoll", "terms": [{"class": "Die", "faces": 20}], "total": 11}]},
    ],
)
def test_unrolled_cards_damage_and_ordinary_dice_stay_quiet_in_any_layout(message):
    assert ADAPTER.read_roll(message) is None


def test_a_trait_roll_from_a_changed_system_or_swade_tools_is_an_unknown_layout():
    core, tools = core_roll(ACTOR, "Piloting", [5, 2]), tools_roll(ACTOR, "Piloting", [5, 2])
    core["rolls"] = [core["rolls"][0].replace("TraitRoll", "SkillRoll")]
    tools["flags"]["swade-tools"] = {"kindOfRoll": "skill", "traitName": "Piloting"}
    for source, message in ("SWADE", core), ("SWADE Tools", tools):
        with pytest.raises(UnknownLayout) as raised:
            ADAPTER.read_roll(message)
        assert raised.value.source == source
        assert "rolls[].total: int" in raised.value.shape and "Piloting" not in "\n".join(raised.value.shape)
