"""The GM's corrections and answers."""

from collections.abc import Iterable, Sequence
from typing import Any

from skillkeeper.campaign.assessment import Assessed
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.ledger.records import Answer, RollRecord, Ruling
from skillkeeper.rules.play import Attempt, Match, SkillRef


def rule(campaign: Campaign, uses: Iterable[Assessed], **fields: Any) -> None:
    # On every roll of the use, so that it holds whichever of them is later edited or retracted.
    for use in uses:
        for roll in use.rolls:
            own = roll.ruling or Ruling()
            ruling = use.ruling.model_copy(update=fields | {"outcome": own.outcome, "amends": own.amends})
            campaign.put_roll(campaign.members[use.character], roll.model_copy(update={"ruling": ruling}))


def rule_on_roll(campaign: Campaign, use: Assessed, roll_id: str, **fields: Any) -> None:
    member = campaign.members[use.character]
    roll = member.rolls[roll_id]
    ruling = roll.ruling or use.ruling.model_copy(update={"outcome": None, "amends": None})
    campaign.put_roll(member, roll.model_copy(update={"ruling": ruling.model_copy(update=fields)}))


def accept(campaign: Campaign, uses: Iterable[Assessed]) -> None:
    for use in uses:
        for roll in use.rolls:
            campaign.put_roll(campaign.members[use.character], roll.model_copy(update={"accepted": True}))


def answer(campaign: Campaign, uses: Sequence[Assessed], skill: SkillRef | None) -> None:
    """Settles the doubt that some uses of one character share, for later rolls too where the adapter gave a key."""
    member, match = campaign.members[uses[0].character], uses[0].match
    if match and match.link:
        label = match.link_label or uses[0].attempt.rolled
        remembered = Answer(label=label, skill=skill, secret=all(roll.secret for use in uses for roll in use.rolls))
        campaign.change_member(member, answers=member.record.answers | {match.link: remembered})
        rule(campaign, [use for use in uses if use.ruling.skill], skill=None)
    elif skill:
        rule(campaign, uses, skill=skill)
    else:
        rule(campaign, uses, void=True)


def add_use(
    campaign: Campaign, member: Member, use_id: str, skill: SkillRef, ruling: Ruling, *, at: int, by: str, secret: bool
) -> None:
    """A use with no message. Its revision is 0, so a message with the same id takes its place and keeps the ruling."""
    if campaign.ledger.roll(use_id) is None:
        attempt = Attempt(rolled=skill.name, outcome=ruling.outcome)
        roll = RollRecord(
            id=use_id,
            revision=0,
            rolled_at=at,
            by=by,
            attempt=attempt,
            match=Match(skill=skill),
            secret=secret,
            accepted=True,
            ruling=ruling.model_copy(update={"void": False}),
        )
        campaign.put_roll(member, roll)


def set_paused(campaign: Campaign, paused: bool, now: int) -> None:
    pauses, at = campaign.record.pauses, campaign.latest(now)
    if paused != campaign.paused:
        campaign.change(pauses=(*pauses, (at, None)) if paused else (*pauses[:-1], (pauses[-1][0], at)))
