"""The advancement step: every credit is one d100."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from skillkeeper.core import limits
from skillkeeper.core.steps import CharacterResult, Dice, Proposal, StepInputs, StepOutcome
from skillkeeper.core.text import Text, say
from skillkeeper.games.forge.rules.balances import after_advancement
from skillkeeper.games.forge.rules.growth import SIDES, TOP_BASE, Advance, Ladder, advance
from skillkeeper.games.forge.rules.odds import Spread, spread
from skillkeeper.games.forge.rules.sheet import Change, Context, ForgeCharacter, ForgeSkill, credits_of
from skillkeeper.games.forge.rules.wording import rank_entry


class AdvancementInputs(StepInputs):
    without_formulas: bool | None = None  # The GM's leave to go on although a new level's base cannot be worked out.
    typing_dice: bool | None = None
    dice: dict[str, dict[str, tuple[Annotated[int, Field(ge=1, le=SIDES)], ...]]] = {}  # By character and skill id.
    charted: dict[str, str] = {}  # By character id, the skill whose odds the preview draws.


@dataclass(frozen=True)
class PendingSkill:
    """A skill that has credits to roll, or a level that is due."""

    skill: ForgeSkill
    ladder: Ladder
    credits: int
    typed_dice: Sequence[int] = ()

    @property
    def spread(self) -> Spread:
        return spread(self.ladder, self.skill.rank, self.credits)

    @property
    def needs_formula(self) -> bool:
        """Whether it could reach a level whose base cannot be worked out."""
        skill, ladder = self.skill, self.ladder
        in_reach = skill.can_rise and skill.rank.base + self.credits * ladder.gain >= TOP_BASE
        return bool(skill.formula_problem) and in_reach and skill.level < ladder.max_level

    @property
    def surplus_dice(self) -> Text:
        if len(self.typed_dice) <= self.credits:
            return ""
        return say("forge.advance.tooManyDice", typed=len(self.typed_dice), count=self.credits)


@dataclass(frozen=True, kw_only=True)
class AdvancementProposal(Proposal):
    inputs: AdvancementInputs
    by_gm: bool
    takes_typed_dice: bool = False
    party: Sequence[tuple[ForgeCharacter, Sequence[PendingSkill]]] = ()


@dataclass(frozen=True)
class RolledSkill:
    skill: ForgeSkill
    advance: Advance
    typed_dice: int  # How many of its dice were typed.


@dataclass(frozen=True, kw_only=True)
class AdvancementOutcome(StepOutcome[Change]):
    party: Sequence[tuple[str, Sequence[RolledSkill]]]  # With each character's name.


def sits_out(context: Context) -> Text:
    return "" if _pending(context.character, {}) else say("forge.advance.noCredits")


def propose(context: Context, inputs: AdvancementInputs) -> AdvancementProposal:
    """A player's preview counts only public uses, and their commit counts all.

    So nothing that a player types is checked against the count, and nothing short of the stated limit refuses them.
    """
    typed = inputs.dice if inputs.typing_dice else {}
    party = [(character, _pending(character, typed.get(character.id, {}))) for character in context.characters]
    for character, skills in party:
        if sum(pending.credits for pending in skills) > limits.CREDITS_PER_STEP:
            too_many = say("forge.tooManyCredits", name=character.name, most=limits.CREDITS_PER_STEP)
            return AdvancementProposal(inputs=inputs, by_gm=context.gm, refusal=too_many)
    everything = [pending for _, skills in party for pending in skills]
    may_type = context.gm or context.settings.players_type_dice
    players_refusal = say("opened.noTypedDice") if typed and not may_type else ""
    return AdvancementProposal(
        inputs=inputs,
        by_gm=context.gm,
        takes_typed_dice=may_type,
        repeatable=AdvancementInputs(without_formulas=inputs.without_formulas),
        party=party,
        refusal=_gm_refusal(everything, inputs) if context.gm else players_refusal,
        summary=say("forge.credits", count=sum(pending.credits for pending in everything)),
    )


def resolve(proposal: AdvancementProposal, dice: Dice) -> AdvancementOutcome:
    party, results = [], []
    for character, skills in proposal.party:
        rolled = [_roll(pending, dice) for pending in skills]
        moved = [(done.skill, done.advance.after) for done in rolled if done.advance.after != done.advance.before]
        party.append((character.name, rolled))
        results.append(
            CharacterResult(
                character.id,
                after_advancement(character, {done.skill.id: done.advance.held_back for done in rolled}),
                [skill.moved_to(after) for skill, after in moved],
                [rank_entry(skill, after) for skill, after in moved],
                rolled_for=[done.skill.name for done in rolled],
            )
        )
    return AdvancementOutcome(results=results, party=party)


def _pending(character: ForgeCharacter, typed: Mapping[str, Sequence[int]]) -> list[PendingSkill]:
    credits = credits_of(character)
    return [
        PendingSkill(skill, skill.ladder, credits[skill.id], typed.get(skill.id, ()))
        for skill in character.sheet.skills
        if skill.ladder is not None and (credits[skill.id] or skill.level_due)
    ]


def _gm_refusal(skills: Sequence[PendingSkill], inputs: AdvancementInputs) -> Text:
    for pending in skills:
        if pending.surplus_dice:
            return say("form.error", label=pending.skill.name, cause=pending.surplus_dice)
    if any(pending.needs_formula for pending in skills) and not inputs.without_formulas:
        return say("forge.advance.needsFormula")
    return ""


def _roll(pending: PendingSkill, dice: Dice) -> RolledSkill:
    faces = iter(pending.typed_dice)
    made = advance(pending.ladder, pending.skill.rank, pending.credits, lambda: dice.roll(SIDES, next(faces, None)))
    return RolledSkill(pending.skill, made, min(len(pending.typed_dice), len(made.throws)))
