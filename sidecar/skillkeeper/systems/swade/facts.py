"""What an attempt's facts say: `kind`, and as many as the message had of `skill` (an id), `item`, `action`,
`die_label`, `flavor` and `requested`.
"""

# The kinds of attempt. The first four are also what the rolling client's stamp says.
SKILL = "skill"
UNSKILLED = "unskilled"
ATTRIBUTE = "attribute"
DEVICE = "device"
NAMED = "named"  # Known by the skill's name, even if the sheet lacks it.
UNSTAMPED = "unstamped"  # Known only by the die's label and the card's heading.

_NAME_CHARACTERS = 200


def short(name: str) -> str:
    return name[:_NAME_CHARACTERS].strip()
