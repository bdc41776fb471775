"""How a game shows where one character stands."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from skillkeeper.core.tally import Totals
from skillkeeper.core.text import Text
from skillkeeper.ui.blocks import Block


@dataclass(frozen=True)
class ProgressSummary:
    headline: Text
    pending: int  # For the actor sheet's header: how many things await a step or the player.
    # For the macro API: one entry a skill, each with a `name`, in plain JSON values.
    skills: Sequence[Mapping[str, object]] = ()


class ProgressView(ABC):
    """Made from a character without its uses, and kept until something other than a roll changes.

    It is asked again whenever a roll changes the totals. To make that cheap, it can return the very same objects for
    whatever has stayed the same: those are not compared, and only what differs is sent to the players.
    """

    @abstractmethod
    def summary(self, totals: Totals) -> ProgressSummary: ...

    @abstractmethod
    def page(self, totals: Totals) -> Sequence[Block]:
        """The character's own. The player's form of it is kept in the world, so it has no fields or buttons.

        Its own `Figure`s go beside the portrait.
        """

    def glance(self, totals: Totals) -> Sequence[Block]:
        """The character's card on the party page: the skills that matter now, by name, and a `Figure`."""
        return [self.summary(totals).headline]
