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
    secret: bool
    reason: Text = ""
    match: Match | None = None
    skill: SkillRef | None = None
    use: Use | None = None  # Set where it counts.
    set_aside: bool = False  # Void, paused or not the owner's: as if it had never been rolled.
    question: Literal["doubt", "unattended", "late", "recovered"] | None = None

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
        for group, attempts in _fold_rerolls(roll for roll in rolls if not (public and roll.secret)):
            use = self._known.get(group[0].id)
            if use is None or use.rolls != group:
                use = self._known[group[0].id] = self._assess(group, attempts, _ruling_of(group))
            if use.ruling.tags and not hidden.isdisjoint(use.ruling.tags):
                shown = tuple(tag for tag in use.ruling.tags if tag not in hidden)
                use = self._assess(group, attempts, use.ruling.model_copy(update={"tags": shown}))
            uses.append(use)
        return uses

    def _assess(self, rolls: list[RollRecord], attempts: list[Attempt], ruling: Ruling) -> Assessed:
        first = rolls[0]
        attempt = attempts[0] if len(attempts) == 1 else self.adapter.kept(attempts)
        too_late = first.rolled_at <= self.record.consumed_until
        session = 1 + (self.campaign.sessions_closed if too_late else bisect_left(self.session_ends, first.rolled_at))
        outcome, secret = ruling.outcome or attempt.outcome, any(roll.secret for roll in rolls)
        entry = Assessed(first.id, first.rolled_at, self.record.id, rolls, attempt, ruling, outcome, session, secret)
        if self.character is None:
            entry.reason = say("verdict.unreadableSheet")
        else:
            self._judge(entry, attempts[0], self.character)
        if excuse := self._excuse(first, ruling):
            entry.reason, entry.use, entry.question, entry.set_aside = excuse, None, None, True
        elif entry.use and not first.accepted:
            # A reroll that is first in its group amends a use that a step has already taken.
            if too_late or (attempts[0].reroll and self.record.consumed_until):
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
            use = Use(entry.id, entry.skill, entry.outcome, tags, entry.attempt.facts, entry.session)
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


def _fold_rerolls(rolls: Iterable[RollRecord]) -> list[tuple[list[RollRecord], list[Attempt]]]:
    uses: list[tuple[list[RollRecord], list[Attempt]]] = []
    by_group: dict[tuple[bool, str], int] = {}
    by_name: dict[tuple[bool, str], int] = {}
    for roll in sorted(rolls, key=attrgetter("rolled_at", "id")):
        if (attempt := roll.attempt) is None:
            continue
        # Ownership is part of the key, so that nobody can amend another player's use.
        name = (roll.owned, attempt.rolled)
        if attempt.group:
            index = by_group.setdefault((roll.owned, attempt.group), len(uses))
        else:
            index = by_name.get(name, len(uses)) if attempt.reroll else len(uses)
        if index == len(uses):
            uses.append(([], []))
        uses[index][0].append(roll)
        uses[index][1].append(attempt)
        by_name[name] = index
    return uses
