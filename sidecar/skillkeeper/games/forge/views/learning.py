"""The fields, previews and card for learning skills, and for entering a character."""

from collections.abc import Callable, Sequence

from skillkeeper.core import limits
from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import NOTHING, as_proposed
from skillkeeper.core.text import say
from skillkeeper.games.forge.rules.learning import (
    EnteringInputs,
    Learning,
    LearningInputs,
    OfferedSkill,
    propose_entering,
    propose_learning,
    trim_old_request,
)
from skillkeeper.games.forge.rules.records import read_score
from skillkeeper.games.forge.rules.wording import base_text, kind_text, score_text
from skillkeeper.games.forge.views.parts import (
    BASE,
    LEVEL,
    SEARCH,
    base_field,
    described,
    level_field,
    search_box,
    slots_block,
)
from skillkeeper.games.forge.views.skill_list import SKILL_LIST
from skillkeeper.ui.blocks import Block, Field, Grid, Line, Link, Notice, Section
from skillkeeper.ui.cards import CardPart, change_lines, result_card
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import Input, number_input, tick_input
from skillkeeper.ui.views import StepKind

SCORES_IN_A_ROW = 6


def _score(typed: object) -> float | None:
    return float(read_score(typed)) if typed is not None and str(typed).strip() else None


LEARN_TICK = tick_input("*/learn")
HELD_CREDITS = number_input("*/credits", low=0, high=limits.CREDITS_PER_STEP)
SCORE = Input("score/*", "text", _score)


def read_learning(form: Form) -> LearningInputs:
    return LearningInputs(ticked=form.by_key(LEARN_TICK), bases=form.by_key(BASE), search=form.get(SEARCH))


def read_entering(form: Form) -> EnteringInputs:
    return EnteringInputs(
        ticked=form.by_key(LEARN_TICK),
        bases=form.by_key(BASE),
        search=form.get(SEARCH),
        levels=form.by_key(LEVEL),
        credits=form.by_key(HELD_CREDITS),
        scores=form.by_key(SCORE),
    )


def preview_learning(proposal: Learning) -> list[Block]:
    def cells(skill: OfferedSkill) -> list[Block]:
        if skill.base_is_typed:
            field = base_field(skill.listed.id, skill.listed, skill.base)
            return [field if skill.ticked else replace(field, error="")]
        return [NOTHING if skill.base is None else base_text(skill.base)]

    return [*_skills(proposal, ["base"], cells), *_slots_warning(proposal)]


def preview_entering(proposal: Learning) -> list[Block]:
    skills = _skills(proposal, ["level", "base", "credits"], _entering_cells)
    too_high = [Notice(remark, "warning") for remark in proposal.too_high]
    return [
        Section(say("forge.characteristics.title"), _score_grids(proposal)),
        Section(say("forge.enter.skills"), [Line(say("forge.enter.hint"), "muted"), *too_high, *skills]),
        *_slots_warning(proposal),
    ]


def card(outcome: Learning) -> list[Block]:
    character, remarks = outcome.context.character, [outcome.beyond_slots, *outcome.too_high]
    part = CardPart(character.id, character.name, change_lines(outcome.results[0].history))
    return [*result_card([part]), *(Line(remark, "muted") for remark in remarks if remark)]


def _entering_cells(skill: OfferedSkill) -> list[Block]:
    listed = skill.listed
    if not skill.ticked:
        return ["", "", ""]
    credits = HELD_CREDITS.field(say("forge.field.credits", skill=listed.name), skill.credits, listed.id, in_grid=True)
    return [
        level_field(listed.id, listed.name, skill.level) if listed.kind == "leveled" else "",
        base_field(listed.id, listed, skill.base),
        "" if listed.kind == "basic" else credits,
    ]


def _score_grids(proposal: Learning) -> list[Block]:
    scores = {key: score_text(score) for key, score in proposal.scores.items()}
    fields = [
        Field(f"score/{listed.id}", listed.name, SCORE.control, scores.get(listed.id, ""), in_grid=True)
        for listed in proposal.context.settings.characteristics.listed
    ]
    rows = [fields[start : start + SCORES_IN_A_ROW] for start in range(0, len(fields), SCORES_IN_A_ROW)]
    return [Grid([field.label for field in row], [row]) for row in rows]


def _skills(
    proposal: Learning, more_columns: Sequence[str], more_cells: Callable[[OfferedSkill], list[Block]]
) -> list[Block]:
    context = proposal.context
    slots = slots_block(proposal.slots_used, proposal.scores, context.settings)
    if not context.settings.skills:
        links = [Link(SKILL_LIST.title, SKILL_LIST.name)] if context.gm else []
        return [slots, Notice(say("forge.learn.noList"), controls=links)]
    search, found = search_box([skill.listed for skill in proposal.offered], proposal.search)
    rows: list[list[Block]] = [
        [
            described(LEARN_TICK.field(skill.listed.name, skill.ticked, skill.listed.id), skill.listed),
            kind_text(skill.listed.kind),
            str(skill.listed.slots),
            *more_cells(skill),
        ]
        for skill in proposal.offered
        if skill.ticked or skill.listed.id in found
    ]
    columns = [say(f"forge.column.{name}") for name in ("skill", "kind", "slots", *more_columns)]
    return [slots, *([] if context.stored else search), Grid(columns, rows, say("forge.learn.noneLeft"))]


def _slots_warning(proposal: Learning) -> list[Block]:
    return [Notice(proposal.beyond_slots, "warning")] if proposal.beyond_slots and not proposal.refusal else []


LEARN = StepKind(
    "learn",
    say("forge.learn.title"),
    say("forge.learn.commit"),
    LearningInputs,
    read_learning,
    propose_learning,
    as_proposed,
    preview_learning,
    card,
    players="ask",
)
ENTER = StepKind(
    "enter",
    say("forge.enter.title"),
    say("forge.enter.commit"),
    EnteringInputs,
    read_entering,
    propose_entering,
    as_proposed,
    preview_entering,
    card,
    players="ask",
    trim_old_request=trim_old_request,
)
