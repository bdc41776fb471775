"""Up to when a step takes in rolls. Only a session end has a choice."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.steps import repeated_step
from skillkeeper.core.frozen import JsonObject
from skillkeeper.ledger.records import Terms
from skillkeeper.ledger.rows import StoredStep
from skillkeeper.ui.views import AnyStepKind

GAP_BETWEEN_SESSIONS = 8 * 3600 * 1000

RollT = TypeVar("RollT")


def split_at_long_gaps(rolls: Sequence[RollT], time_of: Callable[[RollT], int]) -> list[Sequence[RollT]]:
    """The evenings in which these were rolled, for a GM who has not ended each session. They come oldest first."""
    times = pairwise(map(time_of, rolls))
    cuts = [index for index, (last, first) in enumerate(times, 1) if first - last >= GAP_BETWEEN_SESSIONS]
    return [rolls[start:end] for start, end in pairwise([0, *cuts, len(rolls)])]


def took_until(campaign: Campaign, step: StoredStep) -> int:
    record, ends = step.record, campaign.session_ends
    return record.until or (ends[record.session - 1] if record.session and record.session <= len(ends) else record.at)


def terms_until(campaign: Campaign, terms: Terms) -> int:
    """What is rolled after a step was opened, or first taken, belongs to the next one."""
    step = repeated_step(campaign, terms) or campaign.ledger.step_by_id(terms.id)
    assert step is not None
    return took_until(campaign, step)


class StepSpan:
    def __init__(
        self, campaign: Campaign, kind: AnyStepKind, members: Sequence[Member], now: int, terms: Terms | None
    ) -> None:
        self._campaign, self._kind, self._members, self._now, self._terms = campaign, kind, members, now, terms
        # Where a session that an undo has reopened ended before.
        self.reopened_end = campaign.reopened_end if kind.scope == "session" and not terms else None

    @cached_property
    def stops(self) -> list[int]:
        """Where else than now the session could end: where it did before, or at the last roll before a long gap."""
        if self.reopened_end is not None:
            return [self.reopened_end, *_last_before_gaps(self._later_rolls)] if self._later_rolls else []
        if self._kind.scope != "session" or not self._kind.consumes or self._terms:
            return []
        return _last_before_gaps(self._rolls_after_session(self._campaign.record.sessions_closed))

    @property
    def usual_stop(self) -> int | None:
        """The first, unless the table simply played on after the undo."""
        if self.reopened_end is not None and self._later_rolls and self._undone_end:
            first, undo = self._later_rolls[0], self._campaign.ledger.undo_of(self._undone_end.seq)
            if undo and undo.record.at < first < self.reopened_end + GAP_BETWEEN_SESSIONS:
                return next(iter(self.stops[1:]), None)
        return next(iter(self.stops), None)

    @property
    def inputs(self) -> JsonObject:
        """The terms, or what the GM had entered for a reopened session."""
        if self._terms:
            return self._terms.inputs
        return self._undone_end.record.inputs if self._undone_end else {}

    def until(self, stop: int | None) -> int:
        if self._terms:
            return terms_until(self._campaign, self._terms)
        if self.reopened_end is not None and (stop == self.reopened_end or not self.stops):
            return self.reopened_end
        # Into the gap, so that the evening's last rolls go with it whether they counted or not.
        return self._campaign.latest(self._now) if stop is None else stop + GAP_BETWEEN_SESSIONS // 2

    @cached_property
    def _undone_end(self) -> StoredStep | None:
        number = self._campaign.record.sessions_closed + 1
        return None if self.reopened_end is None else self._campaign.ledger.last_end_of_session(number)

    @cached_property
    def _later_rolls(self) -> list[int]:
        """Those since the reopened session's end, unless a later reopened session has them."""
        number = self._campaign.record.sessions_closed + 1
        return self._rolls_after_session(number) if len(self._campaign.session_ends) == number else []

    def _rolls_after_session(self, number: int) -> list[int]:
        uses = (use for member in self._members for use in member.uses())
        return sorted(use.rolled_at for use in uses if use.use and use.session > number)


def _last_before_gaps(times: Sequence[int]) -> list[int]:
    return [evening[-1] for evening in split_at_long_gaps(times, lambda time: time)[:-1]]
