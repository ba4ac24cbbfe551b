"""The cache folder. Each file ends in a checksum, and one that fails it counts as missing."""

import logging
import os
import shutil
import zlib
from contextlib import suppress
from pathlib import Path

import platformdirs

from solver.runtime.files import replacing, sweep_partial_files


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


def store(name: str, content: bytes | memoryview) -> None:
    with replacing(folder() / name) as file:
        file.write(content)
        file.write(_checksum(name, content))


def try_to_store(name: str, content: bytes | memoryview) -> None:
    """A full or read-only cache costs time at the next launch, and nothing else."""
    try:
        store(name, content)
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
    try:
        with (folder() / name).open("rb") as file:
            return file.readinto(target) == len(target) and file.read() == _checksum(name, target)
    except OSError:
        return False


def keep_newest(prefix: str, count: int) -> None:
    with suppress(OSError):
        paths = sorted(folder().glob(f"{prefix}-*"), key=lambda path: path.stat().st_mtime)
        for path in paths[:-count]:
            path.unlink()


def contents() -> dict[str, int]:
    """Each file's size, by name."""
    sizes = {}
    with suppress(OSError):
        for path in sorted(folder().glob("[!.]*")):
            sizes[path.name] = path.stat().st_size
    return sizes


def remove() -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(folder())
