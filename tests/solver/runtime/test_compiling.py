import logging
import subprocess
import sys

import pytest
from numba.core.errors import TypingError

from solver.errors import UnavailableError
from solver.runtime import compiling
from tests.checks import ROOT

KERNEL = """
from solver.runtime.jit import kernel

@kernel
def double(number: int) -> int:
    return 2 * number
"""
LIST_COMPILED = """
import sys
import solver.beam.descend, solver.beam.sweep
import solver.patterns.descend, solver.patterns.sweep, solver.patterns.tables
from numba.core.dispatcher import Dispatcher

modules = [module for name, module in sys.modules.items() if name.startswith("solver.")]
kernels = [k for module in modules for k in vars(module).values() if isinstance(k, Dispatcher)]
print(bool(kernels), [k.__name__ for k in kernels if k.signatures])
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads source text as a kernel module, with an empty cache."""
    monkeypatch.setenv("SLIDEWISE_CACHE_HOME", str(tmp_path))

    def load_source(name, source):
        (tmp_path / f"{name}.py").write_text(source)
        # syspath_prepend would import pkg_resources, which the game shuts out.
        monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
        compiling.load(name, [name], lambda _: None)
        return sys.modules[name]

    return load_source


def test_a_kernel_is_compiled_when_it_is_loaded(load):
    double = load("sound_kernel", KERNEL).double
    assert len(double.signatures) == 1
    assert double(21) == 42


@pytest.mark.parametrize(
    ("source", "error"),
    [(KERNEL.replace("2 *", "misspelt *"), TypingError), ("import misspelt", ModuleNotFoundError)],
    ids=["typing", "import"],
)
def test_a_mistake_in_a_kernel_is_raised_as_itself_and_logged(load, caplog, source, error):
    with caplog.at_level(logging.INFO, "solver"), pytest.raises(error, match="misspelt"):
        load(f"kernel_with_{error.__name__}", source)
    assert any("misspelt" in message for message in caplog.messages)


def test_a_missing_numba_is_unavailable(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(UnavailableError, match=r"numba could not be loaded \(it is not installed"):
        load("kernel_without_numba", KERNEL)


def test_a_broken_numba_is_unavailable(load, monkeypatch, tmp_path):
    (tmp_path / "numba.py").write_text("raise OSError('no LLVM\\nand much more')")
    monkeypatch.delitem(sys.modules, "numba")
    with pytest.raises(UnavailableError, match=r"numba could not be loaded \(no LLVM\)"):
        load("kernel_with_broken_numba", KERNEL)


def test_importing_the_kernels_compiles_nothing():
    command = [sys.executable, "-c", LIST_COMPILED]
    printed = subprocess.check_output(command, cwd=ROOT, text=True, timeout=120)
    assert printed.strip() == "True []"
