"""Backups and downloads."""

from skillkeeper.campaign.commands.upkeep import BackUp, ExportCampaign, ExportHistory
from skillkeeper.core.text import say
from skillkeeper.pages import tabs
from skillkeeper.pages.context import PageContext
from skillkeeper.ui.blocks import Block, BrowserAction, Line, Link, Row, Section, View, button


def upkeep_page(context: PageContext) -> View:
    campaign, store = context.campaign, context.sender.binding.store
    backups: list[Block] = [Line(say("upkeep.practice"), "muted")]
    if store.folder:
        newest = store.backups(campaign.record.id)[:1]
        backups = [
            Line(say("upkeep.ledger", path=campaign.ledger.name), "muted"),
            Line(say("upkeep.newest", path=str(newest[0].path)) if newest else say("upkeep.noBackup"), "muted"),
            Row([button("back-up", say("upkeep.backUp"), BackUp())]),
        ]
    downloads = [
        button("export", say("upkeep.export"), ExportCampaign()),
        button("export-history", say("upkeep.exportHistory"), ExportHistory()),
    ]
    setup: list[Block] = [BrowserAction(say("check.title"), "check"), Link(say("browsers.title"), "browsers")]
    blocks = [
        Section(say("upkeep.setup"), [Row(setup)]),
        Section(say("upkeep.downloads"), [Line(say("upkeep.downloadsHelp"), "muted"), Row(downloads)]),
        Section(say("upkeep.backups"), backups),
    ]
    return View(say("tab.upkeep"), blocks, tabs.party_tabs(campaign))
