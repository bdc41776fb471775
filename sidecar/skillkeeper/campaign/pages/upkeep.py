"""Backups, downloads, and the report behind "Check my setup"."""

import platform
from collections import Counter
from datetime import date

from skillkeeper import __version__
from skillkeeper.campaign.history_export import history_csv
from skillkeeper.campaign.pages import tabs
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.english import english
from skillkeeper.ledger import transfer
from skillkeeper.screens.blocks import Badge, Block, Command, Field, Grid, Line, Link, Row, Section, View
from skillkeeper.screens.form import Done, File
from skillkeeper.text import Text, say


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


def check_page(visit: Visit) -> View:
    """The module has made the harmless write already, and passes on how it went and what it runs in."""
    campaign, told = visit.campaign, visit.form.params
    party = campaign.party()
    uses = [use for member in party for use in member.uses()]
    asked = Counter(use.question for use in uses)
    versions = say(
        "check.versions",
        sidecar=__version__,
        python=platform.python_version(),
        platform=platform.system(),
        foundry=told.get("foundry", "?"),
        system=told.get("system", "?"),
        rules=campaign.rules.id,
    )
    findings: list[tuple[bool, Text]] = [
        (True, say("check.connected")),
        (True, versions),
        (campaign.game.system in (None, visit.seat.world.system), say("check.system", system=visit.seat.world.system)),
        (bool(party), say("check.party", count=len(party))),
        (bool(uses), say("check.rolls", count=len(uses), known=sum(use.skill is not None for use in uses))),
        (not asked["doubt"], say("check.doubts", count=asked["doubt"])),
        (told.get("probe") == "read", say("check.write" if told.get("probe") == "read" else "check.noWrite")),
        *(
            (True, say("check.sheet", name=member.name, count=len(member.bare.sheet.skills)))
            if member.bare
            else (False, say("error.sheet", name=member.name, cause=member.problem))
            for member in party
        ),
    ]
    rows = [
        [Badge(say("check.ok"), "good") if ok else Badge(say("check.look"), "warning"), text] for ok, text in findings
    ]
    report = "\n".join([*(f"{'ok' if ok else '!!'} {english(text)}" for ok, text in findings), told.get("browser", "")])
    blocks: list[Block] = [
        Grid([say("column.state"), say("check.what")], rows),
        Field("report", say("check.report"), "lines", report, hint=say("check.reportHint")),
    ]
    return View(
        say("check.title"), blocks, tabs.party_tabs(campaign), [Command(say("check.again"), "check")], live=False
    )
