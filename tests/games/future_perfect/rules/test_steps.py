"""Session ends and purchases on plain values, with no actor, form or campaign."""

import pytest

from skillkeeper.core.play import Character, RuleContext, Use
from skillkeeper.games.future_perfect.rules import purchases, session
from skillkeeper.games.future_perfect.rules.changes import PutSkill
from skillkeeper.games.future_perfect.rules.records import Account, Balance, Profile, Settings
from skillkeeper.games.future_perfect.rules.sheet import Attribute, Sheet, Skill
from skillkeeper.games.future_perfect.rules.skill_list import ATTRIBUTES


def pilot(die, *, ixp=0, xp=0, uses=()):
    """All attributes are d6. Each use is an outcome and its tags."""
    skill = Skill(id="piloting", name="Piloting", die=die, attribute="agility")
    sheet = Sheet(skills=[skill], attributes={key: Attribute(stored=6) for key in ATTRIBUTES})
    balance = Balance(xp=xp, accounts=[Account(skill=skill.ref, trained=True, ixp=ixp)])
    rolled = [Use(str(index), skill.ref, outcome, frozenset(tags)) for index, (outcome, *tags) in enumerate(uses)]
    return RuleContext(Settings(), [Character("hero", "Pim", sheet, Profile(), balance, rolled, present=bool(uses))])


def afterwards(proposal):
    """Piloting's new die if it rose, its IXP, and the XP."""
    [result] = proposal.results
    die = next((change.skill.die for change in result.changes if isinstance(change, PutSkill)), None)
    return die, sum(account.ixp for account in result.balance.accounts), result.balance.xp


@pytest.mark.parametrize(
    ("uses", "ixp"),
    [([("success", "impact")] * 2, 6), ([("failure",)] * 5, 1), ([("failure",), ("success", "unique")], 4)],
)
def test_a_session_gives_a_skill_one_award(uses, ixp):
    assert afterwards(session.propose(pilot(6, uses=uses), session.SessionInputs())) == (None, ixp, 1)


@pytest.mark.parametrize(("ixp", "tags", "expected"), [(56, (), (None, 59, 1)), (59, ("course", "unique"), (6, 0, 1))])
def test_a_skill_rises_at_its_cost_and_loses_the_surplus(ixp, tags, expected):
    context = pilot(4, ixp=ixp, uses=[("success", *tags)])
    assert afterwards(session.propose(context, session.SessionInputs())) == expected


def test_an_attribute_lifts_a_skill_that_was_paying_double():
    proposal = purchases.propose_attribute(pilot(6, ixp=90, xp=80), purchases.AttributeInputs(attribute="agility"))
    assert afterwards(proposal) == (8, 0, 0)


def test_xp_finishes_a_die_only_if_there_is_enough():
    inputs = purchases.SkillInputs(skill=pilot(6).character.sheet.skills[0].ref)
    assert afterwards(purchases.propose_skill(pilot(6, ixp=130, xp=30), inputs)) == (8, 0, 0)
    short = purchases.propose_skill(pilot(6, ixp=130, xp=29), inputs)
    assert (bool(short.refusal), short.results) == (True, ())
