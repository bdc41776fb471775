import json
import random

import pytest

from skillkeeper.core.play import Attempt
from tests.games.future_perfect.documents import (
    better_rolls_card,
    core_roll,
    item,
    skill,
    stamp_for,
    tools_roll,
    unskilled,
    weapon,
)
from tests.games.future_perfect.solo import ADAPTER, Hero
from tests.support.pages import words

PILOTING, UNSKILLED = skill("Piloting"), unskilled()
HOOK = weapon("Cargo Hook", "Fighting", toss={"type": "trait", "name": "Throw it", "override": "Athletics"})
POWER = item("power", "Mind Spike", {"arcane": "Psionics"})
SCRIPTS = [skill(name) for name in ("Навигация", "Стрельба", "Стрельба (лук)", "潜行", "Zero-G (Drift)", "Złodziej")]
HERO = Hero(PILOTING, UNSKILLED, HOOK, POWER, weapon("Crowbar", "Strength"), *SCRIPTS)
ACTOR = HERO.actor

WAYS = {
    "core": lambda used, dice, modifier=0: core_roll(ACTOR, used["name"], dice, modifier),
    "stamped": lambda used, dice, modifier=0: core_roll(ACTOR, used["name"], dice, modifier, stamp=stamp_for(used)),
    "tools": lambda used, dice, modifier=0: tools_roll(ACTOR, used["name"], dice, modifier),
    "better rolls 4": lambda used, dice, modifier=0: better_rolls_card(ACTOR, used, dice, modifier=modifier),
    "newest better rolls": lambda used, dice, modifier=0: better_rolls_card(
        ACTOR, used, dice, modifier=modifier, newest=True
    ),
}
every_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)


def read(message):
    """The skill's name, or why there is none; and the outcome."""
    attempt = ADAPTER.read_roll(message)
    match = ADAPTER.match(attempt, HERO.character)
    words([attempt.detail, match.reason])
    return match.skill.name if match.skill else "doubt" if match.doubt else "nothing", attempt.outcome


@every_way
@pytest.mark.parametrize(
    ("dice", "modifier", "outcome"),
    [
        ([4, 2], 0, "success"),
        ([1, 4], 0, "success"),
        ([11, 2], 0, "success"),
        ([3, 2], 0, "failure"),
        ([5, 2], -2, "failure"),
        ([3, 2], 1, "success"),
        ([1, 1], 4, "critical_failure"),
    ],
)
def test_every_class_of_outcome_is_read_and_earns(way, dice, modifier, outcome):
    assert read(way(PILOTING, dice, modifier)) == ("Piloting", outcome)
    assert Hero(PILOTING).use("Piloting", outcome).character.uses


@every_way
@pytest.mark.parametrize(
    ("dice", "modifier", "outcome"),
    [
        ([3, 3, 2, 3], 0, "failure"),
        ([5, 5, 5, 2], -2, "failure"),
        ([2, 2, 3, 2], 1, "success"),
        ([1, 1, 5, 1], 0, "critical_failure"),
        ([1, 1, 1, 5], 0, "success"),
        ([1, 2, 3, 1], 0, "failure"),
    ],
)
def test_each_die_of_a_burst_is_judged_by_itself(way, dice, modifier, outcome):
    assert read(way(PILOTING, dice, modifier)) == ("Piloting", outcome)


@every_way
@pytest.mark.parametrize("used", SCRIPTS, ids=lambda used: used["name"])
def test_names_in_any_script_work(way, used):
    assert read(way(used, [5, 2]))[0] == used["name"]


def test_a_target_that_nobody_recorded_is_assumed_and_said_to_be():
    assert words(ADAPTER.read_roll(core_roll(ACTOR, "Piloting", [5, 2])).detail) == "5 against an assumed 4"
    for message in (
        core_roll(ACTOR, "Piloting", [5, 2], targetNumber=6),
        better_rolls_card(ACTOR, PILOTING, [5, 2], target=6),
    ):
        attempt = ADAPTER.read_roll(message)
        assert (attempt.outcome, words(attempt.detail)) == ("failure", "5 against 6")


def test_the_gms_later_modifier_in_swade_tools_counts():
    assert read(tools_roll(ACTOR, "Piloting", [3, 2], gmmod="+1")) == ("Piloting", "success")


@pytest.mark.parametrize(("confirmation", "outcome"), [(None, "failure"), (3, "failure"), (1, "critical_failure")])
def test_an_extras_1_is_critical_only_once_confirmed(confirmation, outcome):
    message = core_roll(ACTOR, "Piloting", [1], wild=False)
    if confirmation:
        message["rolls"].insert(0, {"options": {"critfailConfirmationRoll": True}, "total": confirmation})
    assert read(message) == ("Piloting", outcome)
    assert read(tools_roll(ACTOR, "Piloting", [1], 3, wild=False)) == ("Piloting", "success")


@pytest.mark.parametrize(
    ("rolls", "outcome"),
    [
        ([[2, 3], [5, 1]], "success"),
        ([[5, 1], [2, 3]], "success"),
        ([[5, 1], [1, 1]], "critical_failure"),
        ([[1, 1], [2, 3]], "failure"),
    ],
)
def test_benny_and_free_rerolls_amend_one_use(rolls, outcome):
    for mode in ("benny", "free"):
        first = core_roll(ACTOR, "Piloting", rolls[0], stamp=stamp_for(PILOTING))
        again = core_roll(ACTOR, "Piloting", rolls[1], stamp=stamp_for(PILOTING), rerollMode=mode)
        attempts = [ADAPTER.read_roll(first), ADAPTER.read_roll(again)]
        assert attempts[0].group == attempts[1].group is not None
        assert ADAPTER.final_attempt(attempts).outcome == outcome


def test_a_reroll_with_no_stamp_says_what_it_repeats():
    for again in (
        core_roll(ACTOR, "Piloting", [5, 2], rerollMode="free"),
        tools_roll(ACTOR, "Piloting", [5, 2], edgebonus=False),
    ):
        attempt = ADAPTER.read_roll(again)
        assert (attempt.reroll, attempt.rolled, attempt.group) == (True, "Piloting", None)
    assert not ADAPTER.read_roll(tools_roll(ACTOR, "Piloting", [5, 2])).reroll


def test_a_reroll_names_the_card_that_was_pressed():
    again = tools_roll(ACTOR, "Piloting", [5, 2], edgebonus=False)
    again["flags"]["skillkeeper"] = {"amends": "pressedCard00001"}
    attempt = ADAPTER.read_roll(again)
    assert (attempt.reroll, attempt.amends) == (True, "pressedCard00001")


@every_way
@pytest.mark.parametrize(
    ("dice", "modifier", "target", "outcome", "detail"),
    [
        ([5, 2], 0, 6, "failure", "5 against 6"),
        ([3, 2], -4, -1, "success", "-1 against -1"),
        ([11, 2], 0, 7, "success", "11 against 7, with a raise"),
        ([5, 2], 1, 6, "success", "6 against 6"),
        ([1, 1], 4, 2, "critical_failure", "5, a critical failure"),
    ],
)
def test_a_roll_is_judged_again_against_the_gms_target(way, dice, modifier, target, outcome, detail):
    stored = ADAPTER.read_roll(way(PILOTING, dice, modifier)).model_dump_json()
    attempt = ADAPTER.against(Attempt.model_validate_json(stored), target)
    assert (attempt.outcome, words(attempt.detail)) == (outcome, detail)


def test_the_gms_target_reaches_an_attempt_stored_by_the_first_release_and_leaves_one_added_by_hand():
    assumed = {"key": "future-perfect.roll.assumed", "args": {"target": 4}}
    detail = {"key": "future-perfect.roll.against", "args": {"totals": ["5"], "target": assumed}}
    stored = Attempt.model_validate_json(json.dumps({"rolled": "Fighting", "outcome": "success", "detail": detail}))
    assert ADAPTER.against(stored, 6).outcome == "failure"
    by_hand = Attempt(rolled="Fighting", outcome="success")
    assert ADAPTER.against(by_hand, 6) == by_hand


def test_the_highest_of_several_rerolls_stands_whatever_the_target():
    rng = random.Random(3)
    for _ in range(200):
        totals, target = [rng.randint(2, 14) for _ in range(rng.randint(2, 4))], rng.randint(2, 14)
        attempts = [ADAPTER.read_roll(core_roll(ACTOR, "Piloting", [total, 2])) for total in totals]
        judged_first = ADAPTER.final_attempt([ADAPTER.against(attempt, target) for attempt in attempts])
        assert judged_first == ADAPTER.against(ADAPTER.final_attempt(attempts), target)
        assert judged_first.outcome == ("success" if max(totals) >= target else "failure")


def test_a_better_rolls_card_counts_the_roll_that_it_shows():
    assert read(better_rolls_card(ACTOR, PILOTING, [5, 2], [2, 3]))[1] == "failure"
    assert read(better_rolls_card(ACTOR, PILOTING, [5, 2], [2, 3], selected=0))[1] == "success"


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        (core_roll(ACTOR, "Ungeübt", [5, 2], stamp={"kind": "unskilled", "item": HOOK["_id"]}), "Fighting"),
        (
            core_roll(ACTOR, "Unskilled", [5, 2], flavor="Throw it", stamp={"kind": "unskilled", "item": HOOK["_id"]}),
            "Athletics",
        ),
        (core_roll(ACTOR, "Unskilled", [5, 2], stamp={"kind": "unskilled", "item": POWER["_id"]}), "Psionics"),
        (better_rolls_card(ACTOR, UNSKILLED, [5, 2], used=HOOK), "Fighting"),
        (better_rolls_card(ACTOR, UNSKILLED, [5, 2], used=HOOK, newest=True), "Fighting"),
        (tools_roll(ACTOR, "Shooting", [5, 2]), "Firearms"),
        (tools_roll(ACTOR, "Верховая езда", [5, 2]), "Верховая езда"),
    ],
)
def test_an_untrained_attempt_counts_toward_the_skill_that_was_meant(message, meant):
    match = ADAPTER.match(ADAPTER.read_roll(message), HERO.character)
    found = HERO.character.sheet.find(match.skill)
    assert (found.name, found.die) == (meant, 0)


@pytest.mark.parametrize(
    "message",
    [
        core_roll(ACTOR, "Unskilled", [5, 2]),
        core_roll(ACTOR, "Unskilled Attempt", [5, 2], stamp=stamp_for(UNSKILLED)),
        core_roll(ACTOR, "Стрельба", [5, 2], flavor="Двойной выстрел"),
        better_rolls_card(ACTOR, UNSKILLED, [5, 2]),
        tools_roll(ACTOR, "Unskilled Attempt", [5, 2]),
    ],
)
def test_a_roll_that_could_be_several_skills_waits_for_the_gm_each_time(message):
    match = ADAPTER.match(ADAPTER.read_roll(message), HERO.character)
    assert (match.doubt, match.skill, match.link) == (True, None, None)


@pytest.mark.parametrize(
    ("rolled", "meant"), [("Untrainiert", "Fighting"), ("Kouluttamaton", "Fighting"), ("Athletics", "Athletics")]
)
def test_a_weapon_rolled_with_a_placeholder_in_any_language_counts_toward_the_weapons_skill(rolled, meant):
    untrained = skill(rolled, 4, "agility", modifier=-2)
    hero = Hero(untrained, weapon("Boarding Axe", "Fighting"))
    card = better_rolls_card(hero.actor, untrained, [5, 2], used=hero.item("Boarding Axe"), newest=True)
    assert ADAPTER.match(ADAPTER.read_roll(card), hero.character).skill.name == meant


def test_an_item_that_the_rolling_client_calls_unskilled_earns_nothing_itself():
    placeholder = skill("Kouluttamaton", 4, "agility", modifier=-2)
    hero = Hero(placeholder)
    message = core_roll(hero.actor, "Kouluttamaton", [5, 2], stamp=stamp_for(placeholder, kind="unskilled"))
    match = ADAPTER.match(ADAPTER.read_roll(message), hero.character)
    assert (match.doubt, match.skill) == (True, None)


def test_a_weapon_that_rolls_an_attribute_in_another_language_is_not_taken_for_an_untrained_skill():
    hero = Hero(weapon("Brecheisen", "Stärke"))
    card = better_rolls_card(hero.actor, {"_id": None}, [5, 2], used=hero.item("Brecheisen"))
    match = ADAPTER.match(ADAPTER.read_roll(card), hero.character)
    assert (match.doubt, match.link_label) == (True, "Brecheisen")


def test_an_unknown_name_comes_with_a_suggestion_and_is_asked_once():
    match = ADAPTER.match(ADAPTER.read_roll(core_roll(ACTOR, "Pilot", [5, 2])), HERO.character)
    assert (match.doubt, match.suggestion.name, match.link) == (True, "Piloting", "name/pilot")


@pytest.mark.parametrize(
    "message",
    [
        core_roll(ACTOR, "Vigor", [5, 2]),
        core_roll(ACTOR, "Ловкость", [5, 2], stamp={"kind": "attribute", "name": "Ловкость"}),
        core_roll(ACTOR, "Arcane Skill", [5, 2]),
        tools_roll(ACTOR, "", [5, 2], rolltype="soak"),
        tools_roll(ACTOR, "", [5, 2], arcanedevice=1),
        tools_roll(ACTOR, "Guts", [5, 2]),
        better_rolls_card(ACTOR, "spirit", [5, 2]),
        better_rolls_card(ACTOR, "strength", [5, 2], used=HOOK, newest=True),
        better_rolls_card(ACTOR, UNSKILLED, [5, 2], used=HERO.item("Crowbar")),
    ],
)
def test_attribute_soak_and_device_rolls_earn_nothing(message):
    assert read(message) == ("nothing", "success")


def as_class(name):
    return {"rolls": [json.loads(core_roll(ACTOR, "Piloting", [5, 2])["rolls"][0]) | {"class": name}]}


@pytest.mark.parametrize(
    "message",
    [
        {"content": "Hello"},
        as_class("DamageRoll"),
        as_class("SwadeRoll"),
        tools_roll(ACTOR, "Piloting", [5, 2], rolltype="damage"),
        better_rolls_card(ACTOR, PILOTING),
        better_rolls_card(ACTOR, PILOTING, [5, 2], kind=10),
    ],
)
def test_talk_damage_wealth_and_unrolled_cards_are_no_attempts(message):
    assert ADAPTER.read_roll(message) is None
