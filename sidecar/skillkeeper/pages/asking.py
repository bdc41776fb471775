"""The pages on which a player proposes a plan, or puts a roll forward for a mark."""

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.requests import PLAN_NOTE, RequestMark, RequestPlan
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.step_planner import step_kinds
from skillkeeper.core.errors import Refusal
from skillkeeper.core.play import AnyContext
from skillkeeper.core.text import say
from skillkeeper.pages import tabs
from skillkeeper.pages.context import PageContext
from skillkeeper.ui.blocks import Block, Grid, Line, Link, Notice, View, button, fields_in
from skillkeeper.ui.form import Form
from skillkeeper.ui.views import AnyStepKind


def plan_links(campaign: Campaign, member: Member) -> list[Link]:
    return [
        Link(say("plan.title", title=kind.title), "plan", {"kind": kind.kind, "character": member.id})
        for kind in campaign.game.steps
        if kind.plan
    ]


def plan_blocks(kind: AnyStepKind, context: AnyContext, form: Form) -> list[Block]:
    if kind.plan is None:
        raise Refusal(say("error.noPage"))
    return [*kind.plan(context, form).blocks, form.text(PLAN_NOTE, say("plan.note"))]


def plan_page(context: PageContext) -> View:
    campaign, member, form = context.campaign, context.member(), context.form
    kind = step_kinds(campaign).get(form.params.get("kind", ""))
    if kind is None:
        raise Refusal(say("error.noPage"))
    blocks = plan_blocks(kind, campaign.game_context(member.id, context.user, context.sender.clock), form)
    values = {field.name: field.value for field in fields_in(blocks)}
    ask = RequestPlan.model_validate({"character": member.id, "kind": kind.kind, "values": values})
    home = tabs.to_character(member)
    footer: list[Block] = [
        tabs.cancel(home),
        button("ask", say("request.ask"), ask, tone="strong", then=home, reads_fields=True),
    ]
    return tabs.character_view(campaign, member, context.user, say("plan.title", title=kind.title), blocks, footer)


def mark_link(campaign: Campaign, member: Member) -> Link | None:
    """It needs the roll's id as `message`. None in a game with no tag that players ask for."""
    has_marks = any(tag.players_ask for tag in campaign.game.rules.tags)
    return Link(say("mark.title"), "mark", {"character": member.id}) if has_marks else None


def mark_page(context: PageContext) -> View:
    campaign, member, message = context.campaign, context.member(), context.form.params.get("message")
    counting = (use for use in member.uses(public=True) if use.use)
    use = next((use for use in counting if any(roll.id == message for roll in use.rolls)), None)
    if use is None:
        raise Refusal(say("mark.gone"))
    home = tabs.to_character(member)
    choices: list[list[Block]] = [
        [
            button(f"mark/{tag.id}", tag.label, RequestMark(character=member.id, use=use.id, tag=tag.id), then=home),
            tag.hint,
        ]
        for tag in campaign.game.rules.tags
        if tag.players_ask and tag.id not in use.ruling.tags and tag.is_offered_for(use.outcome)
    ]
    blocks: list[Block] = [
        Notice(say("mark.help", skill=use.name, when=use.rolled_at), "plain", [Line(use.attempt.detail, "muted")]),
        Grid(["", ""], choices),
    ]
    return tabs.task_view(tabs.titled(member, say("mark.title")), blocks, [tabs.cancel(home)])
