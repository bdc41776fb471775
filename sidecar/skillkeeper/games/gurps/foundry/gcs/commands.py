"""What can be done with a character's GCS file: read it, forget it, and have it back with the sheet's changes."""

from skillkeeper.core.commands import GameCommand, Saved
from skillkeeper.core.errors import Refusal
from skillkeeper.core.files import EncodedFile, File, decode_upload
from skillkeeper.core.frozen import replace
from skillkeeper.core.numbers import signed
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.foundry.gcs.contents import read_contents
from skillkeeper.games.gurps.foundry.gcs.facts import facts_of
from skillkeeper.games.gurps.foundry.gcs.file import GcsFile, open_file
from skillkeeper.games.gurps.foundry.gcs.rewrite import rewrite
from skillkeeper.games.gurps.foundry.sheet import sheet_of
from skillkeeper.games.gurps.rules.names import skill_key
from skillkeeper.games.gurps.rules.records import Context, FileFacts, GurpsCharacter, PointChanges, Profile


class GcsCommand(GameCommand[Context]):
    owner_may_send = True
    about_one_character = True


class ReadGcsFile(GcsCommand):
    file: EncodedFile | None = None

    def apply(self, context: Context) -> Saved:
        return Saved(say("gurps.gcs.read"), profile=profile_with(decode_upload(self.file), context.character))


class ForgetGcsFile(GcsCommand):
    def apply(self, context: Context) -> Saved:
        return Saved(profile=replace(context.character.profile, file=None))


class UpdateGcsFile(GcsCommand):
    file: EncodedFile | None = None
    move_total: bool = False

    def apply(self, context: Context) -> Saved:
        character, opened = context.character, open_file(decode_upload(self.file))
        _own_facts(opened, character)
        result = rewrite(opened, changes_for_file(character), move_total=self.move_total)
        updated = File(opened.name, result.content)
        notice: Text = say("gurps.gcs.returned", skills=result.changed) if result.changed else say("gurps.gcs.current")
        if result.left_alone:
            notice = say("gurps.gcs.leftAlone", said=notice, skills=result.left_alone)
        if result.total_shift:
            notice = say("gurps.gcs.thenTotal", said=notice, n=signed(result.total_shift))
        return Saved(notice, profile=profile_with(updated, character), download=updated if result.changed else None)


def changes_for_file(character: GurpsCharacter) -> list[PointChanges]:
    """The sheet is the truth: where it has moved on since, the file is not to be set to what it no longer says."""
    return [
        run for run in character.balance.edits if (skill := character.sheet.find(run)) and skill.points == run.points
    ]


def profile_with(file: File, character: GurpsCharacter) -> Profile:
    return replace(character.profile, file=_own_facts(open_file(file), character))


def _own_facts(file: GcsFile, character: GurpsCharacter) -> FileFacts:
    """A file is the character's if it has their name and a skill of theirs, or their attributes and most skills."""
    read = read_contents(file)
    filed, sheet = sheet_of(file.name, read.contents, Profile()), character.sheet
    shared = len(sheet.ids(filed.skills))
    if skill_key(file.character) == skill_key(character.name):
        same = shared > 0 or not sheet.skills
    else:
        same = filed.attributes == sheet.attributes and shared > 0.75 * max(len(sheet.skills), len(filed.skills))
    if not same:
        raise Refusal(say("gurps.gcs.other", file=file.name, owner=file.character or "?", name=character.name))
    return facts_of(file, read)
