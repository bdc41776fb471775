"""The real sidecar as a process of its own, forked from one that has done its imports, which are most of a start."""

import multiprocessing
import os
import sys

from skillkeeper.cli.main import main
from skillkeeper.games.registry import GAMES
from tests.support.process import SidecarProcess

FORKS = multiprocessing.get_context("forkserver")
# multiprocessing imports the main script, and so pytest, in each child.
FORKS.set_forkserver_preload(
    [__name__, "pytest", "skillkeeper.cli.serve", *(f"{game.package}.game" for game in GAMES.values())]
)


def run_command(words, output):
    sys.stdout = sys.stderr = os.fdopen(os.dup(output.fileno()), "w", buffering=1)
    main(words)


class ForkedCommand:
    """A `skillkeeper` command, with as much of `subprocess.Popen`'s interface as the tests use."""

    def __init__(self, words):
        reader, writer = FORKS.Pipe(duplex=False)
        with reader, writer:
            self._process = FORKS.Process(target=run_command, args=(words, writer))
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()))
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def wait(self, seconds):
        self._process.join(seconds)
        assert self.returncode is not None, "The process did not end"
        return self.returncode


class ForkedSidecar(SidecarProcess):
    def _run(self, *words):
        return ForkedCommand(words)
