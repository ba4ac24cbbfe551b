"""Gives the kernels their machine code: an object file from the cache, which llvmlite links.

If there is none, a child process compiles it. In this process numba would stall the window, and a
numba that crashes would end the game. So llvmlite too is loaded here only once it is known to work.
"""

import functools
import hashlib
import importlib.util
import os
import threading
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from solver.errors import UnavailableError
from solver.language import tr
from solver.runtime import cache, children
from solver.runtime.resources import Resource

if TYPE_CHECKING:
    from solver.compiled.jit import Kernel

_BUILDS_KEPT = 4  # so that a few installations can share the cache
_linkers: list[Any] = []  # each holds the memory that its code runs from
_using_llvm = threading.Lock()


def machine_code(family: str, *modules: str) -> Resource[None]:
    """Once it is made, those modules' kernels can be called."""
    return Resource(partial(_make, family, modules), partial(_is_stored, family))


def _make(family: str, modules: Sequence[str], resource: Resource[None], threads: int) -> None:
    try:
        if _is_stored(family) and (code := cache.load(_file_name(family))):
            _link(code, modules)
            return
        code = _compile_in_child(modules, resource)
        _link(code, modules)
    except Exception as error:  # a broken numba or llvmlite can raise anything
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise UnavailableError(tr("numba could not be loaded ({cause})", cause=cause)) from error
    cache.try_to_store(_file_name(family), code)
    cache.keep_newest(f"code-{family}", _BUILDS_KEPT)


def _compile_in_child(modules: Sequence[str], resource: Resource[None]) -> bytes:
    if not importlib.util.find_spec("numba"):
        raise ModuleNotFoundError(tr("it is not installed"))
    started = time.monotonic()
    resource.compiling(0)
    return children.ask(
        compile_here, *modules, meanwhile=lambda: resource.compiling(time.monotonic() - started)
    )


def _is_stored(family: str) -> bool:
    return any(name.startswith(f"code-{family}-{_installation()}") for name in cache.contents())


def _file_name(family: str) -> str:
    llvm = importlib.import_module("llvmlite.binding")
    machine = llvm.llvm_version_info, llvm.get_process_triple(), _processor(llvm)
    digest = hashlib.sha256(repr(machine).encode())
    return f"code-{family}-{_installation()}{digest.hexdigest()[:8]}"


@functools.cache
def _installation() -> str:
    """Changes with the kernels' source, and with llvmlite's library, which it does not load."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    if (llvmlite := importlib.util.find_spec("llvmlite")) and llvmlite.origin:
        for library in sorted(Path(llvmlite.origin).parent.glob("binding/*llvmlite*")):
            digest.update(str(library.stat().st_size).encode())
    return digest.hexdigest()[:8]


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


def _kernels_of(modules: Sequence[str]) -> list["Kernel"]:
    from solver.compiled.jit import KERNELS  # it loads numpy

    for module in modules:
        importlib.import_module(module)
    return [kernel for kernel in KERNELS if kernel.function.__module__ in modules]


def _link(code: bytes, modules: Sequence[str]) -> None:
    llvm = importlib.import_module("llvmlite.binding")
    kernels = _kernels_of(modules)
    with _using_llvm:
        linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine(llvm))
        linker.add_object_file(llvm.ObjectFileRef.from_data(code))
        linker.finalize_object()
        for kernel in kernels:
            kernel.link(linker.get_function_address(kernel.name))
        _linkers.append(linker)


def compile_here(*modules: str) -> bytes:
    """Compile and link in this process, which should be a child, and give the object file."""
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]  # they are meant for the user's own programs, and some break compiling
    from solver.compiled.translating import translated

    whole, *others = map(translated, _kernels_of(modules))
    for module in others:
        whole.link_in(module)
    code = bytes(_machine(importlib.import_module("llvmlite.binding")).emit_object(whole))
    _link(code, modules)  # if that crashes, the parent does not try it
    return code
