"""The part of a player's copy from which a campaign can be rebuilt if its ledger is lost."""

from pydantic import ValidationError

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.recording import add_use
from skillkeeper.campaign.world_data import Time
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import Frozen, JsonObject
from skillkeeper.core.play import RollOutcome, SkillRef
from skillkeeper.core.text import say
from skillkeeper.ledger.records import Answer, CharacterRecord, Ruling

UseKey = tuple[str, str, RollOutcome | None, tuple[str, ...]]  # A skill's id and name, an outcome and tags.


class RecoveryCopy(Frozen):
    name: str
    balance: JsonObject
    profile: JsonObject
    answers: dict[str, Answer]
    consumed_until: Time
    uses: list[tuple[str, str, RollOutcome | None, tuple[str, ...], list[str]]]  # A `UseKey`, and the uses' ids.


class _StoredCopy(Frozen):
    actor: str
    carried: RecoveryCopy


def recovery_copy(member: Member) -> RecoveryCopy:
    """Every player can read it, so it holds only what is public."""
    record = member.record
    alike: dict[UseKey, list[str]] = {}
    for assessed in member.uses(public=True):
        if use := assessed.use:
            alike.setdefault((use.skill.id, use.skill.name, use.outcome, tuple(sorted(use.tags))), []).append(use.id)
    return RecoveryCopy(
        name=record.name,
        balance=record.balance,
        profile=record.profile,
        answers={key: answer for key, answer in record.answers.items() if not answer.secret},
        consumed_until=record.consumed_until,
        uses=[(*key, ids) for key, ids in alike.items()],
    )


def restore_character(campaign: Campaign, actor: str, text: str, *, by: str, now: int) -> None:
    """`text` is the player's copy in the actor's flags."""
    try:
        stored = _StoredCopy.model_validate_json(text)
        if stored.actor != actor:
            return  # It came along when the actor was duplicated.
        copy = stored.carried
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
    except ValidationError:
        raise Refusal(say("setup.damagedCopy", actor=actor)) from None
    member = campaign.add_member(record, {})
    for skill_id, name, outcome, tags, ids in copy.uses:
        skill = SkillRef(id=skill_id, name=name)
        for use_id in ids:
            add_use(
                campaign,
                member,
                use_id,
                skill,
                Ruling(skill=skill, outcome=outcome, tags=tags),
                at=now,
                by=by,
                secret=False,
            )
