"""The remedies on the setup page. Each says what it would gain and lose, above its button."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands import recovery
from skillkeeper.campaign.commands.base import Sender
from skillkeeper.campaign.recovered import Recovered
from skillkeeper.campaign.world_status import Remedy
from skillkeeper.core.commands import Command
from skillkeeper.core.errors import Refusal, SkillkeeperError
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text, say
from skillkeeper.ledger.backups import Backup
from skillkeeper.ledger.ledger import Ledger
from skillkeeper.pages import tabs
from skillkeeper.pages.recovery_preview import preview
from skillkeeper.ui.blocks import Block, Button, Line, Notice, Row, Section, button
from skillkeeper.ui.form import Form


class Remedies:
    def __init__(self, sender: Sender, campaign: Campaign | None, form: Form) -> None:
        self._sender = sender
        self._binding = sender.binding
        self._recovery = recovery.recovery_for(sender)
        self._campaign = campaign
        self._form = form
        self._shown = sender.binding.copies.fingerprint()

    def offer(self, remedies: Iterable[Remedy]) -> list[Block]:
        # An export that has just been chosen goes first, since it is what the GM is waiting to see.
        offered = self._binding.campaign_id in self._binding.exports
        ordered = sorted(remedies, key=lambda remedy: not (offered and remedy is Remedy.IMPORT_EXPORT))
        return [block for remedy in ordered for block in self._offer(remedy)]

    def _offer(self, remedy: Remedy) -> list[Block]:
        match remedy:
            case Remedy.RESTORE_BACKUP:
                return self._restore()
            case Remedy.IMPORT_EXPORT:
                return self._import()
            case Remedy.REBUILD_FROM_SHEETS:
                return self._from_sheets()
            case Remedy.BRANCH:
                return _choice(
                    _button("branch", say("setup.branch"), recovery.BranchCampaign()), say("setup.branchHelp")
                )
            case Remedy.MOVE:
                return _choice(_button("moved", say("setup.moved"), recovery.MoveCampaign()), say("setup.movedHelp"))
            case Remedy.ADD_ADDRESS:
                same = _button("same-world", say("recovery.sameWorld"), recovery.AddAddress())
                return _choice(same, say("recovery.sameWorldHelp"))
            case Remedy.CARRY_ON:
                return self._carry_on()
            case Remedy.REPLAY:
                return self._replay()
            case Remedy.REWIND:
                return self._rewind()
            case Remedy.START:
                return []  # It has a page of its own.

    def _restore(self) -> list[Block]:
        if not self._backups:
            return []
        options = [(backup.name, _holds(backup)) for backup in self._backups]
        chosen = self._form.choice("backup", say("recovery.backup"), options, self._best_backup.name)
        path = next(backup.path for backup in self._backups if backup.name == chosen.value)
        command = recovery.RestoreBackup(backup=chosen.value, expects=self._shown)
        restore = replace(_button("restore", say("setup.restore"), command), reads_fields=True)
        try:
            effects = self._effects_of(self._binding.store.read_backup(self._binding.campaign_id, chosen.value))
        except SkillkeeperError as error:
            effects, restore = [Notice(error.text, "bad")], replace(restore, command=None)
        return _choice(restore, say("setup.restoreHelp", path=str(path)), chosen, *effects)

    def _import(self) -> list[Block]:
        choose = replace(_button("import", say("setup.import"), recovery.ImportCampaign()), accept=".json")
        blocks = _choice(choose, say("setup.importHelp"))
        if offer := self._binding.exports.get(self._binding.campaign_id):
            command = recovery.ImportCampaign(offered=offer.id, expects=self._shown)
            use = _button("use-export", say("recovery.useExport", name=offer.name), command)
            blocks[:0] = _choice(use, say("recovery.useExportHelp"), *self._effects_of(offer.ledger.copy_in_memory()))
        return blocks

    def _from_sheets(self) -> list[Block]:
        title = say("setup.fromSheets")
        if self._on_actors is None:
            return [Section(title, [Line(say("setup.noCopies"), "muted")])]
        if self._on_actors.damaged:
            return [Section(title, [Notice(say("setup.damagedCopy", actor=self._on_actors.damaged), "bad")])]
        other, label = self._campaign, say("recovery.inRecords")
        if other is None and self._backups:
            with suppress(SkillkeeperError):
                other = Campaign(self._binding.store.read_backup(self._binding.campaign_id, self._best_backup.name))
                label = say("recovery.inBackup", when=self._best_backup.made_at)
        rebuild = _button("from-sheets", title, recovery.RebuildFromSheets(expects=self._shown))
        figures = preview(Recovered(self._on_actors.campaign), other, label)
        return _choice(
            replace(rebuild, confirm=say("recovery.fromSheetsConfirm")), say("setup.fromSheetsHelp"), *figures
        )

    def _carry_on(self) -> list[Block]:
        copy = self._copy()
        lacks_steps = self._binding.has_unknown_step(copy)
        carry_on = _button("carry-on", say("setup.carryOn"), recovery.CarryOn(expects=self._shown))
        explanation = say("setup.carryOnHelp" if lacks_steps else "recovery.carryOnRollsHelp")
        return _choice(carry_on, explanation, *self._beside_actors(self._recovery.carry_on(copy)))

    def _replay(self) -> list[Block]:
        assert self._campaign is not None
        label, explanation = say("setup.replay"), say("setup.replayHelp")
        if not self._steps_lost:
            label, explanation = say("recovery.keepRolls"), say("recovery.keepRollsHelp")
        replay = _button("replay", label, recovery.ReplaySteps())
        return _choice(replay, explanation, *self._beside_actors(Recovered(self._campaign)))

    def _rewind(self) -> list[Block]:
        blocks: list[Block] = []
        rewound = self._copy()
        recovery.RewindSteps().mend(rewound, self._sender)
        if self._steps_lost:
            rewind = _button("rewind", say("setup.rewind"), recovery.RewindSteps())
            blocks += _choice(rewind, say("setup.rewindHelp"), *self._beside_actors(Recovered(rewound)))
        if count := len(self._binding.lost_uses(rewound)):
            command = recovery.RewindSteps(void_rolls=True)
            command.mend(rewound, self._sender)
            void = _button("rewind-and-void", say("recovery.rewindAndVoid"), command)
            explanation = say("recovery.rewindAndVoidHelp", count=count)
            blocks += _choice(void, explanation, *self._beside_actors(Recovered(rewound)))
        return blocks

    def _effects_of(self, ledger: Ledger) -> list[Block]:
        """Of putting a backup or an export in the ledger's place."""
        recovered = self._recovery.from_records(ledger)
        warnings = []
        if self._binding.has_unknown_step(recovered.campaign):
            warnings.append(say("recovery.lacksSteps"))
        elif self._binding.is_behind(recovered.campaign):
            warnings.append(say("recovery.newerThanWorld"))
        if self._campaign and not ledger.continues(self._campaign.ledger):
            warnings.append(say("recovery.lacksRecords"))
        return [*(Notice(warning, "warning") for warning in warnings), *self._beside_actors(recovered)]

    def _beside_actors(self, after: Recovered) -> list[Block]:
        return preview(after, self._on_actors.campaign if self._on_actors else None, say("recovery.onActor"))

    def _copy(self) -> Campaign:
        assert self._campaign is not None
        return Campaign(self._campaign.ledger.copy_in_memory())

    @property
    def _steps_lost(self) -> bool:
        assert self._campaign is not None
        return self._binding.last_known_step(self._campaign) < self._campaign.ledger.head()[0]

    @cached_property
    def _on_actors(self) -> Recovered | None:
        with suppress(Refusal):
            return self._recovery.from_sheets()
        return None

    @cached_property
    def _backups(self) -> list[Backup]:
        return self._binding.store.backups(self._binding.campaign_id)

    @property
    def _best_backup(self) -> Backup:
        """The newest that ends at the world's last step, or else the newest."""
        fitting = (backup for backup in self._backups if backup.last_step == self._binding.world.last_step)
        return next(fitting, self._backups[0])


def _holds(backup: Backup) -> Text:
    return say("recovery.holds", when=backup.made_at, sessions=backup.sessions, steps=backup.steps, rolls=backup.rolls)


def _button(name: str, label: Text, command: Command) -> Button:
    return button(name, label, command, then=tabs.to_party())


def _choice(offered: Button, explanation: Text, *effects: Block) -> list[Block]:
    return [Section(offered.label, [Line(explanation), *effects, Row([offered])])]
