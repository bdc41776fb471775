"""Naming any number of uses that wait for the GM, in a command whose size does not depend on how many they are."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Self

from skillkeeper.campaign.assessment import AssessedUse, Question
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.core.frozen import Frozen, digest
from skillkeeper.core.play import SkillRef
from skillkeeper.ledger.records import RollRecord

ADMISSIONS: tuple[Question, ...] = ("unattended", "late", "lateReroll", "recovered")


class Cutoff(Frozen):
    """Tells the rolls that a page was drawn from apart from those that came afterwards.

    It takes both figures. A roll found in the chat log may be older than those shown, and a card that was stored before
    them may be rolled afterwards.
    """

    number: int  # The highest `Ledger.roll_number`.
    rolled_at: int

    @classmethod
    def after(cls, campaign: Campaign, uses: Iterable[AssessedUse]) -> Self:
        rolls = [roll for use in uses for roll in use.rolls]
        return cls(
            number=max((campaign.ledger.roll_number(roll.id) for roll in rolls), default=0),
            rolled_at=max((roll.rolled_at for roll in rolls), default=0),
        )

    def includes(self, campaign: Campaign, roll: RollRecord) -> bool:
        return roll.rolled_at <= self.rolled_at and campaign.ledger.roll_number(roll.id) <= self.number


class Batch(Frozen):
    """The uses of these characters that had one kind of question when a page was drawn.

    The command that carries it has their `batch_digest` as `expects`, and is refused if they are not the same ones now.
    """

    question: Question
    characters: tuple[str, ...]
    cutoff: Cutoff
    key: str | None = None  # Only those with this `question_key`.
    # These two are for doubts.
    skills: dict[str, SkillRef | None] = {}  # What the GM chose in place of a suggestion, by `question_key`.
    with_skill: bool | None = None  # Only those that have a skill chosen or suggested, or only those that have none.

    def find(self, campaign: Campaign) -> list[AssessedUse]:
        members = [member for member in campaign.members.values() if member.id in self.characters]
        shown = [
            use
            for use in waiting_uses(members)
            if use.question == self.question and self.key in (None, question_key(use))
            if any(self.cutoff.includes(campaign, roll) for roll in rolls_in_question(use))
        ]
        return self.narrow(shown)

    def narrow(self, uses: Sequence[AssessedUse]) -> list[AssessedUse]:
        """Applies `with_skill`."""
        answers = self.answers(uses)
        return [use for group, skill in answers if self.with_skill in (None, skill is not None) for use in group]

    def answers(self, uses: Iterable[AssessedUse]) -> list[tuple[list[AssessedUse], SkillRef | None]]:
        """The uses of each question, with the skill that was chosen or suggested for them."""
        groups = grouped(uses, question_key)
        return [(group, self.skills.get(key, suggested_skill(group[0]))) for key, group in groups.items()]


def batch_digest(uses: Iterable[AssessedUse]) -> str:
    """It covers what is suggested for each, since a command may accept that without naming it."""
    suggestions = ((use, suggested_skill(use)) for use in uses)
    return digest(sorted((use.id, skill and skill.id, suggested_roll(use)) for use, skill in suggestions))


def waiting_uses(members: Iterable[Member]) -> list[AssessedUse]:
    """Oldest first, so that a new roll never moves the question that the GM is reading."""
    waiting = (use for member in members for use in member.uses() if use.question)
    return sorted(waiting, key=attrgetter("rolled_at", "id"))


def rolls_in_question(use: AssessedUse) -> list[RollRecord]:
    if use.question == "unattended":
        return [roll for roll in use.rolls if not (roll.attended or roll.accepted)]
    return use.rolls[:1]


def question_key(use: AssessedUse) -> str:
    """The same for the uses that one answer settles."""
    if use.question in ADMISSIONS:
        return f"{use.character}/{use.question}"
    if use.question == "layout":
        return use.attempt.rolled
    link = use.match.link if use.match and use.question == "doubt" else None
    return f"{use.character}/{link or f'use/{use.id}'}"


def suggested_skill(use: AssessedUse) -> SkillRef | None:
    return use.match.suggestion if use.match and use.question == "doubt" else None


def suggested_roll(use: AssessedUse) -> str:
    """For a reroll that fits several rolls, the id of the latest of them."""
    return use.may_amend[-1].id if use.may_amend else use.id


def grouped(uses: Iterable[AssessedUse], key: Callable[[AssessedUse], str]) -> dict[str, list[AssessedUse]]:
    groups: dict[str, list[AssessedUse]] = {}
    for use in uses:
        groups.setdefault(key(use), []).append(use)
    return groups
