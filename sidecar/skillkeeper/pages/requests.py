"""Requests, as the GM and as their players see them."""

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.requests import AcceptRequest, DeclineRequest, DismissAnswer, WithdrawRequest
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.requests import waiting_requests
from skillkeeper.core.frozen import replace
from skillkeeper.core.play import AnyContext, RuleContext
from skillkeeper.core.quotes import QuotedInputs
from skillkeeper.core.steps import StepInputs, StepOutcome
from skillkeeper.core.text import Text, say
from skillkeeper.ledger.records import Request
from skillkeeper.pages.context import PageContext
from skillkeeper.ui.blocks import Block, Line, Link, Notice, Row, button
from skillkeeper.ui.form import Form
from skillkeeper.ui.views import AnyStepKind


def request_notices(context: PageContext) -> list[Block]:
    """For the GM."""
    return [
        Notice(
            say("request.asks", by=request.by, name=member.name, summary=request.summary),
            "warning",
            [*remarks.get(request.id, ()), _answers(context, member, request)],
        )
        for member in context.campaign.party()
        for remarks in [price_remarks(context.campaign, member)]
        for request in waiting_requests(member)
    ]


def _answers(context: PageContext, member: Member, request: Request) -> Block:
    reason = context.form.text(f"reason/{request.id}", say("request.reason"))
    decline = DeclineRequest(character=member.id, request=request.id, reason=reason.value)
    agree: Block = Link(say("request.review"), "step", request.params | {"request": request.id})
    if request.mark or request.plan is not None:
        accept = AcceptRequest(character=member.id, request=request.id, reason=reason.value)
        agree = button(f"approve/{request.id}", say("request.approve"), accept, reads_fields=True)
    return Row([agree, button(f"decline/{request.id}", say("request.decline"), decline, reads_fields=True), reason])


def own_request_notices(campaign: Campaign, member: Member) -> list[Block]:
    """For the character's player."""
    remarks, notices = price_remarks(campaign, member), list[Block]()
    for request in member.record.requests:
        if request.waiting:
            withdraw = WithdrawRequest(character=member.id, request=request.id)
            controls = [
                *remarks.get(request.id, []),
                button(f"withdraw/{request.id}", say("request.withdraw"), withdraw),
            ]
            notices.append(Notice(say("request.waiting", summary=request.summary), "plain", controls))
        else:
            dismiss = DismissAnswer(character=member.id, request=request.id)
            controls = [button(f"dismiss/{request.id}", say("request.dismiss"), dismiss)]
            notices.append(Notice(answer_text(request), "good" if request.approved else "warning", controls))
    return notices


def answer_text(request: Request) -> Text:
    answer = say("request.approved" if request.approved else "request.declined", summary=request.summary)
    return say("request.withReason", answer=answer, reason=request.reason) if request.reason else answer


def price_remarks(campaign: Campaign, member: Member) -> dict[str, list[Block]]:
    """By request id, how its price has moved or is about to. They hold no secret, so the player can be shown them."""
    remarks: dict[str, list[Block]] = {}
    if member.problem or not member.record.requests:
        return remarks
    character = member.character(public=True)
    context: AnyContext = RuleContext(campaign.settings, [character], gm=False)
    for kind in campaign.game.steps:
        if not issubclass(kind.inputs_model, QuotedInputs):
            continue
        # Only within one kind: another may change the price through the sheet, which is not worked forward here.
        after_earlier = context
        for request in waiting_requests(member):
            if request.params.get("kind") != kind.kind:
                continue
            inputs = inputs_to_approve(request, kind, context, StepInputs())
            now, later = kind.propose(context, inputs), kind.propose(after_earlier, inputs)
            lines = remarks[request.id] = []
            if now.summary and now.summary != request.summary:
                lines.append(Line(say("request.changed", summary=now.summary), "warning"))
            if now.refusal:
                lines.append(Line(now.refusal, "warning"))
            if later.summary and later.summary != now.summary:
                lines.append(Line(say("request.afterOthers", summary=later.summary), "warning"))
            if isinstance(later, StepOutcome) and later.results and (balance := later.results[0].balance):
                after_earlier = replace(context, characters=[replace(character, balance=balance)])
    return remarks


def inputs_to_approve(request: Request, kind: AnyStepKind, context: AnyContext, changes: StepInputs) -> StepInputs:
    """What the player asked for, with whatever the GM has changed in the preview."""
    asked = request.inputs
    if asked is None:
        read = kind.read(Form(request.params, request.values))
        asked = (kind.trim_old_request(context, read, request.summary) if kind.trim_old_request else read).entered()
    inputs = kind.inputs_model.model_validate(changes.entered()).on_top_of(asked)
    return replace(inputs, quoted=request.summary) if isinstance(inputs, QuotedInputs) else inputs
