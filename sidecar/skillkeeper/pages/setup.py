"""What a GM sees while the world is not open: why, and the remedies for that. Nothing is written until they choose."""

from datetime import date, datetime, timedelta, timezone

from skillkeeper.campaign.commands import recovery
from skillkeeper.campaign.commands.base import Sender
from skillkeeper.campaign.world_status import REMEDIES, Diagnosis, Remedy, WorldBinding, WorldStatus
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text, say
from skillkeeper.pages import tabs
from skillkeeper.ui.blocks import Block, Button, Grid, Line, Notice, Row, Section, View, button
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import date_input

LISTED_STEPS = 50


def setup_page(sender: Sender, form: Form) -> View:
    if not sender.user.gm:
        raise Refusal(say("error.notReady"))
    diagnosis = sender.binding.diagnose()
    if diagnosis.status is WorldStatus.NEW:
        return _first_run(sender, form)
    trouble, details = _trouble(diagnosis, sender.binding)
    remedies = [
        Notice(explanation, "plain", [Row([replace(offered, then=tabs.to_party())])])
        for remedy in REMEDIES[diagnosis.status]
        for offered, explanation in _offers(remedy, sender.binding)
    ]
    return View(
        say("setup.trouble"), [Notice(trouble, "warning"), Line(say("setup.safe"), "muted"), *remedies, *details]
    )


def _first_run(sender: Sender, form: Form) -> View:
    games = [(name, game.title) for name, game in recovery.games_for(sender.binding.world).items()]
    rule_set = form.choice("rule-set", say("setup.ruleSet"), games)
    today = datetime.fromtimestamp(sender.clock.now / 1000, timezone(timedelta(minutes=sender.clock.utc_offset))).date()
    day = form.field(
        date_input("count-from"), say("setup.countFrom"), today.isoformat(), hint=say("setup.countFromHint")
    )
    command = recovery.StartCampaign(rule_set=rule_set.value, count_from=date.fromisoformat(day.value))
    start = button("start", say("setup.start"), command, tone="strong", then=tabs.to_party(), reads_fields=True)
    return View(say("setup.title"), [Line(say("setup.help")), rule_set, day], footer=[start])


def _trouble(diagnosis: Diagnosis, binding: WorldBinding) -> tuple[Text, list[Block]]:
    campaign = diagnosis.campaign
    if campaign is None:
        return diagnosis.cause or say("setup.missing"), []
    if diagnosis.status is WorldStatus.COPIED:
        return say("setup.copied", title=campaign.record.title, world=campaign.record.world), []
    if diagnosis.status is WorldStatus.LEDGER_BEHIND:
        return say("setup.ledgerBehind"), []
    lost = [step.record for step in campaign.ledger.steps_after(binding.last_known_step(campaign))]
    rows = [[say("use.when", when=step.at, by=step.by), step.title] for step in lost[:LISTED_STEPS]]
    steps = Section(say("history.steps"), [Grid([say("column.when"), say("column.step")], rows)])
    return say("setup.worldBehind", count=len(lost)), [steps]


def _offers(remedy: Remedy, binding: WorldBinding) -> list[tuple[Button, Text]]:
    """A remedy's button with its explanation, or nothing if it cannot be had."""
    match remedy:
        case Remedy.RESTORE_BACKUP:
            return [
                (
                    button("restore", say("setup.restore"), recovery.RestoreBackup(backup=newest.name)),
                    say("setup.restoreHelp", path=str(newest.path)),
                )
                for newest in binding.store.backups(binding.campaign_id)[:1]
            ]
        case Remedy.IMPORT_EXPORT:
            return [
                (
                    button("import", say("setup.import"), recovery.ImportCampaign(), accept=".json"),
                    say("setup.importHelp"),
                )
            ]
        case Remedy.REBUILD_FROM_SHEETS:
            warning = say("setup.fromSheetsHelp")
            rebuild = button("from-sheets", say("setup.fromSheets"), recovery.RebuildFromSheets(), confirm=warning)
            return [(replace(rebuild, wants_copies=True), warning)]
        case Remedy.BRANCH:
            return [(button("branch", say("setup.branch"), recovery.BranchCampaign()), say("setup.branchHelp"))]
        case Remedy.MOVE:
            return [(button("moved", say("setup.moved"), recovery.MoveCampaign()), say("setup.movedHelp"))]
        case Remedy.CARRY_ON:
            return [(button("carry-on", say("setup.carryOn"), recovery.CarryOn()), say("setup.carryOnHelp"))]
        case Remedy.REPLAY:
            return [(button("replay", say("setup.replay"), recovery.ReplaySteps()), say("setup.replayHelp"))]
        case Remedy.REWIND:
            return [(button("rewind", say("setup.rewind"), recovery.RewindSteps()), say("setup.rewindHelp"))]
        case Remedy.START:
            return []  # It has a page of its own.
