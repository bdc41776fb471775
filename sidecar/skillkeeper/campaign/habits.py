"""What a character does in a session, for the forecast: their own recent evenings, or else typical ones."""

import math
import random
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.step_span import split_at_long_gaps
from skillkeeper.core.forecast import Evening, Habits
from skillkeeper.core.frozen import JsonObject
from skillkeeper.core.play import SkillRef, Use

MOST_EVENINGS = 12
MOST_USES = 400
FEWEST_ROLLS = 3  # For a first session that is still under way to be taken as a habit.
TYPICAL_EVENINGS = 60
TYPICAL_ROLLS = 10
TYPICAL_SUCCESSES = 6  # Of ten rolls.


@dataclass(frozen=True)
class _Roll:
    at: int
    session: int
    use: Use | None  # None if it did not count, or its skill has left the sheet.
    shows_presence: bool


def habits_of(campaign: Campaign, member: Member, *, typical: bool) -> Habits:
    """With `typical` the character's history is not consulted."""
    closed = campaign.record.sessions_closed
    open_rolls = [
        _Roll(use.rolled_at, min(use.session, closed + 1), use.use, use.shows_presence)
        for use in member.uses()
        if use.skill and not use.set_aside
    ]
    under_way = any(roll.session > closed for roll in open_rolls)
    own = [] if typical else _own_evenings(campaign, member, open_rolls)
    return Habits(own or _typical_evenings(campaign, member), typical=not own, under_way=under_way)


def _own_evenings(campaign: Campaign, member: Member, open_rolls: Sequence[_Roll]) -> list[Evening]:
    closed = campaign.record.sessions_closed
    rolls = sorted([*_spent_rolls(campaign, member), *open_rolls], key=lambda roll: roll.at)
    if not rolls:
        return []
    # The oldest session that was read may have been cut short. One in which the character rolled nothing counts.
    first = rolls[0].session + (len(rolls) >= MOST_USES and rolls[0].session < closed)
    evenings = [
        _evening([roll for roll in rolls if roll.session == number], ended.record.inputs if ended else None)
        for number in range(max(first, closed + 1 - MOST_EVENINGS), closed + 1)
        for ended in [campaign.ledger.last_end_of_session(number)]
    ]
    *finished, last = split_at_long_gaps([roll for roll in rolls if roll.session > closed], lambda roll: roll.at)
    evenings += [_evening(evening) for evening in finished]
    if not evenings and len(last) >= FEWEST_ROLLS:
        return [_evening(last)]
    return evenings[-MOST_EVENINGS:]


def _evening(rolls: Sequence[_Roll], entered: JsonObject | None = None) -> Evening:
    return Evening([roll.use for roll in rolls if roll.use], entered, any(roll.shows_presence for roll in rolls))


def _spent_rolls(campaign: Campaign, member: Member) -> Iterator[_Roll]:
    sheet, ends = member.character().sheet, campaign.session_ends[: campaign.record.sessions_closed]
    by_name = {skill.name: skill for skill in sheet.usable}
    for actor in member.lineage:
        for roll, spent in campaign.ledger.history.newest_uses(actor, limit=MOST_USES):
            # A spent use keeps only its skill's name. The roll may have the id too, which survives a rename.
            named = (roll.ruling and roll.ruling.skill) or (roll.match and roll.match.skill)
            ref = named if named and named.name == spent.skill else SkillRef(id="", name=spent.skill)
            skill, session = sheet.find(ref) or by_name.get(spent.skill), 1 + bisect_left(ends, roll.rolled_at)
            use = None
            if skill and spent.counts:
                use = Use(roll.id, skill.ref, spent.outcome, frozenset(spent.tags), session=session)
            present = spent.counts if spent.shows_presence is None else spent.shows_presence
            yield _Roll(roll.rolled_at, session, use, present)


def _typical_evenings(campaign: Campaign, member: Member) -> list[Evening]:
    """Only the better half of the skills is rolled: the best twice as often as the second, and so on."""
    game, character, rng = campaign.game, member.character(), random.Random("typical")
    skills = [skill.ref for skill in game.forecaster.rules.best_first(character)] if game.forecaster else []
    skills = skills[: math.ceil(len(skills) / 2)]
    if not skills:
        return [Evening(present=True)]
    weights = [1 / place for place in range(1, len(skills) + 1)]
    rolled = {
        (skill.id, succeeds): use if game.rules.judge(use, character, campaign.settings).counts else None
        for skill in skills
        for succeeds in (True, False)
        for use in [Use("typical", skill, "success" if succeeds else "failure")]
    }
    return [
        Evening(
            [use for place, skill in enumerate(chosen) if (use := rolled[skill.id, place < TYPICAL_SUCCESSES])],
            present=True,
        )
        for chosen in (rng.choices(skills, weights, k=TYPICAL_ROLLS) for _ in range(TYPICAL_EVENINGS))
    ]
