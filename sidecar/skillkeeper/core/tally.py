"""What the open uses of a skill come to. It is added up use by use, so that no roll has to go over the others."""

from collections.abc import Mapping
from typing import NamedTuple

from skillkeeper.core.play import SkillRef, Use, Verdict


class Tally:
    """For one skill. This one counts the uses, and a game in which they do not simply add up has its own."""

    def __init__(self) -> None:
        self.amount = 0

    def add(self, use: Use) -> Mapping[str, Verdict]:
        """Takes the next use, oldest first. Returns the chat lines that it sets or changes, by use id.

        A verdict `counts` if its use adds to the others. A use that is given none shows the reason from `Rules.judge`.
        """
        self.amount += 1
        return {}


class SkillTotal(NamedTuple):
    skill: SkillRef
    amount: int  # Its tally's.


Totals = Mapping[str, SkillTotal]  # By id, for each skill with a use that counts.
