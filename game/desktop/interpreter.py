"""Sets the interpreter up for a process that draws frames and searches, for hours."""

import ctypes
import gc
import sys
from contextlib import suppress
from functools import cache

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def tune() -> None:
    # Searches in plain Python share the GIL with the loop, which needs it back promptly.
    sys.setswitchinterval(0.0005)
    # A full collection would hold it while walking all of numba, so `tidy` does those.
    gc.set_threshold(700, 10, 1000)
    if sys.platform == "linux":
        # glibc would keep each thread's freed search arrays, and the process would creep up.
        with suppress(AttributeError):
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_M_MMAP_THRESHOLD, 1 << 18)
            mallopt(_M_ARENA_MAX, 2)


def tidy() -> None:
    """Free old games and screens. Call it when nothing is moving or searching."""
    if gc.get_count()[2] >= 10:  # as often as Python would
        _set_aside_imports(len(sys.modules))
        gc.collect()


@cache
def _set_aside_imports(modules: int) -> None:
    """What imports made lasts to the end, and no collection need walk it."""
    gc.freeze()
