"""Joins the Forge rules to the sheet in an actor's flags, and to the rolls made from it."""

from collections.abc import Sequence
from difflib import get_close_matches

from skillkeeper.core.adapter import Adapter, Filter, Location, Locator
from skillkeeper.core.documents import Document, dig
from skillkeeper.core.play import Attempt, Match, SkillRef
from skillkeeper.core.rules import Empty
from skillkeeper.core.sheet_update import SheetUpdate
from skillkeeper.core.text import say
from skillkeeper.games.forge.foundry import rolls, sheet
from skillkeeper.games.forge.rules.records import Settings
from skillkeeper.games.forge.rules.rule_set import RollFacts
from skillkeeper.games.forge.rules.sheet import (
    Change,
    ForgeCharacter,
    ForgeSheet,
    ScoreChange,
    SkillChange,
    build_sheet,
)


class ForgeSheetAdapter(Adapter[Settings, Empty, ForgeCharacter, Change]):
    filter = Filter(
        actor_paths=(sheet.SHEET,),
        roll_markers=(rolls.FACTS,),
        message_paths=("rolls", "speaker.actor", rolls.FACTS),
    )

    def recognises(self, actor: Document) -> bool:
        return isinstance(dig(actor, sheet.SHEET), dict)

    def read_sheet(self, actor: Document, profile: Empty, settings: Settings) -> ForgeSheet:
        return build_sheet(sheet.read_scores(actor), sheet.read_skills(actor), settings)

    def read_roll(self, message: Document) -> Attempt | None:
        return rolls.read_attempt(message)

    def match(self, attempt: Attempt, character: ForgeCharacter) -> Match:
        sheet = character.sheet
        rolled = SkillRef(id=RollFacts.model_validate(attempt.facts).skill, name=attempt.rolled)
        if skill := sheet.find(rolled):
            return Match(skill=skill.ref)
        refs = {skill.name: skill.ref for skill in sheet.skills}
        nearest = get_close_matches(attempt.rolled, refs, n=1)
        return Match(
            reason=say("forge.notOnSheet", skill=attempt.rolled),
            doubt=True,
            suggestion=refs[nearest[0]] if nearest else None,
            link=f"skill/{rolled.id}",
            link_label=attempt.rolled,
        )

    def updates(self, actor: Document, character: ForgeCharacter, changes: Sequence[Change]) -> Sequence[SheetUpdate]:
        return sheet.updates(actor, changes)

    def inherited_updates(self, deleted: Document, heir: Document) -> Sequence[SheetUpdate]:
        own_scores, own_skills = sheet.read_scores(heir), sheet.read_skills(heir)
        scores = [
            ScoreChange(key, key, score) for key, score in sheet.read_scores(deleted).items() if key not in own_scores
        ]
        skills = [
            SkillChange(key, learned.name, learned)
            for key, learned in sheet.read_skills(deleted).items()
            if key not in own_skills
        ]
        return sheet.updates(heir, [*scores, *skills])

    def locator(self, actor: Document, profile: Empty) -> Locator:
        # An entry is never gone: its place is fixed, and an empty one is how an unlearned skill is stored.
        return lambda entry: Location(path=sheet.path_of(entry))
