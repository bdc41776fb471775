"""The pages that a player can open with no GM online, for their actor's flags.

They are the pages that the character's own leads to, drawn with nothing entered. They hold no open use, so they
are written only when the sheet, the record or the rules change. Their buttons leave a request in the world.

A link that already says what is asked for, such as which skill to buy, has no page of its own, since there can be one
for every skill. The module shows its label, with the button of the page for its kind of step.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.requests import LeaveRequest
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.roll_lines import RollLine, spent_line
from skillkeeper.campaign.step_planner import step_kinds
from skillkeeper.campaign.world_data import User
from skillkeeper.core.frozen import replace
from skillkeeper.core.play import AnyContext, RuleContext
from skillkeeper.core.sheet_marks import SheetMarks
from skillkeeper.core.text import Text, say
from skillkeeper.ledger.history import Search
from skillkeeper.pages.asking import plan_blocks
from skillkeeper.pages.character import ProgressPage
from skillkeeper.pages.history import steps_grid
from skillkeeper.pages.moments import MomentView, moment_views
from skillkeeper.pages.players_copy import CARDS_WITH_VERDICTS, as_flag
from skillkeeper.ui.blocks import Block, Button, Link, all_blocks, button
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
    verdicts: Mapping[str, RollLine]  # By the id of a roll that a step has used.
    moments: Sequence[MomentView]
    marks: SheetMarks


def stored_pages(campaign: Campaign, member: Member) -> str:
    used = campaign.ledger.history.newest_public_uses(member.id, limit=CARDS_WITH_VERDICTS)
    verdicts = {
        roll_id: spent_line(campaign.game, state) for first, state in used for roll_id in (first, *state.rerolls)
    }
    pages = [] if member.problem else list(_pages(campaign, member))
    return as_flag(StoredPages(member.id, pages, verdicts, moment_views(member), campaign.game.adapter.sheet_marks))


def _pages(campaign: Campaign, member: Member) -> Iterator[StoredPage]:
    context: AnyContext = RuleContext(campaign.settings, [member.character(public=True)], gm=False, stored=True)
    home = ProgressPage(campaign, member, User(name="", gm=False)).view()
    seen, blocks = set[tuple[str, str | None]](), [*home.tabs, *home.blocks, *home.footer]
    while blocks:
        for link in [block for block in all_blocks([blocks.pop(0)]) if isinstance(block, Link)]:
            key = link.page, link.params.get("kind")
            params = {name: value for name, value in link.params.items() if name in ("kind", "character")}
            if key not in seen and (page := _page(campaign, member, context, replace(link, params=params))):
                yield page
                blocks += page.blocks
            seen.add(key)


def _page(campaign: Campaign, member: Member, context: AnyContext, link: Link) -> StoredPage | None:
    form, kind = Form(link.params), step_kinds(campaign).get(link.params.get("kind", ""))
    ask = button("ask", say("stored.leave"), LeaveRequest(character=member.id, page=link.page), tone="strong")
    if link.page == "character-history":
        steps = campaign.ledger.history.steps(Search(True, member.lineage), limit=RECENT_STEPS)
        return StoredPage(link.page, link.params, link.label, [steps_grid(campaign, steps, member, gm=False)])
    if link.page == "plan" and kind:
        return StoredPage(link.page, link.params, link.label, plan_blocks(kind, context, form), ask)
    if link.page == "step" and kind and kind.scope == "character" and kind.players != "never":
        return StoredPage(link.page, link.params, kind.title, kind.preview(kind.propose(context, kind.read(form))), ask)
    for page in campaign.game.pages:
        if page.name == link.page and page.players:
            blocks = page.draw(context, form)
            needs_gm = any(isinstance(block, Button) for block in all_blocks(blocks))
            return None if needs_gm else StoredPage(link.page, link.params, page.title, blocks)
    return None
