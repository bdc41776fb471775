"""The part of a player's copy from which a campaign can be rebuilt if its ledger is lost."""

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.recording import add_use
from skillkeeper.campaign.skill_uses import AlikeUses
from skillkeeper.campaign.world_data import Time
from skillkeeper.core.frozen import Frozen, JsonObject
from skillkeeper.core.play import SkillRef
from skillkeeper.ledger.records import Answer, CharacterRecord, Ruling


class RecoveryCopy(Frozen):
    name: str
    balance: JsonObject
    profile: JsonObject
    answers: dict[str, Answer]
    consumed_until: Time
    uses: list[AlikeUses]
    companion: bool = False


class _StoredCopy(Frozen):
    actor: str
    carried: RecoveryCopy


def copy_without_uses(member: Member) -> RecoveryCopy:
    """Every player can read it, so it holds only what is public."""
    record = member.record
    return RecoveryCopy(
        name=record.name,
        balance=member.public_balance,
        profile=record.profile,
        answers={key: answer for key, answer in record.answers.items() if not answer.secret},
        consumed_until=record.consumed_until,
        uses=[],
        companion=record.companion,
    )


def same_progress(one: Member, other: Member) -> bool:
    """Whether two records of a character have the same balance and the same public uses."""

    def progress(member: Member) -> object:
        uses = {use.id for use in member.uses(public=True) if use.use}
        return member.record.tracked, member.read_public_balance(), uses

    return progress(one) == progress(other)


def read_copy(actor: str, text: str) -> RecoveryCopy | None:
    """None if it came along in the flags of a duplicated actor. Raises `ValidationError`."""
    stored = _StoredCopy.model_validate_json(text)
    return stored.carried if stored.actor == actor else None


def restore_character(campaign: Campaign, actor: str, copy: RecoveryCopy) -> Member:
    """Raises `ValidationError`."""
    record = CharacterRecord(
        id=actor,
        name=copy.name,
        companion=copy.companion,
        profile=copy.profile,
        balance=copy.balance,
        answers=copy.answers,
        consumed_until=copy.consumed_until,
        count_from=copy.consumed_until + 1,
    )
    campaign.check_fits_rules(record)
    return campaign.add_member(record, {})


def add_missing_uses(campaign: Campaign, member: Member, copy: RecoveryCopy, *, by: str, now: int) -> int:
    """Returns how many there were."""
    added = 0
    for skill_id, name, outcome, tags, ids in copy.uses:
        skill = SkillRef(id=skill_id, name=name)
        ruling = Ruling(skill=skill, outcome=outcome, tags=tags)
        for use_id in ids:
            if campaign.ledger.roll(use_id) is None:
                add_use(campaign, member, use_id, skill, ruling, at=now, by=by, secret=False)
                added += 1
    return added
