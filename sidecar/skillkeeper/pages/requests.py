"""What the GM sees of the players' part in steps: those opened to them, and those that they have asked for."""

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.steps import OpenStep
from skillkeeper.campaign.member import Member
from skillkeeper.core.frozen import replace
from skillkeeper.core.play import AnyContext, RuleContext
from skillkeeper.core.quotes import QuotedInputs
from skillkeeper.core.steps import StepInputs, StepOutcome
from skillkeeper.core.text import say
from skillkeeper.ledger.records import Request
from skillkeeper.ui.blocks import Block, Line, Link, Notice, button
from skillkeeper.ui.form import Form
from skillkeeper.ui.views import AnyStepKind


def opened_notices(campaign: Campaign) -> list[Block]:
    notices: list[Block] = []
    for kind in campaign.game.steps:
        if waiting := [member for member in campaign.party() if kind.kind in member.record.opened]:
            close = OpenStep(kind=kind.kind, party=tuple(member.id for member in waiting), opened=False)
            text = say("opened.waiting", title=kind.title, names=[member.name for member in waiting])
            notices.append(Notice(text, "good", [button(f"close/{kind.kind}", say("opened.close"), close)]))
    return notices


def request_notices(campaign: Campaign) -> list[Block]:
    return [
        Notice(
            say("request.asks", by=request.by, name=member.name, summary=request.summary),
            "good",
            [
                *remarks.get(request.id, ()),
                Link(say("request.review"), "step", request.params | {"request": request.id}, "strong"),
            ],
        )
        for member in campaign.party()
        for remarks in [price_remarks(campaign, member)]
        for request in member.record.requests
        if not request.declined
    ]


def price_remarks(campaign: Campaign, member: Member) -> dict[str, list[Block]]:
    """By request id, how its price has moved or is about to. They hold no secret, so the player can be shown them."""
    remarks: dict[str, list[Block]] = {}
    if member.problem or not member.record.requests:
        return remarks
    character = member.character(member.uses(public=True), public=True)
    context: AnyContext = RuleContext(campaign.settings, [character], gm=False)
    for kind in campaign.game.steps:
        if not issubclass(kind.inputs_model, QuotedInputs):
            continue
        # Only within one kind: another may change the price through the sheet, which is not worked forward here.
        after_earlier = context
        for request in member.record.requests:
            if request.declined or request.params.get("kind") != kind.kind:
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
