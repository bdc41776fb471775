"""The GM's first page: the party, what waits for an answer, and the session's uses."""

from skillkeeper.campaign.commands.uses import SetPaused
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.step_planner import hold, step_kinds
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text, say
from skillkeeper.pages import questions, roster, tabs, upkeep, uses
from skillkeeper.pages.context import PageContext
from skillkeeper.pages.requests import request_notices
from skillkeeper.pages.terms import terms_notices
from skillkeeper.ui.blocks import Badge, Block, Grid, Line, Link, Notice, Row, Section, View, button

USES_ON_A_PAGE = 25


def party_page(context: PageContext) -> View:
    campaign = context.campaign
    party, name = campaign.party(), "resume" if campaign.paused else "pause"
    toggle = button(
        name, say("party.resume" if campaign.paused else "party.pause"), SetPaused(paused=not campaign.paused)
    )
    toggle = replace(toggle, slot="pause")
    steps = [
        tabs.to_step(kind.title, kind.kind, tone="strong")
        for kind in step_kinds(campaign).values()
        if kind.listed and kind.scope != "character"
    ]
    overview = campaign.game.overview
    columns: list[Text] = [say("column.character"), say("column.standing"), ""]
    blocks: list[Block] = [
        Row([*steps, Link(say("addUse.title"), "add-use"), *([] if campaign.paused else [toggle])]),
        *([Notice(say("party.paused"), "warning", [toggle])] if campaign.paused else []),
        *upkeep.storage_notices(context),
        *terms_notices(campaign),
        *request_notices(context),
        *questions.questions(context, party),
        *questions.disputes(campaign),
        *roster.notices(campaign),
        Grid(columns, [_member_row(context, member) for member in party], say("party.empty")),
        *(overview(campaign.game_context(None, context.user, context.sender.clock)) if overview else []),
        _session_uses(context),
    ]
    title = say("party.title", rules=campaign.registered.title, number=campaign.record.sessions_closed + 1)
    return View(title, blocks, tabs.party_tabs(campaign))


def _member_row(context: PageContext, member: Member) -> list[Block]:
    if member.problem:
        return [tabs.to_character(member), Line(member.problem, "bad"), Badge(say("party.unreadable"), "bad")]
    summary = context.campaign.game.rules.summarise(member.character(member.uses()), context.campaign.settings)
    return [
        Row([tabs.to_character(member), *([Badge(say("roster.companion"))] if member.record.companion else [])]),
        summary.headline,
        Badge(say("party.waiting"), "warning") if hold(member, consumes=True) else "",
    ]


def _session_uses(context: PageContext) -> Section:
    campaign = context.campaign
    # Where a session end takes the uses, any that is still open belongs to the next one.
    closed = 0 if step_kinds(campaign)["session"].consumes else campaign.record.sessions_closed
    current = [use for member in campaign.party() for use in member.uses() if use.session > closed or use.question]
    current.sort(key=lambda use: use.rolled_at, reverse=True)
    rows = uses.open_use_rows(context, current[:USES_ON_A_PAGE])
    more = [Link(say("party.allUses"), "history", {"show": "uses"})] if len(current) > USES_ON_A_PAGE else []
    grid = Grid([*uses.COLUMNS, ""], rows, say("party.noUses"))
    several = [Link(say("several.title"), "several")] if len(current) > 1 else []
    return Section(say("party.uses"), [Row([*several, *more]), grid], [Badge(str(len(current)))])
