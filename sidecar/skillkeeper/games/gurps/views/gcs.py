"""A character's GCS file: reading it, and handing it back with the sheet's changes."""

from collections.abc import Iterator, Sequence

from skillkeeper.core.text import say
from skillkeeper.games.gurps.foundry.gcs.commands import ForgetGcsFile, ReadGcsFile, UpdateGcsFile
from skillkeeper.games.gurps.rules.file_changes import file_changes, first_file
from skillkeeper.games.gurps.rules.guesses import knowledge_of
from skillkeeper.games.gurps.rules.names import Finder
from skillkeeper.games.gurps.rules.records import Context, GurpsCharacter
from skillkeeper.games.gurps.views.guesses import unexplained_notice
from skillkeeper.games.gurps.views.refund import refund_notice
from skillkeeper.ui.blocks import Block, Grid, Line, Notice, Row, Section, button
from skillkeeper.ui.form import Form
from skillkeeper.ui.views import GamePage


def _draw(context: Context, form: Form) -> Sequence[Block]:
    return [
        Section(say("gurps.gcs.readTitle"), list(_reading(context.character))),
        Section(say("gurps.gcs.editsTitle"), list(_editing(context.character))),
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
        yield from unexplained_notice(knowledge_of(character))
        buttons.append(button("forget", say("gurps.gcs.forget"), ForgetGcsFile(character=character.id)))
    yield Row(buttons)


def _editing(character: GurpsCharacter) -> Iterator[Block]:
    facts = character.profile.file or first_file(character)
    changes = file_changes(facts, character)
    rows: list[list[Block]] = [
        [move.skill.name, str(move.before), Line(str(move.after), "strong")] for move in changes.moves
    ]
    if changes.total != facts.total:
        rows.append([say("gurps.gcs.totalPoints"), str(facts.total), Line(str(changes.total), "strong")])
    elif facts.total is None and character.balance.edits and (total := character.sheet.totals.get("total")):
        rows.append([say("gurps.gcs.totalPoints"), say("gurps.gcs.totalUnknown"), Line(str(total), "strong")])
    yield from refund_notice(character)
    if rows:
        yield Line(say("gurps.gcs.editsHint"), "muted")
        yield Grid([say(f"gurps.column.{name}") for name in ("skill", "was", "setTo")], rows)
    else:
        yield Line(say("gurps.gcs.matches" if character.profile.file else "gurps.gcs.noEdits"), "muted")
    yield Row([button("return", say("gurps.gcs.returnButton"), UpdateGcsFile(character=character.id), accept=".gcs")])


GCS_PAGE = GamePage("gcs", say("gurps.gcs.title"), _draw, "character", players=True)
