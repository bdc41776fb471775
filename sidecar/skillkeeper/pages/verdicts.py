"""What the GM sees under a roll's chat card: its verdict, and the rulings that take one click."""

from collections.abc import Sequence

from skillkeeper.campaign.assessment import AssessedUse
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.uses import TagUse
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.pages.uses import void_button
from skillkeeper.ui.blocks import Block, Button, Line, Link, Row, button


def roll_verdicts(campaign: Campaign, message_ids: Sequence[str]) -> dict[str, list[Block]]:
    """For these rolls, and for the other rolls of their uses, whose verdicts a reroll changes too."""
    drawn: dict[str, list[Block]] = {}
    for message_id in message_ids:
        if use := campaign.open_use(message_id):
            drawn |= dict.fromkeys((roll.id for roll in use.rolls), _verdict(campaign, use))
        else:
            stored = campaign.ledger.roll(message_id)
            drawn[message_id] = [Line(stored.spent.reason, "muted")] if stored and stored.spent else []
    return drawn


def _verdict(campaign: Campaign, use: AssessedUse) -> list[Block]:
    verdict = Line(use.reason, "warning" if use.question else "good" if use.use else "muted")
    if use.question:
        return [verdict, Link(say("use.answer"), "party")]
    if use.skill is None:
        return [verdict]
    tags = [] if use.set_aside else _tag_buttons(campaign, use)
    more = Link(say("ruling.more"), "use", {"message": use.id})
    return [Row([verdict, Line(use.attempt.detail, "muted")]), Row([*tags, void_button(use), more])]


def _tag_buttons(campaign: Campaign, use: AssessedUse) -> list[Button]:
    buttons = []
    for tag in campaign.game.rules.tags:
        on = tag.id in use.ruling.tags
        if on or not tag.outcomes or use.outcome in tag.outcomes:
            toggle = button(f"tag/{tag.id}", tag.label, TagUse(use=use.id, tag=tag.id, on=not on))
            buttons.append(replace(toggle, pressed=on))
    return buttons
