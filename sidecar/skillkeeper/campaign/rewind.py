"""Taking a campaign back to the step at which its world was backed up.

The history only ever grows: going back adds undos, and takes again any step whose undo the world has lost. These are
stored whole, with their sheet updates, so that a world restored to any other moment can still be brought up to date.
"""

from collections.abc import Iterable, Sequence

from skillkeeper.campaign.assessment import AssessedUse
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.handover_step import commit_handover
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.openings import open_to_players
from skillkeeper.campaign.step_planner import step_kinds
from skillkeeper.campaign.step_span import took_until
from skillkeeper.campaign.steps import pass_time, store_step, stored_card, take_part, uses_taken
from skillkeeper.campaign.undo import changes_characters, undo_step
from skillkeeper.campaign.update_states import UpdateEvent
from skillkeeper.campaign.world_data import ClientClock
from skillkeeper.core.documents import new_id
from skillkeeper.core.english import english
from skillkeeper.core.frozen import replace
from skillkeeper.ledger.records import UpdateRecord
from skillkeeper.ledger.rows import StoredStep, StoredUpdate


def rewind(campaign: Campaign, known: int, *, by: str, clock: ClientClock) -> None:
    """Afterwards the steps that stand are those that stood after step `known`. No sheet needs to be written."""
    ledger = campaign.ledger
    lost = ledger.steps_after(known)
    lost_updates = _updates_of(campaign, reversed(lost))
    while (step := ledger.step_to_undo()) and step.seq > known:
        undo_step(campaign, step, by=by, now=clock.now, as_stored=True)
    _take_as_written(campaign, _updates_of(campaign, ledger.steps_after(known)))
    for undo in lost:  # Newest first, so the steps come back in the order in which they were taken.
        if undo.record.undoes and undo.record.undoes <= known:
            _take_again(campaign, undo, by, clock)
    _watch_as_before(campaign, known, lost_updates)
    campaign.save(replace(campaign.record, announced=ledger.head()[0]))


def _take_again(campaign: Campaign, undo: StoredStep, by: str, clock: ClientClock) -> None:
    """Adds a step with the stored outcome of what `undo` undid. No die is rolled."""
    ledger = campaign.ledger
    step = ledger.step(undo.record.undoes or 0)
    assert step is not None
    old, kind = step.record, step_kinds(campaign).get(step.record.kind)
    if old.handover:
        deleted, heir = (campaign.members[delta.character] for delta in old.shares)
        commit_handover(campaign, deleted, heir, by=by, now=clock.now)
        return
    undone = {delta.character for delta in undo.record.shares}
    shares = tuple(delta for delta in old.shares if delta.character in undone)
    record, until = replace(old, id=new_id(), shares=shares, undone_for=(), drafts={}), took_until(campaign, step)
    if undo.record.partial:
        # The rest of the step stands, or has just been taken again, and its time with it.
        record = replace(record, session=None, clock_move=None, world_clock_after=None)
        record = replace(record, world_clock_before=campaign.record.world_clock)
    history = [(who, entry) for who, entry in ledger.history_of(step.seq) if who in undone]
    labels = sorted({english(entry.label) for _, entry in history})
    seq = store_step(campaign, record, stored_card(campaign, step), f"again:{record.id}", labels)
    for delta in shares if changes_characters(campaign, old) else ():
        member = campaign.members[delta.character]
        ledger.add_history(seq, old.at, member.id, (entry for who, entry in history if who == member.id))
        uses = _uses_to_take_again(member, undo, until) if kind and kind.consumes else None
        take_part(campaign, seq, member, old.kind, delta, uses, until)
    _copy_updates(campaign, step, undo, seq)
    if old.opening:
        open_to_players(campaign, record)
    pass_time(campaign, record, until)


def _uses_to_take_again(member: Member, undo: StoredStep, until: int) -> list[AssessedUse]:
    """Those that the step paid for, and none that has been added or accepted since."""
    if undo.record.released is None:
        return uses_taken(member, until)
    released = set(undo.record.released)
    return [use for use in member.uses() if use.id in released]


def _copy_updates(campaign: Campaign, step: StoredStep, undo: StoredStep, seq: int) -> None:
    """An update that was still waiting when its step was undone waits again. The rest are on the sheets."""
    ledger = campaign.ledger
    reversals = [stored.record.update for stored in ledger.updates_of(undo.seq)]
    undone = {delta.character for delta in undo.record.shares}
    originals = [
        stored
        for stored in ledger.updates_of(step.seq)
        if stored.character in undone and (stored.state != "dropped" or stored.record.update.reversed() in reversals)
    ]
    for stored in originals:
        copy = UpdateRecord(update=stored.record.update, earlier=stored.record.earlier)
        campaign.members[stored.character].updates.add(seq, [copy])
    pairs = zip(originals, ledger.updates_of(seq), strict=True)
    _take_as_written(campaign, [copy for original, copy in pairs if original.state != "dropped"])


def _take_as_written(campaign: Campaign, updates: Iterable[StoredUpdate]) -> None:
    for stored in updates:
        if stored.state != "dropped":
            campaign.members[stored.character].updates.move(stored, UpdateEvent.TAKE_AS_WRITTEN)


def _watch_as_before(campaign: Campaign, known: int, lost: Sequence[StoredUpdate]) -> None:
    """Where a lost update had taken over the watch for imports, the one before it has the watch again."""
    first_lost = {
        (stored.character, stored.record.update.entry): stored.record
        for stored in reversed(lost)
        if stored.record.update.watch != "never"
    }
    kept = (step for step in reversed(campaign.ledger.steps_after(0)) if step.seq <= known)
    newest = {
        (stored.character, stored.record.update.entry): stored
        for stored in _updates_of(campaign, kept)
        if stored.state != "dropped" and stored.record.update.watch != "never"
    }
    for key in first_lost.keys() & newest.keys():
        stored, update, later = newest[key], newest[key].record.update, first_lost[key]
        # With any other value in between, the entry had been changed by hand.
        paths, after, before = (
            campaign.game.adapter.watched_fields(update),
            update.after or {},
            later.update.before or {},
        )
        by_hand = later.unwatched or any(after.get(path) != before.get(path) for path in paths)
        if stored.state == "landed" and not by_hand:
            campaign.members[stored.character].updates.move(stored, UpdateEvent.WATCH_AGAIN)


def _updates_of(campaign: Campaign, steps: Iterable[StoredStep]) -> list[StoredUpdate]:
    return [stored for step in steps for stored in campaign.ledger.updates_of(step.seq)]
