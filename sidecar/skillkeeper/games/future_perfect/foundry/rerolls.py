"""Chooses the roll that stands among an attempt and its rerolls."""

from collections.abc import Sequence

from skillkeeper.core.play import SUCCESSES, Attempt
from skillkeeper.games.future_perfect.foundry.dice import USUAL_TARGET, against, target_of, totals_of
from skillkeeper.games.future_perfect.foundry.facts import facts_of


def final_attempt(attempts: Sequence[Attempt]) -> Attempt:
    """Nothing records which result a player kept. They may keep the best, but a critical failure ends the rerolling."""
    standing, *rerolls = _with_request_first(attempts)
    for attempt in rerolls:
        if "critical_failure" in (attempt.outcome, standing.outcome) or _worth(attempt) >= _worth(standing):
            standing = attempt
    return standing


def _with_request_first(attempts: Sequence[Attempt]) -> Sequence[Attempt]:
    """A requested roll knows its target. It replaces SWADE's own message of the same dice, and judges the rerolls."""
    requested = next((attempt for attempt in attempts if facts_of(attempt).requested), None)
    if requested is None:
        return attempts
    target = target_of(requested)
    if target is None and requested.outcome == "failure":
        # It lost a contest, or the GM crossed it out, so nothing but a higher roll can do better.
        target = max([USUAL_TARGET, *(total + 1 for total in totals_of(requested))])
    posted = (each for each in attempts if each is not requested and not each.reroll)
    first = next(filter(_is_corrected, posted), requested)
    rerolls = (each for each in attempts if each.reroll)
    return [first, *(each if target is None or _is_corrected(each) else against(each, target) for each in rerolls)]


def _is_corrected(attempt: Attempt) -> bool:
    """Whether the GM has given it an outcome that its dice do not."""
    target = target_of(attempt)
    return against(attempt, USUAL_TARGET if target is None else target).outcome != attempt.outcome


def _worth(attempt: Attempt) -> tuple[bool, int]:
    return attempt.outcome in SUCCESSES, max(totals_of(attempt), default=0)
