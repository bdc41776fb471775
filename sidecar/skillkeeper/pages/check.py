"""The page behind "Check my setup": what the campaign and the GM's browser show, and a report to paste."""

import json
import platform
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import JsonValue, ValidationError

from skillkeeper import __version__
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.differences import differences
from skillkeeper.campaign.member import Member
from skillkeeper.core.english import english
from skillkeeper.core.frozen import Frozen
from skillkeeper.core.text import Text, say
from skillkeeper.pages import tabs
from skillkeeper.pages.context import PageContext
from skillkeeper.pages.players_copy import CopyMaker, as_flag
from skillkeeper.ui.blocks import Badge, Block, BrowserAction, Field, Grid, Notice, Section, View

# A few rolls in a row that are no attempts are damage. This many suggest that attempts are no longer recognised.
SUSPICIOUS_RUN = 10

CheckState = Literal["ok", "look", "untried"]
BADGES = {
    "ok": Badge(say("check.ok"), "good"),
    "look": Badge(say("check.look"), "warning"),
    "untried": Badge(say("check.untried")),
}
REPORT_MARKS = {"ok": "ok", "look": "!!", "untried": "--"}


class Trial(Frozen):
    """One of Foundry's behaviours, as the module found it."""

    name: str
    state: Literal["same", "differs", "untried"]
    detail: str


class WantedRoll(Frozen):
    """A roll in the browser that the ledger lacks, or holds without having understood it."""

    id: str
    revision: int
    rolled_at: int
    actor: str


class BrowserReport(Frozen):
    """What the module has just seen in the GM's tab."""

    foundry: str
    system: str
    agent: str
    day_length: float | None  # None where the calendar does not say.
    sending_error: str
    store_error: str
    wrote: bool  # Whether a harmless write to a tracked actor read back.
    writer: Literal["this", "other", "none"]  # The tab that holds the lease, if it is awake.
    wanted: list[WantedRoll]
    unclaimed: list[int]  # The times of players' rolls that belong to no tracked character.
    copies: dict[str, JsonValue]  # By actor, the player's copy as players read it.
    tokens_apart: int  # Unlinked tokens whose own data hides what is written to their actors.
    leftovers: int
    trials: list[Trial]


@dataclass(frozen=True)
class CheckLine:
    state: CheckState
    text: Text


def check_page(context: PageContext) -> View:
    campaign = context.campaign
    again = [BrowserAction(say("check.tryFoundry"), "try-foundry"), BrowserAction(say("check.again"), "check")]
    if "running" in context.form.params:
        return View(
            say("check.title"), [Notice(say("check.running"))], tabs.party_tabs(campaign), again, tab=tabs.SETTINGS
        )
    browser = _browser(context)
    findings = [
        *_setup(context, browser),
        *_rolls(campaign, browser),
        *(_tab(campaign, browser) if browser else [CheckLine("look", say("check.noBrowser"))]),
        *(finding for member in campaign.party() for finding in _character(campaign, member, browser)),
    ]
    trials = [_trial(trial) for trial in browser.trials] if browser else []
    trials = trials or [CheckLine("untried", say("check.notTried"))]
    troubles = [finding for finding in (*findings, *trials) if finding.state == "look"]
    lines = [f"{REPORT_MARKS[finding.state]} {english(finding.text)}".strip() for finding in (*findings, *trials)]
    report = "\n".join([*lines, browser.agent if browser else ""])
    blocks: list[Block] = [
        Notice(say("check.trouble", count=len(troubles)), "warning", [_grid(troubles)])
        if troubles
        else Notice(say("check.allWell", when=context.sender.clock.now), "good"),
        *([_trials_summary(browser.trials)] if browser and browser.trials else []),
        _grid([finding for finding in findings if finding.state != "look"]),
        Field("report", say("check.report"), "lines", report, hint=say("check.reportHint")),
        Section(say("check.foundry"), [_grid([finding for finding in trials if finding.state != "look"])]),
    ]
    return View(
        say("check.title"),
        blocks,
        tabs.party_tabs(campaign),
        again,
        live=False,
        tab=tabs.SETTINGS,
        manual="troubleshooting",
    )


def _trials_summary(trials: Sequence[Trial]) -> Block:
    same = sum(trial.state == "same" for trial in trials)
    return Notice(say("check.trialsRun", same=same, count=len(trials)))


def _browser(context: PageContext) -> BrowserReport | None:
    try:
        return BrowserReport.model_validate_json(context.form.params.get("browser", ""))
    except ValidationError:
        return None


def _grid(findings: Sequence[CheckLine]) -> Grid:
    return Grid(
        [say("column.state"), say("check.what")], [[BADGES[finding.state], finding.text] for finding in findings]
    )


def _setup(context: PageContext, browser: BrowserReport | None) -> Iterator[CheckLine]:
    campaign, system = context.campaign, context.sender.binding.world.system
    versions = say(
        "check.versions",
        app=__version__,
        python=platform.python_version(),
        platform=platform.system(),
        foundry=browser.foundry if browser else "?",
        system=browser.system if browser else "?",
        rules=campaign.record.rule_set,
    )
    yield CheckLine("ok", say("check.connected"))
    yield CheckLine("ok", versions)
    if campaign.registered.system and campaign.registered.system != system:
        yield CheckLine("look", say("check.wrongSystem", wanted=campaign.registered.system, system=system))
    else:
        yield CheckLine("ok", say("check.system", system=system))
    party = campaign.party()
    yield CheckLine("ok", say("check.party", count=len(party))) if party else CheckLine("look", say("check.noParty"))
    for member in campaign.members.values():
        if member.record.tracked and member.record.gone:
            yield CheckLine("look", say("check.deleted", name=member.name))
    if campaign.record.announced < campaign.ledger.head()[0]:
        yield CheckLine("look", say("check.unposted"))


def _rolls(campaign: Campaign, browser: BrowserReport | None) -> Iterator[CheckLine]:
    party = campaign.party()
    uses = [use for member in party for use in member.uses()]
    counted = [use for use in uses if use.use]
    known = [use for use in uses if use.skill]
    if campaign.paused:
        yield CheckLine("look", say("check.paused"))
    yield CheckLine("ok", say("check.rolls", count=len(uses), known=len(known), counted=len(counted)))
    if not counted:
        yield CheckLine("look", say("check.nothingCounts"))
    if campaign.record.disputed:
        yield CheckLine("look", say("check.disputes", count=len(campaign.record.disputed)))

    last_step = max((member.record.consumed_until for member in party), default=0)
    since = max(campaign.record.count_from, last_step, *(use.rolled_at for use in known))
    ignored = [
        roll for member in party for roll in member.rolls.values() if not roll.attempt and roll.rolled_at > since
    ]
    unclaimed = [rolled_at for rolled_at in (browser.unclaimed if browser else []) if rolled_at > since]
    suspicious = SUSPICIOUS_RUN if counted else 1
    if len(ignored) >= suspicious:
        yield CheckLine("look", say("check.ignored", count=len(ignored)))
    if len(unclaimed) >= suspicious:
        yield CheckLine("look", say("check.unclaimed", count=len(unclaimed)))


def _tab(campaign: Campaign, browser: BrowserReport) -> Iterator[CheckLine]:
    if unsent := sum(_is_unsent(campaign, roll) for roll in browser.wanted):
        yield CheckLine("look", say("check.unsent", count=unsent))
    if browser.sending_error:
        yield CheckLine("look", say("check.sendingError", cause=browser.sending_error))
    if browser.store_error:
        yield CheckLine("look", say("check.storeError", cause=browser.store_error))
    if browser.tokens_apart:
        yield CheckLine("look", say("check.tokensApart", count=browser.tokens_apart))
    if browser.leftovers:
        yield CheckLine("look", say("check.leftovers"))
    if browser.writer != "none":
        yield CheckLine("ok", say("check.writerHere" if browser.writer == "this" else "check.writerElsewhere"))
    elif not browser.sending_error:  # That stops the writing too, and a reload would not help.
        yield CheckLine("look", say("check.noWriter"))
    yield CheckLine("ok", say("check.write")) if browser.wrote else CheckLine("look", say("check.noWrite"))
    if browser.day_length is None:
        yield CheckLine("ok", say("check.dayAssumed"))
    else:
        yield CheckLine("ok", say("check.day", hours=f"{browser.day_length / 3600:g}"))


def _is_unsent(campaign: Campaign, roll: WantedRoll) -> bool:
    member = campaign.members.get(roll.actor)
    if member is None or not member.active:
        return False
    stored = campaign.ledger.roll(roll.id)
    return roll.revision > stored.record.revision if stored else roll.rolled_at >= member.record.count_from


def _character(campaign: Campaign, member: Member, browser: BrowserReport | None) -> Iterator[CheckLine]:
    name = member.name
    if member.problem:
        yield CheckLine("look", say("error.sheet", name=name, cause=member.problem))
        return
    yield CheckLine("ok", say("check.sheet", name=name, count=len(member.character().sheet.skills)))
    if member.record.copy_of in campaign.members:
        yield CheckLine("look", say("check.copied", name=name))

    findings = {difference.finding for difference in differences(member)}
    if "unwritten" in findings:
        yield CheckLine("look", say("check.dropped", name=name))
    elif findings:
        yield CheckLine("look", say("check.differs", name=name))
    elif member.updates.any_waiting:
        yield CheckLine("look", say("check.pending", name=name))
    elif browser and browser.copies.get(member.id) != json.loads(as_flag(CopyMaker(campaign, member).make())):
        yield CheckLine("look", say("check.oldCopy", name=name))

    uses = member.uses()
    asked = [use for use in uses if use.question]
    unreadable = sum(use.rolls[0].damaged for use in asked)
    not_owned = sum(not use.rolls[0].owned and use.ruling.void is None for use in uses)
    if unreadable:
        yield CheckLine("look", say("check.unreadable", name=name, count=unreadable))
    if len(asked) > unreadable:
        yield CheckLine("look", say("check.questions", name=name, count=len(asked) - unreadable))
    if not_owned:
        yield CheckLine("look", say("check.notOwned", name=name, count=not_owned))


def _trial(trial: Trial) -> CheckLine:
    behaviour = say(f"trial.{trial.name}")
    if trial.state == "same":
        return CheckLine("ok", behaviour)
    if trial.state == "untried":
        return CheckLine("untried", say("check.trialUntried", behaviour=behaviour, detail=trial.detail))
    return CheckLine("look", say("check.trialDiffers", behaviour=behaviour, detail=trial.detail))
