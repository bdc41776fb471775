"""Taking steps, undoing them, and the ways in which players take part in them."""

from abc import ABC
from typing import Annotated

from pydantic import Field, ValidationError

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Reply, Sender, expect
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.step_planner import StepPlanner, step_kinds
from skillkeeper.campaign.steps import CommitContext, commit_step
from skillkeeper.campaign.undo import undo_step
from skillkeeper.core import limits
from skillkeeper.core.documents import new_id
from skillkeeper.core.errors import Refusal, Stale
from skillkeeper.core.frozen import JsonObject, digest, first_fault, replace
from skillkeeper.core.play import AnyContext
from skillkeeper.core.steps import Proposal
from skillkeeper.core.text import say
from skillkeeper.ledger.records import Request


class StepCommand(CampaignCommand, ABC):
    """`expects` is the planner's `fingerprint`, as the sender's preview had it."""

    owner_may_send = True

    kind: str
    inputs: JsonObject = {}

    def planner(self, campaign: Campaign, sender: Sender) -> StepPlanner:
        return StepPlanner(campaign, self.kind, self.character, sender.user, sender.clock)

    def check(self, campaign: Campaign, sender: Sender) -> None:
        if self.expects != self.planner(campaign, sender).fingerprint():
            raise Stale(say("error.stalePreview"))

    def propose(self, planner: StepPlanner, context: AnyContext) -> Proposal:
        try:
            inputs = planner.kind.inputs_model.model_validate(self.inputs)
        except ValidationError as error:
            raise Refusal(say("error.command", cause=first_fault(error))) from None
        proposal = planner.kind.propose(context, inputs)
        if proposal.refusal:
            raise Refusal(proposal.refusal)
        return proposal


class CommitStep(StepCommand):
    party: tuple[str, ...] = ()  # Who takes part in a party step.
    gap: int | None = None  # For a session end: one of its span's `stops`, or None for now.
    note: Annotated[str, Field(max_length=limits.FIELD_CHARACTERS)] = ""
    move_clock: bool = False
    request: str = ""  # The player's request that this approves.

    def repeat_of(self, campaign: Campaign) -> Reply | None:
        return Reply(say("step.done")) if campaign.ledger.step_by_preview(self._key) else None

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        planner, user, clock = self.planner(campaign, sender), sender.user, sender.clock
        if not user.gm and (planner.kind.players == "ask" or self.request or self.note):
            raise Refusal(say("error.gmOnly"))
        expect(self.gap is None or self.gap in planner.span.stops)
        able = [candidate.member for candidate in planner.candidates if candidate.able]
        members = [
            member for member in able if planner.member or planner.kind.scope == "session" or member.id in self.party
        ]
        until = planner.span.until(self.gap)
        if refusal := planner.refusal(members, until):
            raise Refusal(refusal)
        proposal = self.propose(planner, planner.context_committed(members, until))
        if planner.kind.needs_note and not self.note:
            raise Refusal(say("step.needsNote"))
        if self.request:
            _remove_request(members[0], waiting_request(members[0], self.request))
        days = planner.days_to_move_clock(proposal, members) if self.move_clock else 0
        clock_to = clock.world_time + days * clock.day_length if days else None
        commit_step(
            campaign,
            planner.kind,
            proposal,
            members,
            CommitContext(self._key, user.name, clock, until, clock_to, self.note, self.inputs),
        )
        return Reply(say("step.done"))

    @property
    def _key(self) -> str:
        return f"{self.expects}:{digest(self.as_data())}"


class EndSession(CampaignCommand):
    """For a macro, which has seen no preview. It ends the session as the window would with nothing changed."""

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        planner = StepPlanner(campaign, "session", "", sender.user, sender.clock)
        span = planner.span
        commit = CommitStep(kind="session", expects=planner.fingerprint(), gap=span.usual_stop, inputs=span.inputs)
        return commit.run(campaign, sender)


class UndoStep(CampaignCommand):
    step: str  # Its id. It must be the newest that stands.

    def check(self, campaign: Campaign, sender: Sender) -> None:
        newest = campaign.ledger.step_to_undo()
        expect(newest and newest.record.id == self.step)

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        step = campaign.ledger.step_by_id(self.step)
        assert step is not None
        undo_step(campaign, step, by=sender.user.name, now=sender.clock.now, world_time=sender.clock.world_time)
        return Reply(say("step.undone", title=step.record.title))


class OpenStep(CampaignCommand):
    """Lets the players of these characters commit a party step for themselves, once each, or takes that back."""

    kind: str
    party: tuple[str, ...]
    opened: bool = True

    def run(self, campaign: Campaign, sender: Sender) -> None:
        kind = step_kinds(campaign).get(self.kind)
        if kind is None or kind.players != "when_opened":
            raise Refusal(say("error.noPage"))
        for member in [campaign.member_for(sender.user, character) for character in self.party]:
            others = tuple(other for other in member.record.opened if other != self.kind)
            member.save(replace(member.record, opened=(*others, self.kind) if self.opened else others))


class RequestStep(StepCommand):
    """A player's request, which waits for the GM. Asking for the same thing twice makes one request."""

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        planner = self.planner(campaign, sender)
        member = planner.member
        if member is None or planner.kind.players != "ask":
            raise Refusal(say("error.noPage"))
        proposal = self.propose(planner, planner.context_shown([member], None))
        assert proposal.asked is not None, "a step that players ask for must say what its request stores"
        params, inputs = {"kind": self.kind, "character": member.id}, proposal.asked.entered()
        # A declined request stays, for its player to see, until they next ask.
        waiting = [request for request in member.record.requests if not request.declined]
        if len(waiting) >= limits.REQUESTS_PER_CHARACTER:
            raise Refusal(say("request.tooMany", most=limits.REQUESTS_PER_CHARACTER))
        if not any((request.params, request.inputs) == (params, inputs) for request in waiting):
            summary = proposal.summary or planner.kind.title
            waiting.append(Request(id=new_id(), by=sender.user.name, summary=summary, params=params, inputs=inputs))
        member.save(replace(member.record, requests=tuple(waiting)))
        return Reply(say("request.sent"))


class DeclineRequest(CampaignCommand):
    request: str

    def run(self, campaign: Campaign, sender: Sender) -> None:
        member = campaign.member_for(sender.user, self.character)
        request = waiting_request(member, self.request)
        _remove_request(member, request)
        member.save(replace(member.record, requests=(*member.record.requests, replace(request, declined=True))))


def waiting_request(member: Member, request_id: str) -> Request:
    for request in member.record.requests:
        if request.id == request_id and not request.declined:
            return request
    raise Refusal(say("request.answered"))


def _remove_request(member: Member, request: Request) -> None:
    member.save(replace(member.record, requests=tuple(other for other in member.record.requests if other != request)))
