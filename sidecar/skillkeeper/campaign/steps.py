"""Committing steps. Dice, balances and updates are stored together, before any sheet is touched."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

from pydantic import ValidationError

from skillkeeper.campaign.assessment import AssessedUse
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.handover import added_balances, hand_over, plan_handover
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.rulings import with_shared
from skillkeeper.campaign.world_data import ClientClock
from skillkeeper.core.documents import new_id
from skillkeeper.core.english import english
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import JsonObject, first_fault, replace
from skillkeeper.core.steps import CharacterResult, Dice, HistoryEntry, Proposal
from skillkeeper.core.text import say
from skillkeeper.ledger.history import search_text
from skillkeeper.ledger.records import Answer, CharacterDelta, SpentUse, StepRecord, UpdateRecord
from skillkeeper.ledger.rows import StoredStep
from skillkeeper.ui.blocks import Block, Line
from skillkeeper.ui.views import AnyStepKind


@dataclass(frozen=True)
class CommitContext:
    """The circumstances of a commit."""

    key: str  # Tells a repeat of this commit from any other.
    by: str
    clock: ClientClock
    until: int  # The step takes in what was rolled up to this time.
    clock_to: float | None = None
    note: str = ""
    inputs: JsonObject = field(default_factory=dict)


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def uses_taken(member: Member, until: int) -> list[AssessedUse]:
    """A question about a secret roll waits for the next step: holding a player's own would give it away."""
    return [use for use in member.uses(until=until) if not use.question]


def commit_step(
    campaign: Campaign, kind: AnyStepKind, proposal: Proposal, members: Sequence[Member], context: CommitContext
) -> None:
    dice = Dice(fair_die)
    outcome = kind.resolve(proposal, dice)
    by_character = {result.character: result for result in outcome.results}
    results = [by_character.get(member.id) or CharacterResult(member.id) for member in members]
    session = campaign.record.sessions_closed + 1 if kind.scope == "session" else None
    ends_at = context.clock.world_time if context.clock_to is None else context.clock_to
    record = StepRecord(
        id=new_id(),
        kind=kind.kind,
        title=say("step.sessionEnded", number=session) if session else kind.title,
        at=context.clock.now,
        by=context.by,
        summary=proposal.summary,
        note=context.note,
        settings=campaign.settings.to_json_object(),
        dice=tuple(dice.log),
        shares=tuple(
            _delta(member, _balance_after(member, result), was_opened=kind.kind in member.record.opened)
            for member, result in zip(members, results, strict=True)
        ),
        inputs=context.inputs if session else {},
        until=context.until,
        session=session,
        clock_move=None if context.clock_to is None else (context.clock.world_time, context.clock_to),
        world_clock_before=campaign.record.world_clock,
        world_clock_after=ends_at if proposal.days else None,
    )
    card = [*kind.card(outcome), *([Line(context.note, "muted")] if context.note else [])]
    labels = {english(entry.label) for result in results for entry in result.history}
    seq = store_step(campaign, record, card, context.key, sorted(labels))

    for member, result, delta in zip(members, results, record.shares, strict=True):
        uses = uses_taken(member, context.until)
        if result.changes:
            updates = campaign.game.adapter.updates(member.document, member.character(uses), result.changes)
            member.updates.add(seq, (UpdateRecord(update=update) for update in updates))
        campaign.ledger.add_history(seq, record.at, member.id, result.history)
        _keep_corrections(member, result)
        take_part(campaign, seq, member, kind.kind, delta, uses if kind.consumes else None, context.until)
    if session:
        campaign.close_session(context.until)
    if record.world_clock_after is not None:
        campaign.save(replace(campaign.record, world_clock=record.world_clock_after))


def take_part(
    campaign: Campaign,
    seq: int,
    member: Member,
    kind: str,
    delta: CharacterDelta,
    uses: Sequence[AssessedUse] | None,
    until: int,
) -> None:
    """Gives a character its share of a stored step. `uses` is None for a step that consumes none."""
    record = member.record
    if uses is not None:
        _consume_uses(campaign, seq, member, uses)
        record = replace(record, consumed_until=max(record.consumed_until, until))
    opened = tuple(other for other in record.opened if other != kind)
    member.save(replace(record, balance=delta.balance_after, last_step=seq, opened=opened))


def _keep_corrections(member: Member, result: CharacterResult[object]) -> None:
    if result.profile or result.answers:
        answers = {answer.link: Answer(label=answer.label, skill=answer.skill) for answer in result.answers}
        profile = result.profile.to_json_object() if result.profile else member.record.profile
        member.save(replace(member.record, profile=profile, answers=member.record.answers | answers))


def commit_handover(campaign: Campaign, old: Member, heir: Member, *, by: str, now: int) -> None:
    handover, summary = plan_handover(campaign, old, heir), say("roster.movedFromTo", name=old.name, heir=heir.name)
    record = StepRecord(
        id=new_id(),
        kind="handover",
        title=say("roster.moved"),
        at=now,
        by=by,
        summary=summary,
        shares=(_delta(old, {}), _delta(heir, added_balances(old.record.balance, heir.record.balance))),
        world_clock_before=campaign.record.world_clock,
        handover=handover,
    )
    seq = store_step(campaign, record, [Line(summary)], f"handover:{record.id}", [])
    hand_over(campaign, old, heir, handover, seq)
    entry = HistoryEntry(
        label=say("roster.progress"), before=say("roster.own"), after=say("roster.both", name=old.name)
    )
    campaign.ledger.add_history(seq, now, heir.id, [entry])
    for member, delta in zip((old, heir), record.shares, strict=True):
        member.save(replace(member.record, balance=delta.balance_after, last_step=seq))
    try:
        campaign.check_fits_rules(heir.record)
    except ValidationError as error:
        raise Refusal(say("error.command", cause=first_fault(error))) from None


def stored_card(campaign: Campaign, step: StoredStep) -> Sequence[Block]:
    # Blocks as plain data, which is sent in just the form that their classes are.
    return cast(Sequence[Block], campaign.ledger.card(step.seq))


def use_search_text(member: Member, use: AssessedUse) -> str:
    return search_text((member.name, use.name, use.rolls[0].by))


def _balance_after(member: Member, result: CharacterResult[object]) -> JsonObject:
    return member.record.balance if result.balance is None else result.balance.to_json_object()


def _delta(member: Member, balance_after: JsonObject, *, was_opened: bool = False) -> CharacterDelta:
    return CharacterDelta(
        character=member.id,
        name=member.name,
        balance_before=member.record.balance,
        balance_after=balance_after,
        consumed_until_before=member.record.consumed_until,
        was_opened=was_opened,
    )


def store_step(campaign: Campaign, record: StepRecord, card: Sequence[Block], key: str, labels: Sequence[str]) -> int:
    names = [delta.name for delta in record.shares]
    words = [english(record.title), english(record.summary), record.note, record.by, *names, *labels]
    search = search_text(words, (delta.character for delta in record.shares))
    return campaign.ledger.add_step(record, card, preview=key, search=search)


def _consume_uses(campaign: Campaign, seq: int, member: Member, uses: Sequence[AssessedUse]) -> None:
    rows: dict[str, tuple[SpentUse | None, str | None]] = {
        roll.id: (None, None) for roll in member.rolls.values() if roll.attempt is None
    }
    for use in uses:
        spent = use.as_spent()
        rows |= {reroll.id: (None, None) for reroll in use.rolls[1:]}
        if len(use.rolls) > 1 and any(roll.secret for roll in use.rolls):
            # With the whole ruling, so that what players read agrees with what was paid.
            open_rolls = (with_shared(roll, use.ruling) for roll in use.rolls if not roll.secret)
            public = {part.id: part for part in member.assess(open_rolls)}
            # A secret first roll may be revealed later, without its rerolls.
            first = public.pop(use.id, None) or member.assess(use.rolls[:1])[0]
            spent = replace(spent, public=first.as_spent())
            for part in public.values():
                rows[part.id] = replace(part.as_spent(), players_only=True), use_search_text(member, part)
        rows[use.id] = spent, use_search_text(member, use)
    campaign.ledger.consume(seq, ((roll_id, *row) for roll_id, row in rows.items()))
    member.reload_rolls()
