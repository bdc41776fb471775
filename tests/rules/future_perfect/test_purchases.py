import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillkeeper.errors import Refusal
from skillkeeper.rules.future_perfect.model import Profile
from skillkeeper.rules.steps import Dice
from tests.games.future_perfect import ATTRIBUTES, ancestry, edge, requirement, skill, weapon
from tests.rules.future_perfect.solo import Solo, dropped, words

NOVICE = edge("Void Legs")
SEASONED = edge("Improved Void Legs", 1, requirement("edge", "void-legs", label="Void Legs"))
HEROIC = edge("Master of the Void", 3, requirement("edge", "improved-void-legs", label="Improved Void Legs"))


def paid(solo, kind, values=None, **params):
    before = solo.balance.xp
    words(solo.commit(kind, values, **params).card)
    return before - solo.balance.xp


def test_example_4_an_attribute_lifts_a_skill_that_was_paying_double():
    solo = Solo(skill("Piloting", 6), xp=80, ixp={"Piloting": 90})
    assert paid(solo, "buy-attribute", attribute="agility") == 80
    assert solo.state("Piloting") == (8, 0)


def test_example_5_xp_finishes_a_step():
    solo = Solo(skill("Piloting", 6), xp=30, ixp={"Piloting": 130})
    solo.buy_skill("Piloting")
    assert (solo.state("Piloting"), solo.balance.xp) == ((8, 0), 0)


def test_example_5_one_xp_short_buys_nothing():
    solo = Solo(skill("Piloting", 6), xp=29, ixp={"Piloting": 130})
    plan = solo.plan("buy-skill", skill=solo.skill("Piloting").id)
    assert words(plan.refusal) == "This costs 30 XP, and Ilsabet Quorn has 29."
    with pytest.raises(Refusal):
        plan.resolve(Dice(None))


@pytest.mark.parametrize("generation", [13, 14])
def test_example_6_the_dwarf_whose_effects_shift_the_dice(generation):
    solo = Solo(*ancestry(generation, vigor=1, agility=-1), xp=180, vigor=6, agility=8)
    assert "Vigor d10 for 80 XP" in words(solo.plan("buy-attribute", attribute="vigor").blocks)
    assert [paid(solo, "buy-attribute", attribute=key) for key in ("vigor", "agility")] == [80, 100]
    assert [solo.actor["system"]["attributes"][key]["die"]["sides"] for key in ("vigor", "agility")] == [8, 10]


def test_example_6_the_dwarf_whose_dice_were_typed_in():
    solo = Solo(xp=180, vigor=8, agility=6)
    words(solo.page("traits", {"vigor/steps": 1, "agility/steps": -1}, press="save"))
    assert [paid(solo, "buy-attribute", attribute=key) for key in ("vigor", "agility")] == [80, 100]
    assert [solo.actor["system"]["attributes"][key]["die"]["sides"] for key in ("vigor", "agility")] == [10, 8]


def test_a_bonus_reaches_d12_plus_1_and_a_penalty_stops_at_d10():
    solo = Solo(xp=999, vigor=12, agility=10, spirit=12)
    solo.page("traits", {"vigor/steps": 1, "agility/steps": -1}, press="save")
    assert paid(solo, "buy-attribute", attribute="vigor") == 120
    assert solo.actor["system"]["attributes"]["vigor"]["die"] == {"sides": 12, "modifier": 1}
    for key in ("vigor", "agility", "spirit"):
        assert words(solo.plan("buy-attribute", attribute=key).refusal) == "As high as it can be bought."


def test_example_7_a_track_costs_the_differences():
    solo = Solo(xp=100)
    assert [paid(solo, "buy-edge", dropped(each)) for each in (NOVICE, SEASONED, HEROIC)] == [40, 20, 40]
    assert solo.item("Master of the Void")["_stats"] == {"compendiumSource": dropped(HEROIC)["edge"]["uuid"]}


@pytest.mark.parametrize(
    ("values", "cost"), [({}, 20), ({"paid/void-legs": 0}, 60), ({"track": ""}, 60), ({"rank": "2"}, 40)]
)
def test_a_lesser_edge_from_before_counts_at_list_price_unless_the_gm_says_otherwise(values, cost):
    assert paid(Solo(NOVICE, xp=60), "buy-edge", dropped(SEASONED) | values) == cost


def test_a_player_cannot_set_the_terms():
    plan = Solo(NOVICE, xp=60).plan("buy-edge", dropped(SEASONED) | {"paid/void-legs": 60, "rank": "0"}, gm=False)
    assert words(plan.summary) == "Improved Void Legs for 20 XP"


def test_no_discount_for_the_same_rank_or_for_an_arcane_background():
    assert paid(Solo(NOVICE, xp=40), "buy-edge", dropped(edge("Great Void Legs"))) == 40
    adept = edge("Adept", 1, requirement("edge", "gifted"))
    assert paid(Solo(edge("Gifted", isArcaneBackground=True), xp=60), "buy-edge", dropped(adept)) == 60


@pytest.mark.parametrize(
    ("rank", "cost"), [(4, 120), ("2", 80), ("Heroic", 100), ("SWADE.Ranks.Seasoned", 60), ("", 40)]
)
def test_an_edge_is_priced_by_its_own_rank(rank, cost):
    assert paid(Solo(xp=120), "buy-edge", dropped(edge("Cold Nerve", rank))) == cost


def test_unmet_requirements_are_shown_and_left_to_the_gm():
    wanted = edge(
        "Cold Trigger",
        1,
        requirement("attribute", "agility", 8),
        requirement("skill", "fighting", 8, "or", label="Fighting"),
        requirement("skill", "shooting", 8, label="Shooting"),
        requirement("hindrance", "grim", label="Grim"),
        requirement("wildCard", "", True),
        requirement("other", "", label="Has survived a boarding"),
    )
    solo = Solo(skill("Firearms", 8), xp=60)
    plan = solo.plan("buy-edge", dropped(wanted))
    shown = words(plan.blocks)
    for check in ("Not met: Agility d8", "Met: one of Fighting d8, Shooting d8", "Not met: Grim", "Met: Wild Card"):
        assert check in shown
    assert "For the GM to judge: Has survived" in shown and "Not met: Seasoned" not in shown and not plan.refusal
    solo.profile = Profile(rank=0)
    assert "Not met: Seasoned" in words(solo.plan("buy-edge", dropped(wanted)).blocks)


def test_what_is_no_edge_is_refused_by_name():
    assert "“Stunner” is not an Edge" in words(Solo(xp=99).plan("buy-edge", dropped(weapon("Stunner", ""))).refusal)


@pytest.mark.parametrize(("core", "path"), [("13.351", lambda each: each), ("14.363", lambda each: each["system"])])
def test_guts_is_an_edge_with_a_conditional_bonus_to_spirit(core, path):
    solo = Solo(xp=40)
    solo.actor["_stats"] = {"coreVersion": core}
    assert paid(solo, "buy-edge", edge="guts") == 40
    [effect] = solo.item("Guts")["effects"]
    [change] = path(effect)["changes"]
    assert (change["key"], int(change["value"])) == ("system.attributes.spirit.die.modifier", 2)
    assert effect["system"]["conditionalEffect"]


def test_the_native_language_is_free_once_and_languages_follow_smarts():
    solo = Solo(xp=120, smarts=6)
    assert paid(solo, "buy-language", {"name": "Belt Cant"}) == 0
    assert paid(solo, "buy-language", {"name": "Русский", "native": True}) == 40
    assert "already has" in words(solo.plan("buy-language", {"name": "belt cant"}).refusal)
    solo.commit("buy-attribute", attribute="smarts")
    assert [solo.state(f"Language ({name})") for name in ("Belt Cant", "Русский")] == [(8, 0), (8, 0)]


def test_a_new_skill_costs_40_less_its_untrained_ixp():
    solo = Solo(xp=70, ixp={"Hacking": 10})
    solo.buy_skill("Hacking")
    assert paid(solo, "buy-other-skill", {"name": "Xeno-Cooking", "attribute": "spirit"}) == 40
    assert [solo.item(name)["system"]["attribute"] for name in ("Hacking", "Xeno-Cooking")] == ["smarts", "spirit"]
    assert solo.balance.xp == 0


def test_a_request_that_the_die_has_overtaken_does_not_buy_the_next_step():
    solo = Solo(skill("Piloting", 6), xp=999)
    assert "is now d6" in words(solo.plan("buy-skill", skill=solo.skill("Piloting").id, die="6").refusal)
    assert "is now d6" in words(solo.plan("buy-attribute", attribute="vigor", die="6").refusal)


def test_an_adjustment_enters_opening_balances_and_dice():
    solo = Solo(skill("Piloting", 6), *ancestry(vigor=1))
    piloting, hacking = solo.skill("Piloting").id, solo.skill("Hacking").id
    values = {"xp": 55, f"{piloting}/die": "4", f"{piloting}/ixp": 31, f"{hacking}/die": "8", "attribute/vigor": "12"}
    solo.commit("adjust", values)
    assert (solo.balance.xp, solo.state("Piloting"), solo.state("Hacking")) == (55, (4, 31), (8, 0))
    assert solo.actor["system"]["attributes"]["vigor"]["die"]["sides"] == 10


def test_an_adjustment_spends_xp_on_anything_but_no_more_than_there_is():
    solo = Solo(xp=10)
    assert words(solo.plan("adjust").refusal) == "Change a value first."
    solo.plan("adjust", {"spend": 11})
    assert "costs 11 XP" in words(solo.form.errors)
    assert paid(solo, "adjust", {"spend": 7}) == 7


ACTIONS = st.one_of(
    st.tuples(st.just("session"), st.sampled_from(["success", "obstacle", "majorStoryline"])),
    st.tuples(st.just("buy-skill"), st.sampled_from(["Piloting", "Hacking"])),
    st.tuples(st.just("buy-attribute"), st.sampled_from(ATTRIBUTES)),
    st.tuples(st.just("buy-edge"), st.sampled_from([NOVICE, SEASONED, HEROIC])),
    st.tuples(st.just("adjust"), st.integers(1, 60)),
)


@given(st.integers(0, 400), st.lists(ACTIONS, max_size=15))
def test_xp_is_never_negative_and_is_the_awards_less_the_spending(opening, actions):
    solo = Solo(skill("Piloting", 4), *ancestry(vigor=1), xp=opening)
    expected = opening
    for kind, what in actions:
        values, params = {}, {}
        if kind == "session":
            solo.use("Piloting").use("Hacking")
            values = {f"group/{what}": True}
        elif kind == "buy-skill":
            params = {"skill": solo.skill(what).id, "name": what}
        elif kind == "buy-attribute":
            params = {"attribute": what}
        else:
            values = dropped(what) if kind == "buy-edge" else {"spend": what}
        plan = solo.plan(kind, values, **params)
        if plan.refusal:
            continue
        if kind == "session":
            expected += 1 + {"success": 1, "obstacle": 3, "majorStoryline": 5}[what]
        else:
            expected -= what if kind == "adjust" else int(words(plan.summary).split()[-2])
        solo.commit(kind, values, **params)
        assert solo.balance.xp == expected >= 0
