"""Whether this machine has room for the large tables."""

import ctypes
import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from solver.runtime import cache
from solver.wording import memory

_MEMORY_NEEDED = 900_000_000
_DISK_NEEDED = 220_000_000


def _nearest_existing() -> Path:
    return next(path for path in (cache.folder(), *cache.folder().parents) if path.exists())


def cache_is_writable() -> bool:
    folder = _nearest_existing()
    return folder.is_dir() and os.access(folder, os.W_OK)


def lacking_room(on_disk: bool) -> str | None:
    """What is short, if anything."""
    free = _free_memory()
    if free is not None and free < _MEMORY_NEEDED:
        return f"they need {memory(_MEMORY_NEEDED)} of memory to build, and {memory(free)} is free"
    if on_disk:
        if not cache_is_writable():
            return f"{cache.folder()} cannot be written"
        if (free := shutil.disk_usage(_nearest_existing()).free) < _DISK_NEEDED:
            return f"they need {memory(_DISK_NEEDED)} of disk, and {memory(free)} is free"
    return None


def _free_memory() -> int | None:
    if sys.platform == "win32":
        status = (ctypes.c_uint64 * 8)(64)  # MEMORYSTATUSEX, which starts with its own size
        return int(status[2]) if ctypes.windll.kernel32.GlobalMemoryStatusEx(status) else None
    with suppress(OSError):
        if found := re.search(r"MemAvailable: *(\d+)", Path("/proc/meminfo").read_text()):
            return int(found[1]) * 1024
    with suppress(OSError, ValueError):  # macOS frees memory on demand, so the total is the guide
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return None
