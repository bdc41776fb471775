import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillkeeper.rules.future_perfect.awards import CHARACTER_LINES, GROUP_LINES, TAGS
from tests.games.future_perfect import ancestry, effect, skill, weapon
from tests.rules.future_perfect.solo import RULES, Solo, words


@pytest.mark.parametrize(
    ("uses", "ixp"),
    [
        pytest.param(["success impact", "success impact"], 6, id="example 1: two with a strong impact"),
        pytest.param(["failure"] * 5, 1, id="example 1: five failures"),
        pytest.param(["failure", "success", "success", "success unique"], 4, id="example 1: a unique success"),
        (["critical_failure"], 1),
        (["failure uncommon"], 2),
        (["failure unique"], 2),
        (["success uncommon"], 3),
        (["failure unique", "success"], 3),
        (["failure impact"], 5),
        (["success course"], 7),
        (["success course", "success unique"], 7),
        (["success course unique"], 8),
    ],
)
def test_a_skill_gets_the_highest_award_that_it_qualifies_for(uses, ixp):
    solo = Solo(skill("Piloting"))
    for use in uses:
        solo.use("Piloting", *use.split())
    solo.commit("session")
    assert solo.state("Piloting") == (6, ixp)


@pytest.mark.parametrize(("held", "tags", "after"), [(56, (), (4, 59)), (59, ("course", "unique"), (6, 0))])
def test_example_2_a_skill_rises_at_its_cost_and_loses_the_surplus(held, tags, after):
    solo = Solo(skill("Piloting", 4), ixp={"Piloting": held}).use("Piloting", "success", *tags)
    solo.commit("session")
    assert solo.state("Piloting") == after


def test_example_3_steps_above_the_attribute_cost_double():
    solo = Solo(*(skill(f"Skill {die}", die) for die in (4, 6, 8, 10)), agility=8)
    costs = {each["die"]: each["cost"] for each in RULES.standing(solo.character, solo.settings).skills}
    assert costs == {4: 60, 6: 80, 8: 200, 10: 240}


def test_the_linked_attribute_counts_with_its_ancestry_and_without_temporary_effects():
    boost = effect("Stim", "system.attributes.agility.die.sides", 4)
    solo = Solo(skill("Brawn", 6, "vigor"), skill("Piloting", 6), *ancestry(vigor=1), effects=[boost])
    assert [each["cost"] for each in RULES.standing(solo.character, solo.settings).skills] == [80, 160]


def test_report_07_languages_and_skills_at_d12_bank_nothing():
    solo = Solo(skill("Language (Belt Cant)", 6, "smarts"), skill("Piloting", 12))
    solo.use("Language (Belt Cant)").use("Piloting").use("Language (Old Martian)")
    reasons = [words(RULES.judge(use, solo.character, solo.settings).reason) for use in solo.uses]
    assert ["language" in reasons[0], "d12" in reasons[1], "language" in reasons[2]] == [True] * 3
    solo.commit("session")
    assert solo.balance.accounts == ()


@given(st.lists(st.tuples(st.sampled_from(["success", "failure"]), st.sets(st.sampled_from(TAGS))), min_size=1))
def test_report_15_any_number_of_uses_earn_one_award_and_none_lowers_it(uses):
    def earned(some):
        solo = Solo(skill("Piloting"))
        for outcome, tags in some:
            solo.use("Piloting", outcome, *tags)
        solo.commit("session")
        return solo.state("Piloting")[1]

    assert 1 <= earned(uses[:1]) <= earned(uses) <= 8


def test_report_17_a_boosted_skill_advances_from_its_own_die():
    boost = effect("Stim", "@Skill{Piloting}[system.die.sides]", 2)
    solo = Solo(skill("Piloting", 6), effects=[boost], agility=8, ixp={"Piloting": 79}).use("Piloting")
    solo.commit("session")
    assert [(each.before, each.after) for each in solo.updates] == [({"system.die.sides": 6}, {"system.die.sides": 8})]


def test_untrained_use_earns_a_d4_that_the_weapon_then_rolls():
    solo = Solo(weapon("Stunner", "Shooting"), ixp={"Firearms": 38}).use("Shooting")
    untrained = solo.skill("Firearms").id
    solo.commit("session")
    learned = solo.item("Firearms")
    assert (learned["_id"], learned["system"]["swid"], learned["system"]["die"]["sides"]) == (untrained, "shooting", 4)
    assert solo.item("Stunner")["system"]["actions"]["trait"] == "Firearms"


def test_a_skill_kept_at_d4_minus_2_is_untrained_and_loses_its_penalty_when_learned():
    solo = Solo(skill("Piloting", 4, modifier=-2), ixp={"Piloting": 39}).use("Piloting")
    solo.commit("session")
    assert solo.item("Piloting")["system"]["die"] == {"sides": 4, "modifier": 0}


def test_untrained_ixp_follows_a_skill_that_the_gm_adds_by_hand():
    solo = Solo(ixp={"Hacking": 12})
    solo.actor["items"].append(skill("Hacking", 4, "smarts"))
    assert solo.state("Hacking") == (4, 12)


def test_a_deleted_skill_is_not_bought_back_by_its_ixp_which_waits_for_it():
    solo = Solo(xp=40)
    solo.buy_skill("Hacking")
    solo.commit("adjust", {f"{solo.skill('Hacking').id}/ixp": 55})
    deleted = solo.actor["items"].pop()
    solo.commit("session")
    assert solo.actor["items"] == []
    solo.actor["items"].append(deleted)
    assert solo.state("Hacking") == (4, 55)


def test_each_waiting_session_earns_its_own_award():
    solo = Solo(skill("Piloting", 4), ixp={"Piloting": 58})
    solo.use("Piloting", session=1).use("Piloting", session=1).use("Piloting", "failure", session=2)
    assert "more than one session" in words(solo.plan("session").blocks)
    solo.commit("session")
    assert (solo.state("Piloting"), solo.balance.sessions) == ((6, 1), 2)


def test_an_attribute_raised_by_hand_lifts_the_skill_without_costing_it_this_sessions_award():
    solo = Solo(skill("Piloting", 6), ixp={"Piloting": 90}).use("Piloting")
    solo.actor["system"]["attributes"]["agility"]["die"]["sides"] = 8
    solo.commit("session")
    assert solo.state("Piloting") == (8, 3)


@pytest.mark.parametrize(("pick", "ixp"), [("course", 7), ("none", 0)])
def test_the_gm_can_pick_another_award(pick, ixp):
    solo = Solo(skill("Piloting")).use("Piloting")
    solo.commit("session", {f"hero/1/{solo.skill('Piloting').id}": pick})
    assert solo.state("Piloting") == (6, ixp)


def test_every_ticked_line_adds():
    solo = Solo()
    ticks = {f"hero/{line}": True for line in CHARACTER_LINES} | {f"group/{line}": True for line in GROUP_LINES}
    card = solo.commit("session", ticks).card
    assert solo.balance.xp == (1 + 1 + 2 + 3 + 3) + (1 + 1 + 3 + 3 + 3 + 5)
    assert "+26\N{NO-BREAK SPACE}XP" in words(card)


@pytest.mark.parametrize(("rolled", "xp"), [(True, 4), (False, 0)])
def test_those_who_rolled_are_present_and_only_they_get_the_groups_xp(rolled, xp):
    solo = Solo()
    solo.rolled = rolled
    solo.commit("session", {"group/obstacle": True})
    assert solo.balance.xp == xp


def test_the_values_are_settings_and_the_most_valuable_award_wins():
    solo = Solo(skill("Piloting")).use("Piloting").use("Piloting", "failure")
    words(solo.page("awards", {"ixp/failure": 9, "xp/present": 2}, press="save"))
    solo.commit("session")
    assert (solo.state("Piloting"), solo.balance.xp) == ((6, 9), 2)


def test_the_preview_and_the_card_say_which_dice_rise():
    solo = Solo(skill("Piloting", 4), ixp={"Piloting": 59}).use("Piloting")
    rise = "Ilsabet Quorn: Piloting rises, d4 → d6"
    assert rise in words(solo.plan("session").blocks)
    assert rise in words(solo.commit("session").card)
