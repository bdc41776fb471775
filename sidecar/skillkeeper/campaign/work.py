"""What the world has yet to be told."""

import logging

from skillkeeper.campaign import sheets
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.documents import Announcement, Stamp, Work
from skillkeeper.campaign.summary import summary
from skillkeeper.ledger.ledger import StoredStep
from skillkeeper.systems.documents import new_id

log = logging.getLogger(__name__)


def stamp(campaign: Campaign) -> Stamp:
    return Stamp(
        campaign=campaign.record.id,
        ruleSet=campaign.record.rule_set,
        lastStep=campaign.ledger.head()[1],
        filter=campaign.adapter.filter,
        tracked=tuple(member.id for member in campaign.party()),
        settings=campaign.settings.model_dump_json(),
    )


def outstanding(campaign: Campaign) -> Work:
    due = {member.id: member.ticket for member in campaign.members.values() if sheets.needs_settling(member)}
    summaries = {}
    for member in campaign.party():
        # A copy waits for its sheet's updates, or it would show the old values beside the new balance.
        if member.id in campaign.outdated and member.id not in due:
            campaign.outdated.discard(member.id)
            try:
                summaries[member.id] = summary(campaign, member)
            except Exception:
                log.exception("The progress of %s could not be drawn", member.name)
    return Work.model_construct(
        stamp=stamp(campaign),
        steps=[_announcement(campaign, step) for step in campaign.ledger.steps_after(campaign.record.announced)[::-1]],
        settle=due,
        summaries=summaries,
    )


def announced(campaign: Campaign, seq: int) -> None:
    if campaign.record.announced < seq <= campaign.ledger.head()[0]:
        campaign.change(announced=seq, forgiven_step=None)


def start_afresh(campaign: Campaign) -> None:
    """For a tab that has just taken the lease, and may follow one that stopped half-way."""
    campaign.outdated = set(campaign.members)
    for member in campaign.members.values():
        member.ticket = new_id()
        member.offered.clear()
        member.unwritten.clear()


def _announcement(campaign: Campaign, step: StoredStep) -> Announcement:
    record = step.record
    undone = campaign.ledger.step(record.undoes) if record.undoes else None
    return Announcement.model_construct(
        seq=step.seq,
        id=record.id,
        kind=record.kind,
        title=record.title,
        card=campaign.ledger.card(step.seq),
        dice=record.dice,
        clock=record.clock_move,
        undoes=undone.record.id if undone else None,
    )
