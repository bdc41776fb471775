"""Mending the times on record after a clock has been ahead.

Whether a roll is paused or late, and which session it is in, is decided by comparing times. One time that lies in the
future would decide that wrongly until the day came. So whenever the Foundry server is seen to write something, every
later time on record is moved to just before that moment. They keep their order, so no verdict changes.
"""

from collections.abc import Callable

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.core.frozen import replace
from skillkeeper.ledger.records import CampaignRecord, CharacterRecord, StepRecord

TOLERANCE_MS = 5000  # What the delays between browsers and servers can explain.
ONE_EVENING_MS = 24 * 3600 * 1000

Move = Callable[[int], int]


def repair_times(campaign: Campaign, server_time: int) -> bool:
    """Returns False if it is `server_time` that seems wrong, since it would put several evenings in the future."""
    if campaign.newest_time <= server_time + TOLERANCE_MS:
        return True
    ledger = campaign.ledger
    steps = ledger.steps_after(0)
    events = [at for at in (campaign.record.started_at, *(step.record.at for step in steps)) if at > server_time]
    if events and max(events) - min(events) > ONE_EVENING_MS:
        return False

    rolls = ledger.rolls_after(server_time)
    times = {*campaign.session_ends, *(stored.record.rolled_at for stored in rolls)}

    def note(at: int) -> int:
        times.add(at)
        return at

    _moved_campaign(campaign.record, note)
    for member in campaign.members.values():
        _moved_character(member.record, note)
    for step in steps:
        _moved_step(step.record, note)
    newest_first = sorted((at for at in times if at >= server_time), reverse=True)
    earlier = {at: server_time - place for place, at in enumerate(newest_first, 1)}

    def move(at: int) -> int:
        return earlier.get(at, at)

    ledger.put_campaign(_moved_campaign(campaign.record, move))
    for number, at in enumerate(campaign.session_ends, 1):
        ledger.put_session_end(number, move(at))
    for member in campaign.members.values():
        ledger.put_character(_moved_character(member.record, move))
    for step in steps:
        if (moved := _moved_step(step.record, move)) != step.record:
            ledger.put_step(step.seq, moved)
    for stored in rolls:
        ledger.put_roll(stored.character, replace(stored.record, rolled_at=move(stored.record.rolled_at)))
    campaign.reload_times()
    return True


def _moved_campaign(record: CampaignRecord, move: Move) -> CampaignRecord:
    return replace(
        record,
        count_from=move(record.count_from),
        started_at=move(record.started_at),
        recovered_at=move(record.recovered_at),
        pauses=tuple((move(start), end and move(end)) for start, end in record.pauses),
    )


def _moved_character(record: CharacterRecord, move: Move) -> CharacterRecord:
    return replace(
        record,
        count_from=move(record.count_from),
        consumed_until=move(record.consumed_until),
        untracked=tuple((move(start), move(end)) for start, end in record.untracked),
    )


def _moved_step(record: StepRecord, move: Move) -> StepRecord:
    shares = (replace(delta, consumed_until_before=move(delta.consumed_until_before)) for delta in record.shares)
    return replace(record, at=move(record.at), until=record.until and move(record.until), shares=tuple(shares))
