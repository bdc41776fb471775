"""A campaign in memory, kept in step with its ledger."""

import sqlite3
import time
from typing import Any

from skillkeeper.campaign.member import Member
from skillkeeper.errors import Refusal
from skillkeeper.frozen import Frozen
from skillkeeper.ledger.ledger import Ledger
from skillkeeper.ledger.records import CharacterRecord, RollRecord
from skillkeeper.ledger.schema import explain
from skillkeeper.systems.adapter import Adapter
from skillkeeper.systems.documents import Document
from skillkeeper.systems.registry import GAMES
from skillkeeper.text import say


class Campaign:
    """Write inside `with campaign:`. Leaving it commits durably, or else puts ledger and memory back as they were."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.outdated: set[str] = set()  # Characters whose copy in the actor's flags may be behind.
        self.written_at: float | None = None  # Of the last write that no backup holds.
        self._changes_at_entry = 0
        self.reload()

    def reload(self) -> None:
        self.record = self.ledger.campaign()
        if self.record.rule_set not in GAMES:
            raise Refusal(say("error.ruleSet", name=self.record.rule_set))
        self.game = GAMES[self.record.rule_set]
        self.adapter: Adapter[Any, Any] = self.game.adapter
        self.rules = self.adapter.rules
        self.settings: Frozen = self.rules.settings_model.model_validate(self.record.settings)
        self.session_ends = self.ledger.session_ends()
        self.members = {record.id: Member(self, record, document) for record, document in self.ledger.characters()}
        self.outdated = set(self.members)

    def __enter__(self) -> None:
        self._changes_at_entry = self.ledger.db.total_changes

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        db = self.ledger.db
        wrote = db.total_changes != self._changes_at_entry
        if error is None:
            try:
                db.commit()
            except sqlite3.Error as failure:
                error = failure
        if error is None:
            if wrote:
                self.written_at = time.monotonic()
            return
        db.rollback()
        if wrote:
            self.reload()
        if isinstance(error, sqlite3.Error):
            raise explain(error, self.ledger.name) from error

    def party(self) -> list[Member]:
        return sorted((member for member in self.members.values() if member.active), key=lambda m: m.name.casefold())

    @property
    def paused(self) -> bool:
        return bool(self.record.pauses) and self.record.pauses[-1][1] is None

    def latest(self, now: int) -> int:
        """`now`, or the newest time on record if the browser's idea of the server's clock is behind that."""
        rolls = (roll.rolled_at for member in self.party() for roll in member.rolls.values())
        consumed = (member.record.consumed_until for member in self.members.values())
        pauses = (end or start for start, end in self.record.pauses[-1:])
        return max(now, 0, *rolls, *consumed, *pauses, *self.session_ends[-1:])

    def change(self, **fields: Any) -> None:
        record = self.record.model_copy(update=fields)
        self.ledger.put_campaign(record)
        self.record = record
        if "settings" in fields:
            self.settings = self.rules.settings_model.model_validate(self.record.settings)
        for member in self.members.values():
            if "settings" in fields:
                member.forget("sheet")
            elif fields.keys() & {"pauses", "sessions_closed", "recovered_at"}:
                member.forget()

    def close_session(self, at: int) -> None:
        """An undo lowers `sessions_closed` but keeps the end, so a reopened session never merges with the next."""
        number = self.record.sessions_closed + 1
        if number > len(self.session_ends):
            self.ledger.add_session_end(at)
            self.session_ends.append(at)
        self.change(sessions_closed=number)

    def check_fits_rules(self, record: CharacterRecord) -> None:
        """For a record from outside the ledger. Raises `ValidationError`."""
        self.rules.profile_model.model_validate(record.profile)
        self.rules.balance_model.model_validate(record.balance)

    def add_member(self, record: CharacterRecord, document: Document) -> Member:
        self.ledger.put_character(record, document)
        member = self.members[record.id] = Member(self, record, document)
        member.forget()
        return member

    def change_member(self, member: Member, document: Document | None = None, **fields: Any) -> None:
        record = member.record.model_copy(update=fields)
        self.ledger.put_character(record, document)
        member.record = record
        if document is not None:
            member.document = document
            member.forget("sheet", "locate")
        elif "profile" in fields:
            member.forget("sheet")
        else:
            member.forget()

    def put_roll(self, member: Member, roll: RollRecord) -> None:
        self.ledger.put_roll(member.id, roll)
        member.remember(roll)
