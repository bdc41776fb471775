"""One character's XP, IXP and dice, worked forward through a step. Previews and commits both go through it."""

from dataclasses import dataclass
from fractions import Fraction

from skillkeeper.errors import Refusal
from skillkeeper.rules.future_perfect import costs
from skillkeeper.rules.future_perfect.changes import Change, PutSkill, Redirect, SetAttribute
from skillkeeper.rules.future_perfect.model import Account, Character, Skill
from skillkeeper.rules.future_perfect.skill_list import AttributeKey, name_key
from skillkeeper.rules.future_perfect.wording import attribute_name, die_name, die_with_ixp
from skillkeeper.rules.steps import Mark, Result
from skillkeeper.text import Text, say


@dataclass
class Progress:
    """A skill as the sheet has it, and where the step has brought it so far."""

    skill: Skill
    die: int
    ixp: int = 0
    earned: int = 0
    opening_ixp: int = 0

    def rise(self, step: "NextStep") -> None:
        """Any surplus is lost."""
        self.die, self.ixp = step.die, 0


@dataclass(frozen=True)
class NextStep:
    die: int
    cost: int
    attribute: int | None  # The linked attribute's die.

    def price(self, progress: Progress) -> int:
        """The XP that finishes it."""
        return max(0, self.cost - progress.ixp)


class Growth:
    """A working copy. The character itself is never changed."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.balance = character.balance  # Its XP and accounts are worked on below, and put back by `result`.
        self.xp = character.balance.xp
        self.sessions = character.balance.sessions
        self.attributes = {key: attribute.die for key, attribute in character.sheet.attributes.items()}
        self.skills = {skill.id: Progress(skill, skill.die) for skill in character.sheet.skills}
        self._changes: list[Change] = []
        self._marks: list[Mark] = []
        self._dormant: list[Account] = []
        for account in character.balance.accounts:
            skill = character.sheet.find(account.skill)
            # A deleted skill's IXP waits for it to come back, and does not buy it back.
            if skill is None or (account.trained and skill.id not in character.sheet.by_id):
                self._dormant.append(account)
                continue
            progress = self.of(skill)
            progress.ixp = progress.opening_ixp = progress.ixp + account.ixp
            progress.earned += account.earned

    def of(self, skill: Skill) -> Progress:
        if skill.id not in self.skills:
            self.skills[skill.id] = Progress(skill, skill.die)
        return self.skills[skill.id]

    def next_step(self, progress: Progress) -> NextStep | None:
        """None for a skill that cannot rise."""
        die = costs.next_die(progress.die)
        if die is None or progress.skill.language:
            return None
        attribute = self.attributes[progress.skill.attribute] if progress.skill.attribute else None
        return NextStep(die, costs.skill_cost(die, attribute), attribute)

    def sessions_left(self, progress: Progress, step: NextStep) -> int | None:
        """At the skill's average over this character's sessions. None if it has never earned anything."""
        if not progress.earned or not self.sessions:
            return None
        return costs.sessions_to_earn(step.cost, progress.ixp, Fraction(progress.earned, self.sessions))

    def award(self, progress: Progress, ixp: int) -> None:
        if self.next_step(progress):
            progress.ixp += ixp
            progress.earned += ixp
            self._rise_if_due(progress)

    def spend(self, xp: int) -> None:
        if xp > self.xp:
            raise Refusal(say("future-perfect.buy.short", name=self.character.name, cost=xp, xp=self.xp))
        self.xp -= xp

    def settle(self) -> None:
        """Raises whatever is due, as when an attribute has risen and made a step cheaper."""
        for progress in self.skills.values():
            if progress.skill.follows_smarts:
                progress.die = self.language_die
            elif progress.ixp:
                self._rise_if_due(progress)

    @property
    def language_die(self) -> int:
        return min(max(self.attributes["smarts"], costs.DICE[0]), costs.DICE[-1])

    def risen(self) -> list[Progress]:
        return [each for each in self.skills.values() if each.die > each.skill.die and not each.skill.language]

    def record(self, label: Text, before: Text, after: Text, change: Change) -> None:
        """Adds a change that is no matter of dice or points."""
        self._marks.append(Mark(label=label, before=before, after=after))
        self._changes.append(change)

    def gain(self, name: Text, change: Change) -> None:
        self.record(name, say("future-perfect.notHeld"), say("future-perfect.held"), change)

    def result(self) -> Result:
        changes, marks = list(self._changes), list(self._marks)
        if self.xp != self.character.balance.xp:
            marks.append(
                Mark(label=say("future-perfect.xp"), before=str(self.character.balance.xp), after=str(self.xp))
            )
        for key, attribute in self.character.sheet.attributes.items():
            if (die := self.attributes[key]) != attribute.die:
                changes.append(SetAttribute(key, attribute.stored + die - attribute.die))
                marks.append(Mark(label=attribute_name(key), before=die_name(attribute.die), after=die_name(die)))
        for progress in self.skills.values():
            if progress.die != progress.skill.die:
                changes += self._new_die(progress)
            if (progress.die, progress.ixp) != (progress.skill.die, progress.opening_ixp):
                marks.append(self._skill_mark(progress))
        accounts = [
            Account(skill=each.skill.ref, trained=each.die != costs.UNTRAINED, ixp=each.ixp, earned=each.earned)
            for each in self.skills.values()
            if each.ixp or each.earned
        ]
        worked = {"xp": self.xp, "sessions": self.sessions, "accounts": (*accounts, *self._dormant)}
        return Result(self.character.id, self.balance.model_copy(update=worked), changes, marks)

    def _rise_if_due(self, progress: Progress) -> None:
        step = self.next_step(progress)
        if step and progress.ixp >= step.cost:
            progress.rise(step)

    def _new_die(self, progress: Progress) -> list[Change]:
        skill = progress.skill
        changes: list[Change] = [PutSkill(skill.model_copy(update={"die": progress.die}))]
        if skill.die == costs.UNTRAINED:
            # A pistol that asks for Shooting would go on rolling unskilled after its owner learned Firearms.
            names = {mention.skill for mention in self.character.sheet.mentions} - {skill.name}
            changes += [Redirect(old, skill.name) for old in sorted(names) if name_key(old) == name_key(skill.name)]
        return changes

    def _skill_mark(self, progress: Progress) -> Mark:
        skill = progress.skill
        return Mark(
            label=skill.name,
            before=die_with_ixp(skill.die, progress.opening_ixp),
            after=die_with_ixp(progress.die, progress.ixp),
            skill=skill.ref,
            value_before=self._height(Progress(skill, skill.die, progress.opening_ixp)),
            value_after=self._height(progress),
        )

    def _height(self, progress: Progress) -> float:
        """The die, and the part of the next step that is earned, so that a chart climbs between rises too."""
        step = self.next_step(progress)
        return round(progress.die + ((step.die - progress.die) * min(1, progress.ixp / step.cost) if step else 0), 2)


def attribute_step(character: Character, key: AttributeKey) -> tuple[int, int | None]:
    """An attribute's next die and its cost, which is None if that die cannot be bought."""
    attribute = character.sheet.attributes[key]
    die = attribute.die + costs.STEP
    return die, costs.attribute_cost(die, attribute.ancestry.steps)
