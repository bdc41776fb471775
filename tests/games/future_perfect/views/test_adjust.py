import pytest

from skillkeeper.games.future_perfect.rules import adjust
from tests.games.future_perfect.documents import ancestry, skill
from tests.games.future_perfect.solo import Hero
from tests.support.pages import words

LIMITS = {-2: [4, 6, 8], -1: [4, 6, 8, 10], 0: [4, 6, 8, 10, 12], 1: [6, 8, 10, 12, 14], 2: [8, 10, 12, 14, 16]}


def with_ancestry(steps, typed_in):
    if not typed_in:
        return Hero(*ancestry(vigor=steps), vigor=8 - 2 * steps)
    hero = Hero(vigor=8)
    hero.press("traits", "save", {"vigor/steps": steps})
    return hero


def on_the_sheet(hero, effect):
    """Vigor as SWADE shows it: effects add sides, and each two above 12 become +1."""
    die = hero.actor["system"]["attributes"]["vigor"]["die"]
    sides = die["sides"] + 2 * effect
    return min(sides, 12), die["modifier"] + max(0, sides - 12) // 2


@pytest.mark.parametrize("typed_in", [False, True])
@pytest.mark.parametrize("steps", LIMITS)
def test_the_dice_on_offer_are_the_ancestrys_and_each_is_what_the_sheet_then_shows(steps, typed_in):
    hero = with_ancestry(steps, typed_in)
    options = hero.preview("adjust").page.fields["attribute/vigor"]["options"]
    assert [int(value) for value, _ in options] == LIMITS[steps]
    for die in [*LIMITS[steps], *reversed(LIMITS[steps])]:
        hero.commit("adjust", {"attribute/vigor": str(die), "xp": hero.balance.xp + 1})
        assert on_the_sheet(hero, 0 if typed_in else steps) == (min(die, 12), max(0, die - 12) // 2)
        assert hero.sheet.attributes["vigor"].die == die


def test_a_die_beyond_the_limit_is_refused_and_not_passed_over():
    hero = Hero(skill("Piloting"), *ancestry(vigor=-1))
    attribute = adjust.propose(hero.context, adjust.AdjustInputs(xp=5, attributes={"vigor": 12}))
    assert words(attribute.refusal) == "Vigor can only be one of these: d4, d6, d8, d10."
    assert adjust.propose(hero.context, adjust.AdjustInputs(xp=5, dice={hero.skill("Piloting").id: 14})).refusal


def test_a_die_that_is_already_beyond_the_limit_can_stay():
    hero = Hero(vigor=12)
    hero.actor["system"]["attributes"]["vigor"]["die"]["modifier"] = 2
    hero.commit("adjust", {"attribute/vigor": "16", "xp": 5})
    assert on_the_sheet(hero, 0) == (12, 2)


def test_a_d12_with_a_bonus_under_a_penalty_is_the_d10_that_the_sheet_shows():
    hero = Hero(*ancestry(vigor=-1), vigor=12)
    hero.actor["system"]["attributes"]["vigor"]["die"]["modifier"] = 1
    assert hero.sheet.attributes["vigor"].die == 10
