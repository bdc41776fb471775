"""For tests with generated input, which would otherwise pass if every input were refused."""

from contextlib import contextmanager

from skillkeeper.core.errors import SkillkeeperError


class Tally:
    def __init__(self):
        self.read = self.refused = 0

    @contextmanager
    def read_or_refused(self):
        """Any error but one of Skillkeeper's own fails the test."""
        try:
            yield
        except SkillkeeperError:
            self.refused += 1
        else:
            self.read += 1

    @property
    def share_read(self):
        return self.read / (self.read + self.refused)
