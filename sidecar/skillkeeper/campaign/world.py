"""Whether a world and its ledger belong together, and the ways to bring them back in step."""

import sqlite3
from dataclasses import dataclass
from typing import Literal

from pydantic import ValidationError

from skillkeeper.campaign import steps
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.library import Library
from skillkeeper.frozen import Frozen
from skillkeeper.ledger import schema, transfer
from skillkeeper.ledger.ledger import Ledger, StoredStep
from skillkeeper.ledger.records import CampaignRecord

Status = Literal["open", "new", "missing", "unusable", "copied", "ledger_behind", "world_behind"]


class World(Frozen):
    """A Foundry world, as a connecting tab describes it."""

    id: str
    title: str
    system: str
    rule_set: str | None = None  # These two are from its stamp.
    last_step: str | None = None


@dataclass(frozen=True)
class Seat:
    """One tab's place at a campaign."""

    library: Library
    campaign_id: str
    world: World


def status(world: World, campaign: Campaign | None) -> Status:
    if campaign is None:
        return "missing" if world.rule_set else "new"
    if campaign.record.world != world.id:
        return "copied"
    if (world.last_step or "") == campaign.record.forgiven_step:
        return "open"
    if world.last_step and not campaign.ledger.step_by_id(world.last_step):
        return "ledger_behind"
    return "world_behind" if _known_step(world, campaign) < campaign.record.announced else "open"


def unknown_steps(world: World, campaign: Campaign) -> list[StoredStep]:
    """Those taken after the moment that the world was restored to, newest first."""
    return campaign.ledger.steps_after(_known_step(world, campaign))


def _known_step(world: World, campaign: Campaign) -> int:
    step = campaign.ledger.step_by_id(world.last_step) if world.last_step else None
    return step.seq if step else 0


def blank(record: CampaignRecord) -> Campaign:
    """A new campaign in memory, to be installed once it is whole."""
    db = sqlite3.connect(":memory:")
    schema.migrate(db, 0, len(schema.MIGRATIONS))
    ledger = Ledger(db, "memory")
    ledger.put_campaign(record)
    db.commit()
    return Campaign(ledger)


def imported(content: bytes, name: str) -> Campaign:
    """An export as a campaign in memory, once all of it has been found readable."""
    ledger = Ledger(transfer.load(content, name), name)
    try:
        campaign = Campaign(ledger)
        for member in campaign.members.values():
            campaign.check_fits_rules(member.record)
    except ValidationError as error:
        raise transfer.damaged(name, error.title, error) from None
    return campaign


def copy_of(source: sqlite3.Connection, **changes: str) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    source.backup(db)
    ledger = Ledger(db, "memory")
    ledger.put_campaign(ledger.campaign().model_copy(update=changes))
    db.commit()
    return db


def replay(world: World, campaign: Campaign) -> None:
    """Offers the sheets, again, every update that they have lost."""
    for step in unknown_steps(world, campaign):
        for stored in campaign.ledger.updates_of(step.seq):
            if stored.state != "dropped":
                campaign.ledger.put_update(stored.seq, "pending", stored.record)
    campaign.change(announced=_known_step(world, campaign))
    for member in campaign.members.values():
        member.forget_updates()


def rewind(world: World, campaign: Campaign, *, by: str, now: int) -> None:
    """Undoes the steps that the world has lost, leaving its sheets as they are."""
    known = _known_step(world, campaign)
    while (step := campaign.ledger.step_to_undo()) and step.seq > known:
        steps.undo(campaign, step, by=by, now=now, touch_world=False)
    campaign.change(announced=campaign.ledger.head()[0], forgiven_step=world.last_step or "")
