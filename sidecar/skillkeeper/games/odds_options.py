"""What the games' forms of `skillkeeper odds` share."""

from skillkeeper.core.errors import Refusal
from skillkeeper.core.text import say


def check_range(option: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise Refusal(say("odds.range", option=option, low=low, high=high))
