"""The GM's changes to the skill list and to the characteristics."""

from skillkeeper.core.commands import GameCommand, Saved
from skillkeeper.core.errors import Refusal
from skillkeeper.core.files import EncodedFile, File, decode_upload
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.games.forge.rules.characteristics import with_characteristics
from skillkeeper.games.forge.rules.records import Characteristics, ListedSkill, id_for
from skillkeeper.games.forge.rules.sheet import Context
from skillkeeper.games.forge.rules.skill_csv import read_skills, write_skills
from skillkeeper.games.forge.rules.skill_list import is_name_taken, text_readers, with_skills


class SaveListedSkill(GameCommand[Context]):
    skill: ListedSkill  # With an empty id for a new one.

    def apply(self, context: Context) -> Saved:
        settings = context.settings
        typed = self.skill.model_dump()
        checked = {name: read(str(typed[name])) for name, read in text_readers(settings).items()}
        skill = ListedSkill.model_validate(typed | checked)
        if is_name_taken(skill.name, skill.id, settings):
            raise Refusal(say("forge.editor.nameTaken"))
        skill = replace(skill, id=skill.id or id_for(skill.name, {listed.id for listed in settings.skills}))
        return Saved(say("forge.editor.saved", name=skill.name), with_skills(settings, [skill]))


class RemoveListedSkill(GameCommand[Context]):
    skill: str

    def apply(self, context: Context) -> Saved:
        users = {
            character.name: skill.name
            for character in context.characters
            for skill in character.sheet.skills
            if skill.listed.id == self.skill
        }
        if users:
            raise Refusal(say("forge.editor.inUse", name=next(iter(users.values())), characters=list(users)))
        others = tuple(listed for listed in context.settings.skills if listed.id != self.skill)
        return Saved(settings=replace(context.settings, skills=others))


class ImportSkillList(GameCommand[Context]):
    file: EncodedFile | None = None

    def apply(self, context: Context) -> Saved:
        settings = context.settings
        imported = read_skills(decode_upload(self.file).content, settings)
        before = {listed.id: listed for listed in settings.skills}
        added = sum(listed.id not in before for listed in imported.skills)
        changed = sum(before.get(listed.id, listed) != listed for listed in imported.skills)
        notice = say("forge.skills.imported", added=added, changed=changed)
        if imported.ignored_columns:
            notice = say("forge.skills.importedExcept", imported=notice, columns=imported.ignored_columns[:10])
        return Saved(notice, with_skills(settings, imported.skills))


class ExportSkillList(GameCommand[Context]):
    def apply(self, context: Context) -> Saved:
        return Saved(download=File("forge-skills.csv", write_skills(context.settings.skills)))


class SaveCharacteristics(GameCommand[Context]):
    characteristics: Characteristics

    def apply(self, context: Context) -> Saved:
        return Saved(say("forge.characteristics.saved"), with_characteristics(context.settings, self.characteristics))


class RemoveCharacteristic(GameCommand[Context]):
    characteristic: str

    def apply(self, context: Context) -> Saved:
        old = context.settings.characteristics
        others = tuple(listed for listed in old.listed if listed.id != self.characteristic)
        return SaveCharacteristics(characteristics=replace(old, listed=others)).apply(context)
