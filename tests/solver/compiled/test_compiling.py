import logging
import subprocess
import sys

import numpy as np
import pytest

from solver.compiled import compiling
from solver.compiled.jit import passed_often
from solver.errors import UnavailableError
from solver.runtime.threads import Stop
from tests.checks import KORF_1, ROOT

KERNEL = """
from solver.compiled.jit import kernel

@kernel
def double(number: int) -> int:
    return 2 * number
"""
MIXED = """
from typing import NamedTuple
from solver.compiled.jit import Int8s, Int64Rows, kernel

class Parts(NamedTuple):
    small: Int8s
    rows: Int64Rows

@kernel
def mixed(parts: Parts, scale: float, flip: bool) -> tuple[int, int]:
    parts.small[1] = 9
    return int(scale * parts.rows[1, 2]), -len(parts.small) if flip else 0
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads source text as a kernel module, with an empty cache."""
    monkeypatch.setenv("SLIDEWISE_CACHE_HOME", str(tmp_path))

    def load_source(name, source):
        (tmp_path / f"{name}.py").write_text(source)
        # syspath_prepend would import pkg_resources, which the game shuts out.
        monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
        compiling.machine_code(name, name).get(Stop())
        return sys.modules[name]

    return load_source


def test_a_kernel_is_compiled_whatever_numba_is_told_or_prints(load, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert load("sound_kernel", f"print('A word from a library'){KERNEL}").double(-21) == -42


def test_arguments_reach_a_kernel_whole_and_one_of_a_wrong_type_is_refused(load):
    module = load("mixed_kernel", MIXED)
    parts = module.Parts(np.zeros(5, np.int8), np.arange(8, dtype=np.int64).reshape(2, 4))
    assert module.mixed(parts, 2.5, True) == module.mixed(passed_often(parts), 2.5, 1) == (15, -5)
    assert parts.small.tolist() == [0, 9, 0, 0, 0]
    for wrong in (np.zeros(5, np.int16), parts.small[::2], np.zeros((1, 5), np.int8)):
        with pytest.raises(TypeError, match="contiguous"):
            module.mixed(parts._replace(small=wrong), 1.0, False)


def test_a_mistake_in_a_kernel_is_logged_in_full(load, caplog):
    with caplog.at_level(logging.INFO, "solver"), pytest.raises(UnavailableError):
        load("kernel_with_mistake", KERNEL.replace("2 *", "misspelt *"))
    assert any("misspelt" in message for message in caplog.messages)


def test_a_missing_numba_is_unavailable(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(UnavailableError, match=r"numba could not be loaded \(it is not installed"):
        load("kernel_without_numba", KERNEL)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise OSError('no LLVM\\nand much more')", "no LLVM"),
        ("import os; os._exit(134)", "exit status 134"),
    ],
)
def test_a_broken_numba_is_unavailable_and_is_not_tried_here(load, tmp_path, source, cause):
    (tmp_path / "numba.py").write_text(source)
    with pytest.raises(UnavailableError, match=rf"numba could not be loaded \({cause}\)"):
        load("kernel_with_broken_numba", KERNEL)


def test_a_solve_leaves_numba_to_the_compiling_process():
    code = f"import solver, sys; print(solver.solve({KORF_1!r}).moves, 'numba' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert printed.split() == ["57", "False"]
