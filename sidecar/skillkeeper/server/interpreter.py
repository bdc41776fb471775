"""Keeping Python's own pauses out of the way of a roll."""

import gc
import sys

# A campaign is very many small objects in almost no cycles, and walking a million of them stops every thread for a
# quarter of a second. So the collector is left for a quiet time, unless none comes.
OBJECTS_WORTH_A_COLLECTION = 200_000
OBJECTS_THAT_FORCE_ONE = 5_000_000
SCRATCH_BYTES = 2**21  # More than any roll needs while it is read.


def tune() -> None:
    gc.set_threshold(OBJECTS_THAT_FORCE_ONE)
    # A roll gives way to a busy worker at each of its system calls, and by default would wait 5 ms every time.
    sys.setswitchinterval(0.0002)
    # glibc holds on to free memory up to twice the largest block that it has seen freed (see mallopt(3)). Without this
    # one, the HTML parser's megabyte would go back to the system after each roll, and be asked for again at the next.
    bytes(SCRATCH_BYTES)


def collect_garbage() -> None:
    """For a time when nobody is playing."""
    if gc.get_count()[0] >= OBJECTS_WORTH_A_COLLECTION:
        gc.collect()
