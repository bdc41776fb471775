"""From a character's open rolls to uses, each with its verdict.

Verdicts are worked out afresh until a step consumes them, so an answer about a weapon, a repaired sheet or a changed
setting reaches earlier rolls too, and the order in which messages arrived never matters.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal

from skillkeeper.ledger.records import CampaignRecord, CharacterRecord, RollRecord, Ruling
from skillkeeper.rules.play import Attempt, Character, Match, Outcome, SkillRef, Use
from skillkeeper.systems.adapter import Adapter
from skillkeeper.text import Text, say

MOST_CANDIDATES = 10  # The newest uses that the GM is offered for a reroll.
NO_RULING = Ruling.model_construct()  # Not validated, which would build its validator at start-up.


@dataclass(slots=True)
class Assessed:
    id: str  # These two are its first roll's.
    rolled_at: int
    character: str
    rolls: list[RollRecord]  # The attempt and its rerolls, oldest first.
    attempt: Attempt  # The one that stands.
    ruling: Ruling
    outcome: Outcome | None
    session: int
    secret: bool  # Whether only secret rolls show its outcome.
    reason: Text = ""
    match: Match | None = None
    skill: SkillRef | None = None
    use: Use | None = None  # Set where it counts.
    set_aside: bool = False  # Void, paused or not the owner's: as if it had never been rolled.
    question: Literal["doubt", "unattended", "late", "recovered", "reroll", "layout"] | None = None
    may_amend: Sequence[RollRecord] = ()  # For a reroll that could belong to several uses, their first rolls.

    @property
    def name(self) -> str:
        return self.skill.name if self.skill else self.attempt.rolled


@dataclass(frozen=True)
class Assessor:
    adapter: Adapter[Any, Any]
    settings: Any
    campaign: CampaignRecord
    session_ends: Sequence[int]
    record: CharacterRecord
    character: Character[Any, Any, Any] | None  # None while the sheet cannot be read.
    # By first roll. A new roll or a ruling changes one use, and the others need no second look.
    _known: dict[str, Assessed] = field(default_factory=dict)

    def assess(self, rolls: Iterable[RollRecord], *, public: bool) -> list[Assessed]:
        hidden = {tag.id for tag in self.adapter.rules.tags if tag.secret and public}
        uses = []
        for group in _fold_rerolls(roll for roll in rolls if not (public and roll.secret)):
            first = group.rolls[0]
            use = self._known.get(first.id)
            if use is None or use.rolls != group.rolls or use.may_amend != group.may_amend:
                use = self._known[first.id] = self._assess(group, _ruling_of(group.rolls))
            if use.ruling.tags and not hidden.isdisjoint(use.ruling.tags):
                shown = tuple(tag for tag in use.ruling.tags if tag not in hidden)
                use = self._assess(group, use.ruling.model_copy(update={"tags": shown}))
            uses.append(use)
        return uses

    def _ruled(self, roll: RollRecord, attempt: Attempt, ruling: Ruling) -> Attempt:
        if ruling.target is not None:
            attempt = self.adapter.against(attempt, ruling.target)
        if roll.ruling and roll.ruling.outcome:
            attempt = attempt.model_copy(update={"outcome": roll.ruling.outcome})
        return attempt

    def _assess(self, group: "_Group", ruling: Ruling) -> Assessed:
        rolls, first = group.rolls, group.rolls[0]
        attempts = [self._ruled(roll, attempt, ruling) for roll, attempt in zip(rolls, group.attempts, strict=True)]
        attempt = attempts[0] if len(attempts) == 1 else self.adapter.kept(attempts)
        too_late = first.rolled_at <= self.record.consumed_until
        session = 1 + (self.campaign.sessions_closed if too_late else bisect_left(self.session_ends, first.rolled_at))
        outcome = attempt.outcome
        secret = not any(
            each.outcome == outcome and not roll.secret for roll, each in zip(rolls, attempts, strict=True)
        )
        entry = Assessed(first.id, first.rolled_at, self.record.id, rolls, attempt, ruling, outcome, session, secret)
        entry.may_amend = group.may_amend
        if self.character is None:
            entry.reason = say("verdict.unreadableSheet")
        else:
            self._judge(entry, attempts[0], self.character)
        if excuse := self._excuse(first, ruling):
            entry.reason, entry.use, entry.question, entry.set_aside = excuse, None, None, True
        elif group.may_amend and (entry.skill or entry.question):
            entry.reason, entry.use, entry.question = say("verdict.whichRoll"), None, "reroll"
        elif entry.question and first.unknown_shape:
            entry.question = "layout"
        elif entry.use and not first.accepted:
            # A reroll that is first in its group amends a use that a step has already taken.
            if too_late or (
                attempts[0].reroll and _amended(first, attempts[0]) != first.id and self.record.consumed_until
            ):
                entry.question = "late"
            elif first.rolled_at <= self.campaign.recovered_at:
                entry.question = "recovered"
            elif not first.attended:
                entry.question = "unattended"
        return entry

    def _judge(self, entry: Assessed, first: Attempt, character: Character[Any, Any, Any]) -> None:
        entry.match = match = self._match(entry.rolls[0], first, character)
        answer = self.record.answers.get(match.link) if match.link else None
        named = entry.ruling.skill or (answer.skill if answer else match.skill)
        skill = named and character.sheet.find(named)
        if skill:
            # The sheet's own entry, so that the name is today's.
            entry.skill = named if named and (named.id, named.name) == (skill.id, skill.name) else skill.ref
            tags = frozenset(entry.ruling.tags)
            use = Use(entry.id, entry.skill, entry.outcome, tags, entry.attempt.facts, entry.session, entry.secret)
            verdict = self.adapter.rules.judge(use, character, self.settings)
            entry.reason, entry.use = verdict.reason, use if verdict.counts else None
        elif named:
            entry.reason, entry.question = say("verdict.skillGone", skill=named.name), "doubt"
        elif answer:
            entry.reason = say("verdict.noSkill")
        else:
            entry.reason, entry.question = match.reason, "doubt" if match.doubt else None

    def _match(self, roll: RollRecord, attempt: Attempt, character: Character[Any, Any, Any]) -> Match:
        if roll.damaged:
            return Match(doubt=True, reason=attempt.detail)
        named = roll.match and roll.match.skill
        if roll.match and named and character.sheet.find(named):
            return roll.match
        fresh = self.adapter.match(attempt, character)
        return roll.match if roll.match and named and not (fresh.skill or fresh.doubt) else fresh

    def _excuse(self, roll: RollRecord, ruling: Ruling) -> Text:
        if ruling.void is not None:
            return say("verdict.void") if ruling.void else ""
        if not roll.owned:
            return say("verdict.notOwner", name=roll.by)
        for start, end in reversed(self.campaign.pauses):
            if start < roll.rolled_at:
                return say("verdict.paused") if end is None or roll.rolled_at <= end else ""
        return ""


def _ruling_of(rolls: list[RollRecord]) -> Ruling:
    for roll in rolls:
        if roll.ruling:
            return roll.ruling
    return NO_RULING


@dataclass(slots=True)
class _Group:
    """An attempt and its rerolls, oldest first."""

    rolls: list[RollRecord]
    attempts: list[Attempt]
    may_amend: Sequence[RollRecord] = ()


def _amended(roll: RollRecord, attempt: Attempt) -> str | None:
    return (roll.ruling and roll.ruling.amends) or attempt.amends


def _fold_rerolls(rolls: Iterable[RollRecord]) -> list[_Group]:
    groups: list[_Group] = []
    # Ownership is part of each key, so that nobody can amend another player's use.
    by_tie: dict[tuple[bool, str], _Group] = {}  # By roll id, and by `Attempt.group`.
    by_name: dict[tuple[bool, str], list[_Group]] = {}
    for roll in sorted(rolls, key=attrgetter("rolled_at", "id")):
        if (attempt := roll.attempt) is None:
            continue
        tie = _amended(roll, attempt) or attempt.group
        namesakes = by_name.setdefault((roll.owned, attempt.rolled), [])
        candidates = namesakes if attempt.reroll and not tie else []
        group = by_tie.get((roll.owned, tie)) if tie else candidates[0] if len(candidates) == 1 else None
        if group is None:
            group = _Group([], [], [each.rolls[0] for each in candidates[-MOST_CANDIDATES:]])
            groups.append(group)
            if not candidates:
                namesakes.append(group)
        group.rolls.append(roll)
        group.attempts.append(attempt)
        by_tie[roll.owned, roll.id] = by_tie[roll.owned, tie or roll.id] = group
    return groups
