"""The GM's first page: the party, what waits for an answer, and the session's uses."""

from functools import partial

from skillkeeper.campaign import rulings
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.pages import delegation, questions, roster, step, tabs, uses
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.screens.blocks import Badge, Block, Grid, Line, Link, Notice, Row, Section, View
from skillkeeper.text import Text, say

USES_ON_A_PAGE = 25


def party_page(visit: Visit) -> View:
    campaign, form = visit.campaign, visit.form
    party = campaign.party()
    pause = partial(rulings.set_paused, campaign, not campaign.paused, visit.moment.now)
    toggle = form.button(
        "resume" if campaign.paused else "pause", say("party.resume" if campaign.paused else "party.pause"), pause
    )
    steps = [
        tabs.to_step(each.title, each.kind, tone="strong")
        for each in step.procedures(campaign).values()
        if each.listed and each.scope != "character"
    ]
    columns: list[Text] = [say("column.character"), say("column.standing"), ""]
    blocks: list[Block] = [
        Row([*steps, Link(say("addUse.title"), "add-use"), *([] if campaign.paused else [toggle])]),
        *([Notice(say("party.paused"), "warning", [toggle])] if campaign.paused else []),
        *delegation.opened_notices(visit),
        *delegation.request_notices(party),
        *questions.questions(visit, party),
        *questions.disputes(visit),
        *roster.notices(visit),
        Grid(columns, [_member_row(visit, member) for member in party], say("party.empty")),
        _session_uses(visit),
    ]
    title = say("party.title", rules=campaign.game.title, number=campaign.record.sessions_closed + 1)
    return View(title, blocks, tabs.party_tabs(campaign))


def _member_row(visit: Visit, member: Member) -> list[Block]:
    if member.bare is None:
        return [tabs.to_character(member), Line(member.problem, "bad"), Badge(say("party.unreadable"), "bad")]
    standing = visit.campaign.rules.standing(member.character(member.uses()), visit.campaign.settings)
    badges: list[Block] = [
        *([Badge(say("party.waiting"), "warning")] if questions.hold(member, consumes=True) else []),
    ]
    return [tabs.to_character(member), standing.headline, Row(badges)]


def _session_uses(visit: Visit) -> Section:
    campaign = visit.campaign
    closed = campaign.record.sessions_closed
    current = [use for member in campaign.party() for use in member.uses() if use.session > closed or use.question]
    current.sort(key=lambda use: use.rolled_at, reverse=True)
    rows = uses.open_use_rows(visit, current[:USES_ON_A_PAGE])
    more = [Link(say("party.allUses"), "history", {"show": "uses"})] if len(current) > USES_ON_A_PAGE else []
    grid = Grid([*uses.COLUMNS, ""], rows, say("party.noUses"))
    return Section(say("party.uses"), [grid, *more], [Badge(str(len(current)))])
