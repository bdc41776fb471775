"""A character's GCS file: reading it, and handing it back with the sheet's changes."""

from collections.abc import Iterator, Sequence

from skillkeeper.core.text import say
from skillkeeper.games.gurps.foundry.gcs.commands import ForgetGcsFile, ReadGcsFile, UpdateGcsFile, changes_for_file
from skillkeeper.games.gurps.rules.names import Finder
from skillkeeper.games.gurps.rules.records import Context, FileFacts, GurpsCharacter, PointChanges
from skillkeeper.ui.blocks import Block, Grid, Line, Notice, Row, Section, button
from skillkeeper.ui.form import Form
from skillkeeper.ui.views import GamePage


def _draw(context: Context, form: Form) -> Sequence[Block]:
    return [
        Section(say("gurps.gcs.readTitle"), list(_reading(context.character))),
        Section(say("gurps.gcs.editsTitle"), list(_editing(context.character, form))),
    ]


def _reading(character: GurpsCharacter) -> Iterator[Block]:
    buttons = [button("read", say("gurps.gcs.readButton"), ReadGcsFile(character=character.id), accept=".gcs")]
    yield Line(say("gurps.gcs.why"), "muted")
    if facts := character.profile.file:
        counts = {"skills": len(facts.skills), "weapons": len(facts.weapons), "talents": len(facts.talents)}
        yield Line(say("gurps.gcs.held", file=facts.file_name, **counts), "good")
        filed = Finder(facts.skills)
        if newer := [skill.name for skill in character.sheet.skills if filed.find(skill) is None]:
            yield Notice(say("gurps.gcs.stale", skills=newer), "warning")
        buttons.append(button("forget", say("gurps.gcs.forget"), ForgetGcsFile(character=character.id)))
    yield Row(buttons)


def _editing(character: GurpsCharacter, form: Form) -> Iterator[Block]:
    found = [(edit, skill) for edit in character.balance.edits if (skill := character.sheet.find(edit))]
    edits = changes_for_file(character)
    if restored := [skill.name for edit, skill in found if edit not in edits and edit.total_shift_from(skill.points)]:
        yield Notice(say("gurps.gcs.restored", skills=restored), "warning")
    if not edits:
        yield Line(say("gurps.gcs.noEdits"), "muted")
        return
    move_total = form.tick("total", say("gurps.gcs.moveTotal"), hint=say("gurps.gcs.moveTotalHint"))
    update = UpdateGcsFile(character=character.id, move_total=move_total.value)
    yield Line(say("gurps.gcs.editsHint"), "muted")
    yield _edit_list(edits, character.profile.file)
    if "total" in character.sheet.totals:
        yield say("gurps.gcs.total", n=character.sheet.totals["total"])
    yield Row([move_total, button("return", say("gurps.gcs.returnButton"), update, reads_fields=True, accept=".gcs")])


def _edit_list(edits: Sequence[PointChanges], facts: FileFacts | None) -> Block:
    filed = Finder(facts.skills if facts else ())
    rows: list[list[Block]] = []
    for edit in edits:
        known = filed.find(edit)
        if known is None or known.points != edit.points:
            rows.append([edit.name, str((known or edit.stages[0]).points), Line(str(edit.points), "strong")])
    columns = [say(f"gurps.column.{name}") for name in ("skill", "was", "setTo")]
    return Grid(columns, rows, say("gurps.gcs.current"))


GCS_PAGE = GamePage("gcs", say("gurps.gcs.title"), _draw, "character", players=True)
