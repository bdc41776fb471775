"""What a step can do to a sheet. The adapter turns these into updates."""

from dataclasses import dataclass
from typing import Any

from skillkeeper.rules.future_perfect.model import Skill
from skillkeeper.rules.future_perfect.skill_list import AttributeKey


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
    dropped: dict[str, Any] | None  # The dragged item, as `Form.item` gives it. None for Guts, which no compendium has.


Change = PutSkill | RemoveSkill | Redirect | SetAttribute | AddEdge
