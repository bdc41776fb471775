"""Committing steps. Dice, balances and updates are stored together, before any sheet is touched."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

from skillkeeper.campaign import requests
from skillkeeper.campaign.assessment import AssessedUse
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.moments import keep_moment, rank_changes
from skillkeeper.campaign.plain_session import PLAIN_SESSION_END
from skillkeeper.campaign.recap import SessionRecap
from skillkeeper.campaign.rulings import with_shared
from skillkeeper.campaign.world_data import ClientClock
from skillkeeper.core.documents import new_id
from skillkeeper.core.english import english
from skillkeeper.core.frozen import JsonObject, replace
from skillkeeper.core.names import name_key
from skillkeeper.core.ranks import RankChange
from skillkeeper.core.steps import CharacterResult, Dice, Proposal
from skillkeeper.core.text import Text, say
from skillkeeper.ledger.history import search_text
from skillkeeper.ledger.records import (
    Answer,
    CharacterDelta,
    CharacterRecord,
    Draft,
    SpentUse,
    StepRecord,
    Terms,
    UpdateRecord,
)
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
    title: str = ""  # The GM's, for a session.
    drafts: dict[str, Draft] = field(default_factory=dict)
    terms: Terms | None = None  # If so, its time has passed and its session has ended already.


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def uses_taken(member: Member, until: int) -> list[AssessedUse]:
    """A question about a secret roll waits for the next step: holding a player's own would give it away."""
    return [use for use in member.uses(until=until) if not use.question]


def commit_step(
    campaign: Campaign, kind: AnyStepKind, proposal: Proposal, members: Sequence[Member], context: CommitContext
) -> int:
    dice = Dice(fair_die)
    outcome = kind.resolve(proposal, dice)
    by_character = {result.character: result for result in outcome.results}
    results = [by_character.get(member.id) or CharacterResult(member.id) for member in members]
    moved = {member.id: rank_changes(member, result.changes) for member, result in zip(members, results, strict=True)}
    session = campaign.record.sessions_closed + 1 if kind.scope == "session" and not context.terms else None
    record = replace(
        new_step_record(campaign, kind.kind, _title(campaign, kind, session, context), proposal, context),
        dice=tuple(dice.log),
        shares=tuple(
            character_delta(member, _balance_after(member, result), kind.kind, moved[member.id])
            for member, result in zip(members, results, strict=True)
        ),
        session=session,
    )
    card, words = [*kind.card(outcome)], {name for result in results for name in result.rolled_for}
    words |= {english(entry.label) for result in results for entry in result.history}
    if session:
        recap = SessionRecap(
            campaign, list(zip(members, results, strict=True)), context.until, takes_uses=kind.consumes
        )
        card, words = [*card, *recap.blocks()], words | recap.skills
    if context.note:
        card.append(Line(context.note, "muted"))
    seq = store_step(campaign, record, card, context.key, sorted(words))

    for member, result, delta in zip(members, results, record.shares, strict=True):
        uses = uses_taken(member, context.until)
        if result.changes:
            updates = campaign.game.adapter.updates(member.document, member.character(uses), result.changes)
            member.updates.add(seq, (UpdateRecord(update=update) for update in updates))
            keep_moment(member, record, moved[member.id])
        campaign.ledger.add_history(seq, record.at, member.id, result.history)
        _keep_corrections(member, result)
        if kind is not PLAIN_SESSION_END:
            take_part(campaign, seq, member, kind.kind, delta, uses if kind.consumes else None, context.until)
    pass_time(campaign, record, context.until)
    return seq


def new_step_record(
    campaign: Campaign, kind: str, title: Text, proposal: Proposal, context: CommitContext
) -> StepRecord:
    """With no dice and no shares yet."""
    ends_at = context.clock.world_time if context.clock_to is None else context.clock_to
    return StepRecord(
        id=new_id(),
        kind=kind,
        title=title,
        at=context.clock.now,
        by=context.by,
        summary=proposal.summary,
        note=context.note,
        settings=campaign.settings.to_json_object(),
        inputs=context.inputs,
        drafts=context.drafts,
        until=context.until,
        clock_move=None if context.clock_to is None else (context.clock.world_time, context.clock_to),
        world_clock_before=campaign.record.world_clock,
        world_clock_after=ends_at if proposal.days and not context.terms else None,
    )


def pass_time(campaign: Campaign, record: StepRecord, until: int) -> None:
    """What a stored step does to the campaign as a whole."""
    for key, used in record.drafts.items():
        campaign.ledger.drafts.remove_fields(key, used)
    if record.session:
        campaign.close_session(until)
    if record.world_clock_after is not None:
        campaign.save(replace(campaign.record, world_clock=record.world_clock_after))


def _title(campaign: Campaign, kind: AnyStepKind, session: int | None, context: CommitContext) -> Text:
    if repeated := repeated_step(campaign, context.terms):
        return say("again.title", title=repeated.record.title)
    if session and context.title:
        return say("step.sessionTitled", number=session, title=context.title)
    return say("step.sessionEnded", number=session) if session else kind.title


def repeated_step(campaign: Campaign, terms: Terms | None) -> StoredStep | None:
    return campaign.ledger.step(terms.repeats) if terms and terms.repeats else None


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
    if uses is not None:
        _consume_uses(campaign, seq, member, uses)
        member.save(replace(member.record, consumed_until=max(member.record.consumed_until, until)))
        for request in requests.waiting_requests(member):
            if request.mark and request.mark.use not in member.rolls:
                requests.answer(member, request.id, approved=False, reason=say("mark.tooLate"), step=seq)
    record = member.record
    if terms := record.terms.get(kind):
        record = replace(record, terms_met=terms.id)
    member.save(replace(with_terms(record, kind, None), balance=delta.balance_after, last_step=seq))


def with_terms(record: CharacterRecord, kind: str, terms: Terms | None, *, opened: bool = False) -> CharacterRecord:
    """`opened` lets its player take the step."""
    others = {other: kept for other, kept in record.terms.items() if other != kind}
    return replace(
        record,
        terms=others | ({kind: terms} if terms else {}),
        opened=(*(other for other in record.opened if other != kind), *([kind] if opened else [])),
    )


def _keep_corrections(member: Member, result: CharacterResult[object]) -> None:
    if result.profile or result.answers:
        answers = {answer.link: Answer(label=answer.label, skill=answer.skill) for answer in result.answers}
        profile = result.profile.to_json_object() if result.profile else member.record.profile
        member.save(replace(member.record, profile=profile, answers=member.record.answers | answers))


def stored_card(campaign: Campaign, step: StoredStep) -> Sequence[Block]:
    # Blocks as plain data, which is sent in just the form that their classes are.
    return cast(Sequence[Block], campaign.ledger.card(step.seq))


def use_search_text(member: Member, use: AssessedUse) -> str:
    return search_text((member.name, use.name, use.rolls[0].by), [name_key(use.ruling.note)])


def _balance_after(member: Member, result: CharacterResult[object]) -> JsonObject:
    return member.record.balance if result.balance is None else result.balance.to_json_object()


def character_delta(
    member: Member, balance_after: JsonObject, kind: str = "", moved: Sequence[RankChange] = ()
) -> CharacterDelta:
    return CharacterDelta(
        character=member.id,
        name=member.name,
        balance_before=member.record.balance,
        balance_after=balance_after,
        consumed_until_before=member.record.consumed_until,
        was_opened=kind in member.record.opened,
        terms_before=member.record.terms.get(kind),
        rose=sum(change.gain > 0 for change in moved),
        fell=sum(change.gain < 0 for change in moved),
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
            public = {part.id: part for part in member.assessor.assess(open_rolls)}
            # A secret first roll may be revealed later, without its rerolls.
            first = public.pop(use.id, None) or member.assessor.assess(use.rolls[:1])[0]
            spent = replace(spent, public=first.as_spent())
            for part in public.values():
                rows[part.id] = replace(part.as_spent(), players_only=True), use_search_text(member, part)
        rows[use.id] = spent, use_search_text(member, use)
    campaign.ledger.consume(seq, ((roll_id, *row) for roll_id, row in rows.items()))
    member.reload_rolls()
