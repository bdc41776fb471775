"""The GM's correction of one character's levels, bases and credits."""

from skillkeeper import limits
from skillkeeper.rules.forge.growth import Rank
from skillkeeper.rules.forge.parts import base_field, credit_limit_refusal, level_field
from skillkeeper.rules.forge.sheet import Balance, ForgeSkill, ForgeTable, Learned, SkillChange, credits_of
from skillkeeper.rules.forge.wording import NOTHING, mark_text, rank_mark, standing_text
from skillkeeper.rules.steps import Mark, Plan, Procedure, Resolution, Result
from skillkeeper.screens.blocks import Block, Grid, Line, Section
from skillkeeper.screens.form import Form
from skillkeeper.text import say


def _plan(table: ForgeTable, form: Form) -> Plan:
    character = table.character
    held = credits_of(character)
    carried = dict(character.balance.credits)
    changes: list[SkillChange] = []
    marks: list[Mark] = []
    rows: list[list[Block]] = []
    added = 0
    for skill in character.sheet.skills:
        remove = form.tick(f"{skill.id}/remove", say("forge.field.remove", skill=skill.name), bare=True)
        if remove.value:
            changes.append(SkillChange(skill.id, skill.name, None))
            marks.append(Mark(label=skill.name, before=standing_text(skill), after=say("forge.adjust.removed")))
            carried.pop(skill.id, None)
            rows.append([Line(skill.name, "muted"), "", "", "", "", remove])
            continue
        level = level_field(form, skill.id, skill.listed, skill.level) if skill.leveled else None
        base = base_field(form, skill.id, skill.listed, skill.base)
        learned = Learned(skill.name, skill.listed.kind, level.value if level else 1, base.value)
        if (learned.level, learned.base) != (skill.level, skill.base):
            changes.append(SkillChange(skill.id, skill.name, learned))
            marks.append(_rank_mark(skill, learned))
        credit_cells: list[Block] = ["", ""]
        if skill.listed.kind != "basic":
            label = say("forge.field.addCredits", skill=skill.name)
            most = limits.CREDITS_PER_STEP
            more = form.number(f"{skill.id}/credits", label, 0, low=-held[skill.id], high=most, bare=True)
            credit_cells = [str(held[skill.id]), more]
            if more.value:
                carried[skill.id] = carried.get(skill.id, 0) + more.value
                added += more.value
                # The whole count would give away the blind rolls in it.
                label = say("forge.field.credits", skill=skill.name)
                marks.append(Mark(label=label, before=NOTHING, after=f"{more.value:+}"))
        rows.append([skill.name, level or "", base, *credit_cells, remove])

    columns = [say(f"forge.column.{name}") for name in ("skill", "level", "base", "credits", "addCredits", "remove")]
    result = Result(character.id, Balance(credits={key: n for key, n in carried.items() if n}), changes, marks)
    lines = [mark_text(mark) for mark in marks]
    return Plan(
        [Grid(columns, rows, say("forge.sheet.empty"))],
        lambda dice: Resolution([result], [Section(character.name, [Line(line) for line in lines])]),
        credit_limit_refusal(character, added) if marks else say("forge.adjust.nothing"),
        say("list", items=lines),
    )


def _rank_mark(skill: ForgeSkill, learned: Learned) -> Mark:
    if learned.base is None:
        return Mark(label=skill.name, before=standing_text(skill), after=say("forge.known"))
    return rank_mark(skill, Rank(learned.level, learned.base))


ADJUST: Procedure[ForgeTable] = Procedure(
    "adjust", say("forge.adjust.title"), say("forge.adjust.commit"), _plan, scope="character", noted=True
)
