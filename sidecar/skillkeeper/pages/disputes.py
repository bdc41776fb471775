"""Asking the GM about messages that were edited after a step had consumed them."""

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.uses import DismissDispute
from skillkeeper.core.frozen import digest
from skillkeeper.core.text import say
from skillkeeper.pages import tabs
from skillkeeper.pages.question_group import MOST_NOTICES
from skillkeeper.ui.blocks import Block, Notice, Row, button


def dispute_notices(campaign: Campaign) -> list[Block]:
    """The step stands unless the GM corrects it."""
    disputed = campaign.record.disputed
    notices: list[Block] = []
    for roll_id in disputed[:MOST_NOTICES]:
        if stored := campaign.ledger.roll(roll_id):
            member, attempt = campaign.members[stored.character], stored.record.attempt
            now = say("dispute.now", rolled=attempt.rolled, detail=attempt.detail) if attempt else say("dispute.gone")
            dismiss = button(f"dismiss/{roll_id}", say("dispute.dismiss"), DismissDispute(roll=roll_id))
            text = say("dispute.title", name=member.name, when=stored.record.rolled_at, now=now)
            notices.append(Notice(text, "warning", [Row([dismiss, tabs.to_character(member)])]))
    if (count := len(disputed)) > MOST_NOTICES:
        every = DismissDispute(roll=disputed[-1], with_earlier=True, expects=digest(disputed))
        label, confirm = say("dispute.dismissAll", count=count), say("dispute.dismissAllConfirm", count=count)
        dismiss = button("dismiss-all", label, every, confirm=confirm)
        notices.append(Notice(say("dispute.more", count=count - MOST_NOTICES), "warning", [Row([dismiss])]))
    return notices
