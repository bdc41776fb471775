"""One character of a campaign: its stored record, sheet and open rolls, and all that is worked out from them."""

import itertools
import logging
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import attrgetter

from skillkeeper.campaign.assessment import AssessedUse, Assessor, CampaignRules
from skillkeeper.campaign.open_uses import OpenUses
from skillkeeper.campaign.update_states import SheetUpdates
from skillkeeper.core.adapter import Location, Locator
from skillkeeper.core.documents import Document, new_id
from skillkeeper.core.errors import Unreadable
from skillkeeper.core.frozen import Frozen, JsonObject, replace
from skillkeeper.core.play import AnyCharacter, Character, RuleContext, Sheet, Skill
from skillkeeper.core.text import Text, say
from skillkeeper.games.game import AnyGame
from skillkeeper.ledger.ledger import Ledger
from skillkeeper.ledger.records import CharacterRecord, RollRecord
from skillkeeper.ui.progress import ProgressView

log = logging.getLogger(__name__)
_versions = itertools.count(1)


@dataclass
class _SheetReader:
    """Reads one state of an actor, when first asked. It is replaced whenever anything that it reads changes."""

    rules: CampaignRules
    profile: JsonObject
    document: Document

    @cached_property
    def sheet(self) -> Sheet[Skill] | Unreadable:
        game = self.rules.game
        try:
            profile = game.rules.profile_model.model_validate(self.profile)
            return game.adapter.read_sheet(self.document, profile, self.rules.settings)
        except Unreadable as error:
            return error
        except Exception:
            # One odd sheet must not stop the rest of the party.
            log.exception("The sheet of %s could not be read", self.document.get("name"))
            return Unreadable(say("error.oddSheet"))

    @cached_property
    def locate(self) -> Locator:
        game = self.rules.game
        return cache(game.adapter.locator(self.document, game.rules.profile_model.model_validate(self.profile)))


class Member:
    """Each `save` method writes to the ledger, and drops just what was worked out from the thing that it changed."""

    def __init__(self, ledger: Ledger, rules: CampaignRules, record: CharacterRecord, document: Document) -> None:
        self.record = record
        self.updates = SheetUpdates(ledger, record.id)
        self.ticket = new_id()  # For the next sync of its sheet.
        self.version = next(_versions)  # Changes whenever its progress may have.
        self.record_version = self.version  # Its `version` at the last change other than a roll.
        self._ledger = ledger
        self._rules = rules
        self._reader = _SheetReader(rules, record.profile, document)
        self._rolls: dict[str, RollRecord] | None = None
        self._assessor: Assessor | None = None
        self._open_uses: dict[bool, OpenUses] = {}  # These two are by whether they are the public ones.
        self._progress: dict[bool, ProgressView] = {}

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def active(self) -> bool:
        return self.record.tracked and not self.record.gone

    @property
    def lineage(self) -> tuple[str, ...]:
        """The ids that its history is stored under, oldest first."""
        return (*self.record.predecessors, self.id)

    @property
    def game(self) -> AnyGame:
        return self._rules.game

    @property
    def public_balance(self) -> JsonObject:
        return self._rules.game.rules.public_balance(self.record.balance)

    @property
    def document(self) -> Document:
        """The actor as it was last sent."""
        return self._reader.document

    @property
    def problem(self) -> Text:
        """Why its sheet cannot be read, if it cannot."""
        sheet = self._reader.sheet
        return sheet.text if isinstance(sheet, Unreadable) else ""

    @property
    def without_uses(self) -> AnyCharacter | None:
        """None while its sheet cannot be read."""
        return self.assessor.character

    @property
    def assessor(self) -> Assessor:
        if self._assessor is None:
            self._assessor = Assessor(self._rules, self.record, self._read_character())
        return self._assessor

    @property
    def rolls(self) -> dict[str, RollRecord]:
        """The open ones, by id."""
        if self._rolls is None:
            self._rolls = {roll.id: roll for roll in self._ledger.open_rolls(self.id)}
        return self._rolls

    def read_public_balance(self) -> Frozen:
        """With its defaults filled in, so that two can be compared."""
        return self._rules.game.rules.balance_model.model_validate(self.public_balance)

    def locate(self, entry: tuple[str, ...]) -> Location | None:
        return None if self.problem else self._reader.locate(entry)

    def open_uses(self, *, public: bool = False) -> OpenUses:
        """The public ones leave out secret rolls and secret tags."""
        # Put back only once it is whole, so that a fault part-way leaves nothing half added up.
        uses = self._open_uses.pop(public, None) or OpenUses(self.assessor, self.rolls, public=public)
        uses.catch_up(self.assessor)
        self._open_uses[public] = uses
        return uses

    def uses(self, *, public: bool = False, until: int | None = None) -> Sequence[AssessedUse]:
        """The open ones, oldest first."""
        uses = self.open_uses(public=public).oldest_first
        return uses if until is None else uses[: bisect_right(uses, until, key=attrgetter("rolled_at"))]

    def progress(self, *, public: bool = False) -> ProgressView:
        """Raises `Unreadable` while its sheet cannot be read."""
        if public not in self._progress:
            context = RuleContext(self._rules.settings, [self.character(public=public)], gm=not public)
            self._progress[public] = self.game.progress(context)
        return self._progress[public]

    def character(self, uses: Sequence[AssessedUse] = (), *, public: bool = False) -> AnyCharacter:
        """The character as its game sees it, with the given uses. A public one has no answers about secret rolls."""
        character = self.without_uses
        if character is None:
            raise Unreadable(say("error.sheet", name=self.name, cause=self.problem))
        return replace(
            character,
            uses=[entry.use for entry in uses if entry.use],
            present=any(entry.shows_presence for entry in uses),
            answers={
                key: answer.skill for key, answer in self.record.answers.items() if not (public and answer.secret)
            },
        )

    def save(self, record: CharacterRecord, document: Document | None = None) -> None:
        self._ledger.put_character(record, document)
        if document is not None or record.profile != self.record.profile:
            self._reader = _SheetReader(self._rules, record.profile, self.document if document is None else document)
        self.record = record
        self._drop_verdicts()

    def save_actor(self, name: str, document: Document) -> None:
        profile = self.game.rules.profile_model.model_validate(self.record.profile)
        followed = self.game.adapter.profile_after_edit(self.document, document, profile)
        stored = self.record.profile if followed is profile else followed.to_json_object()
        self.save(replace(self.record, name=name, gone=False, profile=stored), document)

    def save_roll(self, roll: RollRecord) -> None:
        self._ledger.put_roll(self.id, roll)
        if self._rolls is not None:
            before, self._rolls[roll.id] = self._rolls.get(roll.id), roll
            if before and roll.secret and not before.secret:
                self._drop_verdicts()  # So that the players' copy is written whole, and keeps no trace of it.
        for uses in self._open_uses.values():
            uses.note(roll)
        self.version = next(_versions)

    def reload_record(self, record: CharacterRecord) -> None:
        """After its times have been mended in the ledger."""
        self.record = record
        self.reload_rolls()

    def reload_rolls(self) -> None:
        """After a step has consumed or released some, or one has moved to another character."""
        self._rolls = None
        self._open_uses.clear()
        self._drop_verdicts()

    def follow(self, rules: CampaignRules) -> None:
        """Takes on the campaign's new settings or timeline."""
        if rules.settings is not self._rules.settings:
            self._reader = _SheetReader(rules, self.record.profile, self.document)
        self._rules = rules
        self._drop_verdicts()

    def _read_character(self) -> AnyCharacter | None:
        sheet, rules, record = self._reader.sheet, self._rules.game.rules, self.record
        if isinstance(sheet, Unreadable):
            return None
        profile, balance = (
            rules.profile_model.model_validate(record.profile),
            rules.balance_model.model_validate(record.balance),
        )
        answers = {key: answer.skill for key, answer in record.answers.items()}
        return Character(
            record.id,
            record.name,
            sheet,
            profile,
            balance,
            answers=answers,
            companion=record.companion,
            joined_later=record.joined_later,
        )

    def _drop_verdicts(self) -> None:
        self._assessor = None
        self._progress.clear()
        self.version = self.record_version = next(_versions)
