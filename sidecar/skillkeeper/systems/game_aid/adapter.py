"""GURPS Game Aid, as a campaign meets it."""

from collections.abc import Sequence

from skillkeeper.errors import Unreadable
from skillkeeper.rules.gurps.changes import Change
from skillkeeper.rules.gurps.records import GurpsCharacter, Profile, Settings
from skillkeeper.rules.gurps.rule_set import SkillMaintenance
from skillkeeper.rules.gurps.sheet import GurpsSheet
from skillkeeper.rules.play import Attempt, Match
from skillkeeper.screens.form import File
from skillkeeper.sheet_update import SheetUpdate
from skillkeeper.systems.adapter import Adapter, Filter, Locator
from skillkeeper.systems.documents import Document, text
from skillkeeper.systems.game_aid import item_layout, list_layout, matching, writing
from skillkeeper.systems.game_aid.gcs.page import GCS_PAGE, profile_with
from skillkeeper.systems.game_aid.messages import read_attempt
from skillkeeper.systems.game_aid.sheet_reader import contents_of, sheet_of


def _item_paths() -> dict[str, tuple[str, ...]]:
    paths = {kind: tuple(f"system.{name}" for name in names) for kind, names in item_layout.ITEM_FIELDS.items()}
    for kind, part in list_layout.ITEM_PARTS.items():
        paths[kind] += tuple(f"{part}.{name}" for name in ("import", "points", "relativelevel"))
    return paths


class GameAidAdapter(Adapter[Settings, GurpsCharacter]):
    rules = SkillMaintenance()
    pages = (GCS_PAGE,)
    filter = Filter(
        actor_types=("character", "enemy", "gcsCharacter"),
        actor_paths=tuple(
            f"system.{name}" for name in ("attributes", "skills", "spells", "ads", "melee", "ranged", "totalpoints")
        ),
        item_paths=_item_paths(),
        message_paths=("content", "rolls"),
    )

    def recognises(self, actor: Document) -> bool:
        return item_layout.holds(actor) or list_layout.holds(actor)

    def read_sheet(self, actor: Document, profile: Profile, settings: Settings) -> GurpsSheet:
        return sheet_of(text(actor.get("name")), contents_of(actor), profile)

    def read_roll(self, message: Document) -> Attempt | None:
        return read_attempt(message)

    def match(self, attempt: Attempt, character: GurpsCharacter) -> Match:
        return matching.match(attempt, character)

    def updates(self, actor: Document, character: GurpsCharacter, changes: Sequence[Change]) -> Sequence[SheetUpdate]:
        return list(writing.sheet_updates(contents_of(actor), character.sheet, changes)) if changes else []

    def locator(self, actor: Document) -> Locator:
        try:
            return writing.locator(contents_of(actor))
        except Unreadable:
            return lambda entry: None

    def read_companion(self, file: File, character: GurpsCharacter) -> Profile:
        return profile_with(file, character)
