"""The pages that a player can open with no GM online, for their actor's flags.

They are the pages that the character's own leads to, drawn with nothing entered. They hold no open use, so they
are written only when the sheet, the record or the rules change. Their buttons leave a request in the world.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.requests import LeaveRequest
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.step_planner import step_kinds
from skillkeeper.campaign.world_data import User
from skillkeeper.core.play import AnyContext, RuleContext
from skillkeeper.core.text import Text, say
from skillkeeper.ledger.history import Search
from skillkeeper.pages.asking import plan_blocks
from skillkeeper.pages.character import progress_view
from skillkeeper.pages.history import steps_grid
from skillkeeper.pages.players_copy import CARDS_WITH_VERDICTS, as_flag
from skillkeeper.ui.blocks import Block, Button, Line, Link, all_blocks, button, fields_in
from skillkeeper.ui.form import Form

RECENT_STEPS = 8


@dataclass(frozen=True)
class StoredPage:
    page: str
    params: Mapping[str, str]
    title: Text
    blocks: Sequence[Block]
    ask: Button | None = None


@dataclass(frozen=True)
class StoredPages:
    actor: str
    pages: Sequence[StoredPage]
    verdicts: Mapping[str, Text]  # By the id of a roll that a step has used.


def stored_pages(campaign: Campaign, member: Member) -> str:
    used = campaign.ledger.history.spent_uses(Search(True, member.lineage), limit=CARDS_WITH_VERDICTS)
    verdicts = {roll_id: state.reason for roll, state in used for roll_id in (roll.record.id, *state.rerolls)}
    return as_flag(StoredPages(member.id, [] if member.problem else list(_pages(campaign, member)), verdicts))


def _pages(campaign: Campaign, member: Member) -> Iterator[StoredPage]:
    context: AnyContext = RuleContext(campaign.settings, [member.character(public=True)], gm=False, stored=True)
    home = progress_view(campaign, member, User(name="", gm=False))
    links = _links([*home.tabs, *home.blocks, *home.footer])
    for link in links:  # It grows on the way.
        if page := _page(campaign, member, context, link):
            yield page
            known = [(other.page, other.params) for other in links]
            links += [found for found in _links(page.blocks) if (found.page, found.params) not in known]


def _links(blocks: Sequence[Block]) -> list[Link]:
    return [block for block in all_blocks(blocks) if isinstance(block, Link)]


def _page(campaign: Campaign, member: Member, context: AnyContext, link: Link) -> StoredPage | None:
    form, kind = Form(link.params), step_kinds(campaign).get(link.params.get("kind", ""))
    leave = LeaveRequest(character=member.id, page=link.page, params=link.params)
    ask = button("ask", say("stored.leave"), leave, tone="strong")
    if link.page == "character-history":
        steps = campaign.ledger.history.steps(Search(True, member.lineage), limit=RECENT_STEPS)
        return StoredPage(link.page, link.params, link.label, [steps_grid(campaign, steps, member, gm=False)])
    if link.page == "plan" and kind:
        return StoredPage(link.page, link.params, link.label, plan_blocks(kind, context, form), ask)
    if link.page == "step" and kind and kind.scope == "character" and kind.players != "never":
        proposal = kind.propose(context, kind.read(form))
        preview = kind.preview(proposal)
        if any(fields_in(preview)):
            return StoredPage(link.page, link.params, kind.title, preview, ask)
        # There can be one of these for every skill, so they are kept short.
        title, refusal = proposal.summary or kind.title, proposal.refusal
        return StoredPage(link.page, link.params, title, [Line(refusal or title, "strong")], None if refusal else ask)
    for page in campaign.game.pages:
        if page.name == link.page and page.players:
            blocks = page.draw(context, form)
            needs_gm = any(isinstance(block, Button) for block in all_blocks(blocks))
            return None if needs_gm else StoredPage(link.page, link.params, page.title, blocks)
    return None
