"""What a campaign stores for this rule set: its settings, and each character's profile and balance."""

from typing import Literal

import pydantic

from skillkeeper.core.frozen import Frozen
from skillkeeper.core.play import Character, RuleContext, SkillRef
from skillkeeper.games.gurps.rules.roll import HIGHEST_CAP, NO_CAP
from skillkeeper.games.gurps.rules.sheet import Attribute, Basis, Build, Coverage, Group, GurpsSheet, GurpsSkill, Memory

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
    bonus: int = pydantic.Field(default=0, ge=-10, le=10)
    most_losses: int = pydantic.Field(default=NO_CAP, ge=0, le=HIGHEST_CAP)
    critical_points: Literal["own", "gift"] = "own"
    talents_speed_study: bool = True
    players_type_dice: bool = False
    occupations: tuple[Occupation, ...] = ()
    removed_occupations: tuple[int, ...] = ()  # Their ids, which a waiting plan or downtime may still name as a job.


class SkillFacts(SkillRef):
    points: int = 0
    attribute: Attribute | None = None
    wildcard: bool = False
    bases: tuple[Basis, ...] = ()
    build: Build | None = None
    # 0.1.0 stored this in place of `build`, and had the bonuses and the load in the modifiers of a skill's `bases`.
    head_start: int = 0


class FileTalent(Coverage):
    trait: str = ""  # Its id, which an import keeps.


class FileFacts(Frozen):
    """What a character builder's file knows and an import drops."""

    file_name: str
    total: int | None = None
    half_attributes: bool = False
    skills: tuple[SkillFacts, ...] = ()
    weapons: dict[str, tuple[Basis, ...]] = {}  # By `Weapon.id`.
    talents: tuple[FileTalent, ...] = ()
    disabled_traits: tuple[str, ...] = ()  # By id. An import lists them as if they were in force.


class GivenAttribute(SkillRef):
    attribute: Attribute


class GivenDefault(SkillRef):
    """The GM's correction of a guessed default."""

    text: str  # As typed, such as "DX-5, Rapier-4".
    # These two were worked out while the skill had points. Without any, the sheet no longer shows them.
    first_step: int
    bonus: int


class SkillStates(SkillRef):
    # For each snapshot: its points, and all that its changes had done to the total.
    states: tuple[tuple[int, int], ...]


class Snapshots(Frozen):
    """The states that a character's points have been in, oldest first, even those that were undone."""

    totals: tuple[int | None, ...] = ()
    in_file: tuple[bool, ...] = ()  # Whether a file is known to have held it.
    skills: tuple[SkillStates, ...] = ()  # Only those whose points Skillkeeper has changed.


class WeaponBonuses(Frozen):
    """What a weapon adds to the figures that its skill gives it."""

    level: int = 0  # Unlike the load, this counts before the halving for a defence.
    parry: int = 0
    block: int = 0


class Profile(Frozen):
    """The GM's own entries, which outrank whatever is detected; and from `file` on, what else an undo must leave."""

    occupation: int | None = None
    occupation_skills: tuple[SkillRef, ...] = ()
    exempt: tuple[SkillRef, ...] = ()
    memory: Memory | None = None
    coverage: tuple[Coverage, ...] = ()
    attributes: tuple[GivenAttribute, ...] = ()
    defaults: tuple[GivenDefault, ...] = ()
    file: FileFacts | None = None
    guessed_links: dict[str, str] = {}  # The answers that are only accepted guesses, each with its skill's id.
    renamed_weapons: dict[str, str] = {}  # By `Weapon.id`, the id that it first had.
    miscount: int = 0  # How far the sheet's totals were out at the last step, or before an edit that was kept.
    snapshots: Snapshots = Snapshots()
    leads: dict[str, int] = {}  # By `Follower.key`, how far the last step left each above what it follows.
    weapon_bonuses: dict[str, WeaponBonuses] = {}  # By `Weapon.id`, for those that a step has left with no level.


class Allowance(Frozen):
    """What a critical success lets the player spend, until the character's next downtime."""

    group: Group
    points: int
    skills: tuple[SkillRef, ...]


class Stage(Frozen):
    points: int  # What the skill held before one change.
    total_shift: int  # What that change did to the character's point total.
    kept: bool = False  # Whether the change was made on the sheet, and Skillkeeper has only taken note of it.


class PointChanges(SkillRef):
    """The changes that Skillkeeper has made to one skill's points, oldest first."""

    points: int
    stages: tuple[Stage, ...]
    guessed: bool = False  # Whether the last one left it at a guessed default.


class SetLevel(SkillRef):
    """A level that the GM has set apart from its points, with the figures that the last step left it."""

    extra: int  # How far it is above what the points give.
    points: int
    level: int | None
    relative: int | None

    def holds_for(self, skill: GurpsSkill) -> bool:
        """An import or an edit may have taken it off the sheet."""
        same = skill.level == self.level if skill.relative is None else skill.relative == self.relative
        return same and skill.points == self.points


class StudyHours(SkillRef):
    """Hours of learning that have not yet made a point."""

    hours: float


class Balance(Frozen):
    allowances: tuple[Allowance, ...] = ()
    edits: tuple[PointChanges, ...] = ()
    counted: int | None = None  # The sheet's total of skill and spell points, as the last step left it.
    set_levels: tuple[SetLevel, ...] = ()
    study: tuple[StudyHours, ...] = ()

    @property
    def points_allowed(self) -> int:
        return sum(allowance.points for allowance in self.allowances)


GurpsCharacter = Character[GurpsSheet, Profile, Balance]
Context = RuleContext[Settings, GurpsCharacter]
