"""What the forecast asks and says in GURPS."""

from collections.abc import Sequence
from statistics import fmean

from skillkeeper.core.forecast import Future, Schedule, likely
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text, percent, say
from skillkeeper.games.gurps.rules.downtime import USUAL_DAYS, DowntimeInputs, propose
from skillkeeper.games.gurps.rules.forecast import YEAR, DowntimeForecast, Levels, downtimes_in_a_year
from skillkeeper.games.gurps.rules.records import Context
from skillkeeper.games.gurps.rules.roll import NO_CAP
from skillkeeper.games.gurps.rules.sheet import GurpsSkill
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

USUAL_SESSIONS_BETWEEN = 4
NAMED_SKILLS = 3
NEARLY_SURE = 0.999  # What happened in every future that was sampled is still not certain.
NEARLY_A_YEAR = 14  # The days by which whole downtimes may miss a year, and still be called one.
PRESETS = (
    Preset("written", say("forecast.written"), {"bonus": 0, "most_losses": NO_CAP}),
    Preset("gentler", say("gurps.forecast.gentler"), {"bonus": 1, "most_losses": 2}),
    Preset("gentlest", say("gurps.forecast.gentlest"), {"bonus": 2, "most_losses": 1}),
)


def _read(form: Form, sessions: int) -> tuple[Schedule, list[Block]]:
    every = sessions_between_field(form, say("gurps.forecast.every"), USUAL_SESSIONS_BETWEEN)
    days = form.days("days", say("gurps.forecast.days"), USUAL_DAYS)
    return Schedule(sessions, every.value, days.value), [
        every,
        replace(days, hint=say("gurps.forecast.inDays", count=days.value)),
    ]


def _predict(context: Context, schedule: Schedule, futures: Sequence[Future[Levels]]) -> Prediction:
    lost = likely(future.path[schedule.sessions] for future in futures)
    figures = [change_figure(-lost.middle, say("gurps.forecast.lostBy", count=schedule.sessions))]
    sentences: list[Text] = []
    if schedule.every > schedule.sessions:
        sentences.append(say("gurps.forecast.noDowntime"))
    elif lost.low != lost.high:
        sentences.append(say("gurps.forecast.range", low=lost.low, count=lost.high))
    year = downtimes_in_a_year(schedule)
    in_a_year = [future.path[year * schedule.every] for future in futures if len(future.path) > year * schedule.every]
    if year and in_a_year:
        label = say("gurps.forecast.lostInAYear", count=year)
        if abs(year * schedule.days - YEAR) > NEARLY_A_YEAR:
            label = say("gurps.forecast.lostInDays", count=year, days=year * schedule.days)
        figures.append(change_figure(-likely(in_a_year).middle, label))
    else:
        sentences.append(say("gurps.forecast.noYear"))

    skills = [skill for skill in context.character.sheet.skills if skill.points]
    chances = {
        skill.id: min(NEARLY_SURE, fmean(future.end_state[skill.id] < (skill.level or 0) for future in futures))
        for skill in skills
    }
    skills.sort(key=lambda skill: -chances[skill.id])
    named = [
        say("gurps.forecast.skill", skill=skill.name, chance=percent(chances[skill.id]))
        for skill in skills[:NAMED_SKILLS]
        if chances[skill.id]
    ]
    sentences.append(say("gurps.forecast.likeliest", skills=named) if named else say("gurps.forecast.safe"))
    return Prediction(figures, sentences, [_details(context, schedule, futures, skills, chances)])


def _details(
    context: Context,
    schedule: Schedule,
    futures: Sequence[Future[Levels]],
    skills: Sequence[GurpsSkill],
    chances: dict[str, float],
) -> Grid:
    [stakes] = propose(context, DowntimeInputs(days=schedule.days)).party
    if_now = {
        skill.id: check.target.chance_to_drop(schedule.days, place)
        for check in stakes.checks
        for place, skill in enumerate(check.skills)
    }
    columns = [*now_and_after_columns(schedule), say("gurps.forecast.chance"), say("gurps.forecast.chanceNow")]
    rows = [
        [
            skill.name,
            _level(skill.level or 0),
            likely_text(likely(future.end_state[skill.id] for future in futures), _level),
            percent(chances[skill.id]),
            percent(if_now.get(skill.id, 0)),
        ]
        for skill in skills
    ]
    return Grid(columns, rows)


def _level(level: int) -> Text:
    return str(level) if level else say("gurps.forecast.unusable")


FORECASTER = Forecaster(
    DowntimeForecast(), PRESETS, say("gurps.forecast.drawn"), say("gurps.forecast.assumes"), _read, _predict
)
