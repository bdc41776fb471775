"""What players ask the GM for, and the GM's answers. Approving a step is `CommitStep`."""

from pydantic import ValidationError
from pydantic_core import to_json

from skillkeeper.campaign import requests
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Reply, Sender, TypedText, expect
from skillkeeper.campaign.commands.steps import StepCommand
from skillkeeper.campaign.commands.uses import TagUse
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.openings import add_plan
from skillkeeper.campaign.step_planner import StepPlanner, step_kinds
from skillkeeper.campaign.world_data import Id
from skillkeeper.core import limits
from skillkeeper.core.documents import new_id
from skillkeeper.core.errors import Refusal, Unreadable
from skillkeeper.core.frozen import JsonObject, first_fault, replace
from skillkeeper.core.quotes import QuotedInputs
from skillkeeper.core.steps import Proposal
from skillkeeper.core.text import Text, say
from skillkeeper.ledger.records import Mark, Request
from skillkeeper.ui.form import Form
from skillkeeper.ui.views import AnyStepKind

PLAN_NOTE = "note"
SHOWN_BYTES = 4096  # Of a step's summary or a refusal, which pages repeat for every request that a character has.


class RequestStep(StepCommand):
    owner_may_send = True

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        planner = self.planner(campaign, sender)
        if planner.member is None or planner.kind.players != "ask":
            raise Refusal(say("error.noPage"))
        proposal = self.propose(planner, planner.context_shown([planner.member], None))
        requests.add(planner.member, _step_request(planner.kind, proposal, planner.member, sender))
        return Reply(say("request.sent"))


class RequestPlan(CampaignCommand):
    """A player's plan for their character's part in the next step of this kind."""

    owner_may_send = True

    kind: str
    values: JsonObject = {}  # As typed into the plan's page. Only that page's own fields are read.

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        member, kind = campaign.member_for(sender.user, self.character), step_kinds(campaign).get(self.kind)
        if kind is None or kind.plan is None:
            raise Refusal(say("error.noPage"))
        form = Form({}, self.values)
        plan = kind.plan(campaign.game_context(member.id, sender.user, sender.clock), form)
        note = form.text(PLAN_NOTE, say("plan.note"))
        if problem := form.check([*plan.blocks, note]):
            raise Refusal(problem)
        if not (plan.summary or note.value):
            raise Refusal(say("plan.empty"))
        summary = say("plan.summary", title=kind.title, plan=plan.summary or note.value)
        if plan.summary and note.value:
            summary = say("plan.withNote", plan=summary, note=note.value)
        requests.add(member, replace(_request(member, sender, summary, kind.kind), plan=plan.fields))
        return Reply(say("request.sent"))


class RequestMark(CampaignCommand):
    """Puts one of the character's public rolls forward for a tag."""

    owner_may_send = True

    use: str
    tag: str

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        member = campaign.member_for(sender.user, self.character)
        use = next((use for use in member.uses(public=True) if use.id == self.use and use.use), None)
        tag = next((tag for tag in campaign.game.rules.tags if tag.id == self.tag and tag.players_ask), None)
        if use is None or tag is None:
            raise Refusal(say("mark.gone"))
        summary = say("mark.summary", tag=tag.label, skill=use.name, when=use.rolled_at)
        requests.add(member, replace(_request(member, sender, summary), mark=Mark(use=use.id, tag=tag.id)))
        return Reply(say("request.sent"))


class LeaveRequest(CampaignCommand):
    """What a player filled in on a stored page while the GM was away. It is read and checked only now.

    Whatever would have been refused live is declined, so that its player hears why. Commands with one `id` count once.
    """

    owner_may_send = True

    id: Id = "unsent"
    page: str
    params: dict[str, str] = {}
    values: JsonObject = {}

    def run(self, campaign: Campaign, sender: Sender) -> None:
        member = campaign.member_for(sender.user, self.character)
        if not campaign.ledger.is_first_arrival(self.id):
            return
        as_player = replace(sender, user=replace(sender.user, gm=False, owns=(member.id,)))
        kind = self.params.get("kind", "")
        try:
            if self.page == "plan":
                RequestPlan(character=member.id, kind=kind, values=self.values).run(campaign, as_player)
            else:
                self._ask_for_step(StepPlanner(campaign, kind, member.id, as_player.user, sender.clock), as_player)
        except (Refusal, Unreadable) as error:
            known = step_kinds(campaign).get(kind)
            title, stored_kind = (known.title, kind) if known else (say("request.left"), "")
            requests.add(member, _declined(_request(member, sender, title, stored_kind), error.text))

    def _ask_for_step(self, planner: StepPlanner, sender: Sender) -> None:
        kind, member, form = planner.kind, planner.members[0], Form(self.params, self.values)
        if kind.scope != "character":
            raise Refusal(say("step.notAllowed"))
        try:
            inputs = kind.read(form)
        except ValidationError as error:
            raise Refusal(say("error.command", cause=first_fault(error))) from None
        proposal = kind.propose(planner.context_shown([member], None), inputs)
        request = _step_request(kind, replace(proposal, asked=proposal.asked or inputs), member, sender)
        cause = form.check(kind.preview(proposal)) or proposal.refusal
        requests.add(member, _declined(request, cause) if cause else request)


class WithdrawRequest(CampaignCommand):
    """If the GM has answered meanwhile, the answer stays for the player to see."""

    owner_may_send = True

    request: str

    def run(self, campaign: Campaign, sender: Sender) -> None:
        member = campaign.member_for(sender.user, self.character)
        requests.remove(member, lambda request: request.id == self.request and request.waiting)


class DismissAnswer(CampaignCommand):
    owner_may_send = True

    request: str

    def run(self, campaign: Campaign, sender: Sender) -> None:
        member = campaign.member_for(sender.user, self.character)
        requests.remove(member, lambda request: request.id == self.request and not request.waiting)


class AcceptRequest(CampaignCommand):
    """For a mark or a plan."""

    request: str
    reason: TypedText = ""

    def run(self, campaign: Campaign, sender: Sender) -> None:
        member = campaign.member_for(sender.user, self.character)
        request = requests.waiting_request(member, self.request)
        expect(request.mark or request.plan is not None)
        if request.mark:
            TagUse(use=request.mark.use, tag=request.mark.tag).run(campaign, sender)
        elif request.plan:
            add_plan(campaign, member, step_kinds(campaign)[request.params["kind"]], request.plan)
        requests.answer(member, request.id, approved=True, reason=self.reason)


class DeclineRequest(CampaignCommand):
    request: str
    reason: TypedText = ""

    def run(self, campaign: Campaign, sender: Sender) -> None:
        member = campaign.member_for(sender.user, self.character)
        requests.answer(member, self.request, approved=False, reason=self.reason)


def _request(member: Member, sender: Sender, summary: Text, kind: str = "") -> Request:
    by = sender.user.name[: limits.TITLE_CHARACTERS]
    return Request(id=new_id(), by=by, summary=summary, params={"kind": kind, "character": member.id})


def _step_request(kind: AnyStepKind, proposal: Proposal, member: Member, sender: Sender) -> Request:
    assert proposal.asked is not None, "a step that players ask for must say what its request stores"
    summary = proposal.summary or kind.title
    if _too_long(summary):
        # A price is quoted by its summary, which therefore has to be kept whole.
        if issubclass(kind.inputs_model, QuotedInputs):
            raise Refusal(say("request.tooLong"))
        summary = say("request.long", title=kind.title)
    return replace(_request(member, sender, summary, kind.kind), inputs=proposal.asked.entered())


def _declined(request: Request, reason: Text) -> Request:
    """A reason may repeat what the player sent."""
    return replace(request, declined=True, reason=say("request.tooLong") if _too_long(reason) else reason)


def _too_long(text: Text) -> bool:
    return len(to_json(text)) > SHOWN_BYTES
