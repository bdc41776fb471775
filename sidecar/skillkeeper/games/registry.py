"""The games that a campaign can choose from."""

from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from skillkeeper.core.text import Text, say

if TYPE_CHECKING:
    from skillkeeper.games.game import AnyGame


@dataclass(frozen=True)
class RegisteredGame:
    title: Text
    package: str  # By name, so that a table loads only the game that it plays. Its module `game` defines `GAME`.
    system: str | None = None  # The Foundry game system that it needs; None if it works on top of any.

    @cached_property
    def game(self) -> "AnyGame":
        game: AnyGame = resolve_name(f"{self.package}.game:GAME")
        return game


GAMES = {
    "gurps": RegisteredGame(say("gurps.title"), "skillkeeper.games.gurps", "gurps"),
    "future-perfect": RegisteredGame(say("future-perfect.title"), "skillkeeper.games.future_perfect", "swade"),
    "forge": RegisteredGame(say("forge.title"), "skillkeeper.games.forge"),
}
