"""A world against its ledger, as a state machine.

A world's status is never stored. It is found at each hello, by comparing the world's id, address, last step and last
public roll with the ledger. Only an OPEN world is recorded from or written to. In any other status the GM is
offered the remedies in that status's row of the table, and each leads to one of the statuses listed beside it.
"""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from skillkeeper.campaign.assessment import AssessedUse
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.store import CampaignStore
from skillkeeper.campaign.world_data import World, WorldCopies
from skillkeeper.core.errors import Damaged, SkillkeeperError
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text
from skillkeeper.ledger.ledger import Ledger
from skillkeeper.ledger.records import CampaignRecord


class WorldStatus(StrEnum):
    OPEN = auto()  # The two agree.
    NEW = auto()  # The world is paired, and has no campaign yet.
    MISSING = auto()  # The world has a campaign, and this computer has no ledger for it.
    DAMAGED = auto()  # The ledger's file is corrupt.
    UNUSABLE = auto()  # The ledger cannot be opened here, as when it is from a newer version.
    COPIED = auto()  # The ledger belongs to a world with another id.
    OTHER_ADDRESS = auto()  # The world has the right id, at a new address. It may be a copy on another Foundry.
    LEDGER_BEHIND = auto()  # The world has a step or a roll that the ledger does not know.
    WORLD_BEHIND = auto()  # The world has lost a step or a roll that it once had.


class Remedy(Enum):
    START = auto()
    RESTORE_BACKUP = auto()
    IMPORT_EXPORT = auto()
    REBUILD_FROM_SHEETS = auto()
    MOVE = auto()
    BRANCH = auto()
    ADD_ADDRESS = auto()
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
    WorldStatus.OTHER_ADDRESS: {Remedy.ADD_ADDRESS: _SAME_WORLD, Remedy.BRANCH: _SAME_WORLD},
    WorldStatus.LEDGER_BEHIND: _NO_LEDGER | {Remedy.CARRY_ON: _OPEN},
    WorldStatus.WORLD_BEHIND: {Remedy.REPLAY: _OPEN, Remedy.REWIND: _OPEN},
}


@dataclass(frozen=True)
class Diagnosis:
    status: WorldStatus
    campaign: Campaign | None = None  # Where there is a ledger that can be read.
    cause: Text = ""  # Why there is none, where its file is there.


@dataclass(frozen=True)
class OfferedExport:
    """An export that has been read, and waits for the GM to agree to what it would change."""

    name: str
    ledger: Ledger
    id: str


@dataclass(frozen=True)
class WorldBinding:
    """The campaign that a connected world says it belongs to, and where to look for its ledger."""

    store: CampaignStore
    campaign_id: str
    world: World
    origin: str  # Of the page that the tab has open.
    first_origin: str  # Of the campaign's oldest pairing.
    exports: dict[str, OfferedExport]  # By campaign id. It outlasts the connection.
    copies: WorldCopies = field(default_factory=WorldCopies)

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
        if (self.world.last_step or "") == campaign.record.forgiven_step:
            return campaign.record.announced
        step = campaign.ledger.step_by_id(self.world.last_step or "")
        return step.seq if step else 0

    def has_unknown_step(self, campaign: Campaign) -> bool:
        step = self.world.last_step
        return bool(step and step != campaign.record.forgiven_step and not campaign.ledger.step_by_id(step))

    def has_unknown_roll(self, campaign: Campaign) -> bool:
        roll = self.world.last_roll
        return bool(roll and roll != campaign.record.forgiven_roll and not campaign.ledger.roll_number(roll))

    def is_behind(self, campaign: Campaign) -> bool:
        """Whether the world has lost a step or a roll that it once had."""
        record, roll = campaign.record, self.world.last_roll or ""
        if self.has_unknown_step(campaign):
            return False
        if self.last_known_step(campaign) < record.announced:
            return True
        if roll == record.forgiven_roll or self.has_unknown_roll(campaign) or self.world.roll_notes_lost:
            return False
        return campaign.ledger.roll_number(roll) < record.announced_roll

    def lost_uses(self, campaign: Campaign) -> list[AssessedUse]:
        """The open uses that are known to be from after the world's backup. Where that is in doubt, a use is not."""
        ledger, roll = campaign.ledger, self.world.last_roll
        if roll is None or self.world.roll_notes_lost or (roll and not ledger.roll_number(roll)):
            return []
        lost = ledger.public_roll_ids(after=ledger.roll_number(roll))
        if not lost:
            return []
        first = ledger.roll_number(lost[-1])
        uses = (use for member in campaign.party() for use in member.uses())
        return [use for use in uses if not use.set_aside and ledger.roll_number(use.id) >= first]

    def accept_rolls(self, campaign: Campaign) -> None:
        """Whatever the world's last roll is, it is not asked about again."""
        campaign.save(replace(campaign.record, announced_roll=0, forgiven_roll=self.world.last_roll))

    def known_origins(self, record: CampaignRecord) -> tuple[str, ...]:
        return record.origins or (self.first_origin,)

    def origins_with_this(self, record: CampaignRecord) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.known_origins(record), self.origin)))

    def _compare(self, campaign: Campaign) -> WorldStatus:
        if campaign.record.world != self.world.id:
            return WorldStatus.COPIED
        if self.origin not in self.known_origins(campaign.record):
            return WorldStatus.OTHER_ADDRESS
        if self.is_behind(campaign):
            return WorldStatus.WORLD_BEHIND
        if self.has_unknown_step(campaign) or self.has_unknown_roll(campaign):
            return WorldStatus.LEDGER_BEHIND
        return WorldStatus.OPEN
