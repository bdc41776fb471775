"""How the GM's rulings are kept on the rolls of a use.

The shared part of a ruling is stored on every roll, so that it holds whichever of them is later edited or retracted.
A change made through a secret roll is stored on the secret rolls alone, since the players' view has only the others.
"""

from collections.abc import Callable, Sequence

from skillkeeper.core.frozen import replace
from skillkeeper.core.play import RollOutcome
from skillkeeper.ledger.records import RollRecord, Ruling


def ruling_of(rolls: Sequence[RollRecord]) -> Ruling:
    rulings = [roll.ruling for roll in rolls if roll.ruling]
    return next((ruling for ruling in rulings if ruling.secret), rulings[0]) if rulings else Ruling()


def with_changed_ruling(
    rolls: Sequence[RollRecord], through: str, change: Callable[[Ruling], Ruling]
) -> list[RollRecord]:
    """The rolls after a change to the shared part, made on the card of the roll whose id is `through`."""
    in_secret = any(roll.id == through and roll.secret for roll in rolls)
    full = change(ruling_of(rolls))
    public = change(ruling_of([roll for roll in rolls if not roll.secret]))
    for_secret_rolls = replace(full, secret=full.secret or in_secret)
    return [
        with_shared(roll, for_secret_rolls) if roll.secret else roll if in_secret else with_shared(roll, public)
        for roll in rolls
    ]


def with_shared(roll: RollRecord, shared: Ruling) -> RollRecord:
    own = roll.ruling or Ruling()
    ruling = replace(shared, outcome=own.outcome, corrected=own.corrected, amends=own.amends, ignored=own.ignored)
    return replace(roll, ruling=ruling)


def is_ignored(roll: RollRecord) -> bool:
    return roll.ruling is not None and roll.ruling.ignored


def shown_correction(roll: RollRecord) -> RollOutcome | None:
    """The outcome that the GM gave for the dice that the message shows now. Some cards are rerolled in place."""
    ruling = roll.ruling or Ruling()
    rerolled = ruling.corrected and roll.attempt and ruling.corrected.shown_roll != roll.attempt.shown_roll
    return None if rerolled else ruling.outcome
