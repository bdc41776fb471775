"""What every session end has: where the session stops, and a plain form for rule sets that award nothing."""

from itertools import pairwise
from typing import Any

from skillkeeper.campaign.member import AnyCharacter
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.rules.play import Table
from skillkeeper.rules.steps import Plan, Procedure, Resolution
from skillkeeper.screens.blocks import Block, Grid, Line, Notice
from skillkeeper.screens.form import Form
from skillkeeper.text import say

GAP_BETWEEN_SESSIONS = 8 * 3600 * 1000


def _plain_session_end(table: Table[Any, AnyCharacter], form: Form) -> Plan:
    rows = [
        [each.name, say("list", items=sorted({use.skill.name for use in each.uses})) if each.uses else "–"]
        for each in table.characters
    ]
    grid = Grid([say("column.character"), say("session.used")], rows, say("party.empty"))
    # The card names no skills: this step consumes nothing, so secret uses stay secret.
    return Plan([Line(say("session.help"), "muted"), grid], lambda dice: Resolution([], [Line(say("session.card"))]))


PLAIN_SESSION_END = Procedure("session", say("session.title"), say("session.commit"), _plain_session_end, "session")


def session_span(visit: Visit, now: int, *, awards: bool) -> tuple[int, list[Block]]:
    """When the session ends: `now`, or its old end if it was reopened, or at a gap that the GM may have missed."""
    campaign = visit.campaign
    ends, closed = campaign.session_ends, campaign.record.sessions_closed
    if len(ends) > closed:
        return ends[closed], [Notice(say("session.reopened", when=ends[closed]))]
    times = sorted(
        use.rolled_at for each in campaign.party() for use in each.uses() if use.use and use.session > closed
    )
    gaps = [last for last, first in pairwise(times) if first - last >= GAP_BETWEEN_SESSIONS]
    if not (gaps and awards):
        return now, []
    options = [*((str(at), say("session.until", when=at)) for at in gaps), ("", say("session.everything"))]
    through = visit.form.choice("through", say("session.through"), options)
    # Into the gap, so that the evening's last rolls go with it whether they counted or not.
    until = int(through.value) + GAP_BETWEEN_SESSIONS // 2 if through.value else now
    return until, [Notice(say("session.gap"), "warning", [through])]
