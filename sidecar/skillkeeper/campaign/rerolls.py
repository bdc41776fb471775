"""Joining each reroll to the attempt that it repeats."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from skillkeeper.core.play import Attempt
from skillkeeper.ledger.records import RollRecord

MOST_CANDIDATES = 10  # The newest uses that the GM is offered for a reroll.


@dataclass(slots=True)
class RollGroup:
    """An attempt and its rerolls, oldest first."""

    rolls: list[RollRecord]
    attempts: list[Attempt]
    may_amend: Sequence[RollRecord] = ()  # For a reroll that fits several attempts, their first rolls.
    replaced: bool = False  # By a later attempt.
    replaces_used: bool = False  # Whether it corrects an attempt that a step has already paid for.


def amended_roll(roll: RollRecord, attempt: Attempt) -> str | None:
    return (roll.ruling and roll.ruling.amends) or attempt.amends


def group_rerolls(rolls: Iterable[RollRecord]) -> list[RollGroup]:
    groups: list[RollGroup] = []
    # Ownership is part of each key, so that nobody can amend another player's use.
    by_tie: dict[tuple[bool, str], RollGroup] = {}  # By roll id, and by `Attempt.group`.
    by_name: dict[tuple[bool, str], list[RollGroup]] = {}
    for roll in sorted(rolls, key=attrgetter("rolled_at", "id")):
        if (attempt := roll.attempt) is None:
            continue
        if attempt.replaces and attempt.group:
            if earlier := by_tie.get((roll.owned, attempt.group)):
                earlier.replaced = True
            paid = amended_roll(roll, attempt)
            groups.append(RollGroup([roll], [attempt], replaces_used=bool(paid and (roll.owned, paid) not in by_tie)))
            by_tie[roll.owned, roll.id] = by_tie[roll.owned, attempt.group] = groups[-1]
            continue
        tie = amended_roll(roll, attempt) or attempt.group
        namesakes = by_name.setdefault((roll.owned, attempt.rolled), [])
        candidates = namesakes if attempt.reroll and not tie else []
        group = by_tie.get((roll.owned, tie)) if tie else candidates[0] if len(candidates) == 1 else None
        if group is None:
            group = RollGroup([], [], [other.rolls[0] for other in candidates[-MOST_CANDIDATES:]])
            groups.append(group)
            if not candidates:
                namesakes.append(group)
        group.rolls.append(roll)
        group.attempts.append(attempt)
        by_tie[roll.owned, roll.id] = by_tie[roll.owned, tie or roll.id] = group
    return groups


def rolls_of_use(roll: RollRecord, among: Iterable[RollRecord]) -> list[RollRecord]:
    """The rolls of the use that it belongs to."""
    return next((group.rolls for group in group_rerolls(among) if roll in group.rolls), [roll])
