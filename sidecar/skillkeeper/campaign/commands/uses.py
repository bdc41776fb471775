"""The GM's rulings on uses, and answers to questions about them. A use is named by the id of any of its rolls."""

from abc import ABC
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from skillkeeper.campaign.assessment import AssessedUse, Question
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Reply, Sender, expect
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.recording import add_use
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import Frozen, digest, replace
from skillkeeper.core.names import name_key
from skillkeeper.core.play import RollOutcome, SkillRef
from skillkeeper.core.text import say
from skillkeeper.ledger.records import Answer, Ruling

LOWEST_TARGET, HIGHEST_TARGET = -99, 999


class UsesCommand(CampaignCommand, ABC):
    """Acts on the uses that were shown, and never on one that has arrived since."""

    uses: tuple[str, ...]
    question: Question | None = None  # What they were shown as waiting for, if they were.

    def found(self, campaign: Campaign) -> list[AssessedUse]:
        return _find(campaign, self.uses)

    def check(self, campaign: Campaign, sender: Sender) -> None:
        expect(self.question is None or all(use.question == self.question for use in self.found(campaign)))


class VoidUses(UsesCommand):
    void: bool = True  # False counts them, even if they were paused or not the owner's.

    def run(self, campaign: Campaign, sender: Sender) -> None:
        for use in self.found(campaign):
            _rule(campaign, use, replace(use.ruling, void=self.void))


class AcceptUses(UsesCommand):
    """Lets in uses that were unattended, late or from before a recovery."""

    def run(self, campaign: Campaign, sender: Sender) -> None:
        for use in self.found(campaign):
            for roll in use.rolls:
                campaign.members[use.character].save_roll(replace(roll, accepted=True))


class TagUse(CampaignCommand):
    use: str
    tag: str
    on: bool = True

    def run(self, campaign: Campaign, sender: Sender) -> None:
        use = campaign.required_use(self.use)
        _check_tags(campaign, [self.tag])
        tags = {*use.ruling.tags, self.tag} if self.on else {*use.ruling.tags} - {self.tag}
        _rule(campaign, use, replace(use.ruling, tags=tuple(sorted(tags))))


class RuleOnUse(CampaignCommand):
    """Replaces the whole ruling on a use. `expects`, where given, is its `ruling_digest`."""

    use: str
    skill: SkillRef | None = None
    target: Annotated[int, Field(ge=LOWEST_TARGET, le=HIGHEST_TARGET)] | None = None
    outcomes: dict[str, RollOutcome] = {}  # By the id of the one roll that each holds for.
    tags: tuple[str, ...] = ()
    void: bool | None = None

    def check(self, campaign: Campaign, sender: Sender) -> None:
        expect(self.expects in ("", ruling_digest(campaign.required_use(self.use))))

    def run(self, campaign: Campaign, sender: Sender) -> None:
        use = campaign.required_use(self.use)
        _check_tags(campaign, self.tags)
        ruling = Ruling(void=self.void, skill=self.skill, tags=self.tags, target=self.target)
        for roll in use.rolls:
            own = replace(
                ruling, outcome=self.outcomes.get(roll.id), amends=roll.ruling.amends if roll.ruling else None
            )
            campaign.members[use.character].save_roll(replace(roll, ruling=own))


class TieReroll(CampaignCommand):
    reroll: str
    amends: str  # The roll that it repeats, or its own id if it repeats none.

    def check(self, campaign: Campaign, sender: Sender) -> None:
        use = campaign.required_use(self.reroll)
        expect(use.question == "reroll" and self.amends in (use.id, *(roll.id for roll in use.may_amend)))

    def run(self, campaign: Campaign, sender: Sender) -> None:
        use = campaign.required_use(self.reroll)
        first = use.rolls[0]
        campaign.members[use.character].save_roll(
            replace(first, ruling=replace(first.ruling or Ruling(), amends=self.amends))
        )


class DoubtAnswer(Frozen):
    """The skill for some uses of one character that share a doubt, or None for no skill."""

    uses: Annotated[tuple[str, ...], Field(min_length=1)]
    skill: SkillRef | None


class AnswerDoubts(CampaignCommand):
    """Each answer is remembered for later rolls too, where the game gave a key to remember it under."""

    answers: tuple[DoubtAnswer, ...]

    def check(self, campaign: Campaign, sender: Sender) -> None:
        expect(all(use.question == "doubt" for answer in self.answers for use in _find(campaign, answer.uses)))

    def run(self, campaign: Campaign, sender: Sender) -> None:
        for uses, skill in [(_find(campaign, answer.uses), answer.skill) for answer in self.answers]:
            member, match = campaign.members[uses[0].character], uses[0].match
            if match and match.link:
                secret = all(roll.secret for use in uses for roll in use.rolls)
                answer = Answer(label=match.link_label or uses[0].attempt.rolled, skill=skill, secret=secret)
                member.save(replace(member.record, answers=member.record.answers | {match.link: answer}))
                rulings = [(use, replace(use.ruling, skill=None)) for use in uses if use.ruling.skill]
            else:
                rulings = [
                    (use, replace(use.ruling, skill=skill) if skill else replace(use.ruling, void=True)) for use in uses
                ]
            for use, ruling in rulings:
                _rule(campaign, use, ruling)


class ChangeAnswers(CampaignCommand):
    skills: dict[str, SkillRef | None]  # By the key that each answer is remembered under.

    def check(self, campaign: Campaign, sender: Sender) -> None:
        expect(self.skills.keys() <= campaign.member_for(sender.user, self.character).record.answers.keys())

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        member = campaign.member_for(sender.user, self.character)
        changed = {key: replace(member.record.answers[key], skill=skill) for key, skill in self.skills.items()}
        member.save(replace(member.record, answers=member.record.answers | changed))
        return Reply(say("saved"))


class ForgetAnswer(CampaignCommand):
    key: str

    def run(self, campaign: Campaign, sender: Sender) -> None:
        member = campaign.member_for(sender.user, self.character)
        others = {key: answer for key, answer in member.record.answers.items() if key != self.key}
        member.save(replace(member.record, answers=others))


class AddUse(CampaignCommand):
    """A use with no chat message. Commands with the same `id` count once."""

    id: Annotated[str, Field(min_length=1, max_length=64)]
    skill: str  # Its id, or its name in any spelling.
    outcome: RollOutcome = "success"
    tags: tuple[str, ...] = ()
    secret: bool = False

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        member = campaign.member_for(sender.user, self.character)
        _check_tags(campaign, self.tags)
        skill = self._skill(member)
        ruling, at = Ruling(outcome=self.outcome, tags=self.tags), campaign.latest(sender.clock.now) + 1
        add_use(campaign, member, self.id, skill, ruling, at=at, by=sender.user.name, secret=self.secret)
        return Reply(say("addUse.done", name=member.name, skill=skill.name))

    def _skill(self, member: Member) -> SkillRef:
        if not self.skill:
            raise Refusal(say("addUse.choose"))
        usable = member.character().sheet.usable
        by_name = (skill for skill in usable if name_key(skill.name) == name_key(self.skill))
        skill = next((skill for skill in usable if skill.id == self.skill), None) or next(by_name, None)
        if skill is None:
            raise Refusal(say("addUse.unknown", name=member.name, skill=self.skill))
        return skill.ref


class DismissDispute(CampaignCommand):
    """Lets a step stand, although one of its rolls has been edited since."""

    roll: str

    def run(self, campaign: Campaign, sender: Sender) -> None:
        others = tuple(roll_id for roll_id in campaign.record.disputed if roll_id != self.roll)
        campaign.save(replace(campaign.record, disputed=others))


class SetPaused(CampaignCommand):
    paused: bool

    def run(self, campaign: Campaign, sender: Sender) -> None:
        if self.paused != campaign.paused:
            old, at = campaign.record.pauses, campaign.latest(sender.clock.now)
            pauses = (*old, (at, None)) if self.paused else (*old[:-1], (old[-1][0], at))
            campaign.save(replace(campaign.record, pauses=pauses))


def ruling_digest(use: AssessedUse) -> str:
    return digest([(roll.id, roll.ruling) for roll in use.rolls])


def _find(campaign: Campaign, roll_ids: Sequence[str]) -> list[AssessedUse]:
    by_roll = {roll.id: use for member in campaign.members.values() for use in member.uses() for roll in use.rolls}
    return [by_roll.get(roll_id) or campaign.required_use(roll_id) for roll_id in roll_ids]


def _rule(campaign: Campaign, use: AssessedUse, ruling: Ruling) -> None:
    """On every roll of the use, so that it holds whichever of them is later edited or retracted."""
    for roll in use.rolls:
        own = roll.ruling or Ruling()
        campaign.members[use.character].save_roll(
            replace(roll, ruling=replace(ruling, outcome=own.outcome, amends=own.amends))
        )


def _check_tags(campaign: Campaign, tags: Iterable[str]) -> None:
    known = [tag.id for tag in campaign.game.rules.tags]
    if unknown := [tag for tag in tags if tag not in known]:
        raise Refusal(
            say("error.unknownTag", tags=unknown, known=known) if known else say("error.noTags", tags=unknown)
        )
