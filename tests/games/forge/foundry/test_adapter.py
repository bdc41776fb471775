import copy
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillkeeper.core.english import english
from skillkeeper.core.errors import UnknownLayout, Unreadable
from skillkeeper.core.play import Character, RuleContext, Use
from skillkeeper.core.rules import Empty
from skillkeeper.games.forge.foundry.adapter import ForgeSheetAdapter
from skillkeeper.games.forge.game import GAME
from skillkeeper.games.forge.rules.records import Balance, Settings
from tests.games.forge import documents as forge
from tests.games.forge.solo import SETTINGS, Hero
from tests.support.pages import words
from tests.support.tally import Tally

ADAPTER = ForgeSheetAdapter()


def wren(**changed):
    skills = {
        "eel": {"name": "Eel Catching", "kind": "percentage", "level": 1, "base": 40},
        "pike": {"name": "Pike", "kind": "leveled", "level": 2, "base": 30},
        "song": {"name": "Barge Songs", "kind": "basic", "level": 1, "base": 50},
    }
    skills = {key: skill | changed.get(key, {}) for key, skill in skills.items()}
    return forge.stored_actor("wren", "Wren", {"dexterity": 10, "strength": 7.1}, skills)


def character(actor, settings=SETTINGS):
    return Character("Actor.wren", "Wren", ADAPTER.read_sheet(actor, Empty(), settings), Empty(), Balance())


def verdict(actor, message, *, outcome=None, tags=()):
    attempt, who = ADAPTER.read_roll(message), character(actor)
    use = Use("use", ADAPTER.match(attempt, who).skill, outcome or attempt.outcome, frozenset(tags), attempt.facts)
    return GAME.rules.judge(use, who, SETTINGS)


class TestCredits:
    @pytest.mark.parametrize(("modifiers", "counts"), [([], True), ([-20], True), ([5], False), ([5, -20], False)])
    def test_example_5_any_positive_modifier_forfeits_the_credit(self, modifiers, counts):
        assert verdict(wren(), forge.d100(wren(), "eel", 1, modifiers)).counts is counts
        assert verdict(wren(), forge.declared(wren(), "pike", modifiers)).counts is counts

    def test_a_success_with_a_bonus_is_recorded_and_says_why_it_earned_nothing(self):
        message = forge.d100(wren(), "eel", 50, [10])
        assert ADAPTER.read_roll(message).outcome == "success"
        assert english(verdict(wren(), message).reason).endswith("a positive modifier helped: +10.")

    @pytest.mark.parametrize(("face", "counts"), [(1, True), (25, True), (26, False), (100, False)])
    def test_the_level_bonus_adds_to_the_target_and_is_no_modifier(self, face, counts):
        assert verdict(wren(), forge.d100(wren(), "pike", face, [-10], bonus=5)).counts is counts

    def test_nothing_to_gain(self):
        assert not verdict(wren(), forge.d100(wren(), "eel", 1), tags=["nothing-to-gain"]).counts

    @pytest.mark.parametrize(
        ("skill", "stored", "cause"),
        [
            ("song", {}, "basic skill"),
            ("eel", {"base": 100}, "It is at 100%"),
            ("pike", {"base": 0}, "base is 0"),
            ("pike", {"level": 5, "base": 100}, "maximum level"),
        ],
    )
    def test_a_skill_that_cannot_rise_earns_nothing(self, skill, stored, cause):
        actor = wren(**{skill: stored})
        found = verdict(actor, forge.declared(actor, skill))
        assert not found.counts
        assert cause in english(found.reason)

    def test_a_success_while_waiting_earns_nothing_after_the_maximum_level_has_risen(self):
        message = forge.declared(wren(), "pike")
        message["flags"]["skillkeeper"]["attempt"]["canRise"] = False
        assert "could not rise" in english(verdict(wren(pike={"base": 100}), message).reason)

    @pytest.mark.parametrize("outcome", ["critical_success", "success", "failure", "critical_failure"])
    def test_every_kind_of_success_earns_and_no_kind_of_failure(self, outcome):
        assert verdict(wren(), forge.d100(wren(), "eel", 1), outcome=outcome).counts is outcome.endswith("success")


class TestMessages:
    def test_the_die_is_read_and_not_the_total(self):
        message = forge.d100(wren(), "eel", 90)
        message["rolls"] = [json.loads(message["rolls"][0]) | {"total": 1}]
        attempt = ADAPTER.read_roll(message)
        assert (attempt.outcome, english(attempt.detail)) == ("failure", "90 against 40")

    def test_a_roll_of_something_else_is_no_attempt(self):
        assert ADAPTER.read_roll(forge.d100(wren(), "eel", 1) | {"flags": {}}) is None

    def test_a_skill_roll_with_no_d100_is_unreadable(self):
        with pytest.raises(Unreadable, match="exactly one d100"):
            ADAPTER.read_roll(forge.d100(wren(), "eel", 1) | {"rolls": []})

    @pytest.mark.parametrize(
        ("old", "new"), [('"base"', '"chance"'), ('"name"', '"title"'), ("faces", "sides"), ('"value"', '"amount"')]
    )
    def test_a_roll_in_another_layout_is_reported_without_its_text(self, old, new):
        message = json.loads(json.dumps(forge.d100(wren(), "eel", 17, [-5])).replace(old, new))
        with pytest.raises(UnknownLayout) as raised:
            ADAPTER.read_roll(message)
        report = "\n".join(raised.value.shape)
        assert raised.value.source == "the Forge skill sheet"
        assert new.strip('"') in report
        assert not any(word in report for word in ("Eel", "eel", "Wren", "17"))

    def test_a_value_that_cannot_be_is_named(self):
        with pytest.raises(Unreadable, match="its “result” is missing or damaged"):
            ADAPTER.read_roll(forge.d100(wren(), "eel", 101))

    def test_a_skill_that_has_left_the_sheet_goes_to_the_gm_with_a_suggestion(self):
        elsewhere = forge.stored_actor("wren", "Wren", {}, {"old": {"name": "Eel Catcher", "base": 40}})
        found = ADAPTER.match(ADAPTER.read_roll(forge.d100(elsewhere, "old", 1)), character(wren()))
        assert (found.skill, found.doubt, found.suggestion.id) == (None, True, "eel")


class TestSheets:
    def test_a_sheet_is_read_with_no_skill_list(self):
        skills = character(wren(), Settings()).sheet.skills
        assert [(skill.name, *skill.figures().values()) for skill in skills] == [
            ("Barge Songs", None, 50),
            ("Eel Catching", None, 40),
            ("Pike", 2, 30),
        ]

    def test_an_actor_with_no_flags_has_an_empty_sheet(self):
        assert character({"name": "Wren"}).sheet.skills == ()
        assert not ADAPTER.recognises({"name": "Wren"})

    def test_a_skill_whose_learning_was_undone_is_absent(self):
        emptied = wren(eel=dict.fromkeys(["name", "kind", "level", "base"]))
        assert list(character(emptied).sheet.by_id) == ["song", "pike"]

    def test_a_damaged_field_is_named(self):
        with pytest.raises(Unreadable, match=r"forge\.skills\.eel\.base: “lots”"):
            character(wren(eel={"base": "lots"}))

    def test_updates_hold_the_stored_values_before_and_after(self):
        actor = wren(eel={"base": "40"})
        hero = Hero()
        hero.actor = actor
        hero.commit("adjust", {"eel/base": 45})
        [update] = hero.updates
        assert (update.before["base"], update.after["base"]) == ("40", 45)
        assert ADAPTER.locator(actor, None)(update.entry).path == "flags.skillkeeper.forge.skills.eel"


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield data, key
        yield from places(value)


def damaged(document, data):
    document = copy.deepcopy(document)
    holder, key = data.draw(st.sampled_from(list(places(document))))
    holder[key] = data.draw(JUNK)
    return document


def test_any_damaged_actor_gives_a_sheet_or_a_named_error():
    tally = Tally()

    @given(st.data())
    def check(data):
        settings = Settings(skills=forge.skill_list(2))
        with tally.read_or_refused():
            who = character(damaged(forge.actor(random.Random(1), "wren", "Wren", 2), data), settings)
            assert "slots used" in words(GAME.progress(RuleContext(settings, [who])).page({})).lower()

    check()
    assert tally.share_read > 0.02


def test_any_damaged_message_gives_a_verdict_or_a_named_error():
    tally = Tally()

    @given(st.data(), st.booleans())
    def check(data, declared):
        message = forge.declared(wren(), "pike", [-5], "source") if declared else forge.d100(wren(), "eel", 7, [-5])
        message["rolls"] = [json.loads(roll) for roll in message["rolls"]]
        message = damaged(message, data)
        with tally.read_or_refused():
            if ADAPTER.read_roll(message):
                assert "credit" in english(verdict(wren(), message).reason)

    check()
    assert tally.share_read > 0.1
