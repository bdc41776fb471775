"""What a new roll takes over from the ruling on one that it repeats or replaces."""

from collections.abc import Sequence
from itertools import islice

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.rerolls import rolls_of_use
from skillkeeper.campaign.rulings import ruling_of, with_shared
from skillkeeper.core.frozen import replace
from skillkeeper.core.play import Attempt
from skillkeeper.ledger.records import RollRecord, Ruling

RECENT_ROLLS = 10


def with_earlier_ruling(campaign: Campaign, member: Member, roll: RollRecord) -> RollRecord:
    attempt = roll.attempt
    if attempt is None or not (attempt.replaces or (attempt.reroll and member.record.consumed_until)):
        return roll
    if not attempt.replaces and _repeats_a_recent_roll(member, roll):
        return roll
    used = campaign.ledger.used_rolls(member.id, campaign.ledger.last_consuming_step(member.id))
    known = [*used, *member.rolls.values()]
    return _as_replacement(campaign, roll, attempt, known) if attempt.replaces else _as_reroll(member, roll, known)


def _repeats_a_recent_roll(member: Member, reroll: RollRecord) -> bool:
    """Nearly every reroll does, and then the last step's rolls need not be read."""
    first = rolls_of_use(reroll, [*islice(reversed(member.rolls.values()), RECENT_ROLLS), reroll])[0]
    return first.attempt is not None and not first.attempt.reroll


def _as_reroll(member: Member, roll: RollRecord, known: Sequence[RollRecord]) -> RollRecord:
    """A reroll of something that the last step has used keeps that use's skill and target, or stays void."""
    rolls = rolls_of_use(roll, [*known, roll])
    if rolls[0].id in member.rolls or rolls[0] is roll:
        return roll
    earlier = ruling_of(rolls)
    return with_shared(roll, Ruling(void=earlier.void, skill=earlier.skill, target=earlier.target))


def _as_replacement(campaign: Campaign, roll: RollRecord, attempt: Attempt, known: Sequence[RollRecord]) -> RollRecord:
    """Tags are about what happened, so they stay. A void or a change of skill was about the mistake, and does not."""
    earlier = [
        other for other in known if other.attempt and (other.attempt.group, other.owned) == (attempt.group, roll.owned)
    ]
    if not earlier:
        return roll
    stored = (campaign.ledger.roll(other.id) for other in earlier)
    paid = next((row.record.id for row in stored if row and row.spent and row.spent.counts), None)
    newest = max(earlier, key=lambda other: other.rolled_at)
    return replace(roll, ruling=Ruling(tags=ruling_of([newest]).tags, amends=paid))
