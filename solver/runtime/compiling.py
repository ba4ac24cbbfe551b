"""Imports the kernels without compiling them in this process, which would stall the window.

A child process compiles into a private folder, and the cache keeps that folder as one archive.
So numba only ever reads files that have passed a checksum, and never touches the shared cache.
"""

import gc
import hashlib
import importlib
import importlib.util
import io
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
from contextlib import suppress
from pathlib import Path

from solver.errors import UnavailableError
from solver.runtime import cache

_SOURCES = Path(__file__).parents[1]
_KERNEL_FOLDERS = ("patterns", "beam", "methods", "runtime")
_FOLDER_PREFIX = "slidewise-kernels-"
_BUILDS_KEPT = 4  # so that a few installations can share the cache
_loaded: set[str] = set()
_importing = threading.Lock()


def load(family: str, modules: Sequence[str], on_compile: Callable[[float], None]) -> None:
    """Import kernel modules. If they must be compiled, report the seconds spent as they pass."""
    if all(module in _loaded for module in modules):
        return
    try:
        name = f"code-{family}-{_fingerprint()}"
        try:
            _load_through_folder(name, modules, on_compile)
        except (OSError, RuntimeError, subprocess.CalledProcessError):
            on_compile(0)  # no room or no child process: compile here, and keep nothing
            _import(modules, None)
    except Exception as error:  # a broken numba can raise anything
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise UnavailableError(f"numba could not be loaded ({cause})") from error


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
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{_FOLDER_PREFIX}*"):
            if time.time() - folder.stat().st_mtime > 3600:
                shutil.rmtree(folder, ignore_errors=True)


def _fingerprint() -> str:
    """Changes with anything that would make numba's cached code stale, noticed by numba or not."""
    numba = importlib.util.find_spec("numba")
    if numba is None or numba.origin is None:
        raise ImportError("it is not installed")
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
    with subprocess.Popen(
        command,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(search_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        while child.poll() is None:
            on_compile(time.monotonic() - started)
            time.sleep(0.03)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)


def _child(folder: str, *modules: str) -> None:
    def leave_with_parent() -> None:
        os.read(0, 1)  # returns when the pipe closes, however the parent ended
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    if sys.platform == "win32":  # where a thread blocked on stdin can hang the loading of a DLL
        importlib.import_module("solver.runtime.jit")
    gc.disable()  # it is short-lived, and collecting would slow it
    threading.Thread(target=leave_with_parent, daemon=True).start()
    _import(modules, folder)
    os._exit(0)


if __name__ == "__main__":
    _child(*sys.argv[1:])
