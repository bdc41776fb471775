"""The rule sets that a campaign can choose from."""

from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from skillkeeper.text import Text, say

if TYPE_CHECKING:
    from skillkeeper.systems.adapter import Adapter


@dataclass(frozen=True)
class Game:
    title: Text
    adapter_class: str  # By name, so that a table loads only the rule set that it plays.
    system: str | None = None  # The Foundry game system that it needs; None if it works on top of any.

    @cached_property
    def adapter(self) -> "Adapter[Any, Any]":
        adapter: Adapter[Any, Any] = resolve_name(self.adapter_class)()
        return adapter


GAMES = {
    "gurps": Game(say("gurps.title"), "skillkeeper.systems.game_aid.adapter:GameAidAdapter", "gurps"),
    "future-perfect": Game(say("future-perfect.title"), "skillkeeper.systems.swade.adapter:SwadeAdapter", "swade"),
    "forge": Game(say("forge.title"), "skillkeeper.systems.forge_sheet.adapter:ForgeSheetAdapter"),
}
