"""Lifetime XP, under the GM's list of the party."""

from skillkeeper.core.text import say
from skillkeeper.games.future_perfect.rules.lifetime import average_xp, offer_for
from skillkeeper.games.future_perfect.rules.sheet import Context
from skillkeeper.games.future_perfect.views.adjust import ADJUST
from skillkeeper.ui.blocks import Block, Line, Link, Row


def overview(context: Context) -> list[Block]:
    party = context.characters
    if not (average := average_xp(party)):
        return []
    each = [say("future-perfect.lifetime.of", name=one.name, xp=one.balance.lifetime_xp) for one in party]
    offers = [
        Link(
            say("future-perfect.lifetime.offer", name=one.name, xp=offer),
            "step",
            {"kind": ADJUST.kind, "character": one.id, "xp": str(offer - one.balance.spent)},
        )
        for one in party
        if (offer := offer_for(one, party))
    ]
    return [Line(say("future-perfect.lifetime.party", each=each, average=average), "muted"), Row(offers)]
