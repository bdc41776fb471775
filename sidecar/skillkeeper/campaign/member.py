"""One character of a campaign, with everything that is worked out from its records."""

from __future__ import annotations

import logging
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal

from skillkeeper.campaign.assessment import Assessed, Assessor
from skillkeeper.errors import Unreadable
from skillkeeper.ledger.ledger import StoredUpdate
from skillkeeper.ledger.records import CharacterRecord, RollRecord
from skillkeeper.rules.play import Character, Sheet
from skillkeeper.systems.adapter import Locator
from skillkeeper.systems.documents import Document, new_id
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
        self.ticket = new_id()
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

    def forget(self, *cached: Literal["sheet", "locate", "rolls", "updates"]) -> None:
        """Drops the named caches, and all verdicts."""
        for name in (*cached, "bare", "_assessor"):
            self.__dict__.pop(name, None)
        self._uses.clear()
        self.campaign.outdated.add(self.id)

    def forget_updates(self) -> None:
        self.__dict__.pop("updates", None)

    def remember(self, roll: RollRecord) -> None:
        if "rolls" in self.__dict__:
            self.rolls[roll.id] = roll
        self._uses.clear()
        self.campaign.outdated.add(self.id)

    @cached_property
    def sheet(self) -> Sheet[Any] | Unreadable:
        adapter = self.campaign.adapter
        try:
            profile = adapter.rules.profile_model.model_validate(self.record.profile)
            return adapter.read_sheet(self.document, profile, self.campaign.settings)
        except Unreadable as error:
            return error
        except Exception:
            # One odd sheet must not stop the rest of the party.
            log.exception("The sheet of %s could not be read", self.name)
            return Unreadable(say("error.oddSheet"))

    @property
    def problem(self) -> Text:
        return self.sheet.text if isinstance(self.sheet, Unreadable) else ""

    @cached_property
    def bare(self) -> AnyCharacter | None:
        """The character without its uses, or None while its sheet cannot be read."""
        if isinstance(self.sheet, Unreadable):
            return None
        rules, record = self.campaign.rules, self.record
        profile = rules.profile_model.model_validate(record.profile)
        balance = rules.balance_model.model_validate(record.balance)
        links = {key: answer.skill for key, answer in record.answers.items()}
        return Character(record.id, record.name, self.sheet, profile, balance, links=links)

    @cached_property
    def locate(self) -> Locator:
        return cache(self.campaign.adapter.locator(self.document))

    @cached_property
    def rolls(self) -> dict[str, RollRecord]:
        return {roll.id: roll for roll in self.campaign.ledger.open_rolls(self.id)}

    @cached_property
    def updates(self) -> list[StoredUpdate]:
        return self.campaign.ledger.live_updates(self.id)

    @property
    def pending(self) -> bool:
        return any(update.state == "pending" for update in self.updates)

    @cached_property
    def _assessor(self) -> Assessor:
        campaign = self.campaign
        return Assessor(
            campaign.adapter, campaign.settings, campaign.record, campaign.session_ends, self.record, self.bare
        )

    def uses(self, *, public: bool = False, until: int | None = None) -> Sequence[Assessed]:
        """Oldest first."""
        if public not in self._uses:
            self._uses[public] = self._assessor.assess(self.rolls.values(), public=public)
        uses = self._uses[public]
        return uses if until is None else uses[: bisect_right(uses, until, key=attrgetter("rolled_at"))]

    def character(self, uses: Sequence[Assessed], *, public: bool = False) -> AnyCharacter:
        """The character as its rule set sees it, with the given uses."""
        if self.bare is None:
            raise Unreadable(say("error.sheet", name=self.name, cause=self.problem))
        counted = [entry.use for entry in uses if entry.use]
        rolled = any(not (entry.set_aside or entry.secret) for entry in uses)
        links = {key: each.skill for key, each in self.record.answers.items() if not (public and each.secret)}
        return replace(self.bare, uses=counted, rolled=rolled, links=links)

    def without_rerolls(self, use: Assessed) -> Assessed:
        return self._assessor.assess(use.rolls[:1], public=False)[0]

    def without_secret_rolls(self, use: Assessed) -> Sequence[Assessed]:
        return self._assessor.assess([roll for roll in use.rolls if not roll.secret], public=False)
