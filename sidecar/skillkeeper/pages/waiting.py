"""What waits for the GM, for the count on their button. The party page shows each of these."""

from collections.abc import Iterator

from skillkeeper.campaign.batches import question_key
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.differences import differences
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.requests import waiting_requests
from skillkeeper.pages.roster import needs_decision


def waiting_for_gm(campaign: Campaign) -> list[str]:
    """One key for each answer that is needed."""
    return sorted(
        {
            *(key for member in campaign.party() for key in _about(member)),
            *(f"roster/{member.id}" for member in campaign.members.values() if needs_decision(member)),
            *(f"dispute/{roll_id}" for roll_id in campaign.record.disputed),
        }
    )


def _about(member: Member) -> Iterator[str]:
    yield from (f"request/{request.id}" for request in waiting_requests(member))
    yield from (f"question/{question_key(use)}" for use in member.uses() if use.question)
    yield from (f"again/{terms.id}" for kind, terms in member.record.terms.items() if kind not in member.record.opened)
    if not member.problem and differences(member):
        yield f"sheet/{member.id}"
