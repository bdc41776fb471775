"""Asking the GM about entries of a sheet that are not as the ledger has them."""

from collections.abc import Sequence

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.sheets import ResolveDifferences
from skillkeeper.campaign.differences import Comparison, Finding, differences, differences_digest
from skillkeeper.campaign.member import Member
from skillkeeper.core.documents import Document
from skillkeeper.core.english import catalogue
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text, say
from skillkeeper.ui.blocks import Block, Grid, Line, Notice, Row, button

FINDINGS = {
    "unwritten": say("finding.unwritten"),
    "restored": say("finding.restored"),
    "changed": say("finding.changed"),
    "missing": say("finding.missing"),
}


def difference_notices(campaign: Campaign, member: Member) -> list[Block]:
    found = [] if member.problem else differences(member)
    if not found:
        return []

    def answers(name: str, chosen: Sequence[Comparison], write: Text, keep: Text) -> Row:
        updates = tuple(comparison.stored.seq for comparison in chosen)
        command = ResolveDifferences(
            character=member.id, updates=updates, keep="ledger", expects=differences_digest(chosen)
        )
        writable = any(comparison.finding != "missing" for comparison in chosen)
        return Row(
            [
                button(f"write/{name}", write, command if writable else None),
                button(f"keep/{name}", keep, replace(command, keep="sheet")),
            ]
        )

    questions: dict[tuple[str, ...], list[Comparison]] = {}
    for comparison in found:
        questions.setdefault(member.game.adapter.question_key(comparison.update), []).append(comparison)
    findings = [_finding(member, copies[0]) for copies in questions.values()]
    restored = "restored" in findings
    write = say("difference.writeAll" if restored and len(questions) == 1 else "difference.write")
    rows: list[list[Block]] = [
        [
            Row([copies[0].update.label, Line(FINDINGS[finding], "muted")]),
            *_both_sides(campaign.record.rule_set, copies[0]),
            answers(str(copies[0].stored.seq), copies, write, say("difference.keep")),
        ]
        for copies, finding in zip(questions.values(), findings, strict=True)
    ]
    controls: list[Block] = [Grid([say("column.entry"), say("column.onSheet"), say("column.inLedger"), ""], rows)]
    if len(questions) > 1:
        controls.append(answers(member.id, found, say("difference.writeAll"), say("difference.keepAll")))
    return [
        Notice(say("difference.restored" if restored else "difference.title", name=member.name), "warning", controls)
    ]


def _finding(member: Member, comparison: Comparison) -> Finding:
    edited = comparison.finding == "restored" and member.game.adapter.is_new_edit(member.character(), comparison.update)
    return "changed" if edited else comparison.finding


def _both_sides(rules: str, comparison: Comparison) -> tuple[Text, Text]:
    """The values that differ, as the sheet has them and as the ledger wants them."""
    update, found = comparison.update, comparison.found
    if update.before is None or update.after is None:
        return say("difference.present" if found else "difference.absent"), say(
            "difference.present" if update.after else "difference.absent"
        )
    paths = [path for path, value in comparison.wanted.items() if found is None or f"{found[path]}" != f"{value}"]

    def listed(values: Document) -> Text:
        return say("list", items=[_value(rules, path, values[path]) for path in paths])

    return listed(found) if found else say("difference.absent"), listed(comparison.wanted)


def _value(rules: str, path: str, value: object) -> Text:
    """A field that its game has no phrase for is shown by its stored name."""
    field = path.rpartition(".")[2]
    label = say(f"{rules}.sheetField.{field}") if f"{rules}.sheetField.{field}" in catalogue() else field
    return say("difference.value", field=label, value="–" if value is None else f"{value}"[:60])
