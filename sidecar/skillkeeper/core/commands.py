"""What every command has, and the kind that a game defines to change its own settings and profiles."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar, Generic

from pydantic import ConfigDict

from skillkeeper.core.files import File
from skillkeeper.core.frozen import Frozen, JsonObject
from skillkeeper.core.play import ContextT
from skillkeeper.core.text import Text


class Command(Frozen):
    """A change to a campaign, as data. A button, a macro and a test send the same one, under its class's name."""

    # A misspelt option must be refused, not ignored.
    model_config = ConfigDict(extra="forbid")

    owner_may_send: ClassVar[bool] = False  # Whether the owner of `character` may send it. The GM always may.

    character: str = ""  # The one that it is about, if it is about one.
    expects: str = ""  # A digest of the values that its sender was shown, where ids alone do not say that.

    def as_data(self) -> JsonObject:
        return {"type": type(self).__name__, **self.model_dump(mode="json", exclude_defaults=True)}


@dataclass(frozen=True)
class Saved:
    """What a game's command did. It stores nothing itself: the dispatcher stores the new `settings` or `profile`."""

    notice: Text = ""
    settings: Frozen | None = None
    profile: Frozen | None = None
    download: File | None = None
    forgotten: Collection[str] = ()  # The links of the character's answers that no longer hold.


class GameCommand(Command, ABC, Generic[ContextT]):
    """`expects`, where given, is the `fingerprint` of the context that its page was drawn from."""

    about_one_character: ClassVar[bool] = False  # If not, its context holds the whole party.
    copies_the_sheet: ClassVar[bool] = False  # If so, it waits until the character's sheet is as the ledger has it.

    @abstractmethod
    def apply(self, context: ContextT) -> Saved:
        """Raises `Refusal` or `Unreadable`."""
