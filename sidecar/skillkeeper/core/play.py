"""What every rule set knows about play: skills, attempts, uses and characters."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Literal, TypeVar

from skillkeeper.core.frozen import Frozen, JsonObject, digest
from skillkeeper.core.text import Text

RollOutcome = Literal["critical_success", "success", "failure", "critical_failure"]
SUCCESSES: tuple[RollOutcome, ...] = ("critical_success", "success")


class SkillRef(Frozen):
    """Names a skill. The name is kept because ids can change on an import, and skills can be deleted."""

    id: str
    name: str


class Skill(SkillRef):
    """A skill on a sheet. Each rule set adds its own fields."""

    @property
    def ref(self) -> SkillRef:
        return SkillRef(id=self.id, name=self.name)

    def figures(self) -> dict[str, int | None]:
        """The numbers that `skillkeeper inspect` prints beside the name."""
        return {}


SkillT = TypeVar("SkillT", bound=Skill, covariant=True)


class Sheet(Frozen, Generic[SkillT]):
    """What a rule set reads from an actor, without temporary effects. Each rule set adds its own fields."""

    skills: tuple[SkillT, ...] = ()

    @property
    def usable(self) -> Sequence[SkillT]:
        """The skills that a use can be given to."""
        return self.skills

    def find(self, ref: SkillRef) -> SkillT | None:
        """By id, which survives a rename; else by name, which survives an import that renews the ids."""
        return self.by_id.get(ref.id) or self._by_name.get(ref.name)

    def other_entries(self) -> dict[str, list[dict[str, str | int | None]]]:
        """The lists that `skillkeeper inspect` prints after the skills. Each entry has a `name`."""
        return {}

    def label(self, skill: Skill) -> str:
        """Its name, with what tells it from others of that name: its figures, and its place among them if need be."""
        namesakes = [other for other in self.skills if other.name.casefold() == skill.name.casefold()]
        if len(namesakes) < 2 or skill not in namesakes:
            return skill.name
        figures = ", ".join(f"{name} {value}" for name, value in skill.figures().items() if value is not None)
        alike = sum(other.figures() == skill.figures() for other in namesakes) > 1
        name = f"{skill.name} #{namesakes.index(skill) + 1}" if alike else skill.name
        return f"{name} ({figures})" if figures else name

    @cached_property
    def by_id(self) -> Mapping[str, SkillT]:
        return {skill.id: skill for skill in self.skills}

    @cached_property
    def _by_name(self) -> Mapping[str, SkillT]:
        """Without the names that two skills share, since a guess between them could credit the wrong one."""
        counts = Counter(skill.name for skill in self.skills)
        return {skill.name: skill for skill in self.skills if counts[skill.name] == 1}


class Facts(Frozen):
    """What else a message said of a roll, in a game's own terms. Every field needs a default, since a use that the GM
    adds by hand has no message.
    """

    def stored(self) -> JsonObject:
        return self.model_dump(mode="json", exclude_defaults=True)


class Attempt(Frozen):
    """What one chat message says was rolled, before any sheet is consulted. Stored, so it must stay readable."""

    rolled: str  # The name as the message gives it.
    outcome: RollOutcome | None
    detail: Text = ""  # The dice in a few words, such as "11 against 13".
    # The game's own `Facts`, as stored. A use that the GM adds by hand has none.
    facts: JsonObject = {}
    # Attempts that share a group are one use, and so are a reroll and the message that it `amends`. A reroll with
    # neither joins the session's attempt with the same `rolled`, and the GM is asked where there are several.
    group: str | None = None
    amends: str | None = None
    reroll: bool = False
    # Whether it corrects the earlier attempts of its group. It is then a use of its own, and they are set aside.
    replaces: bool = False
    shown_roll: int = 0  # For a card that holds its own rerolls: which of its rolls it shows, counted from 0.


class Match(Frozen):
    """Which skill an attempt used. With no `skill` it is in `doubt`, and goes to the GM, or is plainly no skill's."""

    skill: SkillRef | None = None
    reason: Text = ""
    doubt: bool = False
    suggestion: SkillRef | None = None
    # The GM's answer is remembered under this key, and then outranks the match for every attempt that has the key.
    link: str | None = None
    link_label: Text = ""


@dataclass(frozen=True)
class Use:
    """One attempt at one skill that is on the sheet now, with the GM's ruling applied."""

    id: str
    skill: SkillRef
    outcome: RollOutcome | None
    tags: frozenset[str] = frozenset()
    facts: JsonObject = field(default_factory=dict)
    session: int = 1
    secret: bool = False  # Whether only secret rolls show this outcome, so that no card may state it.


@dataclass(frozen=True)
class Verdict:
    counts: bool
    reason: Text


SettingsT = TypeVar("SettingsT", bound=Frozen)
SheetT = TypeVar("SheetT", bound=Sheet[Skill], covariant=True)
ProfileT = TypeVar("ProfileT", bound=Frozen, covariant=True)
BalanceT = TypeVar("BalanceT", bound=Frozen, covariant=True)


@dataclass(frozen=True)
class Character(Generic[SheetT, ProfileT, BalanceT]):
    id: str  # The actor's UUID.
    name: str
    sheet: SheetT
    profile: ProfileT  # What people enter about the character. Undo leaves it alone.
    balance: BalanceT  # What the character has earned. Only steps change it; undo puts it back.
    # The uses that count and that no step has consumed, oldest first. For a player, without the secret ones.
    uses: Sequence[Use] = ()
    # Whether their player was there in that time, to judge by the uses and by any other roll made in the open.
    present: bool = False
    answers: Mapping[str, SkillRef | None] = field(default_factory=dict)  # The GM's answers, by `Match.link`.
    companion: bool = False  # Its skills count, but it is no player's own character.
    joined_later: bool = False  # Than the party that the campaign started with.


AnyCharacter = Character[Sheet[Skill], Frozen, Frozen]
CharacterT = TypeVar("CharacterT", bound=AnyCharacter)


@dataclass(frozen=True)
class RuleContext(Generic[SettingsT, CharacterT]):
    """All that a game's rules, views and commands may read."""

    settings: SettingsT
    characters: Sequence[CharacterT]
    gm: bool = True  # Whether the GM is the one reading or acting.
    clock_days: int = 0  # Whole days of game time since any of these characters last used a skill. 0 for a player.
    stored: bool = False  # Whether its page is kept for use with no GM, and so is not drawn again as it is filled in.

    @property
    def fingerprint(self) -> str:
        """What a command that saves a whole page expects to find: these settings and profiles."""
        profiles = [character.profile.model_dump_json() for character in self.characters]
        return digest(self.settings.model_dump_json(), profiles)

    @property
    def character(self) -> CharacterT:
        """The only character, on a page or step that is about one."""
        return self.characters[0]


AnyContext = RuleContext[Frozen, AnyCharacter]
ContextT = TypeVar("ContextT")
