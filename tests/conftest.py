import gc
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from skillkeeper.campaign import steps
from skillkeeper.games.registry import GAMES, RegisteredGame
from tests.fourth_rule_set.documents import actor
from tests.support.app import archive_in, build_app_once, build_bundles
from tests.support.table import Table
from tests.support.thread import SidecarThread

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

TESTS = Path(__file__).parent
# These try Skillkeeper's own logic. The `foundry` folders among them try the HTML parser too, and so run on both.
ONLY_ON_LOWEST = ("campaign", "cli", "forecast", "games", "test_manual.py")


def pytest_addoption(parser):
    parser.addoption("--fault-rounds", type=int, default=12, help="rounds of the fault test, for each rule set")
    parser.addoption("--fault-seed", type=int, default=1, help="seed of the fault test")
    parser.addoption("--campaigns", type=int, default=1, help="whole campaigns to play, for each rule set")
    parser.addoption("--campaign-moves", type=int, default=120, help="the least number of moves in each of them")
    parser.addoption("--campaign-seed", type=int, default=1, help="seed of the whole campaigns")
    parser.addoption("--app", type=Path, metavar="FOLDER", help="holds the app's archive, which is otherwise built")
    parser.addoption("--firefox", action="store_true", help="drive the installed Firefox, in place of Chromium")
    parser.addoption("--reference", type=Path, metavar="FOLDER", help="holds samples/ and cases/, for tests/reference")
    parser.addoption("--after-lowest", action="store_true", help="leave out what `make test-lowest` has covered")


def runs_only_on_lowest(path):
    listed = any(path.is_relative_to(TESTS / name) for name in ONLY_ON_LOWEST)
    return listed and path.is_file() and path.parent.name != "foundry"


def pytest_ignore_collect(collection_path, config):
    if collection_path == TESTS / "reference" and not config.getoption("reference"):
        return True
    if config.getoption("after_lowest") and runs_only_on_lowest(collection_path):
        return True
    return None


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_collection_finish():
    # Otherwise the collector walks all that has been imported and collected, again and again.
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("after_lowest"):
        terminalreporter.write_line(f"Most tests in {', '.join(ONLY_ON_LOWEST)} were left to `make test-lowest`.")
    whole_suite = config.args_source == pytest.Config.ArgsSource.TESTPATHS
    if whole_suite and not config.getoption("reference"):
        terminalreporter.write_line(
            "The check against outside samples and cases was not run: it needs --reference=FOLDER."
        )


@pytest.fixture(scope="session")
def bundles():
    build_bundles()


@pytest.fixture(scope="session")
def app_archive(request, tmp_path_factory):
    """Built once for all of a run's workers."""
    run_folder = tmp_path_factory.getbasetemp()
    shared = run_folder.parent if hasattr(request.config, "workerinput") else run_folder
    return archive_in(request.config.getoption("app") or build_app_once(shared / "app"))


@pytest.fixture
def table(tmp_path):
    with SidecarThread(tmp_path / "data") as sidecar:
        table = Table(sidecar)
        yield table
        table.close()


@pytest.fixture
def dice(monkeypatch):
    """The faces that the `table` fixture's sidecar rolls next: `dice.extend([6, 6, 5])`. After them it rolls fairly."""
    faces, fair = [], steps.fair_die
    monkeypatch.setattr(steps, "fair_die", lambda sides: faces.pop(0) if faces else fair(sides))
    return faces


@pytest.fixture
def ticks(table, monkeypatch):
    """A started campaign of the tests' own rule set, with the characters `ticks.ada` and `ticks.bram`."""
    monkeypatch.setitem(GAMES, "ticks", RegisteredGame("Ticks", "tests.fourth_rule_set"))
    table.ada, table.bram = actor("Ada", Climb=40, Swim=30), actor("Bram", Climb=60, Sing=20)
    return table.start("ticks", "any", [table.ada, table.bram])
