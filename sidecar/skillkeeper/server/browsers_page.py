"""The one page that is about pairings, which the campaign knows nothing of."""

from collections.abc import Callable, Sequence
from functools import partial

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.pages.tabs import party_tabs
from skillkeeper.screens.blocks import Block, Grid, Line, View
from skillkeeper.screens.form import Form
from skillkeeper.server.pairing import Browser
from skillkeeper.text import say


def browsers_page(
    form: Form, campaign: Campaign, paired: Sequence[Browser], own: Browser | None, revoke: Callable[[Browser], None]
) -> View:
    rows: list[list[Block]] = [
        [
            say("browsers.this", label=each.label) if each == own else each.label,
            each.origin,
            say("history.day", date=each.paired_at),
            form.button(f"revoke/{each.id[:12]}", say("browsers.revoke"), partial(revoke, each)),
        ]
        for each in paired
    ]
    grid = Grid([say("browsers.who"), say("browsers.origin"), say("browsers.paired"), ""], rows)
    return View(say("browsers.title"), [Line(say("browsers.help"), "muted"), grid], party_tabs(campaign))
