"""The downtime rules on plain values, with no actor, form or campaign."""

import pytest

from skillkeeper.core.play import Character, RuleContext, Use
from skillkeeper.core.steps import Dice
from skillkeeper.games.gurps.rules.downtime import DowntimeInputs, propose, resolve
from skillkeeper.games.gurps.rules.records import Balance, Profile, Settings
from skillkeeper.games.gurps.rules.sheet import GurpsSheet, GurpsSkill

RIDER = [("Broadsword", 15, 12), ("Stealth", 14, 8), ("Climbing", 13, 4), ("Riding", 11, 1)]


def proposal_for(skills, days, *, attribute="DX", used=(), **sheet):
    listed = [
        GurpsSkill(id=name, name=name, level=level, points=points, attribute=attribute)
        for name, level, points in skills
    ]
    attributes = dict.fromkeys(("ST", "DX", "HT", "IQ", "Per", "Will"), 12) | sheet.pop("attributes", {})
    uses = [Use(skill.id, skill.ref, "success") for skill in listed if skill.name in used]
    hero = Character("hero", "R", GurpsSheet(skills=listed, attributes=attributes, **sheet), Profile(), Balance(), uses)
    return propose(RuleContext(Settings(), [hero]), DowntimeInputs(days=days))


def outcome(proposal, *faces):
    dice = iter(faces)
    return resolve(proposal, Dice(lambda sides: next(dice))).party[0]


def losses_with(proposal, *faces):
    changes = outcome(proposal, *faces).changes
    return [(loss.skill.name, loss.level, loss.points) for loss in map(changes.of, changes.skills)]


def target(proposal):
    return proposal.party[0].checks[0].target.after(proposal.days)


@pytest.mark.parametrize(("last_die", "losses"), [(1, 1), (2, 2), (3, 2), (4, 3), (5, 3), (6, 4)])
def test_losses_go_from_the_highest_level_down(last_die, losses):
    proposal = proposal_for(RIDER, 90)
    assert target(proposal) == 10
    lost = losses_with(proposal, 5, 5, last_die)
    assert lost == [("Broadsword", 14, 8), ("Stealth", 13, 4), ("Climbing", 12, 2), ("Riding", 7, 0)][:losses]


def test_a_used_skill_is_neither_counted_nor_lowered():
    proposal = proposal_for(RIDER, 90, used=["Broadsword"])
    assert target(proposal) == 11
    assert losses_with(proposal, 4, 4, 4) == [("Stealth", 13, 4)]


def test_a_very_high_target_still_fails_on_17_and_a_critical_success_allows_points():
    skills = [(f"Lore {number}", 15, 4) for number in range(3)]
    proposal = proposal_for(skills, 7, attribute="IQ", attributes={"IQ": 14}, memory="photographic")
    assert target(proposal) == 28
    assert len(losses_with(proposal, 6, 6, 5)) == 1
    assert outcome(proposal, 2, 2, 2).rolls[0].effect.allowance == 11


def test_one_proposal_can_be_resolved_any_number_of_times():
    proposal = proposal_for(RIDER, 90)
    assert outcome(proposal, 6, 6, 1) == outcome(proposal, 6, 6, 1)
