"""Committing and undoing steps. Dice, balances and updates are stored together, before any sheet is touched."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from skillkeeper.campaign.assessment import Assessed
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.english import english
from skillkeeper.ledger.history import search_text
from skillkeeper.ledger.ledger import StoredStep
from skillkeeper.ledger.records import Share, Spent, StepRecord, UpdateRecord
from skillkeeper.rules.steps import Dice, Plan, Procedure, Result
from skillkeeper.screens.blocks import Block, Line
from skillkeeper.systems.documents import new_id
from skillkeeper.text import say


@dataclass(frozen=True)
class Occasion:
    """The circumstances of a commit."""

    preview: str
    by: str
    now: int
    until: int  # The step takes in what was rolled up to this time.
    world_time: float
    clock_to: float | None = None
    note: str = ""


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def uses_taken(member: Member, until: int) -> list[Assessed]:
    """A question about a secret roll waits for the next step: holding a player's own would give it away."""
    return [use for use in member.uses(until=until) if not use.question]


def commit(
    campaign: Campaign, procedure: Procedure[Any], plan: Plan, members: Sequence[Member], occasion: Occasion
) -> None:
    dice = Dice(fair_die)
    resolution = plan.resolve(dice)
    by_character = {result.character: result for result in resolution.results}
    parts = [(member, by_character.get(member.id) or Result(member.id)) for member in members]
    state = campaign.record
    session = state.sessions_closed + 1 if procedure.scope == "session" else None
    record = StepRecord(
        id=new_id(),
        kind=procedure.kind,
        title=say("step.sessionEnded", number=session) if session else procedure.title,
        at=occasion.now,
        by=occasion.by,
        summary=plan.summary,
        note=occasion.note,
        settings=campaign.settings.model_dump(mode="json"),
        dice=tuple(dice.log),
        shares=tuple(_share(member, result) for member, result in parts),
        session=session,
        clock_move=None if occasion.clock_to is None else (occasion.world_time, occasion.clock_to),
        world_clock_before=state.world_clock,
    )
    card = [*resolution.card, *([Line(occasion.note, "muted")] if occasion.note else [])]
    labels = {english(mark.label) for result in resolution.results for mark in result.marks}
    seq = _add(campaign, record, card, occasion.preview, sorted(labels))

    for (member, result), share in zip(parts, record.shares, strict=True):
        uses = uses_taken(member, occasion.until)
        if result.changes:
            updates = campaign.adapter.updates(member.document, member.character(uses), result.changes)
            campaign.ledger.add_updates(seq, member.id, (UpdateRecord(update=update) for update in updates))
        campaign.ledger.add_marks(seq, record.at, member.id, result.marks)
        consumed_until = member.record.consumed_until
        if procedure.consumes:
            _consume(campaign, seq, member, uses)
            consumed_until = max(consumed_until, occasion.until)
        opened = tuple(kind for kind in member.record.opened if kind != procedure.kind)
        campaign.change_member(
            member, balance=share.balance_after, consumed_until=consumed_until, last_step=seq, opened=opened
        )
        member.forget("rolls", "updates")

    if session:
        campaign.close_session(occasion.until)
    if procedure.scope != "character":
        campaign.change(world_clock=occasion.world_time if occasion.clock_to is None else occasion.clock_to)


def undo(campaign: Campaign, step: StoredStep, *, by: str, now: int, touch_world: bool = True) -> None:
    """Undoes the newest step that stands. Without `touch_world`, sheets and clock are taken to be back already."""
    old, ledger = step.record, campaign.ledger
    record = StepRecord(
        id=new_id(),
        kind="undo",
        title=say("step.undone", title=old.title),
        at=now,
        by=by,
        summary=old.summary,
        shares=tuple(
            share.model_copy(update={"balance_before": share.balance_after, "balance_after": share.balance_before})
            for share in old.shares
        ),
        clock_move=old.clock_move[::-1] if old.clock_move and touch_world else None,
        undoes=step.seq,
    )
    seq = _add(campaign, record, [Line(say("step.undoneCard", name=by, when=old.at))], f"undo:{old.id}", [])
    ledger.set_undone(step.seq)
    ledger.release(step.seq)
    for stored in reversed(ledger.updates_of(step.seq)):
        if stored.state != "dropped":
            # A pending update may have been written and not yet confirmed, so it is reversed like the others.
            ledger.put_update(stored.seq, "dropped" if stored.state == "pending" else "landed", stored.record)
            if touch_world:
                reverse = UpdateRecord(update=stored.record.update.reversed(), earlier=stored.record.earlier)
                ledger.add_updates(seq, stored.character, [reverse])
    for share in old.shares:
        member = campaign.members[share.character]
        campaign.change_member(
            member, balance=share.balance_before, consumed_until=share.consumed_until_before, last_step=seq
        )
        member.forget("rolls", "updates")
    still_spent = tuple(each for each in campaign.record.disputed if (roll := ledger.roll(each)) and roll.step)
    campaign.change(world_clock=old.world_clock_before, disputed=still_spent)
    if old.session:
        campaign.change(sessions_closed=old.session - 1)


def _share(member: Member, result: Result) -> Share:
    before = member.record.balance
    return Share(
        character=member.id,
        name=member.name,
        balance_before=before,
        balance_after=before if result.balance is None else result.balance.model_dump(mode="json"),
        consumed_until_before=member.record.consumed_until,
    )


def _add(campaign: Campaign, record: StepRecord, card: Sequence[Block], preview: str, labels: Sequence[str]) -> int:
    names = [share.name for share in record.shares]
    words = [english(record.title), english(record.summary), record.note, record.by, *names, *labels]
    search = search_text(words, (share.character for share in record.shares))
    return campaign.ledger.add_step(record, card, preview=preview, search=search)


def spent(use: Assessed) -> Spent:
    return Spent(
        skill=use.name,
        outcome=use.outcome,
        counts=use.use is not None,
        reason=use.reason,
        detail=use.attempt.detail,
        tags=use.ruling.tags,
    )


def use_search_text(member: Member, use: Assessed) -> str:
    return search_text((member.name, use.name, use.rolls[0].by))


def _consume(campaign: Campaign, seq: int, member: Member, uses: Sequence[Assessed]) -> None:
    rows: dict[str, tuple[Spent | None, str | None]] = {
        roll.id: (None, None) for roll in member.rolls.values() if roll.attempt is None
    }
    for use in uses:
        state = spent(use)
        rows |= {reroll.id: (None, None) for reroll in use.rolls[1:]}
        if len(use.rolls) > 1 and any(roll.secret for roll in use.rolls):
            public = {each.id: each for each in member.without_secret_rolls(use)}
            # A secret first roll may be revealed later, without its rerolls.
            first = public.pop(use.id, None) or member.without_rerolls(use)
            state = state.model_copy(update={"public": spent(first)})
            for each in public.values():
                rows[each.id] = spent(each).model_copy(update={"players_only": True}), use_search_text(member, each)
        rows[use.id] = state, use_search_text(member, use)
    campaign.ledger.consume(seq, ((roll_id, *row) for roll_id, row in rows.items()))
