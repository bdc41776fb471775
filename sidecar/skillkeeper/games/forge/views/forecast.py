"""What the forecast asks and says in Forge."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from skillkeeper.core.forecast import Future, Schedule, likely
from skillkeeper.core.text import Text, say
from skillkeeper.games.forge.rules.forecast import AdvancementForecast, Ranks, credits_to_each_level
from skillkeeper.games.forge.rules.growth import Rank
from skillkeeper.games.forge.rules.sheet import Context, ForgeSkill
from skillkeeper.games.forge.rules.wording import rank_text
from skillkeeper.ui.blocks import Block, Grid
from skillkeeper.ui.forecaster import (
    Forecaster,
    Prediction,
    Preset,
    change_figure,
    likely_text,
    now_and_after_columns,
    sessions_between_field,
)
from skillkeeper.ui.form import Form

USUAL_SESSIONS_BETWEEN = 2
NAMED_SKILLS = 3
LISTED_LEVELS = 6
PRESETS = (
    Preset("written", say("forecast.written"), {"leveled_gain": 1}),
    Preset("faster", say("forge.forecast.faster"), {"leveled_gain": 2}),
    Preset("fastest", say("forge.forecast.fastest"), {"leveled_gain": 5}),
)


def _read(form: Form, sessions: int) -> tuple[Schedule, list[Block]]:
    every = sessions_between_field(form, say("forge.forecast.every"), USUAL_SESSIONS_BETWEEN)
    return Schedule(sessions, every.value), [every]


def _predict(context: Context, schedule: Schedule, futures: Sequence[Future[Ranks]]) -> Prediction:
    skills = [skill for skill in context.character.sheet.skills if skill.can_rise]
    gained = likely(future.path[schedule.sessions] for future in futures)
    levels = likely(
        sum(future.end_state[skill.id].level - skill.level for skill in skills) for future in futures
    ).middle
    figures = [
        change_figure(gained.middle, say("forge.forecast.points", count=schedule.sessions)),
        change_figure(levels, say("forge.forecast.levels", count=levels)),
    ]
    ahead = {skill.id: list(islice(credits_to_each_level(skill), LISTED_LEVELS)) for skill in skills}
    nearest = sorted((skill for skill in skills if ahead[skill.id]), key=lambda skill: ahead[skill.id][0][1])
    sentences: list[Text] = [
        say("forge.forecast.needs", skill=skill.name, level=level, count=credits)
        for skill in nearest[:NAMED_SKILLS]
        for level, credits in ahead[skill.id][:1]
    ]
    if schedule.every > schedule.sessions:
        sentences.insert(0, say("forge.forecast.noAdvancement"))
    elif gained.low != gained.high:
        sentences.insert(0, say("forge.forecast.range", low=gained.low, high=gained.high))
    columns = [*now_and_after_columns(schedule), say("forge.forecast.credits")]
    rows = [_row(skill, futures, ahead[skill.id]) for skill in skills]
    return Prediction(figures, sentences if skills else [say("forge.forecast.nothing")], [Grid(columns, rows)])


def _row(skill: ForgeSkill, futures: Sequence[Future[Ranks]], ahead: Sequence[tuple[int, int]]) -> list[Block]:
    name = partial(rank_text, skill.leveled)
    after = likely((future.end_state[skill.id].level, future.end_state[skill.id].base) for future in futures)
    each = [say("forge.forecast.level", level=level, credits=credits) for level, credits in ahead]
    return [skill.name, name(skill.rank), likely_text(after, lambda rank: name(Rank(*rank))), say("list", items=each)]


FORECASTER = Forecaster(
    AdvancementForecast(), PRESETS, say("forge.forecast.drawn"), say("forge.forecast.assumes"), _read, _predict
)
