"""The step that gives a deleted actor's progress to the actor that was made in its place."""

from pydantic import ValidationError

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.handover import added_balances, hand_over, plan_handover
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.steps import character_delta, store_step
from skillkeeper.core.documents import new_id
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import first_fault, replace
from skillkeeper.core.steps import HistoryEntry
from skillkeeper.core.text import say
from skillkeeper.ledger.records import StepRecord
from skillkeeper.ui.blocks import Line


def commit_handover(campaign: Campaign, old: Member, heir: Member, *, by: str, now: int) -> None:
    handover, summary = plan_handover(campaign, old, heir), say("roster.movedFromTo", name=old.name, heir=heir.name)
    record = StepRecord(
        id=new_id(),
        kind="handover",
        title=say("roster.moved"),
        at=now,
        by=by,
        summary=summary,
        shares=(
            character_delta(old, {}),
            character_delta(heir, added_balances(old.record.balance, heir.record.balance)),
        ),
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
