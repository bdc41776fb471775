"""The GM's changes to the skill list and to the characteristics."""

from abc import ABC, abstractmethod

from skillkeeper.core.commands import GameCommand, Saved
from skillkeeper.core.errors import Refusal, Stale
from skillkeeper.core.files import EncodedFile, File, decode_upload
from skillkeeper.core.frozen import digest, replace
from skillkeeper.core.text import Text, say
from skillkeeper.games.forge.rules.characteristics import with_characteristics
from skillkeeper.games.forge.rules.list_effects import effects_of
from skillkeeper.games.forge.rules.list_undo import before_last_change, with_undo
from skillkeeper.games.forge.rules.records import (
    NAME_CHARACTERS,
    Characteristics,
    ListedSkill,
    Settings,
    SkillImport,
    id_for,
)
from skillkeeper.games.forge.rules.sheet import Context
from skillkeeper.games.forge.rules.skill_csv import read_skills, write_skills
from skillkeeper.games.forge.rules.skill_list import is_name_taken, text_readers, with_former_names, with_skills

MOST_COLUMNS_NAMED = 10


class ListCommand(GameCommand[Context], ABC):
    """A change that a page can preview."""

    effects: str = ""  # Where given, a digest of the effects on the party that its sender was shown.

    @abstractmethod
    def propose(self, context: Context) -> tuple[Text, Settings]:
        """A notice, and the settings as they would be. Raises `Refusal`."""

    def apply(self, context: Context) -> Saved:
        notice, settings = self.propose(context)
        if self.effects and self.effects != digest(effects_of(context, settings)):
            raise Stale(say("forge.effect.moved"))
        return Saved(notice, settings)


class SaveListedSkill(ListCommand):
    skill: ListedSkill  # With an empty id for a new one.

    def propose(self, context: Context) -> tuple[Text, Settings]:
        settings = context.settings
        typed = self.skill.model_dump()
        checked = {name: read(str(typed[name])) for name, read in text_readers(settings).items()}
        skill = ListedSkill.model_validate(typed | checked)
        if is_name_taken(skill.name, skill.id, settings):
            raise Refusal(say("forge.editor.nameTaken"))
        skill = replace(skill, id=skill.id or id_for(skill.name, {listed.id for listed in settings.skills}))
        after = with_skills(settings, [with_former_names(skill, settings)])
        title = say("forge.undo.skill", name=skill.name)
        return say("forge.editor.saved", name=skill.name), with_undo(context, after, title)


class RemoveListedSkill(ListCommand):
    skill: str

    def propose(self, context: Context) -> tuple[Text, Settings]:
        settings = context.settings
        name = next((listed.name for listed in settings.skills if listed.id == self.skill), self.skill)
        if users := [
            character.name
            for character in context.characters
            if any(skill.listed.id == self.skill for skill in character.sheet.skills)
        ]:
            raise Refusal(say("forge.editor.inUse", name=name, characters=users))
        after = replace(settings, skills=tuple(listed for listed in settings.skills if listed.id != self.skill))
        return "", with_undo(context, after, say("forge.undo.removal", name=name))


class ImportSkillList(GameCommand[Context]):
    file: EncodedFile | None = None
    # Whether it waits for `ConfirmSkillImport`, unless it only adds skills and nobody loses by that.
    preview: bool = False

    def apply(self, context: Context) -> Saved:
        settings, file = context.settings, decode_upload(self.file)
        imported = read_skills(file.content, settings)
        listed = {skill.id: skill for skill in settings.skills}
        read = SkillImport(
            file_name=file.name[:NAME_CHARACTERS],
            skills=tuple(skill for skill in imported.skills if listed.get(skill.id) != skill),
            emptied=tuple(imported.emptied),
            ignored_columns=tuple(
                heading[:NAME_CHARACTERS] for heading in imported.ignored_columns[:MOST_COLUMNS_NAMED]
            ),
        )
        notice, after = _imported(context, read, clear_empty=False)
        changes_list = bool(read.emptied) or any(skill.id in listed for skill in read.skills)
        if self.preview and (changes_list or any(effect.serious for effect in effects_of(context, after))):
            return Saved(settings=replace(settings, waiting_import=read))
        return Saved(notice, after)


class ConfirmSkillImport(ListCommand):
    clear_empty: bool = False  # Whether an empty cell clears what the list has.

    def propose(self, context: Context) -> tuple[Text, Settings]:
        if context.settings.waiting_import is None:
            raise Refusal(say("forge.import.none"))
        return _imported(context, context.settings.waiting_import, clear_empty=self.clear_empty)


class CancelSkillImport(GameCommand[Context]):
    def apply(self, context: Context) -> Saved:
        return Saved(say("forge.import.cancelled"), replace(context.settings, waiting_import=None))


class ExportSkillList(GameCommand[Context]):
    def apply(self, context: Context) -> Saved:
        return Saved(download=File("forge-skills.csv", write_skills(context.settings.skills)))


class SaveCharacteristics(ListCommand):
    characteristics: Characteristics

    def propose(self, context: Context) -> tuple[Text, Settings]:
        after = with_characteristics(context.settings, self.characteristics)
        return say("forge.characteristics.saved"), with_undo(context, after, say("forge.undo.characteristics"))


class RemoveCharacteristic(ListCommand):
    characteristic: str

    def propose(self, context: Context) -> tuple[Text, Settings]:
        old = context.settings.characteristics
        name = next((listed.name for listed in old.listed if listed.id == self.characteristic), self.characteristic)
        others = tuple(listed for listed in old.listed if listed.id != self.characteristic)
        after = with_characteristics(context.settings, replace(old, listed=others))
        title = say("forge.undo.removal", name=name)
        return say("forge.characteristics.removed", name=name), with_undo(context, after, title)


class UndoListChange(ListCommand):
    def propose(self, context: Context) -> tuple[Text, Settings]:
        earlier = before_last_change(context)
        return say("forge.undo.done", change=context.settings.list_changes[-1].title), earlier


def _imported(context: Context, read: SkillImport, *, clear_empty: bool) -> tuple[Text, Settings]:
    after = with_skills(context.settings, (*read.skills, *(read.emptied if clear_empty else ())))
    before = {listed.id: listed for listed in context.settings.skills}
    changed = sum(before.get(listed.id, listed) != listed for listed in after.skills)
    notice = say("forge.skills.imported", added=len(after.skills) - len(before), changed=changed)
    if read.ignored_columns:
        notice = say("forge.skills.importedExcept", imported=notice, columns=read.ignored_columns)
    return notice, with_undo(context, after, say("forge.undo.import", name=read.file_name))
