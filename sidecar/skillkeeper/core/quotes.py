"""For steps with a price, which can move while a player's request waits."""

from skillkeeper.core.steps import StepInputs
from skillkeeper.core.text import Text


class QuotedInputs(StepInputs):
    """The step must say so, in its preview and on its card, if its summary is no longer the one quoted."""

    quoted: Text | None = None  # The summary that the player was shown. The GM's review of a request fills it in.
