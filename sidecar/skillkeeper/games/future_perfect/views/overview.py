"""What the party page says under the characters' cards."""

from skillkeeper.core.text import say
from skillkeeper.games.future_perfect.rules import conversion
from skillkeeper.games.future_perfect.rules.lifetime import average_xp, offer_for
from skillkeeper.games.future_perfect.rules.sheet import Context
from skillkeeper.games.future_perfect.views.adjust import ADJUST
from skillkeeper.games.future_perfect.views.conversion import CONVERSION
from skillkeeper.ui.blocks import Block, Line, Link, Row


def overview(context: Context) -> list[Block]:
    return [*_skill_list(context), *_lifetime_xp(context)]


def _skill_list(context: Context) -> list[Block]:
    """Once the list has been applied, it is only offered among the settings."""
    if not conversion.is_needed(context):
        return []
    apply = Link(CONVERSION.title, "step", {"kind": CONVERSION.kind})
    return [Row([Line(say("future-perfect.list.offer"), "muted"), apply])]


def _lifetime_xp(context: Context) -> list[Block]:
    party = context.characters
    if len(party) < 2 or not (average := average_xp(party)):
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
