"""Backups and downloads."""

from datetime import date

from skillkeeper.campaign.history_export import history_csv
from skillkeeper.campaign.pages import tabs
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.ledger import transfer
from skillkeeper.screens.blocks import Block, Command, Line, Link, Row, Section, View
from skillkeeper.screens.form import Done, File
from skillkeeper.text import say


def upkeep_page(visit: Visit) -> View:
    campaign, form, library = visit.campaign, visit.form, visit.seat.library
    name = f"skillkeeper-{campaign.record.world}-{date.today()}"

    def back_up() -> Done:
        library.back_up(campaign.record.id)
        return Done(say("upkeep.backingUp"))

    def download() -> Done:
        return Done(download=File(f"{name}.json", "".join(transfer.export(campaign.ledger.db)).encode()))

    def download_history() -> Done:
        return Done(download=File(f"{name}.csv", history_csv(campaign)))

    backups: list[Block] = [Line(say("upkeep.practice"), "muted")]
    if library.folder:
        newest = library.backups(campaign.record.id)[:1]
        backups = [
            Line(say("upkeep.ledger", path=campaign.ledger.name), "muted"),
            Line(say("upkeep.newest", path=str(newest[0])) if newest else say("upkeep.noBackup"), "muted"),
            Row([form.button("back-up", say("upkeep.backUp"), back_up)]),
        ]
    downloads = [
        form.button("export", say("upkeep.export"), download),
        form.button("export-history", say("upkeep.exportHistory"), download_history),
    ]
    setup: list[Block] = [Command(say("check.title"), "check"), Link(say("browsers.title"), "browsers")]
    blocks = [
        Section(say("upkeep.setup"), [Row(setup)]),
        Section(say("upkeep.downloads"), [Line(say("upkeep.downloadsHelp"), "muted"), Row(downloads)]),
        Section(say("upkeep.backups"), backups),
    ]
    return View(say("tab.upkeep"), blocks, tabs.party_tabs(campaign))
