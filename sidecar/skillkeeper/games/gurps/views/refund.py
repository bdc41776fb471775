"""The warning that an import may have given lost points back."""

from collections.abc import Iterator

from skillkeeper.core.text import say
from skillkeeper.games.gurps.rules.point_history import PointHistory
from skillkeeper.games.gurps.rules.records import GurpsCharacter
from skillkeeper.ui.blocks import Block, Notice


def refund_notice(character: GurpsCharacter) -> Iterator[Block]:
    if points := PointHistory(character).refund():
        yield Notice(say("gurps.refund", n=points), "warning")
