"""A character's entries as they are stored, whichever layout or file they come from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from skillkeeper.core.adapter import Location
from skillkeeper.core.documents import Document
from skillkeeper.games.gurps.rules.names import stored_key
from skillkeeper.games.gurps.rules.sheet import Attribute, Basis, weapon_key


@dataclass(frozen=True)
class Place:
    """Where an entry is stored, what it holds, and what its fields are called there."""

    location: Location
    data: Document
    level: str = "import"
    relative: str = "relativelevel"
    defences: str = ""  # The prefix of `parry` and `block`.


@dataclass
class SkillRow:
    id: str  # As stored, until `Contents` makes it unique.
    name: str
    kind: Literal["skill", "spell", "technique"]
    place: Place
    level: Any
    points: Any
    relative: str
    difficulty: str  # Such as "DX/A", where it is stored.
    formula: bool = False  # Whether an OTF formula overrides the level.
    notes: str = ""
    colleges: tuple[str, ...] = ()
    twin: Place | None = None  # The item that repeats it, with "use Foundry items" on.


@dataclass
class WeaponRow:
    item: str
    mode: str
    ranged: bool
    place: Place
    level: int | None
    parry: int | None = None
    block: int | None = None
    # Where a formula gives the level, the system keeps it up to date, and `parry` and `block` are mere bonuses.
    formula: tuple[Basis, ...] | None = None
    fencing: bool = False
    strength: str = ""  # The least that it needs, such as "10†".
    id: str = ""

    @property
    def name(self) -> str:
        return with_mode(self.item, self.mode)

    @property
    def figures(self) -> str:
        """All that a change of name leaves as it is."""
        others = [self.place.data.get(name) for name in ("damage", "reach", "range")]
        return repr((self.mode, self.ranged, self.level, self.parry, self.block, self.strength, others))


@dataclass(frozen=True)
class TraitRow:
    id: str
    name: str
    level: int | None
    notes: str


@dataclass
class Contents:
    attributes: dict[Attribute, tuple[str, Any]]  # Each one's path, for an error to name, and its stored value.
    skills: Sequence[SkillRow]
    weapons: Sequence[WeaponRow]
    traits: Sequence[TraitRow] = ()
    totals: Document = field(default_factory=dict)

    def __post_init__(self) -> None:
        stored = Counter(row.id for row in self.skills)
        seen: Counter[str] = Counter()

        def numbered(key: str) -> str:
            seen[key] += 1
            return key if seen[key] == 1 else f"{key}#{seen[key]}"

        for row in self.skills:
            # An entry typed in by hand has no id, and a copied one has another's.
            own = row.id if row.id and stored[row.id] == 1 else f"{row.id}~{stored_key(row.name)}"
            row.id = numbered(f"{'spell' if row.kind == 'spell' else 'skill'}:{own}")
        for weapon in self.weapons:
            weapon.id = numbered(weapon_key(weapon.name, weapon.ranged))


def with_mode(name: str, mode: str) -> str:
    return f"{name} ({mode})" if mode else name


def full_name(name: str, tech_level: str, speciality: str) -> str:
    return with_mode(f"{name}/TL{tech_level}" if tech_level else name, speciality)
