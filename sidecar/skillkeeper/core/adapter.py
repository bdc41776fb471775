"""What a campaign asks of a game about Foundry's sheets and chat messages."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from skillkeeper.core.documents import Document
from skillkeeper.core.errors import Refusal
from skillkeeper.core.files import File
from skillkeeper.core.frozen import Frozen
from skillkeeper.core.play import Attempt, CharacterT, Match, SettingsT, Sheet, Skill
from skillkeeper.core.sheet_marks import SheetMarks
from skillkeeper.core.sheet_update import SheetUpdate
from skillkeeper.core.text import say


class Parts(Frozen):
    """A card that holds one part for each of several actors.

    Each part is sent as a message of its own, with the id `<message id>/<key>` and the other parts left out.
    """

    path: str  # The object that holds the parts.
    key_prefix: str  # How their keys in it begin.
    actor_path: str  # Where a part has its actor's id.
    card_paths: tuple[str, ...]  # What else of the message to send with each, in place of `message_paths`.
    public_when: dict[str, str]  # The parts are secret unless these paths of the message hold these values.


class Filter(Frozen):
    """Tells the module what to forward. Paths are dotted, into a document's stored data."""

    actor_types: tuple[str, ...] = ()  # Empty for any.
    actor_paths: tuple[str, ...]  # Besides `_id`, `name` and `type`.
    # By item type, or "*" for all other types, what to keep of `items` besides `_id`, `name` and `type`. The path ""
    # keeps the whole item.
    item_paths: dict[str, tuple[str, ...]] = {}
    # A message is forwarded if one of these holds something, so talk never leaves the browser.
    roll_markers: tuple[str, ...] = ("rolls",)
    message_paths: tuple[str, ...]
    # Of these only an outline is sent: the keys, with no text and one entry of each list. It shows a reader what
    # another module has renamed.
    outline_paths: tuple[str, ...] = ()
    speaker_paths: tuple[str, ...] = ("speaker.actor",)  # Where the actor's id is; the first that holds one wins.
    parts: tuple[Parts, ...] = ()


Embedded = tuple[tuple[Literal["items", "effects"], str], ...]


@dataclass(frozen=True)
class Location:
    """Where an entry is at this moment."""

    # The way down from the actor to the document that holds it, as (collection, id). Empty for the actor itself.
    embedded: Embedded = ()
    path: str = ""  # Dotted, within that document. An update's fields are relative to it.


Locator = Callable[[tuple[str, ...]], Location | None]  # None for an entry that is gone.


@dataclass(frozen=True)
class Resolution:
    """What follows from the GM's choice between a sheet and the ledger. None leaves a record as it is."""

    updates: Sequence[SheetUpdate] = ()
    profile: Frozen | None = None
    balance: Frozen | None = None


AdapterProfileT = TypeVar("AdapterProfileT", bound=Frozen)
AdapterChangeT = TypeVar("AdapterChangeT")


class Adapter(ABC, Generic[SettingsT, AdapterProfileT, CharacterT, AdapterChangeT]):
    """Documents come from users and other modules, so any value may be missing or of the wrong type."""

    filter: Filter
    sheet_marks = SheetMarks()
    takes_target = False  # Whether the GM can correct a roll's target number.

    @abstractmethod
    def recognises(self, actor: Document) -> bool:
        """Whether an exported actor is of this kind, for `skillkeeper inspect`."""

    @abstractmethod
    def read_sheet(self, actor: Document, profile: AdapterProfileT, settings: SettingsT) -> Sheet[Skill]:
        """Raises `Unreadable`, naming the field."""

    @abstractmethod
    def read_roll(self, message: Document) -> Attempt | None:
        """None for what is no attempt at anything, such as damage. Raises `Unreadable` for a damaged attempt."""

    @abstractmethod
    def match(self, attempt: Attempt, character: CharacterT) -> Match:
        """Called when the roll arrives, and again for as long as it names no skill that is on the sheet.

        It may read only the attempt's `rolled` and `facts`, since attempts that share those share one match.
        """

    @abstractmethod
    def updates(
        self, actor: Document, character: CharacterT, changes: Sequence[AdapterChangeT]
    ) -> Sequence[SheetUpdate]:
        """The updates that make a step's changes, at most one for each entry. Their fields must pass the filter."""

    @abstractmethod
    def locator(self, actor: Document, profile: AdapterProfileT) -> Locator:
        """Finds entries on this state of a sheet. Not asked about an item to create or delete, which has an `_id`."""

    def watched_fields(self, update: SheetUpdate) -> Collection[str]:
        """Those that the GM is asked about, if they differ after a watched update has landed."""
        return update.after or ()

    def holds_running_totals(self, update: SheetUpdate) -> bool:
        """Whether its figures change by a difference, so that what others have added to them stays.

        The first of them that moves should be one that people seldom edit: it shows whether a write has been made.
        """
        return False

    def undoing(
        self, actor: Document, character: CharacterT, reversals: Sequence[SheetUpdate]
    ) -> Sequence[SheetUpdate]:
        """The updates that undo a step on the sheet as it is now. `reversals` undo it on the sheet that it left."""
        return reversals

    def repairing(
        self, actor: Document, character: CharacterT, lost: Sequence[SheetUpdate], unanswered: Sequence[SheetUpdate]
    ) -> Resolution:
        """Makes changes again which an import has taken back. With no updates, they are written as stored.

        `unanswered` are the other updates that the GM is being asked about.
        """
        return Resolution()

    def keeping(
        self, actor: Document, character: CharacterT, kept: Sequence[SheetUpdate], unanswered: Sequence[SheetUpdate]
    ) -> Resolution:
        """Takes the sheet's values in place of those in `kept`. Its updates are for what should follow them."""
        return Resolution()

    def question_key(self, update: SheetUpdate) -> tuple[str, ...]:
        """The same for entries that are copies of each other, so that the GM is asked about them once."""
        return update.entry

    def is_new_edit(self, character: CharacterT, update: SheetUpdate) -> bool:
        """For an entry that is back at an older value: whether someone has set it so, and no old file."""
        return False

    def profile_after_edit(self, before: Document, after: Document, profile: AdapterProfileT) -> AdapterProfileT:
        """For what only the two states of a sheet together can show, such as the new name of an entry with no id."""
        return profile

    def inherited_updates(self, deleted: Document, heir: Document) -> Sequence[SheetUpdate]:
        """For a sheet that only Skillkeeper keeps: the updates that copy what the heir lacks from a deleted actor."""
        return ()

    def against(self, attempt: Attempt, target: int) -> Attempt:
        """The attempt judged again, against the target number that the GM gave. Needed with `takes_target`."""
        return attempt

    def after_correction(self, attempt: Attempt, corrected: Attempt) -> Attempt:
        """The attempt, in the light of the outcome that the GM gave another roll of its use."""
        return attempt

    def judged_together(self, attempts: Sequence[Attempt]) -> Sequence[Attempt]:
        """An attempt and its rerolls in the same order, where one of them knows the target for all."""
        return attempts

    def final_attempt(self, attempts: Sequence[Attempt]) -> Attempt:
        """The one that stands among an attempt and its rerolls, which come oldest first."""
        return attempts[-1]

    def read_companion(self, file: File, character: CharacterT) -> AdapterProfileT:
        """The character's profile, filled in from the file of an outside character builder."""
        raise Refusal(say("inspect.noCompanion"))
