"""How long a roll waits while another campaign on the same sidecar does something long."""

import gc
import gzip
import multiprocessing
import time
from contextlib import closing, contextmanager

from skillkeeper.campaign.commands.upkeep import ExportCampaign, ExportHistory
from skillkeeper.home.settings import HomeSettings
from skillkeeper.ledger.folder import DataFolder
from tests.benchmarks.ageing import repeat_past
from tests.benchmarks.forecast import after_six_sessions
from tests.benchmarks.large_files import largest_gcs_file, largest_skill_csv
from tests.benchmarks.rig import Server, TimedTable
from tests.benchmarks.sidecar import CREDITS, campaign, next_roll, roll_seconds
from tests.games.forge import documents as forge
from tests.games.gurps import documents as gurps
from tests.games.gurps import gcs_files
from tests.support.documents import upload, uuid
from tests.support.home import HomeWire

OTHER_CAMPAIGNS, LARGE_USES = 20, 50_000


class OtherTables:
    """Campaigns that roll in turn, from a process of their own, while something is being measured."""

    def __init__(self, server, game, seed):
        self.slowest_ms = {}
        self._server, self._game = server, game
        self._tables = [campaign(server, game, seed + index) for index in range(1, OTHER_CAMPAIGNS + 1)]

    @contextmanager
    def rolling(self, case):
        for table, rng in self._tables:
            table.connect()  # The sidecar hangs up on a socket that has been left unread for long.
            roll_seconds(table.wire, next_roll(table, self._game, rng))
        self._server.wait_until_idle()
        fork = multiprocessing.get_context("fork")
        started, stop, results = fork.Event(), fork.Event(), fork.Queue()
        roller = fork.Process(target=self._roll_in_turn, args=(started, stop, results))
        roller.start()
        try:
            started.wait()
            yield
            time.sleep(0.1)  # What the sidecar does after its answer counts too.
        finally:
            stop.set()
            roller.join()
        self.slowest_ms[f"stall_{case}_ms"] = results.get(timeout=1) * 1000

    def _roll_in_turn(self, started, stop, results):
        gc.disable()  # Its own pauses are not the sidecar's.
        slowest = 0.0
        while not stop.is_set():
            for table, rng in self._tables:
                slowest = max(slowest, roll_seconds(table.wire, next_roll(table, self._game, rng)))
                started.set()
                time.sleep(0.002)
        results.put(slowest)


def nothing(server, others, game, seed):
    """The control, which shows what the disk and the computer's other work add."""
    with others.rolling("idle"):
        time.sleep(10)


def commit_and_backup(server, others, game, seed):
    table, _ = campaign(server, game, seed, credits=CREDITS)
    table.connect()
    with others.rolling("commit"):
        table.preview_and_commit(game.STEP)
        table.press("upkeep", "back-up")
        while not DataFolder(server.data_dir).backups(table.world_state["campaign"]):
            time.sleep(0.01)


def whole_forecast(server, others, game, seed):
    table = after_six_sessions(server, game, seed)
    with others.rolling("forecast"):
        table.forecast()


def large_transfers(server, others, game, seed):
    """The campaign comes from another computer, by Foundry's window. Then it is exported, and imported again."""
    table, exported = _large_campaign(server.data_dir.with_name("elsewhere"), game, seed)
    packed = gzip.compress(exported)  # As the browser sends it.
    table.sidecar = server
    assert table.pair() == "missing"
    with others.rolling("import"):
        table.press("party", "import", file=upload("campaign.json", packed))
        table.press("party", "use-export")
    assert table.status == "open"
    for case, button in (("export", "export"), ("export_csv", "export-history")):
        table.connect()
        with others.rolling(case):
            assert table.press("upkeep", button)["content"].count(b"\n") > LARGE_USES
    with closing(HomeWire(server.port, HomeSettings.load(server.data_dir).key)) as home:
        for case, command in (("home_export", ExportCampaign()), ("home_export_csv", ExportHistory())):
            with others.rolling(case):
                assert home.send(table.world_state["campaign"], command)["download"]
        with others.rolling("home_import"):
            question = home.import_file(packed)
            assert question["replaces"]
            assert not home.import_file(packed, question["replaces"])["replaces"]


def _large_campaign(folder, game, seed):
    """Its table, and an export that lacks the last few rolls, so that importing it brings up the preview."""
    with Server(folder) as server:
        table, rng = campaign(server, game, seed)
        for _ in range(12):  # With twice the steps, Future Perfect's export is too large for the window.
            table.roll_many(game, rng, 14)
            table.step(game.STEP)
        table.close()
    assert repeat_past(DataFolder(folder).path(table.world_state["campaign"]), 50) >= LARGE_USES
    with Server(folder) as table.sidecar:
        table.connect()
        exported = table.press("upkeep", "export")["content"]
        table.roll_many(game, rng, 2)
        table.write_pending()
        table.close()
    return table, exported


def gcs_file(server, others, game, seed):
    hero, file = gcs_files.imported_actor(), gcs_files.upload(largest_gcs_file())
    table = TimedTable(server).start(gurps.RULE_SET, gurps.SYSTEM, [hero])
    raised = {"skill": "skill:sSword", "skill:sSword/level": 16, "note": "A correction"}
    with others.rolling("gcs"):
        table.press("gcs", "read", file=file, character=uuid(hero))
        table.step("adjust", raised, character=uuid(hero))
        assert table.press("gcs", "return", file=file, character=uuid(hero))["download"]


def skill_csv(server, others, game, seed):
    file = forge.csv_upload(largest_skill_csv())
    table, _ = campaign(server, forge, seed, credits=CREDITS)
    with others.rolling("skill_csv"):
        table.press("forge-skills", "import", file=file)
        table.press("forge-skills", "confirm-import")
        assert table.press("forge-skills", "export")["download"]


CASES = [nothing, commit_and_backup, whole_forecast, large_transfers, gcs_file, skill_csv]


def stall(folder, game, seed, cases=CASES):
    """The other tables play `game`. So does the busy one, unless its file belongs to another game."""
    with Server(folder / "sidecar") as server:
        others = OtherTables(server, game, seed)
        for case in cases:
            case(server, others, game, seed)
    return {"stall_ms": max(others.slowest_ms.values()), **others.slowest_ms}
