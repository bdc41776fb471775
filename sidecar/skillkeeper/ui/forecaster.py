"""How a game describes its forecast. The shared page samples the futures, and lays out what the game says of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from skillkeeper.core.forecast import EndStateT, ForecastRules, Future, Likely, Schedule, ValueT
from skillkeeper.core.numbers import signed
from skillkeeper.core.play import CharacterT, RuleContext, SettingsT
from skillkeeper.core.text import Text, say
from skillkeeper.ui.blocks import Block, Field, Figure
from skillkeeper.ui.form import Form

MOST_SESSIONS = 100
SettingValues = Mapping[str, bool | int | str]


@dataclass(frozen=True)
class Preset:
    """A pace to choose from. All of a game's presets set the same settings, and leave the others alone."""

    name: str
    label: Text
    values: SettingValues


@dataclass(frozen=True)
class Prediction:
    """What a game says of one character's futures."""

    figures: Sequence[Figure]
    sentences: Sequence[Text]
    details: Sequence[Block]  # Folded away.


@dataclass(frozen=True)
class Forecaster(Generic[SettingsT, CharacterT, EndStateT]):
    rules: ForecastRules[SettingsT, CharacterT, EndStateT]
    presets: Sequence[Preset]  # The first is the rules as written.
    drawn: Text  # Names the figure that a future's path follows.
    assumes: Text  # What the forecast leaves out or takes for granted.
    # From the number of sessions to the whole schedule, with the fields that ask for the rest of it.
    read: Callable[[Form, int], tuple[Schedule, Sequence[Block]]]
    predict: Callable[[RuleContext[SettingsT, CharacterT], Schedule, Sequence[Future[EndStateT]]], Prediction]


GameForecaster = Forecaster[SettingsT, CharacterT, Any]


def likely_text(result: Likely[ValueT], name: Callable[[ValueT], Text]) -> Text:
    if result.low == result.high:
        return name(result.middle)
    return say("forecast.between", middle=name(result.middle), low=name(result.low), high=name(result.high))


def change_figure(amount: int, label: Text) -> Figure:
    """A gain, or below 0 a loss."""
    return Figure(signed(amount), label, "good" if amount > 0 else "bad") if amount else Figure("0", label)


def now_and_after_columns(schedule: Schedule) -> list[Text]:
    """The first headings of a table of skills."""
    return [say("column.skill"), say("forecast.now"), say("forecast.after", count=schedule.sessions)]


def sessions_between_field(form: Form, label: Text, usual: int) -> Field[int]:
    return form.number("every", label, usual, low=1, high=MOST_SESSIONS)
