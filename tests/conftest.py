import pytest
from hypothesis import HealthCheck, settings

from skillkeeper.campaign import steps
from tests.support.table import Table
from tests.support.thread import SidecarThread

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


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
