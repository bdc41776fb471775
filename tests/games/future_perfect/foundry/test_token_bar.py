import pytest

from skillkeeper.core.errors import UnknownLayout, Unreadable
from tests.games.future_perfect.documents import core_roll, sheet, skill, stamp_for, token_bar_card, token_bar_part
from tests.games.future_perfect.solo import ADAPTER, Hero
from tests.support.pages import words

NOTICE, SCRIPT = skill("Notice"), skill("Навигация")
HERO = Hero(NOTICE, SCRIPT, skill("Стрельба"))
ACTOR, OTHER = HERO.actor, sheet(name="Pim", actor_id="pimSixfingers001")


def read(*args, dc="", **part):
    return ADAPTER.read_roll(token_bar_card(token_bar_part(ACTOR, *args, **part), dc=dc))


@pytest.mark.parametrize(
    ("dice", "dc", "passed", "outcome", "detail"),
    [
        ([5, 2], "", None, "success", "5 against an assumed 4"),
        ([5, 2], 6, False, "failure", "5 against 6"),
        ([5, 2], "5", True, "success", "5 against 5"),
        ([5, 2], 6, True, "success", "5, which the card marks as passed"),
        ([5, 2], "", False, "failure", "5, which the card marks as failed"),
        ([3, 2], "", "won", "success", "3, which the card marks as passed"),
        ([9, 2], "", "failed", "failure", "9, which the card marks as failed"),
        ([5, 2], "", "tied", "success", "5 against an assumed 4"),
        ([3, 2], "", "waiting", "failure", "3 against an assumed 4"),
        ([1, 1], 1, True, "critical_failure", "1, a critical failure"),
    ],
)
def test_a_requested_roll_is_judged_as_its_card_judges_it(dice, dc, passed, outcome, detail):
    attempt = read("Notice", dice, dc=dc, passed=passed)
    assert (attempt.outcome, words(attempt.detail)) == (outcome, detail)


@pytest.mark.parametrize("used", [NOTICE, SCRIPT], ids=lambda used: used["name"])
@pytest.mark.parametrize("stamped", [False, True])
def test_the_skill_is_found_with_or_without_a_stamp(used, stamped):
    attempt = read(used["name"], [5, 2], stamp=stamp_for(used) if stamped else None)
    assert ADAPTER.match(attempt, HERO.character).skill.name == used["name"]


def test_a_requested_attribute_earns_nothing_in_any_language():
    match = ADAPTER.match(read("Stärke", [5, 2], kind="ability"), HERO.character)
    assert (match.skill, match.doubt) == (None, False)


def test_plain_dice_and_a_token_that_has_not_rolled_are_no_attempts():
    assert read("1d20", [5, 2], kind="dice") is None
    assert read("Notice") is None
    assert read("Notice", roll={"class": "TraitRoll", "terms": [], "evaluated": False}) is None


def test_the_cards_target_holds_for_swades_own_message_and_its_rerolls():
    stamp = stamp_for(NOTICE)
    requested = read("Notice", [5, 2], dc=7, passed=False, stamp=stamp)
    posted = ADAPTER.read_roll(core_roll(ACTOR, "Notice", [5, 2], stamp=stamp))
    assert requested.group == posted.group
    assert ADAPTER.final_attempt([posted, requested]) == ADAPTER.final_attempt([requested, posted]) == requested
    for total, outcome in (6, "failure"), (8, "success"):
        again = ADAPTER.read_roll(core_roll(ACTOR, "Notice", [total, 2], stamp=stamp, rerollMode="benny"))
        assert ADAPTER.final_attempt([posted, requested, again]).outcome == outcome


@pytest.mark.parametrize(("total", "outcome"), [(5, "failure"), (9, "failure"), (10, "success")])
def test_a_lost_contest_is_not_won_by_a_lower_reroll(total, outcome):
    lost = read("Notice", [9, 2], passed="failed", stamp=stamp_for(NOTICE))
    again = core_roll(ACTOR, "Notice", [total, 2], stamp=stamp_for(NOTICE), rerollMode="benny")
    assert ADAPTER.final_attempt([lost, ADAPTER.read_roll(again)]).outcome == outcome


def test_the_gm_can_correct_a_requested_roll_on_swades_own_message():
    requested = read("Notice", [3, 2], dc=6, passed=False, stamp=stamp_for(NOTICE))
    posted = ADAPTER.read_roll(core_roll(ACTOR, "Notice", [3, 2], stamp=stamp_for(NOTICE)))
    assert ADAPTER.final_attempt([posted.model_copy(update={"outcome": "success"}), requested]).outcome == "success"


def test_dice_under_a_new_key_are_an_unknown_layout():
    part = token_bar_part(ACTOR, "Notice", [5, 2])
    part["result"], part["sum"] = part.pop("roll"), part.pop("total")
    with pytest.raises(UnknownLayout) as raised:
        ADAPTER.read_roll(token_bar_card(part))
    shape = "\n".join(raised.value.shape)
    assert raised.value.source == "Monk's TokenBar"
    assert "token.result.total: int" in shape and ACTOR["name"] not in shape


def test_an_exported_card_is_never_read_as_the_wrong_tokens_roll():
    mine = token_bar_part(ACTOR, "Notice", [5, 2])
    assert ADAPTER.read_roll(token_bar_card(token_bar_part(OTHER, "Notice"), mine)).outcome == "success"
    with pytest.raises(Unreadable, match="several tokens"):
        ADAPTER.read_roll(token_bar_card(token_bar_part(OTHER, "Notice", [2, 3]), mine))
