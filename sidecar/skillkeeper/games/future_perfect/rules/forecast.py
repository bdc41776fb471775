"""A Future Perfect character's future: a session end after every session."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from skillkeeper.core.forecast import Evening, ForecastRules, Schedule, Stepped, with_result, with_skills
from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import Dice
from skillkeeper.games.future_perfect.rules.growth import Growth
from skillkeeper.games.future_perfect.rules.records import Settings
from skillkeeper.games.future_perfect.rules.session import SessionInputs, propose
from skillkeeper.games.future_perfect.rules.sheet import Character, Context, Skill

# For an evening that no session end has awarded: with being present, the low end of what the source expects.
TYPICAL_OWN_LINES = {"meaningful": True}
TYPICAL_GROUP_LINES = {"success": True, "admirable": True}


@dataclass(frozen=True)
class EndState:
    xp: int
    skills: Mapping[str, tuple[int, int]]  # By id, the die and the IXP of each that can rise or has risen.
    earning: bool  # Whether any skill that can still rise has earned IXP, so that a new die is on its way.


class SessionForecast(ForecastRules[Settings, Character, EndState]):
    """It draws the number of new dice."""

    def best_first(self, character: Character) -> Sequence[Skill]:
        held = (skill for skill in character.sheet.usable if skill.die)
        return sorted(held, key=lambda skill: (-skill.die, skill.name))

    def take_step(self, context: Context, last: Evening, schedule: Schedule, dice: Dice) -> Stepped[Character]:
        character = context.character
        if last.entered is not None:
            inputs = SessionInputs.model_validate(last.entered)
        elif character.present and not character.companion:
            inputs = SessionInputs(group_lines=TYPICAL_GROUP_LINES, own_lines={character.id: TYPICAL_OWN_LINES})
        else:
            inputs = SessionInputs()
        ended = propose(context, inputs)
        risen = [replace(progress.skill, die=progress.die) for progress in ended.party[0].growth.risen()]
        after = with_skills(with_result(character, ended.results[0]), risen)
        return Stepped(after, len(risen), [skill.name for skill in risen])

    def end_state(self, character: Character, settings: Settings) -> EndState:
        growth = Growth(character, settings)
        skills = {key: (one.die, one.ixp) for key, one in growth.skills.items() if not one.skill.language}
        return EndState(growth.xp, skills, any(one.ixp and growth.next_die(one) for one in growth.skills.values()))

    def looks_further(self, path: Sequence[int], end_state: EndState, schedule: Schedule) -> bool:
        return end_state.earning and not path[-1]
