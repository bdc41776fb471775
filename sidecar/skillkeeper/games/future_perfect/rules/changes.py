"""What a step can do to a sheet. The adapter turns these into updates."""

from dataclasses import dataclass

from skillkeeper.core.steps import DroppedItem
from skillkeeper.games.future_perfect.rules.sheet import Skill
from skillkeeper.games.future_perfect.rules.skill_list import AttributeKey


@dataclass(frozen=True)
class PutSkill:
    """Makes the sheet's skill of this id as given, or adds it."""

    skill: Skill


@dataclass(frozen=True)
class RemoveSkill:
    skill: Skill


@dataclass(frozen=True)
class Redirect:
    """Points the weapons, powers and effects that name one skill at another name."""

    old: str
    new: str


@dataclass(frozen=True)
class SetAttribute:
    key: AttributeKey
    stored: int


@dataclass(frozen=True)
class AddEdge:
    dropped: DroppedItem | None  # None for Guts, which no compendium has.


Change = PutSkill | RemoveSkill | Redirect | SetAttribute | AddEdge
