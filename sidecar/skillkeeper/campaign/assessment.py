"""From a character's open rolls to uses, each with its verdict.

Verdicts are worked out afresh until a step consumes them, so an answer about a weapon, a repaired sheet or a changed
setting reaches earlier rolls too, and the order in which messages arrived never matters.
"""

from bisect import bisect_left
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Literal

from skillkeeper.campaign.rerolls import RollGroup, RollGroups, amended_roll
from skillkeeper.campaign.rulings import is_ignored, ruling_of, shown_correction
from skillkeeper.core.frozen import Frozen, replace
from skillkeeper.core.play import AnyCharacter, Attempt, Match, RollOutcome, SkillRef, Use
from skillkeeper.core.tally import Tally
from skillkeeper.core.text import Text, say
from skillkeeper.games.game import AnyGame
from skillkeeper.ledger.records import CharacterRecord, RollRecord, Ruling, SpentUse

Question = Literal["doubt", "unattended", "late", "lateReroll", "recovered", "reroll", "layout", "outcome"]
MatchKey = tuple[str, str]  # All that a match reads of an attempt.
_UNREAD: MatchKey = ("", "")  # For a message that could not be read.


@dataclass(frozen=True)
class Timeline:
    """The moments in a campaign's life that decide whether a roll counts, and toward which session."""

    session_ends: tuple[int, ...] = ()
    sessions_closed: int = 0
    pauses: tuple[tuple[int, int | None], ...] = ()
    recovered_at: int = 0


@dataclass(frozen=True)
class CampaignRules:
    """All that a character needs to know of its campaign."""

    game: AnyGame
    settings: Frozen
    timeline: Timeline


@dataclass(slots=True)
class AssessedUse:
    """An attempt with its rerolls, and what it earns or why it does not."""

    id: str  # These two are its first roll's.
    rolled_at: int
    character: str
    rolls: list[RollRecord]  # The attempt and its rerolls, oldest first.
    attempts: Sequence[Attempt]  # Each roll's, with the ruling applied.
    attempt: Attempt  # The one that stands.
    ruling: Ruling
    outcome: RollOutcome | None
    session: int
    secret: bool  # Whether only secret rolls show its outcome.
    reason: Text = ""
    match: Match | None = None
    skill: SkillRef | None = None
    use: Use | None = None  # Set where it counts.
    set_aside: bool = False  # Void, paused, untracked or not the owner's: as if it had never been rolled.
    question: Question | None = None
    may_amend: Sequence[RollRecord] = ()  # For a reroll that could belong to several uses, their first rolls.
    match_key: MatchKey | None = None  # Set where nothing names a skill, so that only its match depends on the sheet.

    @property
    def name(self) -> str:
        return self.skill.name if self.skill else self.attempt.rolled

    @property
    def shows_presence(self) -> bool:
        hidden = self.secret and self.use is None
        return not (self.set_aside or hidden or all(roll.stand_in for roll in self.rolls))

    @property
    def reason_for_players(self) -> Text:
        return say("verdict.waitsForGm") if self.question else self.reason

    def as_spent(self) -> SpentUse:
        return SpentUse(
            skill=self.name,
            outcome=self.outcome,
            counts=self.use is not None,
            reason=self.reason,
            detail="" if self.attempt.detail == self.reason else self.attempt.detail,
            tags=self.ruling.tags,
            note=self.ruling.note,
            rerolls=tuple(roll.id for roll in self.rolls[1:] if not roll.secret),
            shows_presence=self.shows_presence,
        )


def was_tracked(character: CharacterRecord, roll: RollRecord) -> bool:
    if roll.tracked is not None:
        return roll.tracked
    return not any(start < roll.rolled_at <= end for start, end in character.untracked)


def _match_key(attempt: Attempt) -> MatchKey:
    return attempt.rolled, repr(attempt.facts)


@dataclass(frozen=True)
class Assessor:
    """Assesses one character's rolls, for as long as its record, its sheet and the rules stay as they are."""

    rules: CampaignRules
    record: CharacterRecord
    character: AnyCharacter | None  # None while the sheet cannot be read.
    # By first roll. The GM and the players see most uses alike, and those are assessed once for both.
    _known: dict[tuple[str, bool, bool], AssessedUse] = field(default_factory=dict)
    _matches: dict[MatchKey, tuple[Attempt, Match]] = field(default_factory=dict)
    _unmatched: set[MatchKey] = field(default_factory=set)

    def assess(self, rolls: Iterable[RollRecord]) -> list[AssessedUse]:
        return [self.assess_group(group, public=False) for group in RollGroups(rolls).groups]

    def assess_group(self, group: RollGroup, *, public: bool) -> AssessedUse:
        key = group.rolls[0].id, group.replaced, group.replaces_used
        use = self._known.get(key)
        if use is None or use.rolls != group.rolls or use.may_amend != group.may_amend:
            use = self._known[key] = self._assess(group, ruling_of(group.rolls))
        if public and use.ruling.tags and not self._secret_tags.isdisjoint(use.ruling.tags):
            shown = tuple(tag for tag in use.ruling.tags if tag not in self._secret_tags)
            return self._assess(group, replace(use.ruling, tags=shown))
        return use

    def match(self, attempt: Attempt) -> Match:
        """The sheet must be readable. The same few things are rolled again and again, so each is matched once."""
        assert self.character is not None
        key = _match_key(attempt)
        if key not in self._matches:
            self._matches[key] = attempt, self.rules.game.adapter.match(attempt, self.character)
        return self._matches[key][1]

    def unchanged_matches(self, earlier: "Assessor") -> Container[MatchKey | None]:
        """The `match_key`s of the uses that this would assess just as an earlier one did."""
        from_the_sheet = {"name": self.record.name, "profile": self.record.profile}
        same_record = earlier.record.model_copy(update=from_the_sheet) == self.record
        if self.character is None or earlier.rules is not self.rules or not same_record:
            return ()
        before = {key: earlier._matches[key] for key in earlier._unmatched}
        unchanged = {key for key, (attempt, match) in before.items() if self.match(attempt) == match}
        self._unmatched.update(unchanged)
        return {_UNREAD, *unchanged}

    def tally(self, skill: SkillRef) -> Tally:
        assert self.character is not None  # Or no use would have a skill.
        return self.rules.game.rules.tally(skill, self.character, self.rules.settings)

    @cached_property
    def _secret_tags(self) -> set[str]:
        return {tag.id for tag in self.rules.game.rules.tags if tag.secret}

    def _ruled_attempts(self, group: RollGroup, ruling: Ruling) -> list[Attempt]:
        adapter = self.rules.game.adapter
        corrections = [
            replace(roll.ruling.corrected or attempt, outcome=roll.ruling.outcome)
            for roll, attempt in zip(group.rolls, group.attempts, strict=True)
            if roll.ruling and roll.ruling.outcome and not roll.ruling.ignored
        ]
        attempts = []
        for roll, attempt in zip(group.rolls, group.attempts, strict=True):
            if ruling.target is not None:
                attempt = adapter.against(attempt, ruling.target)
            if roll.ruling and (outcome := shown_correction(roll)):
                detail = say("ruling.entered") if roll.damaged else attempt.detail
                attempt = replace(attempt, outcome=outcome, detail=detail)
            elif ruling.target is None:
                attempt = reduce(adapter.after_correction, corrections, attempt)
            attempts.append(attempt)
        return attempts

    def _assess(self, group: RollGroup, ruling: Ruling) -> AssessedUse:
        rolls, first = list(group.rolls), group.rolls[0]
        attempts = self._ruled_attempts(group, ruling)
        in_play = [pair for pair in zip(rolls, attempts, strict=True) if pair[0] is first or not is_ignored(pair[0])]
        final = attempts[0]
        if len(in_play) > 1:
            final = self.rules.game.adapter.final_attempt([attempt for _, attempt in in_play])
        too_late = first.rolled_at <= self.record.consumed_until
        timeline = self.rules.timeline
        session = 1 + (timeline.sessions_closed if too_late else bisect_left(timeline.session_ends, first.rolled_at))
        secret = not any(attempt.outcome == final.outcome and not roll.secret for roll, attempt in in_play)
        entry = AssessedUse(
            first.id, first.rolled_at, self.record.id, rolls, attempts, final, ruling, final.outcome, session, secret
        )
        entry.may_amend = group.may_amend
        if group.replaced:
            entry.reason, entry.set_aside = say("verdict.replaced"), True
            return entry
        if self.character is None:
            entry.reason = say("verdict.unreadableSheet")
        else:
            self._judge(entry, attempts[0], self.character)
        if reason := self._reason_to_set_aside(first, ruling):
            entry.reason, entry.use, entry.question, entry.set_aside = reason, None, None, True
        elif group.may_amend and (entry.skill or entry.question):
            entry.reason, entry.use, entry.question = say("verdict.whichRoll"), None, "reroll"
        elif entry.question and first.unknown_shape:
            entry.question = "layout"
        elif entry.use and group.replaces_used and not first.accepted:
            entry.question = "lateReroll"
        elif entry.use:
            entry.question = self._admission([roll for roll, _ in in_play], attempts[0])
        return entry

    def _admission(self, rolls: Sequence[RollRecord], first_attempt: Attempt) -> Question | None:
        """Why a use that would count has to be let in by the GM, if it has."""
        first, consumed_until = rolls[0], self.record.consumed_until
        if not first.accepted:
            if first.rolled_at <= consumed_until:
                return "late"
            # A reroll that is first in its group amends a use that a step has already taken.
            if first_attempt.reroll and amended_roll(first, first_attempt) != first.id and consumed_until:
                return "lateReroll"
            if first.rolled_at <= self.rules.timeline.recovered_at:
                return "recovered"
        return "unattended" if any(not (roll.attended or roll.accepted) for roll in rolls) else None

    def _judge(self, entry: AssessedUse, first: Attempt, character: AnyCharacter) -> None:
        entry.match = match = self._match(entry.rolls[0], first, character)
        answer = self.record.answers.get(match.link) if match.link else None
        named = entry.ruling.skill or (answer.skill if answer else match.skill)
        skill = character.sheet.find(named) if named else None
        if not named and entry.rolls[0].damaged:
            entry.match_key = _UNREAD
        elif not named and entry.rolls[0].match is None:
            entry.match_key = _match_key(first)
            self._unmatched.add(entry.match_key)
        if skill:
            # The sheet's own entry, so that the name is today's.
            entry.skill = named if named and (named.id, named.name) == (skill.id, skill.name) else skill.ref
            tags = frozenset(entry.ruling.tags)
            use = Use(entry.id, entry.skill, entry.outcome, tags, entry.attempt.facts, entry.session, entry.secret)
            verdict = self.rules.game.rules.judge(use, character, self.rules.settings)
            entry.reason, entry.use = verdict.reason, use if verdict.counts else None
            if entry.outcome is None and self.rules.game.rules.needs_outcome:
                entry.reason, entry.use, entry.question = say("verdict.noOutcome"), None, "outcome"
        elif named:
            entry.reason, entry.question = say("verdict.skillGone", skill=named.name), "doubt"
        elif answer:
            entry.reason = say("verdict.noSkill")
        else:
            entry.reason, entry.question = match.reason, "doubt" if match.doubt else None

    def _match(self, roll: RollRecord, attempt: Attempt, character: AnyCharacter) -> Match:
        if roll.damaged:
            return Match(doubt=True, reason=attempt.detail)
        named = roll.match and roll.match.skill
        if roll.match and named and character.sheet.find(named):
            return roll.match
        fresh = self.match(attempt)
        return roll.match if roll.match and named and not (fresh.skill or fresh.doubt) else fresh

    def _reason_to_set_aside(self, roll: RollRecord, ruling: Ruling) -> Text:
        if ruling.void is not None:
            return say("verdict.void") if ruling.void else ""
        if not roll.owned:
            return say("verdict.notOwner", name=roll.by)
        if not roll.accepted and not was_tracked(self.record, roll):
            return say("verdict.untracked")
        for start, end in reversed(self.rules.timeline.pauses):
            if start < roll.rolled_at:
                return say("verdict.paused") if end is None or roll.rolled_at <= end else ""
        return ""
