"""Gives the kernels their machine code: an object file from the cache, which llvmlite links.

If there is none, a child process compiles it, since compiling in this one would stall the window.
"""

import hashlib
import importlib
import logging
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from solver.errors import UnavailableError
from solver.language import tr
from solver.runtime import cache, children
from solver.runtime.jit import KERNELS, Kernel

_SOURCES = Path(__file__).parents[1]
_KERNEL_FOLDERS = ("patterns", "beam", "beam/learned", "slides", "methods", "runtime")
_BUILDS_KEPT = 4  # so that a few installations can share the cache
_engines: dict[str, Any] = {}  # by family; each holds the memory that its code runs from
_using_llvm = threading.Lock()


def load(family: str, modules: Sequence[str], on_compile: Callable[[float], None]) -> None:
    """Link those modules' kernels. If they must be compiled, report the seconds spent as they pass.

    Raises UnavailableError if numba is missing or broken. A mistake in a kernel raises as itself.
    """
    if family in _engines:
        return
    name = f"code-{family}-{_fingerprint()}"
    if code := cache.load(name):
        link(family, code, modules)
        return
    started = time.monotonic()
    try:
        code = children.ask(
            compile_here, *modules, meanwhile=lambda: on_compile(time.monotonic() - started)
        )
        link(family, code, modules)
    except (OSError, ValueError):
        # If the fault is a kernel's or numba's, it is met again here.
        logging.getLogger(__name__).info("Compiling in this process.", exc_info=True)
        on_compile(0)
        link(family, code := compile_here(*modules), modules)
    cache.try_to_store(name, code)
    cache.keep_newest(f"code-{family}", _BUILDS_KEPT)


def _imported(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except Exception as error:  # a broken numba can raise anything
        cause = str(error).partition("\n")[0] or type(error).__name__
        if isinstance(error, ModuleNotFoundError):
            cause = tr("it is not installed; it comes with the game on 64-bit Python 3.12 or 3.13")
        raise UnavailableError(tr("numba could not be loaded ({cause})", cause=cause)) from error


def _processor(llvm: Any) -> dict[str, str]:
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system
        features = ""
    return {"cpu": llvm.get_host_cpu_name(), "features": features}


def _machine(llvm: Any) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(**_processor(llvm), opt=3, jit=True)


def _fingerprint() -> str:
    """Changes with anything that would make the cached code stale."""
    llvm = _imported("llvmlite.binding")
    machine = llvm.llvm_version_info, llvm.get_process_triple(), _processor(llvm)
    digest = hashlib.sha256(repr(machine).encode())
    for folder in _KERNEL_FOLDERS:
        for path in sorted((_SOURCES / folder).glob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _kernels_of(modules: Sequence[str]) -> list[Kernel]:
    for module in modules:
        importlib.import_module(module)
    return [kernel for kernel in KERNELS if kernel.function.__module__ in modules]


def link(family: str, code: bytes, modules: Sequence[str]) -> None:
    llvm, kernels = _imported("llvmlite.binding"), _kernels_of(modules)
    with _using_llvm:
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine(llvm))
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        for kernel in kernels:
            kernel.link(engine.get_function_address(kernel.name))
        _engines[family] = engine


def compile_here(*modules: str) -> bytes:
    with _using_llvm:
        _imported("numba")
        from solver.runtime.translating import translated

        whole, *others = map(translated, _kernels_of(modules))
        for module in others:
            whole.link_in(module)
        return bytes(_machine(_imported("llvmlite.binding")).emit_object(whole))
