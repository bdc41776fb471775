"""What the tab with the lease has yet to write to the world."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.sheet_sync import needs_sync
from skillkeeper.campaign.steps import stored_card
from skillkeeper.campaign.update_states import UpdateEvent
from skillkeeper.campaign.world_data import WorldState
from skillkeeper.core.documents import new_id
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text
from skillkeeper.ledger.rows import StoredStep
from skillkeeper.ui.blocks import Block


@dataclass(frozen=True)
class StepToPost:
    """A committed step that the world has not heard of yet."""

    seq: int
    id: str
    kind: str
    title: Text
    card: Sequence[Block]
    dice: tuple[tuple[int, int], ...]
    clock: tuple[float, float] | None
    undoes: str | None
    undone_for: str | None  # For an undo of one character's part: that character's name.
    characters: tuple[str, ...]  # Those whose players' copies add a line to the card.
    moments: tuple[str, ...]  # The characters whose skills it raised or lowered.


@dataclass(frozen=True)
class WholeCopy:
    """A character's progress, for its actor's flags. It is offered again until the tab says that the world holds it."""

    version: int
    text: str
    pages: str  # Those that need no GM.


@dataclass(frozen=True)
class CopyPatch:
    """What rolls have changed in a copy."""

    version: int
    follows: int  # The version that it applies to.
    patch: str


CopyToWrite = WholeCopy | CopyPatch


@dataclass(frozen=True)
class PendingWrites:
    state: WorldState
    steps: list[StepToPost]
    sheets: dict[str, str]  # By actor, the ticket for the next sync of its sheet.
    copies: dict[str, CopyToWrite]  # By actor.


def newest_public_roll(campaign: Campaign) -> str:
    return next(iter(campaign.ledger.public_roll_ids(limit=1)), "")


def world_state(campaign: Campaign) -> WorldState:
    return WorldState(
        campaign=campaign.record.id,
        ruleSet=campaign.record.rule_set,
        lastStep=campaign.ledger.head()[1],
        lastRoll=newest_public_roll(campaign),
        filter=campaign.game.adapter.filter,
        tracked=tuple(member.id for member in campaign.party()),
        settings=campaign.settings.model_dump_json(),
        retired=tuple(
            sorted(
                member.id for member in campaign.members.values() if not (member.record.tracked or member.record.gone)
            )
        ),
        pausedAt=campaign.record.pauses[-1][0] if campaign.paused else None,
        sessions=campaign.record.sessions_closed,
    )


def pending_writes(campaign: Campaign, copy_to_write: Callable[[Member], CopyToWrite | None]) -> PendingWrites:
    sheets = {member.id: member.ticket for member in campaign.members.values() if needs_sync(member)}
    # A copy waits for its sheet's updates, or it would show the old values beside the new balance.
    copies = {
        member.id: copy for member in campaign.party() if member.id not in sheets and (copy := copy_to_write(member))
    }
    unposted = reversed(campaign.ledger.steps_after(campaign.record.announced))
    return PendingWrites(world_state(campaign), [_to_post(campaign, step) for step in unposted], sheets, copies)


def roll_announced(campaign: Campaign, roll_id: str | None) -> None:
    """Takes the last roll that the world now knows of. A world that later names an older one has been restored."""
    record = campaign.record
    if roll_id is None or roll_id == record.forgiven_roll:
        return
    number = campaign.ledger.roll_number(roll_id)
    if (number or not roll_id) and (number, None) != (record.announced_roll, record.forgiven_roll):
        campaign.save_announced_roll(number)


def step_posted(campaign: Campaign, seq: int) -> None:
    if campaign.record.announced < seq <= campaign.ledger.head()[0]:
        campaign.save(replace(campaign.record, announced=seq, forgiven_step=None))


def start_new_lease(campaign: Campaign) -> None:
    """The tab that had the lease before may have stopped half-way, so nothing that it was given is taken as done."""
    for member in campaign.members.values():
        member.ticket = new_id()
        member.updates.move_all(UpdateEvent.NEW_LEASE)


def _to_post(campaign: Campaign, step: StoredStep) -> StepToPost:
    record = step.record
    undone = campaign.ledger.step(record.undoes) if record.undoes else None
    card = stored_card(campaign, step)
    return StepToPost(
        step.seq,
        record.id,
        record.kind,
        record.title,
        card,
        record.dice,
        record.clock_move,
        undone.record.id if undone else None,
        record.shares[0].name if record.partial else None,
        record.opening.characters if record.opening else (),
        tuple(member.id for member in campaign.party() if any(one.step == record.id for one in member.record.moments)),
    )
