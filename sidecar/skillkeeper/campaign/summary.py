"""The copy of a character's progress that is kept in its actor's flags, where every player can read it.

It is built from the public uses alone and holds no time or count of its own, so a secret roll leaves it as it was,
byte for byte.
"""

import json
from typing import Any

from skillkeeper.campaign import rulings
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.documents import Time, User
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.pages.character import progress_view
from skillkeeper.errors import Refusal
from skillkeeper.frozen import Frozen
from skillkeeper.ledger.records import Answer, CharacterRecord, Ruling
from skillkeeper.rules.play import Outcome, SkillRef
from skillkeeper.text import say

CARDS_WITH_VERDICTS = 50


class Carried(Frozen):
    """Enough to go on from if the ledger is lost."""

    name: str
    balance: dict[str, Any]
    profile: dict[str, Any]
    answers: dict[str, Answer]
    consumed_until: Time
    uses: list[tuple[str, str, Outcome | None, tuple[str, ...], list[str]]]  # Skill id and name, outcome, tags, ids.


def summary(campaign: Campaign, member: Member) -> str:
    uses, record = member.uses(public=True), member.record
    tally: dict[tuple[str, str, Outcome | None, tuple[str, ...]], list[str]] = {}
    for entry in uses:
        if use := entry.use:
            tally.setdefault((use.skill.id, use.skill.name, use.outcome, tuple(sorted(use.tags))), []).append(use.id)
    standing = member.bare and campaign.rules.standing(member.character(uses, public=True), campaign.settings)
    answers = {key: each.model_dump(mode="json") for key, each in record.answers.items() if not each.secret}
    document = {
        "actor": member.id,
        "pending": standing.pending if standing else 0,
        "skills": standing.skills if standing else [],
        "view": progress_view(campaign, member, User(name="", gm=False)),
        "verdicts": {
            roll.id: [entry.use is not None, entry.reason]
            for entry in uses[-CARDS_WITH_VERDICTS:]
            for roll in entry.rolls
        },
        "carried": {
            "name": record.name,
            "balance": record.balance,
            "profile": record.profile,
            "answers": answers,
            "consumed_until": record.consumed_until,
            "uses": [[*key, ids] for key, ids in tally.items()],
        },
    }
    return json.dumps(document, default=vars, separators=(",", ":"), ensure_ascii=False)


def restore(campaign: Campaign, actor: str, text: str, *, by: str, now: int) -> None:
    try:
        document = json.loads(text)
        if document["actor"] == actor:  # Else it came along when the actor was duplicated.
            _restore(campaign, actor, Carried.model_validate(document["carried"]), by=by, now=now)
    except (TypeError, KeyError, ValueError, RecursionError):
        raise Refusal(say("setup.damagedCopy", actor=actor)) from None


def _restore(campaign: Campaign, actor: str, copy: Carried, *, by: str, now: int) -> None:
    record = CharacterRecord(
        id=actor,
        name=copy.name,
        profile=copy.profile,
        balance=copy.balance,
        answers=copy.answers,
        consumed_until=copy.consumed_until,
        count_from=copy.consumed_until + 1,
    )
    campaign.check_fits_rules(record)
    member = campaign.add_member(record, {})
    for skill_id, name, outcome, tags, ids in copy.uses:
        skill = SkillRef(id=skill_id, name=name)
        for use_id in ids:
            ruling = Ruling(skill=skill, outcome=outcome, tags=tags)
            rulings.add_use(campaign, member, use_id, skill, ruling, at=now, by=by, secret=False)
