"""What the forecast says in Future Perfect."""

from collections import Counter
from collections.abc import Sequence

from skillkeeper.core.forecast import FOLLOWED_FURTHER, FURTHEST_SESSION, Future, Schedule, likely
from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules import costs
from skillkeeper.games.future_perfect.rules.forecast import EndState, SessionForecast
from skillkeeper.games.future_perfect.rules.growth import Growth
from skillkeeper.games.future_perfect.rules.sheet import Context
from skillkeeper.games.future_perfect.rules.wording import die_with_ixp
from skillkeeper.ui.blocks import Block, Figure, Grid
from skillkeeper.ui.forecaster import (
    Forecaster,
    Prediction,
    Preset,
    change_figure,
    likely_text,
    now_and_after_columns,
)
from skillkeeper.ui.form import Form

NEVER = FURTHEST_SESSION + 1
PRESETS = (
    Preset("written", say("forecast.written"), {"cost_percent": costs.AS_WRITTEN}),
    Preset("faster", say("future-perfect.forecast.faster"), {"cost_percent": 50}),
    Preset("fastest", say("future-perfect.forecast.fastest"), {"cost_percent": 25}),
)


def _read(form: Form, sessions: int) -> tuple[Schedule, list[Block]]:
    return Schedule(sessions), []


def _predict(context: Context, schedule: Schedule, futures: Sequence[Future[EndState]]) -> Prediction:
    dice = likely(future.path[schedule.sessions] for future in futures).middle
    xp = likely(future.end_state.xp for future in futures).middle
    edge = costs.scaled(costs.edge_price(0), context.settings.cost_percent)
    figures = [
        change_figure(dice, say("future-perfect.forecast.dice", count=schedule.sessions)),
        Figure(str(xp), say("future-perfect.forecast.xp")),
    ]
    buys = say(
        "future-perfect.forecast.buys" if xp >= edge else "future-perfect.forecast.short", count=xp // edge, edge=edge
    )
    return Prediction(figures, [_first_die(futures[:FOLLOWED_FURTHER]), buys], [_details(context, schedule, futures)])


def _first_die(futures: Sequence[Future[EndState]]) -> Text:
    low, middle, high = likely(future.first_change[0] if future.first_change else NEVER for future in futures)
    if middle == NEVER:
        return say("future-perfect.forecast.never")
    firsts = Counter(name for future in futures if future.first_change for name in future.first_change[1])
    [(skill, _)] = firsts.most_common(1)
    if low == high or high == NEVER:
        return say("future-perfect.forecast.first", count=middle, skill=skill)
    return say("future-perfect.forecast.firstBetween", count=middle, low=low, high=high, skill=skill)


def _details(context: Context, schedule: Schedule, futures: Sequence[Future[EndState]]) -> Grid:
    growth = Growth(context.character, context.settings)
    growth.add_untrained_skills()
    rows = []
    for progress in growth.by_name():
        now = progress.die, progress.ixp
        after = likely(future.end_state.skills.get(progress.skill.id, now) for future in futures)
        if not progress.skill.language and (progress.die or after.high > (0, 0)):
            rows.append([progress.skill.name, die_with_ixp(*now), likely_text(after, lambda one: die_with_ixp(*one))])
    return Grid(now_and_after_columns(schedule), rows)


FORECASTER = Forecaster(
    SessionForecast(),
    PRESETS,
    say("future-perfect.forecast.drawn"),
    say("future-perfect.forecast.assumes"),
    _read,
    _predict,
)
