"""Undoing a step. The undo is a step too, with sheet updates of its own."""

from collections.abc import Sequence

from skillkeeper.campaign import running_totals
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.handover import take_back
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.steps import store_step
from skillkeeper.campaign.update_states import UpdateEvent
from skillkeeper.core.documents import new_id
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.ledger.records import StepRecord, UpdateRecord
from skillkeeper.ledger.rows import StoredStep, StoredUpdate
from skillkeeper.ui.blocks import Line


def undo_step(
    campaign: Campaign, step: StoredStep, *, by: str, now: int, world_time: float | None = None, as_stored: bool = False
) -> None:
    """Undoes the newest step that stands.

    Without `world_time`, the game's clock is taken to be where the step left it; with `as_stored`, so are the sheets.
    """
    old, ledger = step.record, campaign.ledger
    record = StepRecord(
        id=new_id(),
        kind="undo",
        title=say("step.undone", title=old.title),
        at=now,
        by=by,
        summary=old.summary,
        shares=tuple(
            replace(delta, balance_before=delta.balance_after, balance_after=delta.balance_before)
            for delta in old.shares
        ),
        clock_move=_clock_back(old.clock_move, world_time) if old.clock_move else None,
        undoes=step.seq,
        released=tuple(ledger.roll_ids_of(step.seq)),
    )
    seq = store_step(campaign, record, [Line(say("step.undoneCard", name=by, when=old.at))], f"undo:{old.id}", [])
    ledger.set_undone(step.seq)
    ledger.release(step.seq)
    updates = [stored for stored in reversed(ledger.updates_of(step.seq)) if stored.state != "dropped"]
    for character in dict.fromkeys(stored.character for stored in updates):
        own = [stored for stored in updates if stored.character == character]
        _reverse_updates(campaign.members[character], seq, own, as_stored=as_stored)
    for delta in old.shares:
        member = campaign.members[delta.character]
        opened = {*member.record.opened, *([old.kind] if delta.was_opened else [])}
        member.save(
            replace(
                member.record,
                balance=delta.balance_before,
                consumed_until=delta.consumed_until_before,
                last_step=seq,
                opened=tuple(sorted(opened)),
            )
        )
        member.reload_rolls()
    if old.handover:
        deleted, heir = (campaign.members[delta.character] for delta in old.shares)
        take_back(deleted, heir, old.handover)
    still_spent = tuple(roll_id for roll_id in campaign.record.disputed if (roll := ledger.roll(roll_id)) and roll.step)
    closed = old.session - 1 if old.session else campaign.record.sessions_closed
    campaign.save(
        replace(campaign.record, world_clock=old.world_clock_before, disputed=still_spent, sessions_closed=closed)
    )


def _reverse_updates(member: Member, seq: int, updates: Sequence[StoredUpdate], *, as_stored: bool) -> None:
    """`updates` come newest first. One that waits may have been written, unconfirmed, so it is reversed too."""
    adapter, live = member.game.adapter, {stored.record.update.entry for stored in member.updates.live}
    sheet_is_known = not (as_stored or member.problem or member.updates.any_waiting)
    records = []
    for stored in updates:
        update, written = stored.record.update, None
        if stored.state == "pending" and adapter.holds_running_totals(update):
            written = running_totals.shifted(update, stored.record.overwrite or update.before or {})
        unwatched = update.entry not in live
        records.append(
            UpdateRecord(
                update=update.reversed(), overwrite=written, earlier=stored.record.earlier, unwatched=unwatched
            )
        )
        member.updates.move(stored, UpdateEvent.UNDO)
    if sheet_is_known:
        reversals = [record.update for record in records]
        by_entry = {record.update.entry: record for record in records}
        records = [
            replace(by_entry.get(update.entry) or UpdateRecord(update=update), update=update)
            for update in adapter.undoing(member.document, member.character(), reversals)
        ]
    member.updates.add(seq, records)


def _clock_back(moved: tuple[float, float], world_time: float | None) -> tuple[float, float] | None:
    """By as much as the step moved it, so that what others have added stays, but never to before the step."""
    start, end = moved
    now = end if world_time is None else world_time
    return (now, max(start, now - (end - start))) if now > start else None
