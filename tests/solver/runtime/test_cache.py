import os
import shutil
import subprocess
import sys

import pytest

from tests.checks import KORF_1, ROOT, run


def test_removing_the_cache_spares_every_file_that_it_did_not_write(data):
    shutil.copytree(ROOT / "tests" / "samples" / "v1", data)
    (data / "pattern-notes.txt").write_text("mine")
    before = {path: path.read_bytes() for path in data.rglob("*.*")}
    for name in ("pattern-0-c", "automaton-10", "code-any-size-0123456789abcdef"):
        (data / name).write_bytes(bytes(1000))
    assert "records.sqlite" not in run("tables", SLIDEWISE_CACHE_HOME=data.parent).stdout
    assert "Removed 3 kB" in run("tables", "--remove", SLIDEWISE_CACHE_HOME=data.parent).stdout
    assert {path: path.read_bytes() for path in data.rglob("*") if path.is_file()} == before


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system does not fork")
def test_a_forked_worker_answers_although_the_set_up_was_under_way(tmp_path):
    code = f"""
import multiprocessing, solver
assert not solver.solve({KORF_1!r}, time_limit=0.2).shortest
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(solver.solve, [{KORF_1!r}]).get(150).moves)
"""
    environment = {**os.environ, "SLIDEWISE_CACHE_HOME": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment)
    assert printed.split() == [b"57"]
