"""The cache folder. Each file ends in a checksum, and one that fails it counts as missing."""

import ctypes
import logging
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

import platformdirs

from solver.runtime.files import replacing, sweep_partial_files

# The folder may be shared with other files, even the player's records. Only these are the cache's.
_OURS = re.compile(
    r"(pattern|small)-[0-9a-fx-]+|slides-(2-)?[0-9a-f]{8}|automaton-\d+"
    r"|code-[\w-]+-[0-9a-f]{16}"
)


def folder() -> Path:
    if chosen := os.environ.get("SLIDEWISE_CACHE_HOME"):
        return Path(chosen) / "slidewise"
    return platformdirs.user_cache_path("slidewise", appauthor=False)


def nearest_existing() -> Path:
    return next(path for path in (folder(), *folder().parents) if path.exists())


def is_writable() -> bool:
    return nearest_existing().is_dir() and os.access(nearest_existing(), os.W_OK)


def _checksum(name: str, content: bytes | memoryview) -> bytes:
    # The name is included so that one table cannot pass for another.
    return zlib.crc32(content, zlib.crc32(name.encode())).to_bytes(4, "little")


def try_to_store(name: str, content: bytes | memoryview) -> None:
    """A full or read-only cache costs time at the next launch, and nothing else."""
    try:
        with replacing(folder() / name) as file:
            file.write(content)
            file.write(_checksum(name, content))
    except OSError:
        logging.getLogger(__name__).info("Could not cache %s", name, exc_info=True)


def load(name: str) -> bytes | None:
    sweep_partial_files(folder())
    try:
        stored = (folder() / name).read_bytes()
    except OSError:
        return None
    return stored[:-4] if stored[-4:] == _checksum(name, stored[:-4]) else None


def load_into(name: str, target: memoryview) -> bool:
    """Fill `target` from the file. If that fails it is left all zeros, ready to be built in."""
    with suppress(OSError), (folder() / name).open("rb") as file:
        if file.readinto(target) == len(target) and file.read() == _checksum(name, target):
            return True
    ctypes.memset((ctypes.c_char * len(target)).from_buffer(target), 0, len(target))
    return False


def has(name: str) -> bool:
    """Whether there is such a file. It may still fail its checksum."""
    return name in contents()


def discard(name: str) -> None:
    with suppress(OSError):
        (folder() / name).unlink()


def _files() -> list[Path]:
    try:
        return sorted(path for path in folder().iterdir() if _OURS.fullmatch(path.name))
    except OSError:
        return []


def keep_newest(prefix: str, count: int) -> None:
    with suppress(OSError):
        paths = (path for path in _files() if path.name.startswith(f"{prefix}-"))
        for path in sorted(paths, key=lambda path: path.stat().st_mtime)[:-count]:
            path.unlink()


def contents() -> dict[str, int]:
    """Each file's size, by name."""
    sizes = {}
    for path in _files():
        with suppress(OSError):
            sizes[path.name] = path.stat().st_size
    return sizes


def remove() -> None:
    sweep_partial_files(folder())
    for path in _files():
        path.unlink(missing_ok=True)
