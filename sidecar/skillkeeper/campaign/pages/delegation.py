"""How players take part in steps: by asking the GM for one, or by committing one that the GM has opened."""

from collections.abc import Sequence
from functools import partial

from skillkeeper import limits
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.pages import tabs
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.errors import Refusal
from skillkeeper.ledger.records import Request
from skillkeeper.screens.blocks import Block, Link, Notice
from skillkeeper.screens.form import Done
from skillkeeper.systems.documents import new_id
from skillkeeper.text import Text, say


def opened_notices(visit: Visit) -> list[Block]:
    campaign, notices = visit.campaign, list[Block]()
    for procedure in campaign.rules.procedures:
        if waiting := [member for member in campaign.party() if procedure.kind in member.record.opened]:
            close = partial(set_opened, campaign, waiting, procedure.kind, False)
            button = visit.form.button(f"close/{procedure.kind}", say("opened.close"), close, reads_fields=False)
            text = say("opened.waiting", title=procedure.title, names=[member.name for member in waiting])
            notices.append(Notice(text, "good", [button]))
    return notices


def set_opened(campaign: Campaign, members: Sequence[Member], kind: str, opened: bool) -> Done:
    for member in members:
        others = [each for each in member.record.opened if each != kind]
        campaign.change_member(member, opened=(*others, kind) if opened else tuple(others))
    return Done(then=tabs.to_party())


def request_notices(members: Sequence[Member]) -> list[Block]:
    return [
        Notice(
            say("request.asks", by=request.by, name=member.name, summary=request.summary),
            "good",
            [Link(say("request.review"), "step", request.params | {"request": request.id}, "strong")],
        )
        for member in members
        for request in member.record.requests
        if not request.declined
    ]


def waiting_request(member: Member, request_id: str) -> Request:
    for request in member.record.requests:
        if request.id == request_id and not request.declined:
            return request
    raise Refusal(say("request.answered"))


def ask(visit: Visit, member: Member, summary: Text) -> Done:
    params = {name: value for name, value in visit.form.params.items() if name != "request"}
    # What the player saw, defaults too, and nothing that was not on their page.
    values = {field.name: field.value for field in visit.form.fields}
    waiting = [each for each in member.record.requests if not each.declined]
    if len(waiting) >= limits.REQUESTS_PER_CHARACTER:
        raise Refusal(say("request.tooMany", most=limits.REQUESTS_PER_CHARACTER))
    if not any((each.params, each.values) == (params, values) for each in waiting):
        waiting.append(Request(id=new_id(), by=visit.user.name, summary=summary, params=params, values=values))
    visit.campaign.change_member(member, requests=tuple(waiting))
    return Done(say("request.sent"), then=tabs.to_character(member))


def answer_request(campaign: Campaign, member: Member, request: Request, *, declined: bool) -> Done:
    """A declined request stays, for its player to see, until they next ask."""
    others = tuple(each for each in member.record.requests if each != request)
    answered = (request.model_copy(update={"declined": True}),) if declined else ()
    campaign.change_member(member, requests=others + answered)
    return Done(then=tabs.to_party())
