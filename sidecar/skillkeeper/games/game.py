"""The one interface through which a campaign and its pages meet a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from skillkeeper.core.adapter import Adapter, AdapterChangeT, AdapterProfileT
from skillkeeper.core.commands import GameCommand
from skillkeeper.core.frozen import Frozen
from skillkeeper.core.play import AnyCharacter, CharacterT, RuleContext, SettingsT
from skillkeeper.core.rules import Rules
from skillkeeper.core.steps import Proposal, StepInputs, StepOutcome
from skillkeeper.ui.blocks import Block
from skillkeeper.ui.forecaster import GameForecaster
from skillkeeper.ui.progress import ProgressView
from skillkeeper.ui.views import GamePage, StepKind


@dataclass(frozen=True)
class Game(Generic[SettingsT, AdapterProfileT, CharacterT, AdapterChangeT]):
    rules: Rules[SettingsT, CharacterT]
    adapter: Adapter[SettingsT, AdapterProfileT, CharacterT, AdapterChangeT]
    progress: Callable[[RuleContext[SettingsT, CharacterT]], ProgressView]
    steps: Sequence[StepKind[RuleContext[SettingsT, CharacterT], StepInputs, Proposal, StepOutcome[object]]]
    pages: Sequence[GamePage[RuleContext[SettingsT, CharacterT]]] = ()
    commands: Sequence[type[GameCommand[RuleContext[SettingsT, CharacterT]]]] = ()
    # Under the party's cards.
    overview: Callable[[RuleContext[SettingsT, CharacterT]], Sequence[Block]] | None = None
    manual: str = ""  # Its page of the manual, as a file of `docs/` without the ending.
    forecaster: GameForecaster[SettingsT, CharacterT] | None = None


# As the shared code sees any game. It only ever hands a game the settings and characters of that game's own models.
AnyGame = Game[Frozen, Frozen, AnyCharacter, object]
