"""Letting players take a party step for their own characters.

Opening it is a step of its own, which settles the terms, moves the clock for everyone, and can be undone.
"""

from collections.abc import Sequence

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.steps import CommitContext, new_step_record, pass_time, store_step, with_terms
from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import Proposal
from skillkeeper.core.text import say
from skillkeeper.ledger.records import Opening, StepRecord, Terms
from skillkeeper.ui.blocks import Line
from skillkeeper.ui.views import AnyStepKind


def commit_opening(
    campaign: Campaign, kind: AnyStepKind, proposal: Proposal, members: Sequence[Member], context: CommitContext
) -> None:
    record = replace(
        new_step_record(campaign, "opening", say("opened.title", title=kind.title), proposal, context),
        # The GM's summary may count secret uses. A length is public.
        summary=say("opened.days", count=proposal.days) if proposal.days else "",
        opening=Opening(kind=kind.kind, characters=tuple(member.id for member in members)),
    )
    store_step(campaign, record, [Line(record.summary)], context.key, [member.name for member in members])
    open_to_players(campaign, record)
    pass_time(campaign, record, context.until)


def open_to_players(campaign: Campaign, record: StepRecord) -> None:
    assert record.opening is not None
    kind = record.opening.kind
    for member in (campaign.members[character] for character in record.opening.characters):
        earlier = member.record.terms.get(kind)
        # Terms that the GM had not passed by are continued, so a second try stays a second try.
        repeats = earlier.repeats if earlier and record.world_clock_after is None else None
        terms = Terms(id=record.id, inputs=record.inputs, repeats=repeats)
        member.save(with_terms(member.record, kind, terms, opened=True))


def close_opening(member: Member, kind: str) -> None:
    """The GM can still run a second try that was opened to its player."""
    terms = member.record.terms.get(kind)
    kept = terms if terms and terms.repeats and kind in member.record.opened else None
    member.save(with_terms(member.record, kind, kept))


def on_terms(campaign: Campaign, kind: str, terms_id: str) -> list[Member]:
    return [member for member in campaign.party() if (terms := member.record.terms.get(kind)) and terms.id == terms_id]
