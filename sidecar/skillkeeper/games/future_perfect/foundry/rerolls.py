"""Chooses the roll that stands among an attempt and its rerolls."""

from collections.abc import Sequence

from skillkeeper.core.frozen import replace
from skillkeeper.core.play import SUCCESSES, Attempt
from skillkeeper.core.text import say
from skillkeeper.games.future_perfect.foundry.dice import USUAL_TARGET, against, target_of, totals_of
from skillkeeper.games.future_perfect.foundry.facts import facts_of


def final_attempt(attempts: Sequence[Attempt]) -> Attempt:
    """Nothing records which result a player kept. They may keep the best, but a critical failure ends the rerolling."""
    final, *rerolls = judged_together(attempts)
    for attempt in rerolls:
        if "critical_failure" in (attempt.outcome, final.outcome) or _worth(attempt) >= _worth(final):
            final = attempt
    return final


def judged_together(attempts: Sequence[Attempt]) -> Sequence[Attempt]:
    """A requested roll knows its target. It stands for SWADE's own message of the same dice, and judges the rerolls."""
    requested = next((attempt for attempt in attempts if facts_of(attempt).requested), None)
    if requested is None:
        return attempts
    target = target_of(requested)
    posted = (attempt for attempt in attempts if attempt is not requested and not attempt.reroll)
    first = next(filter(_is_corrected, posted), requested)

    def judged(reroll: Attempt) -> Attempt:
        if _is_corrected(reroll):
            return reroll
        # With no target, it may have lost a contest, or the GM may have crossed it out.
        return after_correction(reroll, requested) if target is None else against(reroll, target)

    return [judged(attempt) if attempt.reroll else first for attempt in attempts]


def after_correction(attempt: Attempt, corrected: Attempt) -> Attempt:
    """If a 5 failed then so does a 4, and if a 3 succeeded then so does another."""
    totals, known = totals_of(attempt), totals_of(corrected)
    if not totals or not known:
        return attempt
    shown = list(map(str, totals))
    if (attempt.outcome, corrected.outcome) == ("success", "failure") and max(totals) <= max(known):
        detail = say("future-perfect.roll.noBetter", totals=shown, other=max(known))
        return replace(attempt, outcome="failure", detail=detail)
    if attempt.outcome == "failure" and corrected.outcome in SUCCESSES and max(totals) >= max(known):
        detail = say("future-perfect.roll.noWorse", totals=shown, other=max(known))
        return replace(attempt, outcome="success", detail=detail)
    return attempt


def _is_corrected(attempt: Attempt) -> bool:
    """Whether the GM has given it an outcome that its dice do not."""
    target = target_of(attempt)
    return against(attempt, USUAL_TARGET if target is None else target).outcome != attempt.outcome


def _worth(attempt: Attempt) -> tuple[bool, int]:
    return attempt.outcome in SUCCESSES, max(totals_of(attempt), default=0)
