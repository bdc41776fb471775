"""The GM's rulings on uses, and answers to questions about them. A use is named by the id of any of its rolls."""

from abc import ABC
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Annotated

from pydantic import Field

from skillkeeper.campaign.assessment import AssessedUse
from skillkeeper.campaign.batches import Batch, batch_digest, rolls_in_question, suggested_roll
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Reply, Sender, TypedText, expect
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.recording import add_use
from skillkeeper.campaign.rulings import shown_correction, with_changed_ruling
from skillkeeper.campaign.step_span import terms_until
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import digest, replace
from skillkeeper.core.names import name_key
from skillkeeper.core.play import RollOutcome, SkillRef
from skillkeeper.core.text import say
from skillkeeper.ledger.records import Answer, RollRecord, Ruling

LOWEST_TARGET, HIGHEST_TARGET = -99, 999


class UsesCommand(CampaignCommand, ABC):
    """Acts on the uses that were shown, and never on one that has arrived since. It names them by id, or as a batch."""

    uses: tuple[str, ...] = ()
    batch: Batch | None = None

    def found(self, campaign: Campaign) -> dict[str, AssessedUse]:
        """By the id of the roll that each was named by. Raises `Stale` if the batch has moved."""
        if self.batch:
            return {use.id: use for use in _found_as_shown(campaign, self.batch, self.expects)}
        by_roll = {roll.id: use for member in campaign.members.values() for use in member.uses() for roll in use.rolls}
        return {roll_id: by_roll.get(roll_id) or campaign.required_use(roll_id) for roll_id in self.uses}

    def shown(self, campaign: Campaign, rolls: Iterable[RollRecord]) -> list[RollRecord]:
        """Without any reroll that has joined its use since."""
        return [roll for roll in rolls if self.batch is None or self.batch.cutoff.includes(campaign, roll)]


class VoidUses(UsesCommand):
    void: bool = True  # False counts them, even if they were paused or not the owner's.

    def run(self, campaign: Campaign, sender: Sender) -> None:
        for roll_id, use in self.found(campaign).items():
            if self.batch and use.rolls[0] not in rolls_in_question(use):
                # The question was about its rerolls alone.
                _save(campaign, use, (_ignoring(roll, True) for roll in self.shown(campaign, rolls_in_question(use))))
            else:
                _rule(campaign, use, roll_id, lambda ruling: replace(ruling, void=self.void))


class AcceptUses(UsesCommand):
    """Lets in uses that were unattended, late or from before a recovery."""

    def run(self, campaign: Campaign, sender: Sender) -> None:
        for use in self.found(campaign).values():
            _save(campaign, use, (replace(roll, accepted=True) for roll in self.shown(campaign, use.rolls)))


class TagUse(CampaignCommand):
    use: str
    tag: str
    on: bool = True

    def run(self, campaign: Campaign, sender: Sender) -> None:
        use = campaign.required_use(self.use)
        _check_tags(campaign, [self.tag])
        _rule(campaign, use, self.use, lambda ruling: _retagged(ruling, {self.tag: self.on}))


class RuleOnUses(UsesCommand):
    """The same change to several uses. Whatever it does not name stays as it is."""

    void: bool | None = None
    tags: dict[str, bool] = {}
    note: TypedText = ""
    outcome: RollOutcome | None = None  # For those of their rolls whose outcome could not be read.

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        _check_tags(campaign, self.tags)
        found = self.found(campaign)
        for roll_id, use in found.items():
            unread = {roll.id for roll in self.shown(campaign, _unread_rolls(use))} if self.outcome else set()
            rolls = with_changed_ruling(use.rolls, roll_id, self._changed)
            _save(campaign, use, (_with_outcome(roll, self.outcome) if roll.id in unread else roll for roll in rolls))
        return Reply(say("several.done", count=len(found)))

    def _changed(self, ruling: Ruling) -> Ruling:
        void = ruling.void if self.void is None else self.void
        return replace(_retagged(ruling, self.tags), void=void, note=self.note or ruling.note)


class IgnoreReroll(CampaignCommand):
    """Takes back one reroll, and leaves the rest of its use as it is."""

    reroll: str
    ignored: bool = True

    def check(self, campaign: Campaign, sender: Sender) -> None:
        expect(campaign.required_use(self.reroll).id != self.reroll)

    def run(self, campaign: Campaign, sender: Sender) -> None:
        use = campaign.required_use(self.reroll)
        _save(campaign, use, (_ignoring(roll, self.ignored) for roll in use.rolls if roll.id == self.reroll))


class RuleOnUse(CampaignCommand):
    """Replaces the whole ruling on a use. `expects`, where given, is its `ruling_digest`."""

    use: str
    skill: SkillRef | None = None
    target: Annotated[int, Field(ge=LOWEST_TARGET, le=HIGHEST_TARGET)] | None = None
    outcomes: dict[str, RollOutcome] = {}  # By the id of the one roll that each holds for.
    tags: tuple[str, ...] = ()
    void: bool | None = None
    note: TypedText = ""

    def check(self, campaign: Campaign, sender: Sender) -> None:
        expect(self.expects in ("", ruling_digest(campaign.required_use(self.use))))

    def run(self, campaign: Campaign, sender: Sender) -> None:
        use = campaign.required_use(self.use)
        _check_tags(campaign, self.tags)
        rolls = with_changed_ruling(use.rolls, self.use, partial(self._changed, shown=use.ruling))
        _save(campaign, use, (_with_outcome(roll, self.outcomes.get(roll.id)) for roll in rolls))

    def _changed(self, ruling: Ruling, *, shown: Ruling) -> Ruling:
        """Only what differs from what the GM was shown, which may hold more than the players' ruling does."""
        tags = {tag: tag in self.tags for tag in {*self.tags} ^ {*shown.tags}}
        return replace(
            _retagged(ruling, tags),
            void=ruling.void if self.void == shown.void else self.void,
            skill=ruling.skill if self.skill == shown.skill else self.skill,
            target=ruling.target if self.target == shown.target else self.target,
            note=self.note,
        )


class TieReroll(UsesCommand):
    """Says which roll each of these rerolls repeats: the suggested one, unless `amends` has another."""

    amends: dict[str, str] = {}  # By the id of a reroll: the roll that it repeats, or its own id if it repeats none.

    def run(self, campaign: Campaign, sender: Sender) -> None:
        for use in self.found(campaign).values():
            first, amends = use.rolls[0], self.amends.get(use.id, suggested_roll(use))
            expect(use.question == "reroll" and amends in (use.id, *(roll.id for roll in use.may_amend)))
            _save(campaign, use, [replace(first, ruling=replace(first.ruling or Ruling(), amends=amends))])


class AnswerDoubts(CampaignCommand):
    """Each answer is remembered for later rolls too, where the game gave a key to remember it under."""

    batch: Batch

    def run(self, campaign: Campaign, sender: Sender) -> None:
        answers = self.batch.answers(_found_as_shown(campaign, self.batch, self.expects))
        expect(self.batch.question == "doubt")
        remembered: dict[str, dict[str, Answer]] = {}  # By character, so that each record is written once.
        for uses, skill in answers:
            match = uses[0].match
            if match and match.link:
                secret = all(roll.secret for use in uses for roll in use.rolls)
                answer = Answer(label=match.link_label or uses[0].attempt.rolled, skill=skill, secret=secret)
                remembered.setdefault(uses[0].character, {})[match.link] = answer
                for use in uses:
                    if use.ruling.skill:
                        _rule(campaign, use, use.id, lambda ruling: replace(ruling, skill=None))
            else:
                for use in uses:
                    _rule(campaign, use, use.id, partial(_answered, skill=skill))
        for character, added in remembered.items():
            member = campaign.members[character]
            member.save(replace(member.record, answers=member.record.answers | added))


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
    """A use with no chat message. Commands with the same `id` count once.

    It belongs to any step that the character has still to take, or to a reopened session.
    """

    id: Annotated[str, Field(min_length=1, max_length=64)]
    skill: str  # Its id, or its name in any spelling.
    outcome: RollOutcome = "success"
    tags: tuple[str, ...] = ()
    secret: bool = False

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        member = campaign.member_for(sender.user, self.character)
        _check_tags(campaign, self.tags)
        skill = self._skill(member)
        ruling = Ruling(outcome=self.outcome, tags=self.tags)
        owed = min((terms_until(campaign, terms) for terms in member.record.terms.values()), default=None)
        at = owed or campaign.reopened_end or campaign.latest(sender.clock.now) + 1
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
    # Whether it goes for the disputes before that roll's too. `expects` is then the `digest` of all their ids.
    with_earlier: bool = False

    def run(self, campaign: Campaign, sender: Sender) -> None:
        disputed = campaign.record.disputed
        dismissed: tuple[str, ...] = (self.roll,)
        if self.with_earlier:
            expect(self.roll in disputed)
            dismissed = disputed[: disputed.index(self.roll) + 1]
            expect(digest(dismissed) == self.expects)
        others = tuple(roll_id for roll_id in disputed if roll_id not in dismissed)
        campaign.save(replace(campaign.record, disputed=others))


class SetPaused(CampaignCommand):
    paused: bool

    def run(self, campaign: Campaign, sender: Sender) -> None:
        if self.paused != campaign.paused:
            old, at = campaign.record.pauses, campaign.latest(sender.clock.now)
            pauses = (*old, (at, None)) if self.paused else (*old[:-1], (old[-1][0], at))
            campaign.save(replace(campaign.record, pauses=pauses))


def ruling_digest(use: AssessedUse) -> str:
    return digest([(roll.id, roll.attempt, roll.ruling) for roll in use.rolls])


def _found_as_shown(campaign: Campaign, batch: Batch, expects: str) -> list[AssessedUse]:
    uses = batch.find(campaign)
    expect(batch_digest(uses) == expects)
    return uses


def _unread_rolls(use: AssessedUse) -> list[RollRecord]:
    return [roll for roll, attempt in zip(use.rolls, use.attempts, strict=True) if attempt.outcome is None]


def _rule(campaign: Campaign, use: AssessedUse, through: str, change: Callable[[Ruling], Ruling]) -> None:
    _save(campaign, use, with_changed_ruling(use.rolls, through, change))


def _save(campaign: Campaign, use: AssessedUse, rolls: Iterable[RollRecord]) -> None:
    for roll in rolls:
        campaign.members[use.character].save_roll(roll)


def _answered(ruling: Ruling, *, skill: SkillRef | None) -> Ruling:
    return replace(ruling, skill=skill) if skill else replace(ruling, void=True)


def _retagged(ruling: Ruling, changes: Mapping[str, bool]) -> Ruling:
    tags = dict.fromkeys(ruling.tags, True) | dict(changes)
    return replace(ruling, tags=tuple(sorted(tag for tag, on in tags.items() if on)))


def _ignoring(roll: RollRecord, ignored: bool) -> RollRecord:
    return replace(roll, ruling=replace(roll.ruling or Ruling(), ignored=ignored))


def _with_outcome(roll: RollRecord, outcome: RollOutcome | None) -> RollRecord:
    """A correction of dice that the card no longer shows stays, unless there is a new one."""
    if outcome == shown_correction(roll):
        return roll
    corrected = roll.attempt if outcome and roll.revision and not roll.damaged else None
    return replace(roll, ruling=replace(roll.ruling or Ruling(), outcome=outcome, corrected=corrected))


def _check_tags(campaign: Campaign, tags: Iterable[str]) -> None:
    known = [tag.id for tag in campaign.game.rules.tags]
    if unknown := [tag for tag in tags if tag not in known]:
        raise Refusal(
            say("error.unknownTag", tags=unknown, known=known) if known else say("error.noTags", tags=unknown)
        )
