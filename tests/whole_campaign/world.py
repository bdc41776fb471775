"""The scripted table, with what can happen to a world and to the computer that keeps its ledger."""

from contextlib import contextmanager
from pathlib import Path

from tests.support.table import Table


class World(Table):
    def __init__(self, sidecar):
        super().__init__(sidecar)
        self.commands = set()  # The names of those that have been carried out.

    def send(self, command, **options):
        reply = super().send(command, **options)
        self.commands.add(command["type"])
        return reply

    def buttons(self, *starts):
        """The names of the party page's buttons that start in one of these ways."""
        return [name for name in self.page("party").buttons if name.startswith(starts)]

    @contextmanager
    def stopped(self):
        """Gives the ledger's path, while no sidecar runs."""
        self.close()
        self.sidecar.stop()
        try:
            yield self.sidecar.folder.path(self.world_state["campaign"])
        finally:
            self.sidecar.start()
        self.connect()

    def lose_ledger(self, leaving=None):
        """`leaving` is what its file holds afterwards, if it is still there."""
        with self.stopped() as path:
            for ending in ("", "-wal", "-shm"):
                Path(f"{path}{ending}").unlink(missing_ok=True)
            if leaving:
                path.write_bytes(leaving)
