"""A world against its ledger, as a state machine.

A world's status is never stored. It is found at each hello, by comparing the campaign id, world id and last step that
the world holds with the ledger. Only an OPEN world is recorded from or written to. In any other status the GM is
offered the remedies in that status's row of the table, and each leads to one of the statuses listed beside it.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.store import CampaignStore
from skillkeeper.campaign.world_data import World
from skillkeeper.core.errors import Damaged, SkillkeeperError
from skillkeeper.core.text import Text


class WorldStatus(StrEnum):
    OPEN = auto()  # The two agree.
    NEW = auto()  # The world is paired, and has no campaign yet.
    MISSING = auto()  # The world has a campaign, and this computer has no ledger for it.
    DAMAGED = auto()  # The ledger's file is corrupt.
    UNUSABLE = auto()  # The ledger cannot be opened here, as when it is from a newer version.
    COPIED = auto()  # The ledger belongs to a world with another id.
    LEDGER_BEHIND = auto()  # The world has taken a step that the ledger does not know.
    WORLD_BEHIND = auto()  # The world has lost a step that it once had.


class Remedy(Enum):
    START = auto()
    RESTORE_BACKUP = auto()
    IMPORT_EXPORT = auto()
    REBUILD_FROM_SHEETS = auto()
    MOVE = auto()
    BRANCH = auto()
    CARRY_ON = auto()
    REPLAY = auto()
    REWIND = auto()


_OPEN = {WorldStatus.OPEN}
_SAME_WORLD = _OPEN | {WorldStatus.LEDGER_BEHIND, WorldStatus.WORLD_BEHIND}
_ANOTHER_LEDGER = _SAME_WORLD | {WorldStatus.COPIED}
_NO_LEDGER = {
    Remedy.RESTORE_BACKUP: _ANOTHER_LEDGER,
    Remedy.IMPORT_EXPORT: _ANOTHER_LEDGER,
    Remedy.REBUILD_FROM_SHEETS: _OPEN,
}

REMEDIES: dict[WorldStatus, dict[Remedy, set[WorldStatus]]] = {
    WorldStatus.OPEN: {},
    WorldStatus.NEW: {Remedy.START: _OPEN},
    WorldStatus.MISSING: _NO_LEDGER,
    WorldStatus.DAMAGED: _NO_LEDGER,
    WorldStatus.UNUSABLE: {},
    WorldStatus.COPIED: {Remedy.BRANCH: _SAME_WORLD, Remedy.MOVE: _SAME_WORLD},
    WorldStatus.LEDGER_BEHIND: {
        Remedy.IMPORT_EXPORT: _ANOTHER_LEDGER,
        Remedy.REBUILD_FROM_SHEETS: _OPEN,
        Remedy.CARRY_ON: _OPEN,
    },
    WorldStatus.WORLD_BEHIND: {Remedy.REPLAY: _OPEN, Remedy.REWIND: _OPEN},
}


@dataclass(frozen=True)
class Diagnosis:
    status: WorldStatus
    campaign: Campaign | None = None  # Where there is a ledger that can be read.
    cause: Text = ""  # Why there is none, where its file is there.


@dataclass(frozen=True)
class WorldBinding:
    """The campaign that a connected world says it belongs to, and where to look for its ledger."""

    store: CampaignStore
    campaign_id: str
    world: World

    def diagnose(self) -> Diagnosis:
        try:
            campaign = self.store.get(self.campaign_id)
        except SkillkeeperError as error:
            return Diagnosis(
                WorldStatus.DAMAGED if isinstance(error, Damaged) else WorldStatus.UNUSABLE, cause=error.text
            )
        if campaign is None:
            return Diagnosis(WorldStatus.MISSING if self.world.rule_set else WorldStatus.NEW)
        return Diagnosis(self._compare(campaign), campaign)

    def last_known_step(self, campaign: Campaign) -> int:
        """The number of the newest step that the world has heard of, or 0."""
        step = campaign.ledger.step_by_id(self.world.last_step) if self.world.last_step else None
        return step.seq if step else 0

    def _compare(self, campaign: Campaign) -> WorldStatus:
        world, record = self.world, campaign.record
        if record.world != world.id:
            return WorldStatus.COPIED
        if (world.last_step or "") == record.forgiven_step:
            return WorldStatus.OPEN
        if world.last_step and not campaign.ledger.step_by_id(world.last_step):
            return WorldStatus.LEDGER_BEHIND
        return WorldStatus.WORLD_BEHIND if self.last_known_step(campaign) < record.announced else WorldStatus.OPEN
