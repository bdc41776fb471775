"""Calendar days in the GM's time zone, as times on the Foundry server's clock."""

from datetime import date, timedelta

from skillkeeper.campaign.world_data import ClientClock
from skillkeeper.core.errors import Refusal
from skillkeeper.core.text import say

_EPOCH = date(1970, 1, 1)


def day_of(time: int, clock: ClientClock) -> date:
    return _EPOCH + timedelta(minutes=time // 60_000 + clock.utc_offset)


def start_of_past_day(day: date, clock: ClientClock) -> int:
    start = ((day - _EPOCH).days * 1440 - clock.utc_offset) * 60_000
    if start > clock.now:
        raise Refusal(say("setup.future"))
    return start
