"""A character's GCS file: reading it, and handing it back with the sheet's changes."""

from collections.abc import Iterator, Sequence

from skillkeeper.errors import Refusal
from skillkeeper.rules.gurps.names import Finder, folded
from skillkeeper.rules.gurps.records import Edit, FileFacts, GurpsCharacter, GurpsTable, Profile
from skillkeeper.rules.gurps.target import signed
from skillkeeper.rules.rule_set import Page
from skillkeeper.screens.blocks import Block, Grid, Line, Notice, Row, Section
from skillkeeper.screens.form import Done, File, Form
from skillkeeper.systems.game_aid.gcs.contents import read_contents
from skillkeeper.systems.game_aid.gcs.facts import facts_of
from skillkeeper.systems.game_aid.gcs.file import GcsFile, open_file
from skillkeeper.systems.game_aid.gcs.rewrite import rewrite
from skillkeeper.systems.game_aid.sheet_reader import sheet_of
from skillkeeper.text import Text, say


def profile_with(file: File, character: GurpsCharacter) -> Profile:
    return character.profile.model_copy(update={"file": _own_facts(open_file(file), character)})


def _own_facts(file: GcsFile, character: GurpsCharacter) -> FileFacts:
    """A file is the character's if it has their name and a skill of theirs, or their attributes and most skills."""
    read = read_contents(file)
    filed, sheet = sheet_of(file.name, read.contents, Profile()), character.sheet
    shared = len(sheet.ids(filed.skills))
    if folded(file.character) == folded(character.name):
        same = shared > 0 or not sheet.skills
    else:
        same = filed.attributes == sheet.attributes and shared > 0.75 * max(len(sheet.skills), len(filed.skills))
    if not same:
        raise Refusal(say("gurps.gcs.other", file=file.name, owner=file.character or "?", name=character.name))
    return facts_of(file, read)


def _draw(table: GurpsTable, form: Form) -> Sequence[Block]:
    return [
        Section(say("gurps.gcs.readTitle"), list(_reading(table.character, form))),
        Section(say("gurps.gcs.editsTitle"), list(_editing(table.character, form))),
    ]


def _reading(character: GurpsCharacter, form: Form) -> Iterator[Block]:
    def read(file: File) -> Done:
        return Done(say("gurps.gcs.read"), profile=profile_with(file, character))

    def forget() -> Done:
        return Done(profile=character.profile.model_copy(update={"file": None}))

    buttons: list[Block] = [form.upload("read", say("gurps.gcs.readButton"), ".gcs", read)]
    yield Line(say("gurps.gcs.why"), "muted")
    if facts := character.profile.file:
        counts = {"skills": len(facts.skills), "weapons": len(facts.weapons), "talents": len(facts.talents)}
        yield Line(say("gurps.gcs.held", file=facts.file_name, **counts), "good")
        filed = Finder(facts.skills)
        if newer := [skill.name for skill in character.sheet.skills if filed.find(skill) is None]:
            yield Notice(say("gurps.gcs.stale", skills=newer), "warning")
        buttons.append(form.button("forget", say("gurps.gcs.forget"), forget))
    yield Row(buttons)


def _editing(character: GurpsCharacter, form: Form) -> Iterator[Block]:
    found = [(edit, skill) for edit in character.balance.edits if (skill := character.sheet.find(edit))]
    # The sheet is the truth: where it has moved on since, the file is not to be set to what it no longer says.
    edits = [edit for edit, skill in found if skill.points == edit.points]
    if restored := [skill.name for edit, skill in found if edit not in edits and edit.total_shift_from(skill.points)]:
        yield Notice(say("gurps.gcs.restored", skills=restored), "warning")
    if not edits:
        yield Line(say("gurps.gcs.noEdits"), "muted")
        return
    move_total = form.tick("total", say("gurps.gcs.moveTotal"), hint=say("gurps.gcs.moveTotalHint"))

    def returned(file: File) -> Done:
        opened = open_file(file)
        _own_facts(opened, character)
        result = rewrite(opened, edits, move_total=move_total.value)
        updated = File(opened.name, result.content)
        notice: Text = say("gurps.gcs.returned", skills=result.changed) if result.changed else say("gurps.gcs.current")
        if result.left_alone:
            notice = say("gurps.gcs.leftAlone", said=notice, skills=result.left_alone)
        if result.total_shift:
            notice = say("gurps.gcs.thenTotal", said=notice, n=signed(result.total_shift))
        return Done(notice, profile=profile_with(updated, character), download=updated if result.changed else None)

    yield Line(say("gurps.gcs.editsHint"), "muted")
    yield _edit_list(edits, character.profile.file)
    if "total" in character.sheet.totals:
        yield say("gurps.gcs.total", n=character.sheet.totals["total"])
    yield Row([move_total, form.upload("return", say("gurps.gcs.returnButton"), ".gcs", returned)])


def _edit_list(edits: Sequence[Edit], facts: FileFacts | None) -> Block:
    filed = Finder(facts.skills if facts else ())
    rows: list[list[Block]] = []
    for edit in edits:
        known = filed.find(edit)
        if known is None or known.points != edit.points:
            rows.append([edit.name, str((known or edit.stages[0]).points), Line(str(edit.points), "strong")])
    columns = [say(f"gurps.column.{name}") for name in ("skill", "was", "setTo")]
    return Grid(columns, rows, say("gurps.gcs.current"))


GCS_PAGE: Page[GurpsTable] = Page("gcs", say("gurps.gcs.title"), _draw, "character", players=True)
