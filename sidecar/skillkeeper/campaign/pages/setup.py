"""What a GM sees while the world has no ledger that it agrees with. Nothing is written until they answer."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from skillkeeper.campaign import summary, world
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.documents import Moment, User
from skillkeeper.campaign.world import Seat
from skillkeeper.errors import Damaged, Refusal, SkillkeeperError
from skillkeeper.ledger import schema
from skillkeeper.ledger.records import CampaignRecord
from skillkeeper.screens.blocks import Block, Button, Grid, Line, Notice, Row, Section, View
from skillkeeper.screens.form import File, Form
from skillkeeper.systems.documents import new_id
from skillkeeper.systems.registry import GAMES
from skillkeeper.text import Text, say


@dataclass(frozen=True)
class Setup:
    seat: Seat
    user: User
    moment: Moment
    form: Form
    rebind: Callable[[str], None]  # Pairs this tab with another campaign.

    def draw(self) -> View:
        library, campaign_id = self.seat.library, self.seat.campaign_id
        try:
            campaign = library.get(campaign_id)
        except SkillkeeperError as error:
            return self._unusable(error)
        status = world.status(self.seat.world, campaign)
        if campaign is None:
            return self._new() if status == "new" else self._missing()
        if status == "copied":
            return self._copied(campaign)
        return self._ledger_behind(campaign) if status == "ledger_behind" else self._world_behind(campaign)

    def _new(self) -> View:
        form, system = self.form, self.seat.world.system
        usable = {name: game for name, game in GAMES.items() if game.system in (system, None)}
        rule_set = form.choice("rule-set", say("setup.ruleSet"), [(name, game.title) for name, game in usable.items()])
        zone = timezone(timedelta(minutes=self.moment.utc_offset))
        today = datetime.fromtimestamp(self.moment.now / 1000, zone).date().isoformat()
        day = form.day("count-from", say("setup.countFrom"), today, hint=say("setup.countFromHint"))

        def start() -> None:
            since_1970 = datetime.fromisoformat(day.value).replace(tzinfo=zone) - datetime.fromtimestamp(0, UTC)
            count_from = int(since_1970.total_seconds() * 1000)
            if count_from > self.moment.now:
                raise Refusal(say("setup.future"))
            self._install(world.blank(self._record(rule_set.value, count_from=count_from)))

        footer = [form.button("start", say("setup.start"), start, tone="strong")]
        return View(say("setup.title"), [Line(say("setup.help")), rule_set, day], footer=footer)

    def _missing(self) -> View:
        return _choices(say("setup.missing"), [*self._from_backup(), self._from_export(), self._from_sheets()])

    def _unusable(self, error: SkillkeeperError) -> View:
        if not isinstance(error, Damaged):
            return _choices(error.text, [])
        return _choices(error.text, [*self._from_backup(), self._from_export(), self._from_sheets()])

    def _copied(self, campaign: Campaign) -> View:
        here = self.seat.world

        def moved() -> None:
            with campaign:
                campaign.change(world=here.id, title=here.title)

        def branch() -> None:
            copy_id = new_id()
            copy = world.copy_of(campaign.ledger.db, id=copy_id, world=here.id, title=here.title)
            self.seat.library.install(copy_id, copy)
            self.rebind(copy_id)

        return _choices(
            say("setup.copied", title=campaign.record.title, world=campaign.record.world),
            [
                (self.form.button("branch", say("setup.branch"), branch), say("setup.branchHelp")),
                (self.form.button("moved", say("setup.moved"), moved), say("setup.movedHelp")),
            ],
        )

    def _ledger_behind(self, campaign: Campaign) -> View:
        def carry_on() -> None:
            with campaign:
                campaign.change(forgiven_step=self.seat.world.last_step, recovered_at=self.moment.now)

        anyway = (self.form.button("carry-on", say("setup.carryOn"), carry_on), say("setup.carryOnHelp"))
        return _choices(say("setup.ledgerBehind"), [self._from_export(), self._from_sheets(), anyway])

    def _world_behind(self, campaign: Campaign) -> View:
        here = self.seat.world

        def replay() -> None:
            with campaign:
                world.replay(here, campaign)

        def rewind() -> None:
            with campaign:
                world.rewind(here, campaign, by=self.user.name, now=self.moment.now)

        lost = [step.record for step in world.unknown_steps(here, campaign)]
        view = _choices(
            say("setup.worldBehind", count=len(lost)),
            [
                (self.form.button("replay", say("setup.replay"), replay), say("setup.replayHelp")),
                (self.form.button("rewind", say("setup.rewind"), rewind), say("setup.rewindHelp")),
            ],
        )
        rows = [[say("use.when", when=step.at, by=step.by), step.title] for step in lost[:50]]
        view.blocks = [
            *view.blocks,
            Section(say("history.steps"), [Grid([say("column.when"), say("column.step")], rows)]),
        ]
        return view

    def _from_backup(self) -> list[tuple[Button, Text]]:
        def restore(backup: Path) -> None:
            with schema.explained(backup), closing(schema.read_only(backup)) as db:
                schema.version_of(db, backup)
                self.seat.library.install(self.seat.campaign_id, world.copy_of(db))

        return [
            (
                self.form.button("restore", say("setup.restore"), partial(restore, newest)),
                say("setup.restoreHelp", path=str(newest)),
            )
            for newest in self.seat.library.backups(self.seat.campaign_id)[:1]
        ]

    def _from_export(self) -> tuple[Button, Text]:
        def load(file: File) -> None:
            campaign = world.imported(file.content, file.name)
            if campaign.record.id != self.seat.campaign_id:
                raise Refusal(say("setup.otherCampaign", name=file.name, title=campaign.record.title))
            self._install(campaign)

        return self.form.upload("import", say("setup.import"), ".json", load), say("setup.importHelp")

    def _from_sheets(self) -> tuple[Button, Text]:
        """With this button the module sends the copies that the world holds: the settings, and each actor's summary."""

        def take() -> None:
            rule_set = self.seat.world.rule_set or ""
            try:
                sent = self.form.values["from-sheets"]
                settings = GAMES[rule_set].adapter.rules.settings_model.model_validate(json.loads(sent["settings"]))
                copies = dict(sent["summaries"])
            except (KeyError, TypeError, AttributeError, ValueError, ValidationError):
                raise Refusal(say("setup.noCopies")) from None
            recovery = {"forgiven_step": self.seat.world.last_step, "recovered_at": self.moment.now}
            campaign = world.blank(self._record(rule_set, settings=settings.model_dump(mode="json"), **recovery))
            with campaign:
                for actor, copy in copies.items():
                    summary.restore(campaign, actor, copy, by=self.user.name, now=self.moment.now)
            self._install(campaign)

        button = self.form.button("from-sheets", say("setup.fromSheets"), take, confirm=say("setup.fromSheetsHelp"))
        return button, say("setup.fromSheetsHelp")

    def _record(self, rule_set: str, **fields: object) -> CampaignRecord:
        here = self.seat.world
        known = {"started_at": self.moment.now, "world_clock": self.moment.world_time, "rule_set": rule_set}
        return CampaignRecord.model_validate(
            {"id": self.seat.campaign_id, "world": here.id, "title": here.title} | known | fields
        )

    def _install(self, campaign: Campaign) -> None:
        self.seat.library.install(self.seat.campaign_id, campaign.ledger.db)


def _choices(trouble: Text, choices: list[tuple[Button, Text]]) -> View:
    blocks: list[Block] = [Notice(trouble, "warning"), Line(say("setup.safe"), "muted")]
    blocks += [Notice(explanation, "plain", [Row([button])]) for button, explanation in choices]
    return View(say("setup.trouble"), blocks)
