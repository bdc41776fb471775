"""Advancing and entering on plain values, with no actor, form or campaign."""

from fractions import Fraction

from skillkeeper.core.play import Character, RuleContext
from skillkeeper.core.rules import Empty
from skillkeeper.core.steps import Dice
from skillkeeper.games.forge.rules import advancement, learning
from skillkeeper.games.forge.rules.records import Balance, ListedSkill, Settings
from skillkeeper.games.forge.rules.sheet import Learned, build_sheet

SETTINGS = Settings(skills=[ListedSkill(id="pike", name="Pike", kind="leveled", base_formula="STR * 3")])


def wren(base, credits):
    sheet = build_sheet({"strength": Fraction(10)}, {"pike": Learned("Pike", "leveled", 1, base)}, SETTINGS)
    return RuleContext(SETTINGS, [Character("hero", "Wren", sheet, Empty(), Balance(credits={"pike": credits}))])


def test_credits_roll_on_at_a_new_level_and_are_then_spent():
    faces = iter([98, 99, 27, 26])
    proposal = advancement.propose(wren(98, 4), advancement.AdvancementInputs())
    [result] = advancement.resolve(proposal, Dice(lambda sides: next(faces))).results
    assert [change.learned for change in result.changes] == [Learned("Pike", "leveled", 2, 27)]
    assert result.balance.credits == {}


def test_a_request_stores_only_the_scores_that_it_changes():
    proposal = learning.propose_entering(wren(40, 0), learning.EnteringInputs(scores={"strength": 10, "stamina": 8.5}))
    assert proposal.asked.entered() == {"scores": {"stamina": 8.5}}
