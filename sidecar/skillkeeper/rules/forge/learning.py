"""The two steps that put skills on a sheet: learning them anew, and entering a character who is already in play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from skillkeeper import limits
from skillkeeper.errors import Refusal
from skillkeeper.rules.forge.figures import read_score
from skillkeeper.rules.forge.formula import reader_for
from skillkeeper.rules.forge.growth import TOP_BASE, Rank
from skillkeeper.rules.forge.list_pages import SKILL_LIST
from skillkeeper.rules.forge.parts import base_field, credit_limit_refusal, level_field, search_field, slots_block
from skillkeeper.rules.forge.settings import ForgeSettings, ListedSkill
from skillkeeper.rules.forge.sheet import Balance, ForgeTable, Learned, ScoreChange, SkillChange
from skillkeeper.rules.forge.wording import CARD_LINES, NOTHING, kind_text, mark_text, rank_text, score_text
from skillkeeper.rules.steps import Mark, Plan, Procedure, Resolution, Result
from skillkeeper.screens.blocks import Block, Field, Grid, Line, Link, Notice, Section
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say

Scores = Mapping[str, Fraction]
SCORES_IN_A_ROW = 6


@dataclass(frozen=True)
class Chosen:
    listed: ListedSkill
    level: int
    base: int | None
    credits: int = 0


def _plan_learning(table: ForgeTable, form: Form) -> Plan:
    scores = table.character.sheet.scores
    search, offered = _offer(table, form)
    chosen, rows = [], []
    refusal: Text = ""
    for listed, ticked, row in offered:
        base, lacks = _starting_base(listed, scores, table.settings)
        if ticked and base is None and (table.gm or not lacks):
            field = base_field(form, listed.id, listed, None)
            base = field.value
            row.append(field)
        else:
            row.append(NOTHING if base is None else f"{base}%")
            if ticked and lacks:
                refusal = say("form.error", label=listed.name, cause=lacks)
        if ticked:
            chosen.append(Chosen(listed, 1, base))
        rows.append(row)
    slots, beyond = _slots(table, scores, chosen)
    blocks: list[Block] = [slots, *search, *_grid(table, ["base"], rows)]
    if not chosen:
        refusal = say("forge.learn.choose")
    elif not table.gm:
        refusal = refusal or beyond
    return _plan(table, blocks, [], chosen, beyond, refusal)


def _plan_entering(table: ForgeTable, form: Form) -> Plan:
    scores, score_changes, score_fields = _read_scores(table, form)
    search, offered = _offer(table, form)
    chosen, rows = [], []
    for listed, ticked, row in offered:
        cells: list[Block] = ["", "", ""]
        if ticked:
            level, credits = 1, 0
            if listed.kind == "leveled":
                cells[0] = levels = level_field(form, listed.id, listed, 1)
                level = levels.value
            start = _starting_base(listed, scores, table.settings)[0] if level == 1 else None
            cells[1] = base = base_field(form, listed.id, listed, start)
            if listed.kind != "basic":
                label = say("forge.field.credits", skill=listed.name)
                most = limits.CREDITS_PER_STEP
                cells[2] = held = form.number(f"{listed.id}/credits", label, 0, low=0, high=most, bare=True)
                credits = held.value
            chosen.append(Chosen(listed, level, base.value, credits))
        rows.append(row + cells)
    slots, beyond = _slots(table, scores, chosen)
    skills = [slots, *search, *_grid(table, ["level", "base", "credits"], rows)]
    blocks = [
        Section(say("forge.characteristics.title"), _score_grids(score_fields)),
        Section(say("forge.enter.skills"), [Line(say("forge.enter.hint"), "muted"), *skills]),
    ]
    refusal = "" if chosen or score_changes else say("forge.enter.nothing")
    return _plan(table, blocks, score_changes, chosen, beyond, refusal)


def _read_scores(table: ForgeTable, form: Form) -> tuple[Scores, list[ScoreChange], list[Field[str]]]:
    scores = dict(table.character.sheet.scores)
    changes = []
    fields = []
    for each in table.settings.characteristics.listed:
        before = scores.get(each.id)
        field = form.text(f"score/{each.id}", each.name, "" if before is None else score_text(before), bare=True)
        fields.append(field)
        try:
            after = read_score(field.value) if field.value else None
        except Refusal as refusal:
            form.reject(field, refusal.text)
            continue
        if after != before:
            changes.append(ScoreChange(each.id, each.name, after))
            if after is None:
                del scores[each.id]
            else:
                scores[each.id] = after
    return scores, changes, fields


def _score_grids(fields: Sequence[Field[str]]) -> list[Block]:
    rows = [fields[start : start + SCORES_IN_A_ROW] for start in range(0, len(fields), SCORES_IN_A_ROW)]
    return [Grid([field.label for field in row], [row]) for row in rows]


def _starting_base(listed: ListedSkill, scores: Scores, settings: ForgeSettings) -> tuple[int | None, Text]:
    """The base at level 1, or why the formula has no value for these scores. Neither, where there is no formula."""
    if not listed.base_formula:
        return None, ""
    try:
        value = reader_for(settings.characteristics.listed).parse(listed.base_formula).value(scores)
    except Refusal as refusal:
        return None, refusal.text
    return max(listed.lowest_base, min(TOP_BASE, value)), ""


def _offer(table: ForgeTable, form: Form) -> tuple[list[Block], Iterator[tuple[ListedSkill, bool, list[Block]]]]:
    """The search box, and each skill on offer with whether it is ticked and the first cells of its row."""
    known = {key for skill in table.character.sheet.skills for key in (skill.id, skill.listed.id)}
    unknown = [listed for listed in table.settings.skills if listed.id not in known]
    search, found = search_field(form, unknown)
    ticks = [(listed, form.tick(f"{listed.id}/learn", listed.name)) for listed in unknown]
    return search, (
        (listed, tick.value, [tick, kind_text(listed.kind), str(listed.slots)])
        for listed, tick in ticks
        if tick.value or found(listed)
    )


def _grid(table: ForgeTable, more_columns: Sequence[str], rows: Sequence[Sequence[Block]]) -> list[Block]:
    if not table.settings.skills:
        links = [Link(SKILL_LIST.title, SKILL_LIST.name)] if table.gm else []
        return [Notice(say("forge.learn.noList"), controls=links)]
    columns = [say(f"forge.column.{name}") for name in ("skill", "kind", "slots", *more_columns)]
    return [Grid(columns, rows, say("forge.learn.noneLeft"))]


def _slots(table: ForgeTable, scores: Scores, chosen: Sequence[Chosen]) -> tuple[Block, Text]:
    """How full the slots would be, and why the chosen skills do not fit, if they do not."""
    wanted = sum(each.listed.slots for each in chosen)
    used = table.character.sheet.slots_used + wanted
    block, free = slots_block(used, scores, table.settings)
    if not wanted or (free is not None and free >= 0):
        return block, ""
    return block, say("forge.slots.unchecked") if free is None else say("forge.slots.beyond", count=-free)


def _plan(
    table: ForgeTable,
    blocks: Sequence[Block],
    score_changes: Sequence[ScoreChange],
    chosen: Sequence[Chosen],
    beyond: Text,
    refusal: Text,
) -> Plan:
    character = table.character
    scores = character.sheet.scores
    marks = [
        Mark(label=change.label, before=score_text(scores.get(change.characteristic)), after=score_text(change.score))
        for change in score_changes
    ]
    marks += [Mark(label=each.listed.name, before=NOTHING, after=_chosen_text(each)) for each in chosen]
    changes = [
        SkillChange(
            each.listed.id, each.listed.name, Learned(each.listed.name, each.listed.kind, each.level, each.base)
        )
        for each in chosen
    ]
    brought = {each.listed.id: each.credits for each in chosen if each.credits}
    result = Result(
        character.id, Balance(credits=character.balance.credits | brought), [*score_changes, *changes], marks
    )
    lines: list[Text] = [mark_text(mark) for mark in marks] + ([beyond] if beyond else [])
    card = [Section(character.name, [Line(line) for line in lines], folded=True if len(lines) > CARD_LINES else None)]
    return Plan(
        [*blocks, Notice(beyond, "warning")] if beyond and not refusal else blocks,
        lambda dice: Resolution([result], card),
        refusal or credit_limit_refusal(character, sum(brought.values())),
        say("list", items=lines),
    )


def _chosen_text(chosen: Chosen) -> Text:
    if chosen.base is None:
        return say("forge.known")
    rank = rank_text(chosen.listed.kind == "leveled", Rank(chosen.level, chosen.base))
    return say("forge.enter.withCredits", rank=rank, count=chosen.credits) if chosen.credits else rank


LEARN: Procedure[ForgeTable] = Procedure(
    "learn", say("forge.learn.title"), say("forge.learn.commit"), _plan_learning, scope="character", players="commit"
)
ENTER: Procedure[ForgeTable] = Procedure(
    "enter", say("forge.enter.title"), say("forge.enter.commit"), _plan_entering, scope="character", players="ask"
)
