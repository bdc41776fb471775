"""Asking the GM about entries of a sheet that are not as the ledger has them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from skillkeeper.campaign import sheets
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.english import catalogue
from skillkeeper.screens.blocks import Block, Grid, Line, Notice, Row, Tone
from skillkeeper.text import Text, say

FINDINGS = {
    "unwritten": say("finding.unwritten"),
    "restored": say("finding.restored"),
    "changed": say("finding.changed"),
    "missing": say("finding.missing"),
}


def differences(visit: Visit, member: Member) -> list[Block]:
    found = sheets.differences(member) if member.bare else []
    if not found:
        return []

    def answers(name: str, chosen: Sequence[sheets.Comparison], write: Text, keep: Text, tone: Tone = "plain") -> Row:
        writable = [each for each in chosen if each.finding != "missing"]
        # The name holds what the GM saw, so that a value which has moved again is not written over unseen.
        seen = abs(hash(repr([(each.stored.seq, each.found) for each in chosen])))
        again = partial(sheets.write_again, visit.campaign, member, writable)
        leave = partial(sheets.keep_sheet, visit.campaign, member, chosen)
        return Row(
            [
                visit.form.button(
                    f"write/{name}/{seen}", write, again, tone=tone, disabled=not writable, reads_fields=False
                ),
                visit.form.button(f"keep/{name}/{seen}", keep, leave, reads_fields=False),
            ]
        )

    rows: list[list[Block]] = [
        [
            Row([each.update.label, Line(FINDINGS[each.finding], "muted")]),
            *_both_sides(each),
            answers(str(each.stored.seq), [each], say("difference.write"), say("difference.keep")),
        ]
        for each in found
    ]
    controls: list[Block] = [Grid([say("column.entry"), say("column.onSheet"), say("column.inLedger"), ""], rows)]
    if len(found) > 1:
        controls.append(answers(member.id, found, say("difference.writeAll"), say("difference.keepAll"), "strong"))
    restored = any(each.finding == "restored" for each in found)
    return [
        Notice(say("difference.restored" if restored else "difference.title", name=member.name), "warning", controls)
    ]


def _both_sides(comparison: sheets.Comparison) -> tuple[Text, Text]:
    """The values that differ, as the sheet has them and as the ledger wants them."""
    update, found = comparison.update, comparison.found
    if update.before is None or update.after is None:
        return say("difference.present" if found else "difference.absent"), say(
            "difference.present" if update.after else "difference.absent"
        )
    paths = [path for path, value in update.after.items() if found is None or f"{found[path]}" != f"{value}"]

    def listed(values: dict[str, Any]) -> Text:
        return say("list", items=[_value(path, values[path]) for path in paths])

    return listed(found) if found else say("difference.absent"), listed(update.after)


def _value(path: str, value: Any) -> Text:
    field = path.rpartition(".")[2]
    label = say(f"field.{field}") if f"field.{field}" in catalogue() else field
    return say("difference.value", field=label, value="–" if value is None else f"{value}"[:60])
