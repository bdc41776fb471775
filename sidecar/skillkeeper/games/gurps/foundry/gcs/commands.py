"""What can be done with a character's GCS file: read it, forget it, and have it back with the sheet's changes."""

from skillkeeper.core.commands import GameCommand, Saved
from skillkeeper.core.errors import Refusal
from skillkeeper.core.files import EncodedFile, File, decode_upload
from skillkeeper.core.frozen import replace
from skillkeeper.core.play import SkillRef
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.foundry.gcs.contents import FileContents, read_contents
from skillkeeper.games.gurps.foundry.gcs.facts import facts_of
from skillkeeper.games.gurps.foundry.gcs.file import GcsFile, open_file
from skillkeeper.games.gurps.foundry.gcs.rewrite import rewrite
from skillkeeper.games.gurps.foundry.sheet import attributes_of
from skillkeeper.games.gurps.rules.file_changes import (
    FileChanges,
    file_changes,
    profile_after_reading,
    profile_after_updating,
)
from skillkeeper.games.gurps.rules.guesses import accepted_guesses
from skillkeeper.games.gurps.rules.names import Finder, skill_key
from skillkeeper.games.gurps.rules.records import Context, FileFacts, GurpsCharacter, Profile
from skillkeeper.games.gurps.rules.rituals import ritual_link
from skillkeeper.games.gurps.rules.wording import move_text


class GcsCommand(GameCommand[Context]):
    owner_may_send = True
    about_one_character = True


class ReadGcsFile(GcsCommand):
    file: EncodedFile | None = None

    def apply(self, context: Context) -> Saved:
        file = open_file(decode_upload(self.file))
        facts = _own_facts(file, read_contents(file), context.character)
        profile = profile_after_reading(facts, context.character)
        return Saved(say("gurps.gcs.read"), profile=profile, forgotten=_outranked(facts, context.character))


class ForgetGcsFile(GcsCommand):
    def apply(self, context: Context) -> Saved:
        return Saved(profile=replace(context.character.profile, file=None))


class UpdateGcsFile(GcsCommand):
    copies_the_sheet = True

    file: EncodedFile | None = None

    def apply(self, context: Context) -> Saved:
        character, file = context.character, open_file(decode_upload(self.file))
        read = read_contents(file)
        facts = _own_facts(file, read, character)
        changes = file_changes(facts, character)
        download = None
        if changes.moves or changes.total != facts.total:
            download = File(file.name, rewrite(file, read, facts, changes, character.sheet))
        profile = profile_after_updating(facts, changes, character)
        return Saved(_what_changed(changes, facts), None, profile, download, _outranked(facts, character))


def profile_with(file: File, character: GurpsCharacter) -> Profile:
    opened = open_file(file)
    return replace(character.profile, file=_own_facts(opened, read_contents(opened), character))


def _what_changed(changes: FileChanges, facts: FileFacts) -> Text:
    moves = [move_text(move.skill.name, move.before, move.after) for move in changes.moves]
    if facts.total is not None and changes.total is not None and changes.total != facts.total:
        moves.append(move_text(say("gurps.totals.total"), facts.total, changes.total))
    notice = say("gurps.gcs.returned", skills=moves) if moves else say("gurps.gcs.current")
    return say("gurps.gcs.bought", said=notice, skills=changes.bought) if changes.bought else notice


def _outranked(facts: FileFacts, character: GurpsCharacter) -> set[str]:
    """The accepted guesses at links that the file explains. A link that the GM chose stays."""
    sheet, filed = character.sheet, Finder(facts.skills)
    explained = {
        key
        for weapon in sheet.weapons
        if {weapon.id, weapon.former_id} & facts.weapons.keys()
        for key in (weapon.link, weapon.former_id)
    }
    explained |= {ritual_link(spell) for spell in sheet.skills if spell.ritual and filed.find(spell)}
    return accepted_guesses(character) & explained


def _own_facts(file: GcsFile, read: FileContents, character: GurpsCharacter) -> FileFacts:
    """A file is the character's if it has their name and a skill of theirs, or their attributes and most skills."""
    sheet, attributes = character.sheet, attributes_of(file.name, read.contents)
    skills = [row for row in read.contents.skills if row.kind != "technique"]
    shared = len(sheet.ids(SkillRef(id=row.id, name=row.name) for row in skills))
    if skill_key(file.character) == skill_key(character.name):
        same = shared > 0 or not sheet.skills
    else:
        same = attributes == sheet.attributes and shared > 0.75 * max(len(sheet.skills), len(skills))
    if not same:
        raise Refusal(say("gurps.gcs.other", file=file.name, owner=file.character or "?", name=character.name))
    return facts_of(file, read)
