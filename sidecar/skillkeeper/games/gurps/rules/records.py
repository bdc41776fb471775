"""What a campaign stores for this rule set: its settings, and each character's profile and balance."""

from typing import Literal

from skillkeeper.core.frozen import Frozen
from skillkeeper.core.play import Character, RuleContext, SkillRef
from skillkeeper.games.gurps.rules.sheet import Attribute, Basis, Coverage, Group, GurpsSheet, Memory

TargetBase = Literal["attribute", "majority", "average"]


class Occupation(Frozen):
    id: int
    name: str
    skills: tuple[str, ...] = ()  # By name. One with no speciality stands for all of them.


class Settings(Frozen):
    spells_at_risk: bool = True
    base: TargetBase = "attribute"
    between_rows: Literal["worse", "better"] = "worse"
    long_downtime: Literal["monthly", "yearly"] = "monthly"
    critical_points: Literal["own", "gift"] = "own"
    occupations: tuple[Occupation, ...] = ()


class SkillFacts(SkillRef):
    points: int = 0
    attribute: Attribute | None = None
    wildcard: bool = False
    head_start: int = 0
    bases: tuple[Basis, ...] = ()


class FileFacts(Frozen):
    """What a character builder's file knows and an import drops."""

    file_name: str
    skills: tuple[SkillFacts, ...] = ()
    weapons: dict[str, tuple[Basis, ...]] = {}  # By `Weapon.id`.
    talents: tuple[Coverage, ...] = ()
    memory: Memory = "none"
    disabled_traits: tuple[str, ...] = ()  # By id. An import lists them as if they were in force.


class GivenAttribute(SkillRef):
    attribute: Attribute


class Profile(Frozen):
    """All but `file` are the GM's own entries, which outrank whatever is detected."""

    occupation: int | None = None
    occupation_skills: tuple[SkillRef, ...] = ()
    exempt: tuple[SkillRef, ...] = ()
    memory: Memory | None = None
    coverage: tuple[Coverage, ...] = ()
    attributes: tuple[GivenAttribute, ...] = ()
    file: FileFacts | None = None


class Allowance(Frozen):
    """What a critical success lets the player spend, until the character's next downtime."""

    group: Group
    points: int
    skills: tuple[SkillRef, ...]


class Stage(Frozen):
    points: int  # What the skill held before one change.
    total_shift: int  # What that change did to the character's point total.


class PointChanges(SkillRef):
    """A run of changes to one skill's points, which the character builder's file has yet to learn of."""

    points: int
    stages: tuple[Stage, ...]

    def total_shift_from(self, points: int) -> int | None:
        """The change in the point total since the skill held `points`; None if it never did during this run."""
        held = [index for index, stage in enumerate(self.stages) if stage.points == points]
        return sum(stage.total_shift for stage in self.stages[held[-1] :]) if held else None


class Balance(Frozen):
    allowances: tuple[Allowance, ...] = ()
    edits: tuple[PointChanges, ...] = ()

    @property
    def points_allowed(self) -> int:
        return sum(allowance.points for allowance in self.allowances)


GurpsCharacter = Character[GurpsSheet, Profile, Balance]
Context = RuleContext[Settings, GurpsCharacter]
