"""What a new die costs and why, in words."""

from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules import costs
from skillkeeper.games.future_perfect.rules.growth import NextDie, Progress, next_attribute_die
from skillkeeper.games.future_perfect.rules.sheet import Character
from skillkeeper.games.future_perfect.rules.skill_list import AttributeKey
from skillkeeper.games.future_perfect.rules.wording import attribute_name, die_name


def skill_working(progress: Progress, next_die: NextDie) -> Text:
    if progress.die == costs.UNTRAINED:
        return say("future-perfect.why.newSkill", cost=next_die.cost)
    if progress.skill.attribute is None or next_die.attribute is None:
        return say("future-perfect.why.unlinked", cost=next_die.cost, sides=next_die.die)
    linked = {"attribute": attribute_name(progress.skill.attribute), "die": die_name(next_die.attribute)}
    if costs.is_doubled(next_die.die, next_die.attribute):
        return say("future-perfect.why.doubled", cost=next_die.cost, sides=next_die.die, **linked)
    return say("future-perfect.why.plain", cost=next_die.cost, sides=next_die.die)


def attribute_working(character: Character, key: AttributeKey) -> Text:
    die, cost = next_attribute_die(character, key)
    steps = character.sheet.attributes[key].ancestry.steps
    if cost is None and die - costs.STEP * steps > costs.DICE[-1]:
        return say("future-perfect.why.highest")
    if cost is None:
        return say("future-perfect.why.belowTable")
    if not steps:
        return say("future-perfect.why.plain", cost=cost, sides=die)
    return say("future-perfect.why.ancestry", cost=cost, sides=die, shift=_signed(cost - costs.PER_SIDE * die))


def stopped(progress: Progress) -> Text:
    """Why a skill has no next step."""
    if progress.skill.why_no_skill:
        return progress.skill.why_no_skill
    return say("future-perfect.why.language") if progress.skill.language else say("future-perfect.why.d12")


def _signed(number: int) -> str:
    return f"+ {number}" if number > 0 else f"− {-number}"
