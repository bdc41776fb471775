"""A GURPS character's future: a downtime every few sessions."""

from collections.abc import Mapping, Sequence

from skillkeeper.core.forecast import Evening, ForecastRules, Schedule, Stepped, with_result
from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import Dice
from skillkeeper.games.gurps.rules.downtime import DowntimeInputs, propose, resolve, sits_out
from skillkeeper.games.gurps.rules.lowering import changed_sheet
from skillkeeper.games.gurps.rules.records import Context, GurpsCharacter, Settings
from skillkeeper.games.gurps.rules.sheet import GurpsSkill
from skillkeeper.games.gurps.rules.sheet_changes import SkillChange

YEAR = 360
MOST_DOWNTIMES = 52  # A year of shorter ones than this makes is not followed.
Levels = Mapping[str, int]  # By skill id. One that can no longer be used is at 0.


def downtimes_in_a_year(schedule: Schedule) -> int:
    """As many as come nearest to it. 0 where they are too short or too long for that to mean much."""
    count = round(YEAR / schedule.days) if schedule.days else 0
    return count if count <= MOST_DOWNTIMES else 0


class DowntimeForecast(ForecastRules[Settings, GurpsCharacter, Levels]):
    """It draws the points that have been lost."""

    def best_first(self, character: GurpsCharacter) -> Sequence[GurpsSkill]:
        trained = (skill for skill in character.sheet.skills if skill.points)
        return sorted(trained, key=lambda skill: (-skill.points, -(skill.level or 0), skill.name))

    def take_step(self, context: Context, last: Evening, schedule: Schedule, dice: Dice) -> Stepped[GurpsCharacter]:
        character = context.character
        if sits_out(context):
            return Stepped(character)
        [result] = resolve(propose(context, DowntimeInputs(days=schedule.days)), dice).results
        lowered = [one for one in result.changes if isinstance(one, SkillChange) and one.points < one.skill.points]
        after = replace(with_result(character, result), sheet=changed_sheet(character.sheet, result.changes))
        return Stepped(
            after, sum(one.skill.points - one.points for one in lowered), [one.skill.name for one in lowered]
        )

    def end_state(self, character: GurpsCharacter, settings: Settings) -> Levels:
        return {skill.id: skill.level or 0 for skill in character.sheet.skills}

    def looks_further(self, path: Sequence[int], end_state: Levels, schedule: Schedule) -> bool:
        return len(path) <= downtimes_in_a_year(schedule) * schedule.every
