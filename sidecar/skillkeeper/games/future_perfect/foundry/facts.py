"""What a SWADE message said of its roll."""

from skillkeeper.core.play import Attempt, Facts

# The kinds of attempt. The first four are also what the rolling client's tag says.
SKILL = "skill"
UNSKILLED = "unskilled"
ATTRIBUTE = "attribute"
DEVICE = "device"
NAMED = "named"  # Known by the skill's name, even if the sheet lacks it.
UNTAGGED = "unstamped"  # Known only by the die's label and the card's heading.

_NAME_CHARACTERS = 200


class RollFacts(Facts):
    kind: str = ""
    skill: str = ""  # These two are ids.
    item: str = ""
    action: str = ""  # Which of the item's actions it was.
    die_label: str = ""
    flavor: str = ""
    requested: bool = False  # Whether the GM asked for it through Monk's TokenBar.


def facts_of(attempt: Attempt) -> RollFacts:
    return RollFacts.model_validate(attempt.facts)


def short(name: str) -> str:
    return name[:_NAME_CHARACTERS].strip()
