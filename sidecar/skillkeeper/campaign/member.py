"""One character of a campaign, with everything that is worked out from its records."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from skillkeeper.campaign.assessment import Assessed, Assessor
from skillkeeper.errors import Unreadable
from skillkeeper.ledger.ledger import StoredUpdate
from skillkeeper.ledger.records import CharacterRecord, RollRecord
from skillkeeper.rules.play import Character
from skillkeeper.systems.documents import Document
from skillkeeper.text import Text, say

if TYPE_CHECKING:
    from skillkeeper.campaign.campaign import Campaign

log = logging.getLogger(__name__)
AnyCharacter = Character[Any, Any, Any]


class Member:
    """Whatever is cached here is read on first use, and dropped by `Campaign` when its source is written."""

    def __init__(self, campaign: Campaign, record: CharacterRecord, document: Document) -> None:
        self.campaign = campaign
        self.record = record
        self.document = document
        self.offered: set[int] = set()  # The updates that the module was last asked to write.
        self.unwritten: set[int] = set()  # Those that Foundry took without writing. Reconnecting tries them again.
        self._uses: dict[bool, list[Assessed]] = {}

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def active(self) -> bool:
        return self.record.tracked and not self.record.gone

    def forget(self, *cached: str) -> None:
        for name in cached:
            self.__dict__.pop(name, None)
        self._uses.clear()
        self.campaign.outdated.add(self.id)

    def forget_updates(self) -> None:
        self.__dict__.pop("updates", None)

    @cached_property
    def reading(self) -> tuple[AnyCharacter | None, Text]:
        """The character without its uses, or why its sheet cannot be read."""
        adapter, record = self.campaign.adapter, self.record
        try:
            profile = adapter.rules.profile_model.model_validate(record.profile)
            balance = adapter.rules.balance_model.model_validate(record.balance)
            sheet = adapter.read_sheet(self.document, profile, self.campaign.settings)
        except Unreadable as error:
            return None, error.text
        except Exception:
            # One odd sheet must not stop the rest of the party.
            log.exception("The sheet of %s could not be read", record.name)
            return None, say("error.oddSheet")
        links = {key: answer.skill for key, answer in record.answers.items()}
        return Character(record.id, record.name, sheet, profile, balance, links=links), ""

    @property
    def bare(self) -> AnyCharacter | None:
        return self.reading[0]

    @property
    def problem(self) -> Text:
        return self.reading[1]

    @cached_property
    def rolls(self) -> dict[str, RollRecord]:
        return {roll.id: roll for roll in self.campaign.ledger.open_rolls(self.id)}

    @cached_property
    def updates(self) -> list[StoredUpdate]:
        return self.campaign.ledger.live_updates(self.id)

    @property
    def pending(self) -> bool:
        return any(update.state == "pending" for update in self.updates)

    def remember(self, roll: RollRecord) -> None:
        if "rolls" in self.__dict__:
            self.rolls[roll.id] = roll
        self.forget()

    def uses(self, *, public: bool = False, until: int | None = None) -> list[Assessed]:
        if public not in self._uses:
            campaign = self.campaign
            assessor = Assessor(campaign.adapter, campaign.settings, campaign.record, self.record, self.bare)
            self._uses[public] = assessor.assess(self.rolls.values(), public=public)
        return [use for use in self._uses[public] if until is None or use.rolled_at <= until]

    def character(self, uses: Sequence[Assessed]) -> AnyCharacter:
        """The character as its rule set sees it, with the given uses."""
        if self.bare is None:
            raise Unreadable(say("error.sheet", name=self.name, cause=self.problem))
        counted = [entry.use for entry in uses if entry.use]
        return replace(self.bare, uses=counted, rolled=any(not entry.set_aside for entry in uses))
