import gc
import weakref

from skillkeeper.server import interpreter, sidecar
from tests.support.thread import SidecarThread
from tests.support.waiting import eventually


class Cycle:
    def __init__(self):
        self.itself = self


def test_garbage_is_collected_when_nobody_plays(tmp_path, monkeypatch):
    monkeypatch.setattr(sidecar, "SECONDS_BETWEEN_FILE_CHECKS", 0.02)
    monkeypatch.setattr(interpreter, "OBJECTS_WORTH_A_COLLECTION", 1)
    gc.disable()
    try:
        garbage = weakref.ref(Cycle())
        with SidecarThread(tmp_path):
            assert garbage() is not None
            monkeypatch.setattr(sidecar, "QUIET_SECONDS_BEFORE_COLLECTING", 0)
            eventually(lambda: garbage() is None)
    finally:
        gc.enable()
