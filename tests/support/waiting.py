import time


def eventually(condition, seconds=20):
    """For what the sidecar does in the background. Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)
    return value
