"""Imports the kernels without compiling them in this process, which would stall the window.

A child process compiles into a private folder, and the cache keeps that folder as one archive.
So numba only ever reads files that have passed a checksum, and never touches the shared cache.
"""

import gc
import hashlib
import importlib
import importlib.util
import io
import logging
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

from solver.errors import UnavailableError
from solver.runtime import cache
from solver.runtime.pipes import take_standard_input

_SOURCES = Path(__file__).parents[1]
_KERNEL_FOLDERS = ("patterns", "beam", "beam/learned", "methods", "runtime")
_FOLDER_PREFIX = "slidewise-kernels-"
_BUILDS_KEPT = 4  # so that a few installations can share the cache
_loaded: set[str] = set()
_importing = threading.Lock()
_log = logging.getLogger(__name__)


def load(family: str, modules: Sequence[str], on_compile: Callable[[float], None]) -> None:
    """Import kernel modules. If they must be compiled, report the seconds spent as they pass.

    Raises UnavailableError if numba is missing or broken. A mistake in a kernel raises as itself.
    """
    if all(module in _loaded for module in modules):
        return
    try:
        _load_through_folder(f"code-{family}-{_fingerprint()}", modules, on_compile)
    except (OSError, RuntimeError, subprocess.CalledProcessError):
        # No disk space or no child process. If the fault is a kernel's, it is met again here.
        _log.info("Compiling in this process, and keeping nothing.", exc_info=True)
        on_compile(0)
        _import(modules, None)


def _no_numba(cause: str) -> UnavailableError:
    return UnavailableError(f"numba could not be loaded ({cause})")


def _load_through_folder(
    name: str, modules: Sequence[str], on_compile: Callable[[float], None]
) -> None:
    _sweep_abandoned_folders()
    with tempfile.TemporaryDirectory(prefix=_FOLDER_PREFIX, ignore_cleanup_errors=True) as folder:
        if archive := cache.load(name):
            zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        else:
            _compile_in_child(modules, folder, on_compile)
        files = len(list(Path(folder).rglob("*")))
        _import(modules, folder)
        # numba adds files if it finds nothing for this processor, as in a shared home folder.
        if not archive or len(list(Path(folder).rglob("*"))) > files:
            cache.try_to_store(name, _archive(Path(folder)))
            cache.keep_newest(name.rpartition("-")[0], _BUILDS_KEPT)


def _sweep_abandoned_folders() -> None:
    """A process that is killed while it loads leaves its folder behind."""
    try:
        for folder in Path(tempfile.gettempdir()).glob(f"{_FOLDER_PREFIX}*"):
            if time.time() - folder.stat().st_mtime > 3600:
                shutil.rmtree(folder, ignore_errors=True)
    except OSError:
        _log.info("Abandoned folders could not be removed.", exc_info=True)


def _fingerprint() -> str:
    """Changes with anything that would make numba's cached code stale, noticed by numba or not."""
    numba = importlib.util.find_spec("numba")
    if numba is None or numba.origin is None:
        raise _no_numba("it is not installed; it comes with the game on 64-bit Python 3.12 or 3.13")
    digest = hashlib.sha256(f"{sys.version}{platform.machine()}".encode())
    for path in [
        Path(numba.origin),
        *sorted(path for folder in _KERNEL_FOLDERS for path in (_SOURCES / folder).glob("*.py")),
    ]:
        digest.update(f"{path!a}{path.stat().st_mtime}".encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def _archive(folder: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path in folder.rglob("*"):
            archive.write(path, path.relative_to(folder))
    return content.getvalue()


def _import(modules: Sequence[str], folder: str | None) -> None:
    with _importing:
        try:
            importlib.import_module("numba")
        except Exception as error:  # a broken numba can raise anything
            raise _no_numba(str(error).partition("\n")[0] or type(error).__name__) from error
        from solver.runtime.jit import compile_kernels

        for module in modules:
            importlib.import_module(module)
        compile_kernels(modules, folder)
        _loaded.update(modules)


def _compile_in_child(
    modules: Sequence[str], folder: str, on_compile: Callable[[float], None]
) -> None:
    search_path = [str(_SOURCES.parent), *filter(None, sys.path)]
    command = [sys.executable, "-B", "-P", "-m", __name__, folder, *modules]
    started = time.monotonic()
    with (
        tempfile.TemporaryFile() as stderr,  # a pipe could fill, and block the child
        subprocess.Popen(
            command,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(search_path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as child,
    ):
        while child.poll() is None:
            on_compile(time.monotonic() - started)
            time.sleep(0.03)
        stderr.seek(0)
        if written := stderr.read():
            _log.info("The compiling process wrote:\n%s", written.decode(errors="replace"))
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)


def _child(folder: str, *modules: str) -> None:
    def leave_with_parent() -> None:
        parent.read(1)  # returns when the pipe closes, however the parent ended
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    parent = take_standard_input()
    gc.disable()  # it is short-lived, and collecting would slow it
    threading.Thread(target=leave_with_parent, daemon=True).start()
    _import(modules, folder)
    os._exit(0)


if __name__ == "__main__":
    _child(*sys.argv[1:])
