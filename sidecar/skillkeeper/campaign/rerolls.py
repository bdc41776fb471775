"""Joining each reroll to the attempt that it repeats."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from skillkeeper.core.play import Attempt
from skillkeeper.ledger.records import RollRecord

MOST_CANDIDATES = 10  # The newest uses that the GM is offered for a reroll.

_order = attrgetter("rolled_at", "id")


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


class RollGroups:
    """Rolls in their groups. The public ones leave out the secret rolls."""

    def __init__(self, rolls: Iterable[RollRecord], *, public: bool = False) -> None:
        self.groups: list[RollGroup] = []  # Oldest first.
        self.by_roll: dict[str, RollGroup] = {}
        self._public = public
        self._newest = (-1, "")
        self._any_in_doubt = False
        # Ownership is part of each key, so that nobody can amend another player's use.
        self._by_tie: dict[tuple[bool, str], RollGroup] = {}  # By roll id, and by `Attempt.group`.
        self._by_name: dict[tuple[bool, str], list[RollGroup]] = {}
        for roll in sorted(rolls, key=_order):
            self.put(roll)

    def put(self, roll: RollRecord) -> list[RollGroup] | None:
        """Takes a new or changed roll, and returns the groups that have changed.

        Returns None, and does nothing, if the roll could change how others are grouped.
        """
        attempt = None if self._public and roll.secret else roll.attempt
        if group := self.by_roll.get(roll.id):
            index = [other.id for other in group.rolls].index(roll.id)
            same_ties = attempt and _ties(roll, attempt) == _ties(group.rolls[index], group.attempts[index])
            if attempt is None or not same_ties or self._any_in_doubt:
                return None
            group.rolls[index], group.attempts[index] = roll, attempt
            return [group]
        if attempt is None:
            return []
        if _order(roll) < self._newest:
            return None
        self._newest = _order(roll)
        if attempt.replaces and attempt.group:
            return self._add_replacement(roll, attempt, attempt.group)
        return [self._add(roll, attempt)]

    def _add_replacement(self, roll: RollRecord, attempt: Attempt, tie: str) -> list[RollGroup]:
        if earlier := self._by_tie.get((roll.owned, tie)):
            earlier.replaced = True
        paid = amended_roll(roll, attempt)
        group = RollGroup([roll], [attempt], replaces_used=bool(paid and (roll.owned, paid) not in self._by_tie))
        self.groups.append(group)
        self.by_roll[roll.id] = self._by_tie[roll.owned, roll.id] = self._by_tie[roll.owned, tie] = group
        return [earlier, group] if earlier else [group]

    def _add(self, roll: RollRecord, attempt: Attempt) -> RollGroup:
        tie = amended_roll(roll, attempt) or attempt.group
        namesakes = self._by_name.setdefault((roll.owned, attempt.rolled), [])
        candidates = namesakes if attempt.reroll and not tie else []
        group = self._by_tie.get((roll.owned, tie)) if tie else candidates[0] if len(candidates) == 1 else None
        if group is None:
            group = RollGroup([], [], [other.rolls[0] for other in candidates[-MOST_CANDIDATES:]])
            self.groups.append(group)
            if candidates:
                self._any_in_doubt = True
            else:
                namesakes.append(group)
        group.rolls.append(roll)
        group.attempts.append(attempt)
        self.by_roll[roll.id] = self._by_tie[roll.owned, roll.id] = self._by_tie[roll.owned, tie or roll.id] = group
        return group


def _ties(roll: RollRecord, attempt: Attempt) -> object:
    """All that decides which group a roll is in."""
    amended = amended_roll(roll, attempt)
    return roll.rolled_at, roll.owned, amended, attempt.rolled, attempt.group, attempt.reroll, attempt.replaces


def rolls_of_use(roll: RollRecord, among: Iterable[RollRecord]) -> list[RollRecord]:
    """The rolls of the use that it belongs to."""
    group = RollGroups(among).by_roll.get(roll.id)
    return group.rolls if group else [roll]
