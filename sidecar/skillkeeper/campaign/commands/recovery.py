"""Starting a campaign, and the remedies for a world and a ledger that disagree."""

from abc import ABC, abstractmethod
from datetime import date

from pydantic import ValidationError

from skillkeeper.campaign.campaign import Campaign, import_campaign
from skillkeeper.campaign.commands.base import RecoveryCommand, Reply, Sender
from skillkeeper.campaign.recovery_copy import restore_character
from skillkeeper.campaign.rewind import rewind
from skillkeeper.campaign.update_states import UpdateEvent
from skillkeeper.campaign.world_data import World
from skillkeeper.campaign.world_status import Remedy
from skillkeeper.core.documents import new_id
from skillkeeper.core.errors import Refusal
from skillkeeper.core.files import EncodedFile, decode_export
from skillkeeper.core.frozen import Frozen, replace
from skillkeeper.core.text import say
from skillkeeper.games.registry import GAMES, RegisteredGame
from skillkeeper.ledger.ledger import Ledger
from skillkeeper.ledger.records import CampaignRecord


class StartCampaign(RecoveryCommand):
    remedy = Remedy.START

    rule_set: str
    count_from: date  # In the GM's time zone.

    def run(self, campaign: Campaign | None, sender: Sender) -> None:
        if self.rule_set not in games_for(sender.binding.world):
            raise Refusal(say("error.ruleSet", name=self.rule_set))
        days_since_1970 = (self.count_from - date(1970, 1, 1)).days
        count_from = (days_since_1970 * 1440 - sender.clock.utc_offset) * 60_000
        if count_from > sender.clock.now:
            raise Refusal(say("setup.future"))
        _install(sender, Ledger.new_in_memory(replace(_new_record(sender, self.rule_set), count_from=count_from)))


class RestoreBackup(RecoveryCommand):
    remedy = Remedy.RESTORE_BACKUP

    backup: str  # The file's name.

    def run(self, campaign: Campaign | None, sender: Sender) -> None:
        _install(sender, sender.binding.store.read_backup(sender.binding.campaign_id, self.backup))


class ImportCampaign(RecoveryCommand):
    remedy = Remedy.IMPORT_EXPORT

    file: EncodedFile | None = None

    def run(self, campaign: Campaign | None, sender: Sender) -> None:
        file = decode_export(self.file)
        imported = import_campaign(file.content, file.name)
        if imported.record.id != sender.binding.campaign_id:
            raise Refusal(say("setup.otherCampaign", name=file.name, title=imported.record.title))
        _install(sender, imported.ledger)


class WorldCopies(Frozen):
    """What the world holds of its campaign, as JSON text: the settings, and by actor each player's copy."""

    settings: str
    summaries: dict[str, str]


class RebuildFromSheets(RecoveryCommand):
    remedy = Remedy.REBUILD_FROM_SHEETS

    copies: WorldCopies | None = None

    def run(self, campaign: Campaign | None, sender: Sender) -> None:
        world, now = sender.binding.world, sender.clock.now
        if self.copies is None or world.rule_set is None or world.rule_set not in GAMES:
            raise Refusal(say("setup.noCopies"))
        try:
            settings = GAMES[world.rule_set].game.rules.settings_model.model_validate_json(self.copies.settings)
        except ValidationError:
            raise Refusal(say("setup.noCopies")) from None
        record = replace(
            _new_record(sender, world.rule_set),
            settings=settings.to_json_object(),
            forgiven_step=world.last_step,
            recovered_at=now,
        )
        rebuilt = Campaign(Ledger.new_in_memory(record))
        with rebuilt.transaction():
            for actor, text in self.copies.summaries.items():
                restore_character(rebuilt, actor, text, by=sender.user.name, now=now)
        _install(sender, rebuilt.ledger)


class LedgerRemedy(RecoveryCommand, ABC):
    """A remedy for a status in which the ledger can be read."""

    def run(self, campaign: Campaign | None, sender: Sender) -> Reply | None:
        assert campaign is not None
        with campaign.transaction():
            return self.mend(campaign, sender)

    @abstractmethod
    def mend(self, campaign: Campaign, sender: Sender) -> Reply | None: ...


class MoveCampaign(LedgerRemedy):
    """The campaign follows this world from now on."""

    remedy = Remedy.MOVE

    def mend(self, campaign: Campaign, sender: Sender) -> None:
        world = sender.binding.world
        campaign.save(replace(campaign.record, world=world.id, title=world.title))


class BranchCampaign(LedgerRemedy):
    """This world gets its own copy of the history."""

    remedy = Remedy.BRANCH

    def mend(self, campaign: Campaign, sender: Sender) -> Reply:
        world, copy, copy_id = sender.binding.world, campaign.ledger.copy_in_memory(), new_id()
        copy.put_campaign(replace(campaign.record, id=copy_id, world=world.id, title=world.title))
        copy.commit()
        sender.binding.store.install(copy_id, copy)
        return Reply(pair_with=copy_id)


class CarryOn(LedgerRemedy):
    """Goes on with a ledger that lacks some of the world's steps."""

    remedy = Remedy.CARRY_ON

    def mend(self, campaign: Campaign, sender: Sender) -> None:
        last_step = sender.binding.world.last_step
        campaign.save(replace(campaign.record, forgiven_step=last_step, recovered_at=sender.clock.now))


class ReplaySteps(LedgerRemedy):
    """Offers the sheets, again, every update that the world has lost."""

    remedy = Remedy.REPLAY

    def mend(self, campaign: Campaign, sender: Sender) -> None:
        known = sender.binding.last_known_step(campaign)
        for step in campaign.ledger.steps_after(known):
            for stored in campaign.ledger.updates_of(step.seq):
                if stored.state != "dropped":
                    campaign.members[stored.character].updates.move(stored, UpdateEvent.REPLAY)
        campaign.save(replace(campaign.record, announced=known))


class RewindSteps(LedgerRemedy):
    """Takes back the steps and the undos that the world has lost, leaving its sheets as they are."""

    remedy = Remedy.REWIND

    def mend(self, campaign: Campaign, sender: Sender) -> None:
        rewind(campaign, sender.binding.last_known_step(campaign), by=sender.user.name, clock=sender.clock)
        campaign.save(replace(campaign.record, forgiven_step=sender.binding.world.last_step or ""))


def games_for(world: World) -> dict[str, RegisteredGame]:
    return {name: game for name, game in GAMES.items() if game.system in (world.system, None)}


def _new_record(sender: Sender, rule_set: str) -> CampaignRecord:
    world, clock = sender.binding.world, sender.clock
    return CampaignRecord(
        id=sender.binding.campaign_id,
        world=world.id,
        title=world.title,
        rule_set=rule_set,
        started_at=clock.now,
        world_clock=clock.world_time,
    )


def _install(sender: Sender, ledger: Ledger) -> None:
    sender.binding.store.install(sender.binding.campaign_id, ledger)
