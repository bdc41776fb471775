"""Keeping what the GM enters for a step of the party, until it is taken."""

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Sender, TypedText
from skillkeeper.campaign.world_data import Id
from skillkeeper.core import limits
from skillkeeper.core.errors import Refusal
from skillkeeper.core.text import say


class SaveDraft(CampaignCommand):
    """Sets the named fields, and leaves the others as they are. They are read and checked when the page is drawn."""

    key: Id  # The planner's `draft_key`.
    fields: dict[TypedText, TypedText | bool] = {}

    def run(self, campaign: Campaign, sender: Sender) -> None:
        draft = campaign.ledger.drafts.get(self.key) | self.fields
        if len(draft) > limits.DRAFT_FIELDS:
            raise Refusal(say("draft.tooLarge", most=limits.DRAFT_FIELDS))
        campaign.ledger.drafts.put(self.key, draft)


class DiscardDraft(CampaignCommand):
    key: Id

    def run(self, campaign: Campaign, sender: Sender) -> None:
        campaign.ledger.drafts.delete(self.key)
