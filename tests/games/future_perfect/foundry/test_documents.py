import copy
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skillkeeper.core.errors import Unreadable
from tests.games.future_perfect import documents as swade
from tests.games.future_perfect.solo import ADAPTER, Hero, dropped
from tests.support.pages import words
from tests.support.tally import Tally

SHOOTING = swade.skill("Shooting")
EDGE = swade.edge("Improved Nerve", 1, swade.requirement("attribute", "spirit", 6), swade.requirement("edge", "nerve"))
HERO = Hero(
    SHOOTING,
    swade.skill("Guts", 4, "spirit"),
    swade.skill("Language (Belt Cant)", 4, "smarts"),
    swade.edge("Nerve"),
    swade.weapon("Stunner", "Shooting", burst={"type": "trait", "name": "Burst", "override": "Shooting"}),
    *swade.ancestry(vigor=1),
    effects=[swade.effect("Stim", "@Skill{Shooting}[system.die.sides]", 2)],
)
MESSAGES = [
    swade.core_roll(HERO.actor, "Shooting", [5, 2, 3], 1),
    swade.core_roll(HERO.actor, "Shooting", [5, 2], stamp=swade.stamp_for(SHOOTING, item="x")),
    swade.tools_roll(HERO.actor, "Shooting", [5, 2], gmmod="1"),
    swade.better_rolls_card(HERO.actor, SHOOTING, [5, 2], newest=True),
    swade.token_bar_card(swade.token_bar_part(HERO.actor, "Shooting", [5, 2], passed=False), dc=5),
]
JUNK = st.sampled_from(
    [None, True, "", " ", "8", "٣", "x" * 300, -3, 0, 1, 2.5, 2**63, float("nan"), [], [[]], {}, [{}]]
)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@st.composite
def damaged(draw, document):
    document = copy.deepcopy(document)
    for _ in range(draw(st.integers(1, 3))):
        holder, key = draw(st.sampled_from(list(places(document))))
        holder[key] = copy.deepcopy(draw(JUNK))
    return document


def test_a_damaged_message_gives_an_attempt_or_a_named_error():
    tally = Tally()

    @settings(max_examples=300)
    @given(
        st.sampled_from([sample | {"rolls": list(map(json.loads, sample["rolls"]))} for sample in MESSAGES]).flatmap(
            damaged
        )
    )
    def check(message):
        with tally.read_or_refused():
            if attempt := ADAPTER.read_roll(message):
                match = ADAPTER.match(attempt, HERO.character)
                assert attempt.outcome and (match.skill or words(match.reason))

    check()
    assert tally.share_read > 0.1


def test_a_damaged_sheet_or_edge_gives_pages_and_updates_or_a_named_error():
    tally = Tally()

    @settings(max_examples=150)
    @given(damaged(HERO.actor), damaged(EDGE))
    def check(actor, edge):
        hero = Hero(xp=200)
        hero.actor = actor | {"name": "Ilsabet Quorn"}
        with tally.read_or_refused():
            assert hero.progress and hero.page("spend").text and hero.page("traits").text
            steps = {"skill-list": {}, "session": {}, "adjust": {"attribute/vigor": "10"}, "buy-edge": dropped(edge)}
            for kind, values in steps.items():
                preview = hero.preview(kind, values)
                assert preview.text or preview.refusal
                for result in () if preview.refusal else preview.proposal.results:
                    ADAPTER.updates(hero.actor, hero.character, result.changes)

    check()
    assert tally.share_read > 0.1


@pytest.mark.parametrize("rolls", [["{"], ["[" * 100_000], [{"class": "TraitRoll", "total": "many"}]])
def test_a_damaged_roll_names_its_field(rolls):
    with pytest.raises(Unreadable, match=r"“(rolls|total)”"):
        ADAPTER.read_roll({"rolls": rolls})


def test_a_sheet_with_a_blank_die_names_the_skill_and_field():
    with pytest.raises(Unreadable, match=r"Piloting has no die in system\.die\.sides"):
        _ = Hero(swade.skill("Piloting", None)).sheet


def test_dice_are_numbers_even_if_stored_as_text_and_the_unskilled_item_is_no_skill():
    hero = Hero(swade.skill("Piloting", "8"), swade.unskilled(), swade.unskilled("Без навыка"))
    assert [(skill.name, skill.figures()) for skill in hero.character.sheet.skills] == [("Piloting", {"die": 8})]


@pytest.mark.parametrize(
    "name", ["Untrainiert", "Ungeübter Versuch", "NON ENTRAINÉ", "(Sin entrenar)", "★ Sem Perícia", "Без навыка"]
)
def test_a_translated_unskilled_item_is_no_skill_even_with_an_attribute(name):
    hero = Hero(swade.skill(name, 4, "agility", modifier=-2), swade.skill("Reiten", 4, "agility", modifier=-2))
    assert [skill.name for skill in hero.character.sheet.skills] == ["Reiten"]


def test_a_trained_skill_may_have_the_word_for_unskilled_in_its_name():
    assert [skill.die for skill in Hero(swade.skill("Handling Untrained Animals")).character.sheet.skills] == [6]


def test_only_an_ancestrys_own_working_effects_shift_an_attribute():
    people, ability = swade.ancestry(vigor=1, spirit=1)
    ability["effects"][1]["disabled"] = True
    rage = swade.edge("Rage") | {"effects": [swade.effect("Rage", "system.attributes.strength.die.sides", 2)]}
    people["flags"]["swade"]["hasGranted"].append(rage["_id"])
    attributes = Hero(people, ability, rage).character.sheet.attributes
    assert [attributes[key].die for key in ("vigor", "spirit", "strength")] == [8, 6, 6]


def test_only_swade_actors_are_recognised():
    assert ADAPTER.recognises(swade.actor(random.Random(1), "a" * 16, "Pim"))
    assert not ADAPTER.recognises({"system": {"attributes": {"IQ": {"value": 10}}}})
