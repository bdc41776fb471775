"""SWADE as a campaign meets it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from skillkeeper.rules.future_perfect.model import Character, Settings, Sheet
from skillkeeper.rules.future_perfect.rule_set import FuturePerfect
from skillkeeper.rules.play import Attempt, Match
from skillkeeper.sheet_update import SheetUpdate
from skillkeeper.systems.adapter import Adapter, Filter, Locator
from skillkeeper.systems.documents import Document, dig
from skillkeeper.systems.swade import matching, rolls, sheet, updates

_CARD = f"{rolls.BETTER_ROLLS}.br_data"
_CARD_FIELDS = ("type", "actor_id", "item_id", "skill_id", "attribute_name", "trait", "trait_roll")
_NAMING_TRAITS = ("system.swid", "system.actions", "system.arcane", "effects")


class SwadeAdapter(Adapter[Settings, Character]):
    rules = FuturePerfect(sheet.read_edge)
    filter = Filter(
        actor_types=("character", "npc"),
        actor_paths=("system.attributes", "effects", "_stats.coreVersion"),
        item_paths={
            # Whole, because steps delete these, and an undo must bring them back as they were.
            "skill": ("",),
            "edge": ("",),
            "*": (*_NAMING_TRAITS, "system.subtype", "flags.swade.hasGranted"),
        },
        roll_markers=("rolls", _CARD),
        message_paths=(
            "rolls",
            "flavor",
            rolls.STAMP,
            rolls.TOOLS,
            *(f"{_CARD}.{field}" for field in _CARD_FIELDS),
            f"{rolls.BETTER_ROLLS}.render_data.trait_id",
            f"{rolls.BETTER_ROLLS}.render_data.header.title",
        ),
        # Better Rolls 4 leaves the speaker's actor empty.
        speaker_paths=(f"{_CARD}.actor_id", "speaker.actor"),
    )

    def recognises(self, actor: Document) -> bool:
        return isinstance(dig(actor, "system.attributes.smarts.die"), dict)

    def read_sheet(self, actor: Document, profile: Any, settings: Settings) -> Sheet:
        return sheet.read_sheet(actor, profile, settings)

    def read_roll(self, message: Document) -> Attempt | None:
        return rolls.read_roll(message)

    def match(self, attempt: Attempt, character: Character) -> Match:
        return matching.match(attempt, character.sheet)

    def kept(self, attempts: Sequence[Attempt]) -> Attempt:
        return rolls.kept(attempts)

    def updates(self, actor: Document, character: Character, changes: Sequence[Any]) -> Sequence[SheetUpdate]:
        return updates.updates(actor, character.sheet, changes)

    def locator(self, actor: Document) -> Locator:
        return partial(updates.locate, actor)
