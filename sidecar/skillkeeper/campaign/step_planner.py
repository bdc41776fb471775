"""Who may take part in a step, up to when, and what it would do.

The step's page and its commands both ask here, so that what is committed is what was shown.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.differences import differences
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.openings import on_terms
from skillkeeper.campaign.plain_session import PLAIN_SESSION_END
from skillkeeper.campaign.step_span import StepSpan
from skillkeeper.campaign.steps import uses_taken
from skillkeeper.campaign.world_data import ClientClock, User
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import JsonObject, digest, replace
from skillkeeper.core.play import AnyCharacter, AnyContext
from skillkeeper.core.steps import Proposal
from skillkeeper.core.text import Text, say
from skillkeeper.ledger.records import Draft, Terms
from skillkeeper.ui.views import AnyStepKind

SESSION_TITLE, SESSION_STOP = "title", "through"  # Two of the fields that the step's page adds to a game's.


def step_kinds(campaign: Campaign) -> dict[str, AnyStepKind]:
    return {kind.kind: kind for kind in (PLAIN_SESSION_END, *campaign.game.steps)}


def draft_key(campaign: Campaign, kind: AnyStepKind) -> str:
    """Each session has its own, so that reopening one leaves the next one's alone."""
    return f"session/{campaign.record.sessions_closed + 1}" if kind.scope == "session" else kind.kind


def hold(member: Member, *, consumes: bool, until: int | None = None, public: bool = False) -> Text:
    """Why the character can take no step just now."""
    if member.problem:
        return say("hold.unreadable", cause=member.problem)
    if differences(member):
        return say("hold.difference")
    if member.updates.any_waiting:
        return say("hold.pending")
    if consumes and _has_question(member, until, public=public):
        return say("hold.question")
    return ""


def _has_question(member: Member, until: int | None, *, public: bool) -> bool:
    """A player waits only for one that they can see and that the GM is asked. A secret ruling may have settled it."""
    asked = {roll.id for use in member.uses(until=until) if use.question for roll in use.rolls}
    return any(use.question and use.id in asked for use in member.uses(until=until, public=public))


@dataclass(frozen=True)
class Candidate:
    """A character who might take part in a party step."""

    member: Member
    able: bool
    remark: Text = ""  # Why they cannot, or why they start unticked.


class StepPlanner:
    def __init__(
        self, campaign: Campaign, kind: str, character: str, user: User, clock: ClientClock, terms_id: str = ""
    ) -> None:
        """Raises `Refusal` where this user may not take this step. `terms_id` is for a GM who takes it on set terms."""
        if kind not in step_kinds(campaign):
            raise Refusal(say("error.noPage"))
        self.campaign, self.user, self.clock = campaign, user, clock
        self.kind = step_kinds(campaign)[kind]
        # A player takes even a party step for one character.
        alone = self.kind.scope == "character" or not user.gm or bool(terms_id and character)
        self.member = campaign.member_for(user, character) if alone else None
        self.members = [self.member] if self.member else campaign.party()
        self.terms: Terms | None = None
        if self.member and not user.gm:
            opened = kind in self.member.record.opened
            if self.kind.players == "never" or (self.kind.players == "when_opened" and not opened):
                raise Refusal(say("step.notAllowed"))
            self.terms = self.member.record.terms.get(kind)
        elif terms_id:
            self.members = [member for member in on_terms(campaign, kind, terms_id) if member in self.members]
            if not self.members:
                raise Refusal(say("opened.over"))
            self.terms = self.members[0].record.terms[kind]

    @property
    def ends_session(self) -> bool:
        return self.kind.scope == "session" and not self.terms

    @property
    def draft_key(self) -> str | None:
        """Only what a GM enters for the party is kept."""
        if not self.user.gm or self.kind.scope == "character":
            return None
        return self.terms.id if self.terms else draft_key(self.campaign, self.kind)

    @cached_property
    def draft(self) -> Draft:
        return self.campaign.ledger.drafts.get(self.draft_key) if self.draft_key else {}

    @cached_property
    def candidates(self) -> list[Candidate]:
        return [Candidate(self.member, able=True)] if self.member else list(map(self._candidate, self.members))

    @cached_property
    def span(self) -> StepSpan:
        return StepSpan(self.campaign, self.kind, self.members, self.clock.now, self.terms)

    def senders_own(self, inputs: JsonObject) -> JsonObject:
        """Without those that are not this user's to give."""
        if self.user.gm or self.kind.players != "when_opened":
            return inputs
        return {name: value for name, value in inputs.items() if name in self.kind.players_inputs}

    def context_shown(self, members: Sequence[Member], until: int | None) -> AnyContext:
        public = not self.user.gm
        characters = [member.character(member.uses(public=public, until=until), public=public) for member in members]
        if self.ends_session:
            characters = [self._present_in_this_session(character, until) for character in characters]
        if self.span.reopened_end is not None:
            characters = list(map(self._in_this_session, characters))
        context = self.campaign.rule_context(characters, self.user, self.clock)
        return replace(context, clock_days=0) if self.terms else context

    def _present_in_this_session(self, character: AnyCharacter, until: int | None) -> AnyCharacter:
        """Uses that are left from an earlier session, which was undone for this character, say nothing of this one."""
        uses, closed = self.campaign.members[character.id].uses(until=until), self.campaign.record.sessions_closed
        return replace(character, present=any(use.shows_presence for use in uses if use.session > closed))

    def _in_this_session(self, character: AnyCharacter) -> AnyCharacter:
        """Rolls after a reopened session's old end belong to it, once the GM has taken them in."""
        number = self.campaign.record.sessions_closed + 1
        return replace(character, uses=[replace(use, session=min(use.session, number)) for use in character.uses])

    def context_committed(self, members: Sequence[Member], until: int) -> AnyContext:
        """A player's preview leaves out secret uses and answers, which their commit must not."""
        if self.user.gm:
            return self.context_shown(members, until)
        characters = [
            member.character(uses_taken(member, until) if self.kind.consumes else member.uses(public=True))
            for member in members
        ]
        return self.campaign.rule_context(characters, self.user, self.clock)

    def refusal(self, members: Sequence[Member], until: int) -> Text:
        """Why these characters cannot take the step, whatever is entered."""
        if not members and not self.ends_session:
            return say("step.nobody")
        # A plain session end changes nobody, so nothing needs to hold it.
        for member in members if self.kind is not PLAIN_SESSION_END else ():
            if cause := hold(member, consumes=self.kind.consumes, until=until, public=not self.user.gm):
                return say("step.remark", name=member.name, remark=cause) if self.user.gm else say("step.waitForGm")
        return ""

    def days_to_move_clock(self, proposal: Proposal, members: Sequence[Member]) -> int:
        """Days that the GM has already moved the clock by are not offered again."""
        if self.terms or not self.user.gm:
            return 0
        return max(0, proposal.days - min(self._days_idle(members), default=0))

    def fingerprint(self) -> str:
        """Changes whenever anything that the reader's preview could have read does, and with nothing else."""
        party = None
        if self.member is None:
            present = [any(not use.set_aside for use in member.uses()) for member in self.members]
            remarks = [candidate.remark for candidate in self.candidates]
            party = (
                self.campaign.ledger.head(),
                self._days_idle(self.members),
                remarks,
                self.kind.scope == "session" and present,
            )
        return digest(
            self.kind.kind, self.campaign.settings.model_dump_json(), party, list(map(self._shown_of, self.members))
        )

    def _days_idle(self, members: Sequence[Member]) -> list[int]:
        return [self.campaign.days_idle(member, self.clock) for member in members]

    def _candidate(self, member: Member) -> Candidate:
        if self.kind.scope == "session":
            owed = say("again.lapses") if self.kind.kind in member.record.terms and not self.terms else ""
            return Candidate(member, not member.problem, member.problem or owed)
        if cause := hold(member, consumes=self.kind.consumes):
            return Candidate(member, False, cause)
        if self.terms or not self.kind.sits_out:
            return Candidate(member, True)
        if self.kind.kind in member.record.terms:
            return Candidate(member, True, say("opened.owesOne"))
        return Candidate(member, True, self.kind.sits_out(self.context_shown([member], None)))

    def _shown_of(self, member: Member) -> object:
        public = not self.user.gm
        character = None if member.problem else member.character(public=public)
        return (
            member.record.model_dump_json(include={"id", "profile", "balance", "last_step", "companion", "terms"}),
            character and (character.answers, character.sheet.model_dump_json(serialize_as_any=True)),
            [
                (use.id, use.skill and use.skill.id, use.outcome, use.use and sorted(use.use.tags))
                for use in member.uses(public=public)
                if use.use or use.question == "doubt"
            ],
        )
