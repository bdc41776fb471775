"""What a session earns: one IXP award for each skill used, and general XP for each line that the GM ticks."""

from collections.abc import Collection, Mapping, Sequence

from skillkeeper.core.play import SUCCESSES, Use

UNCOMMON, UNIQUE, IMPACT, COURSE = TAGS = ("uncommon", "unique", "impact", "course")

IXP_AWARDS = {
    "failure": 1,
    "uncommonFailure": 2,
    "success": 3,
    "uniqueSuccess": 4,
    "impact": 5,
    "repeatedImpact": 6,
    "course": 7,
    "uniqueCourse": 8,
}
MOST_USES_NEEDED = 2  # By any award: a repeated impact takes two.
PRESENT = "present"
CHARACTER_LINES = {PRESENT: 1, "meaningful": 1, "outstanding": 2, "personalObstacle": 3, "personalGoal": 3}
GROUP_LINES = {"success": 1, "admirable": 1, "obstacle": 3, "longTermGoal": 3, "minorStoryline": 3, "majorStoryline": 5}
USUAL_XP = (4, 7)  # The least and the most that the source expects of an ordinary session.


def best_award(uses: Sequence[Use], values: Mapping[str, int]) -> str:
    """The most valuable award that one session's uses of one skill qualify for. There must be a use."""
    qualified = set()
    impacts = 0
    for use in uses:
        unique, course = UNIQUE in use.tags, COURSE in use.tags
        if use.outcome in SUCCESSES:
            qualified |= {"success", "uniqueSuccess"} if unique else {"success"}
        else:
            # What is unique is also uncommon.
            qualified |= {"failure", "uncommonFailure"} if unique or UNCOMMON in use.tags else {"failure"}
        if course and use.outcome in SUCCESSES:
            qualified |= {"course", "uniqueCourse"} if unique else {"course"}
        # What changed the course of the game had a strong impact on it.
        impacts += course or IMPACT in use.tags
    if impacts:
        qualified |= {"impact", "repeatedImpact"} if impacts > 1 else {"impact"}
    return max((award for award in reversed(IXP_AWARDS) if award in qualified), key=values.__getitem__)


def earned_lines(own: Collection[str], group: Collection[str]) -> list[str]:
    """The lines that count for a character: their own, and the group's if they were there."""
    return [*own, *(group if PRESENT in own else ())]
