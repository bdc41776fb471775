"""A character's own page: which skills are still unused, while there is time to use them."""

from collections.abc import Iterator

from skillkeeper.rules.gurps.changes import standing_of
from skillkeeper.rules.gurps.downtime import USUAL_DAYS
from skillkeeper.rules.gurps.downtime_preview import chance_meter
from skillkeeper.rules.gurps.records import GurpsTable
from skillkeeper.rules.gurps.risk import Risk, assess, cover_of
from skillkeeper.rules.gurps.roll import chance_to_drop
from skillkeeper.rules.gurps.sheet import GurpsSkill
from skillkeeper.rules.gurps.target import target_for
from skillkeeper.screens.blocks import Block, Grid, Line, Link, Notice, Section
from skillkeeper.text import Text, say


def progress(table: GurpsTable) -> Iterator[Block]:
    character, settings = table.character, table.settings
    sheet, risk, cover = character.sheet, assess(character, settings), cover_of(character)
    if not sheet.skills:
        yield Notice(say("gurps.noSkills"))
        return
    if allowed := sum(allowance.points for allowance in character.balance.allowances):
        spend = Link(say("gurps.spend.title"), "step", {"kind": "spend", "character": character.id}, "strong")
        yield Notice(say("gurps.progress.allowance", count=allowed), "good", [spend])
    yield say("gurps.progress.unused", count=risk.count) if risk.count else Line(say("gurps.nothingAtRisk"), "good")
    skill_columns = [say("gurps.column.skill"), say("gurps.column.level")]
    for group, skills in risk.groups.items():
        target = target_for(skills, sheet, cover, settings, settings.base)
        number = target.after(USUAL_DAYS)
        rows: list[list[Block]] = [
            [skill.name, standing_of(skill), chance_meter(chance_to_drop(number, place))]
            for place, skill in enumerate(skills)
        ]
        grid = Grid([*skill_columns, say("gurps.progress.chance", n=USUAL_DAYS)], rows)
        yield Section(say(f"gurps.progress.{group}"), [Line(target.working(USUAL_DAYS), "muted"), grid])
    safe: list[list[Block]] = [
        [skill.name, standing_of(skill), _why_safe(skill, risk)]
        for skill in sheet.skills
        if risk.status[skill.id] != "at_risk"
    ]
    if safe:
        grid = Grid([*skill_columns, say("gurps.column.why")], safe)
        yield Section(say("gurps.progress.safe", n=len(safe)), [grid], folded=bool(risk.count))


def _why_safe(skill: GurpsSkill, risk: Risk) -> Text:
    status = risk.status[skill.id]
    if status == "unreadable":
        return say(f"gurps.gap.{skill.gap}", skill=skill.name)
    return say("gurps.progress.used", count=risk.uses[skill.id]) if status == "used" else say(f"gurps.status.{status}")
