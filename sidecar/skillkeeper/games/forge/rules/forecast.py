"""A Forge character's future: an advancement every few sessions."""

from collections.abc import Iterator, Mapping, Sequence

from skillkeeper.core.forecast import Evening, ForecastRules, Schedule, Stepped, with_result, with_skills
from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import Dice
from skillkeeper.games.forge.rules.advancement import AdvancementInputs, propose, resolve
from skillkeeper.games.forge.rules.growth import TOP_BASE, Rank, Throw
from skillkeeper.games.forge.rules.odds import credits_to_level
from skillkeeper.games.forge.rules.records import Settings
from skillkeeper.games.forge.rules.sheet import Context, ForgeCharacter, ForgeSkill

Ranks = Mapping[str, Rank]  # By skill id.


class AdvancementForecast(ForecastRules[Settings, ForgeCharacter, Ranks]):
    """It draws the percentage points that all skills have gained."""

    def best_first(self, character: ForgeCharacter) -> Sequence[ForgeSkill]:
        rolled = (skill for skill in character.sheet.skills if skill.base is not None)
        return sorted(rolled, key=lambda skill: (-skill.rank.base, skill.name))

    def take_step(self, context: Context, last: Evening, schedule: Schedule, dice: Dice) -> Stepped[ForgeCharacter]:
        character = context.character
        outcome = resolve(propose(context, AdvancementInputs(without_formulas=True)), dice)
        if not outcome.results:
            return Stepped(character)
        after, rolled = with_result(character, outcome.results[0]), outcome.party[0][1]
        moved = [
            replace(done.skill, level=done.advance.after.level, base=done.advance.after.base)
            for done in rolled
            if done.advance.after != done.advance.before
        ]
        gained = sum(_gained(throw) for done in rolled for throw in done.advance.throws)
        return Stepped(with_skills(after, moved), gained, [skill.name for skill in moved])

    def end_state(self, character: ForgeCharacter, settings: Settings) -> Ranks:
        return {skill.id: skill.rank for skill in character.sheet.skills}


def _gained(throw: Throw) -> int:
    """A new level starts from a lower base, which is no loss."""
    return (throw.after.base if throw.after.level == throw.before.level else TOP_BASE) - throw.before.base


def credits_to_each_level(skill: ForgeSkill) -> Iterator[tuple[int, int]]:
    """Each level that it can reach, with the credits that this takes from now, on average."""
    ladder, rank, total = skill.ladder, skill.rank, 0
    while ladder and ladder.leveled and rank.level < ladder.max_level and rank.base > 0:
        total += credits_to_level(ladder, rank)
        yield rank.level + 1, total
        if ladder.formula_value is None:
            return
        rank = ladder.with_level_due(Rank(rank.level, TOP_BASE))
