"""Writing a file so that a reader sees all of it or none of it, and reading weights."""

import atexit
import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

_ABANDONED_AFTER = 60  # seconds without a write
_unfinished: set[Path] = set()
_parsing = threading.Lock()  # numpy reads a header with `ast`, which two threads must not share


@contextmanager
def replacing(path: Path, only_if_absent: bool = False) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` once it is whole and on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)
    os.close(handle)  # it is opened again by name, so that the caller can learn the name
    partial = Path(name)
    _unfinished.add(partial)
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        (_link if only_if_absent else _rename)(partial, path)
    finally:
        partial.unlink(missing_ok=True)
        _unfinished.discard(partial)


def _link(source: Path, target: Path) -> None:
    try:
        target.hardlink_to(source)  # unlike a rename, this fails if another process got there first
    except OSError:
        if not target.exists():  # the disk has no hard links
            _rename(source, target)


def _rename(source: Path, target: Path) -> None:
    # Windows refuses for as long as another process has the target open.
    for _ in range(5):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.02)
    source.replace(target)


def read_arrays(path: Path) -> dict[str, Any]:
    import numpy as np

    with _parsing, np.load(path) as stored:
        return dict(stored)


def sweep_partial_files(folder: Path) -> None:
    """Delete what a killed process was writing."""
    with suppress(OSError):
        for partial in folder.glob(".*.partial"):
            if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER:
                partial.unlink()


@atexit.register
def discard_unfinished() -> None:
    """At exit, delete what other threads were still writing."""
    for partial in list(_unfinished):
        with suppress(OSError):
            partial.unlink()
