"""Chooses the roll that stands among an attempt and its rerolls."""

from collections.abc import Sequence

from skillkeeper.rules.play import SUCCESSES, Attempt
from skillkeeper.systems.swade.dice import totals_of


def kept(attempts: Sequence[Attempt]) -> Attempt:
    """Nothing records which result a player kept. They may keep the best, but a critical failure ends the rerolling."""
    standing = attempts[0]
    for attempt in attempts[1:]:
        if "critical_failure" in (attempt.outcome, standing.outcome) or _worth(attempt) >= _worth(standing):
            standing = attempt
    return standing


def _worth(attempt: Attempt) -> tuple[bool, int]:
    return attempt.outcome in SUCCESSES, max(totals_of(attempt), default=0)
