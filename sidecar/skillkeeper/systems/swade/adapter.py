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
from skillkeeper.systems.swade import better_rolls, dice, matching, rerolls, sheet, token_bar, trait_rolls, updates

_NAMING_TRAITS = ("system.swid", "system.actions", "system.arcane", "effects")


class SwadeAdapter(Adapter[Settings, Character]):
    rules = FuturePerfect(sheet.read_edge)
    takes_target = True
    filter = Filter(
        actor_types=("character", "npc"),
        actor_paths=("system.attributes", "effects", "_stats.coreVersion"),
        item_paths={
            # Whole, because steps delete these, and an undo must bring them back as they were.
            "skill": ("",),
            "edge": ("",),
            "*": (*_NAMING_TRAITS, "system.subtype", "flags.swade.hasGranted"),
        },
        roll_markers=("rolls", better_rolls.FLAGS),
        message_paths=(
            "rolls",
            "flavor",
            trait_rolls.STAMP,
            trait_rolls.AMENDS,
            trait_rolls.TOOLS,
            *better_rolls.READ_PATHS,
        ),
        outline_paths=(better_rolls.FLAGS,),
        # Better Rolls 4 leaves the speaker's actor empty.
        speaker_paths=(*better_rolls.ACTOR_PATHS, "speaker.actor"),
        parts=(token_bar.PARTS,),
    )

    def recognises(self, actor: Document) -> bool:
        return isinstance(dig(actor, "system.attributes.smarts.die"), dict)

    def read_sheet(self, actor: Document, profile: Any, settings: Settings) -> Sheet:
        return sheet.read_sheet(actor, profile, settings)

    def read_roll(self, message: Document) -> Attempt | None:
        if better_rolls.is_card(card := dig(message, better_rolls.FLAGS)):
            return better_rolls.read_card(card)
        if token_bar.parts_of(card := dig(message, token_bar.FLAGS)):
            return token_bar.read_card(card)
        return trait_rolls.read_message(message)

    def match(self, attempt: Attempt, character: Character) -> Match:
        return matching.match(attempt, character.sheet)

    def against(self, attempt: Attempt, target: int) -> Attempt:
        return dice.against(attempt, target)

    def kept(self, attempts: Sequence[Attempt]) -> Attempt:
        return rerolls.kept(attempts)

    def updates(self, actor: Document, character: Character, changes: Sequence[Any]) -> Sequence[SheetUpdate]:
        return updates.updates(actor, character.sheet, changes)

    def locator(self, actor: Document) -> Locator:
        return partial(updates.locate, actor)
