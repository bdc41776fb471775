"""The one interface through which a campaign meets a rule set."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal

from skillkeeper.frozen import Frozen
from skillkeeper.rules.play import CharacterT, Outcome, SettingsT, Table, Use, Verdict
from skillkeeper.rules.steps import Procedure, TableT
from skillkeeper.screens.blocks import Block
from skillkeeper.screens.form import Form
from skillkeeper.text import Text


class Empty(Frozen):
    """For a rule set that has no settings, profile or balance."""


@dataclass(frozen=True)
class Tag:
    """A mark that the GM can put on a use with one click on its chat card."""

    id: str
    label: Text
    secret: bool = False  # Players see the use as if it were untagged, until a step consumes it.
    outcomes: tuple[Outcome, ...] = ()  # The only outcomes whose cards offer it. Empty for all.


@dataclass(frozen=True)
class Page(Generic[TableT]):
    """A page that edits settings or a profile. Open it with `Link(label, name)`, adding `"character"` as for a step.

    A "campaign" page is a tab of the GM's window; a "character" page is a tab of that character's window.
    """

    name: str
    title: Text
    draw: Callable[[TableT, Form], Sequence[Block]]
    scope: Literal["campaign", "character"]
    players: bool = False  # Whether the owner of the character may open it.
    listed: bool = True  # If not, it is no tab, and another page links to it.


@dataclass(frozen=True)
class Standing:
    """Where a character stands, in brief."""

    headline: Text  # For the GM's party list.
    pending: int  # For the actor sheet's header: how many things await a step or the player.
    # For the macro API: one entry a skill, each with a `name`, in plain JSON values.
    skills: Sequence[dict[str, Any]] = ()


class RuleSet(ABC, Generic[SettingsT, CharacterT]):
    """The three models must have a default for every field, and are stored as JSON.

    Fields of the settings that are a bool, a bounded int, a str or a Literal get a control on the Rules page, labelled
    by the phrase `<id>.setting.<field>`; a Literal's options by `<id>.option.<field>.<value>`.
    """

    id: str
    settings_model: type[SettingsT]
    profile_model: type[Frozen] = Empty
    balance_model: type[Frozen] = Empty
    tags: Sequence[Tag] = ()
    procedures: Sequence[Procedure[Any]] = ()
    pages: Sequence[Page[Any]] = ()

    @abstractmethod
    def judge(self, use: Use, character: CharacterT, settings: SettingsT) -> Verdict:
        """Whether a use earns anything, and why. `character.uses` is empty here."""

    @abstractmethod
    def standing(self, character: CharacterT, settings: SettingsT) -> Standing: ...

    @abstractmethod
    def progress(self, table: Table[SettingsT, CharacterT]) -> Sequence[Block]:
        """A character's own page. The player's form of it is copied to the actor, so it has no fields or buttons."""
