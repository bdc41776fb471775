"""Remembering changes to the skill list and the characteristics, and undoing them, newest first."""

from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import digest, replace
from skillkeeper.core.text import Text, say
from skillkeeper.games.forge.rules.records import ListChange, Settings
from skillkeeper.games.forge.rules.sheet import Context, ForgeSheet, reread
from skillkeeper.games.forge.rules.skill_list import with_skills

MOST_CHANGES = 10  # Every step stores the settings, and these with them.


def with_undo(context: Context, after: Settings, title: Text) -> Settings:
    """The new settings, with a way back. An import that was waiting was read against the old list, and is dropped."""
    before = context.settings
    old_ids, new = {listed.id for listed in before.skills}, {listed.id: listed for listed in after.skills}
    change = ListChange(
        title=title,
        added=tuple(skill_id for skill_id in new if skill_id not in old_ids),
        replaced=tuple(listed for listed in before.skills if new.get(listed.id) != listed),
        characteristics=None if before.characteristics == after.characteristics else before.characteristics,
    )
    if change == ListChange(title=title):
        return replace(before, waiting_import=None)
    sheets = {
        character.id: figures
        for character in context.characters
        if (figures := _figures(reread(character.sheet, after), change, after))
    }
    changes = (*before.list_changes, replace(change, sheets=sheets))
    return replace(after, list_changes=changes[-MOST_CHANGES:], waiting_import=None)


def before_last_change(context: Context) -> Settings:
    """Raises `Refusal` where there is nothing to undo, or a sheet has built on the change."""
    settings = context.settings
    if not settings.list_changes:
        raise Refusal(say("forge.undo.nothing"))
    change = settings.list_changes[-1]
    if moved := [
        character.name
        for character in context.characters
        if _figures(character.sheet, change, settings) != change.sheets.get(character.id, "")
    ]:
        raise Refusal(say("forge.undo.builtOn", characters=moved))
    earlier = replace(
        settings,
        skills=tuple(listed for listed in settings.skills if listed.id not in change.added),
        characteristics=change.characteristics or settings.characteristics,
        list_changes=settings.list_changes[:-1],
        waiting_import=None,
    )
    return with_skills(earlier, change.replaced)


def _figures(sheet: ForgeSheet, change: ListChange, after: Settings) -> str:
    """A digest of what the sheet has in the added or changed skills and the added characteristics, if anything."""
    touched = {*change.added, *(listed.id for listed in change.replaced)}
    ranks = sorted((skill.id, skill.stored.level, skill.base) for skill in sheet.skills if skill.listed.id in touched)
    old_ids = {listed.id for listed in (change.characteristics or after.characteristics).listed}
    new_ids = {listed.id for listed in after.characteristics.listed} - old_ids
    scores = sorted((key, str(score)) for key, score in sheet.scores.items() if key in new_ids)
    return digest(ranks, scores) if ranks or scores else ""
