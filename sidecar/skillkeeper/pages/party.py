"""The GM's first page: the party, what waits for an answer, and the session's uses."""

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.uses import SetPaused
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.step_planner import hold, step_kinds
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.pages import questions, roster, tabs, upkeep, uses
from skillkeeper.pages.context import PageContext
from skillkeeper.pages.disputes import dispute_notices
from skillkeeper.pages.requests import request_notices
from skillkeeper.pages.terms import terms_notices
from skillkeeper.ui.blocks import Badge, Block, Columns, Grid, Line, Link, Notice, Row, Section, View, button
from skillkeeper.ui.cards import character_card

USES_ON_A_PAGE = 25


def party_page(context: PageContext) -> View:
    campaign = context.campaign
    party, name = campaign.party(), "resume" if campaign.paused else "pause"
    toggle = button(
        name, say("party.resume" if campaign.paused else "party.pause"), SetPaused(paused=not campaign.paused)
    )
    toggle = replace(toggle, slot="pause")
    overview = campaign.game.overview
    blocks: list[Block] = [
        *([Notice(say("party.paused"), "warning", [toggle])] if campaign.paused else []),
        *upkeep.storage_notices(context),
        *terms_notices(campaign),
        *request_notices(context),
        *questions.questions(context, party),
        *dispute_notices(campaign),
        *roster.notices(campaign),
        Columns([_member_card(member) for member in party]) if party else Notice(say("party.empty")),
        *(overview(campaign.game_context(None, context.user, context.sender.clock)) if overview else []),
        _session_uses(context),
    ]
    footer = [Link(say("addUse.title"), "add-use"), *([] if campaign.paused else [toggle]), *_party_steps(campaign)]
    title = say("party.title", rules=campaign.registered.title, number=campaign.record.sessions_closed + 1)
    return View(title, blocks, tabs.party_tabs(campaign), footer)


def _party_steps(campaign: Campaign) -> list[Block]:
    """The one that the rolls are counted for is the game's main action, and comes last."""
    kinds = [kind for kind in step_kinds(campaign).values() if kind.listed and kind.scope != "character"]
    *others, main = sorted(kinds, key=lambda kind: kind.consumes)
    return [
        *(tabs.to_step(kind.title, kind.kind) for kind in others),
        tabs.to_step(main.title, main.kind, tone="strong"),
    ]


def _member_card(member: Member) -> Block:
    blocks: list[Block] = [Badge(say("party.unreadable"), "warning"), Line(member.problem)]
    if not member.problem:
        badges = [
            *([Badge(say("party.waiting"), "warning")] if hold(member, consumes=True) else []),
            *([Badge(say("roster.companion"))] if member.record.companion else []),
        ]
        blocks = [Row(badges), *member.progress().glance(member.open_uses().totals)]
    return character_card(member.id, member.name, blocks, tabs.to_character(member))


def _session_uses(context: PageContext) -> Section:
    campaign = context.campaign
    # Where a session end takes the uses, any that is still open belongs to the next one.
    closed = 0 if step_kinds(campaign)["session"].consumes else campaign.record.sessions_closed
    current = [use for member in campaign.party() for use in member.uses() if use.session > closed or use.question]
    current.sort(key=lambda use: use.rolled_at, reverse=True)
    rows = uses.open_use_rows(context, current[:USES_ON_A_PAGE])
    began = max(campaign.session_ends[: campaign.record.sessions_closed], default=0)
    used_up = any(campaign.ledger.history.has_used_rolls(member.id, after=began) for member in campaign.party())
    more = [Link(say("party.allUses"), "history", {"show": "uses"})] if used_up or len(current) > len(rows) else []
    grid = Grid([*uses.COLUMNS, ""], rows, say("party.usedUp" if used_up else "party.noUses"))
    several = [Link(say("several.title"), "several")] if len(current) > 1 else []
    title = say("party.usesSince" if used_up else "party.uses")
    return Section(title, [Row([*several, *more]), grid], [Badge(str(len(current)))], folded=True)
