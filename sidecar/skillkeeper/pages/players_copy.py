"""The copy of a character's progress that is kept in the world, where every player can read it.

It is built from the public uses alone and holds no time or count of its own, so a secret roll leaves it as it was,
byte for byte.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.recovery_copy import copy_without_uses
from skillkeeper.campaign.roll_lines import RollLine
from skillkeeper.campaign.world_data import User
from skillkeeper.core.tally import Totals
from skillkeeper.core.text import Text
from skillkeeper.pages.asking import mark_link
from skillkeeper.pages.character import ProgressPage
from skillkeeper.pages.requests import answer_text
from skillkeeper.pages.terms import card_lines
from skillkeeper.ui.blocks import Block, Link, View
from skillkeeper.ui.progress import ProgressSummary

CARDS_WITH_VERDICTS = 50


@dataclass(frozen=True)
class PlayersCopy:
    actor: str
    pending: int
    skills: Sequence[Mapping[str, object]]
    view: View
    verdicts: Mapping[str, RollLine]  # By the id of an open roll.
    mark: Link | None  # For the owner, under each roll that counts.
    cards: Mapping[str, Sequence[Block]]  # By the id of a step's card, the character's own line on it.
    answers: Mapping[str, Text]  # By the id of a request, the GM's answer.
    carried: Mapping[str, object]  # A `RecoveryCopy`.


class CopyMaker:
    """Makes one character's copy again after each roll, for as long as nothing else changes.

    What a roll has left alone is the very same object as in the copy before, so the two are quickly compared.
    """

    def __init__(self, campaign: Campaign, member: Member) -> None:
        self._member = member
        self._page = ProgressPage(campaign, member, User(name="", gm=False))
        self._mark, self._cards = mark_link(campaign, member), card_lines(member)
        self._answers = {request.id: answer_text(request) for request in member.record.requests if not request.waiting}
        self._carried = copy_without_uses(member).to_json_object()
        self._drawn: tuple[Totals, ProgressSummary, View] | None = None

    def make(self) -> PlayersCopy:
        member, uses = self._member, self._member.open_uses(public=True)
        if self._drawn is None or self._drawn[0] != uses.totals:
            summary = ProgressSummary("", 0) if member.problem else member.progress(public=True).summary(uses.totals)
            self._drawn = dict(uses.totals), summary, self._page.view()
        _, summary, view = self._drawn
        return PlayersCopy(
            actor=member.id,
            pending=summary.pending,
            skills=summary.skills,
            view=view,
            verdicts=uses.newest_lines(CARDS_WITH_VERDICTS),
            mark=self._mark,
            cards=self._cards,
            answers=self._answers,
            carried={**self._carried, "uses": uses.alike()},
        )


def as_flag(copy: object) -> str:
    # Not `vars` itself: other threads get a turn only while Python code runs, and a large party's pages take a while.
    return json.dumps(copy, default=lambda part: vars(part), separators=(",", ":"), ensure_ascii=False)
