"""Solving with an empty cache, a spoiled one, or a numba that does not work."""

import os
import shutil
import subprocess
import sys
import zlib
from random import Random

import pytest

import solver
from solver.board import Size
from solver.engines import Request
from solver.notation import read_puzzle
from solver.runner import checked_answer
from solver.runtime.progress import Progress, Result
from solver.tiles.goals import preset
from solver.tiles.shuffles import shuffled
from tests.checks import DEPTH_80, KORF_1, ROOT, exhaustive, objects, run

LARGE = str(shuffled(preset(Size(5, 5)), Random(1)))
SLIDES_31 = "15 2 12 9/5 1 14 6/11 3 0 4/13 7 8 10"
BROKEN = {
    "raises": ("numba.py", "raise OSError('broken on purpose')"),
    "aborts": ("numba.py", "import os; os._exit(134)"),
    "llvmlite aborts": ("llvmlite.py", "import os; os._exit(134)"),
}


def solve(*words, cache, **environment):
    done = run("solve", *words, "--json", SLIDEWISE_CACHE_HOME=cache, **environment)
    assert done.returncode == 0
    (answer,) = objects(done)
    return answer


def files(cache, pattern):
    return sorted((cache / "slidewise").glob(pattern))


def broken_numba(folder, how="raises"):
    name, source = BROKEN[how]
    (folder / name).write_text(source)
    return {"cache": folder, "PYTHONPATH": folder}


def test_one_4x4_is_proved_without_waiting_for_the_compiler(tmp_path):
    answer = solve(KORF_1, cache=tmp_path)
    assert (answer["moves"], answer["shortest"]) == (57, True)
    assert "note" not in answer
    assert (len(files(tmp_path, "small-*")), files(tmp_path, "code-*")) == (3, [])


@pytest.mark.exhaustive
def test_a_cache_that_cannot_be_written_or_is_spoiled_changes_no_answer(tmp_path):
    (tmp_path / "file").touch()
    assert solve(KORF_1, cache=tmp_path / "file")["moves"] == 57
    solve(KORF_1, cache=tmp_path)
    good = {path: path.read_bytes() for path in files(tmp_path, "small-*")}
    for path, content in good.items():
        path.write_bytes(b"\xff" * 65536 + content[65536:])
    assert solve(KORF_1, cache=tmp_path)["moves"] == 57
    assert {path: path.read_bytes() for path in good} == good


def test_a_time_limit_before_the_compiler_is_ready_gives_a_good_solution_and_says_so(tmp_path):
    answer = solve(DEPTH_80, "--time-limit", 0.2, cache=tmp_path)
    assert (answer["shortest"], 80 <= answer["moves"] <= 90) == (False, True)
    assert "had been set up" in answer["note"]
    assert "steps" not in answer


@pytest.mark.exhaustive
def test_the_fewest_slides_on_a_large_board_says_when_it_had_no_compiled_code(tmp_path):
    answer = solve(LARGE, "--metric", "mtm", "--time-limit", 0.5, cache=tmp_path)
    assert "had been set up" in answer["note"]


@pytest.mark.exhaustive
def test_the_fewest_slides_on_a_large_board_waits_for_the_compiler_and_caches_it(tmp_path):
    answer = solve(LARGE, "--metric", "mtm", cache=tmp_path)
    assert ("note" in answer, answer["length"] < 100) == (False, True)
    assert [len(files(tmp_path, f"code-{name}-*")) for name in ("any-size", "learned")] == [1, 1]


@pytest.mark.parametrize("how", ["aborts", *map(exhaustive, ["raises", "llvmlite aborts"])])
def test_with_a_broken_numba_a_method_that_needs_it_is_stood_in_for(tmp_path, how):
    answer = solve(KORF_1, "--method", "idastar", **broken_numba(tmp_path, how))
    assert (answer["moves"], answer["finished_by"]) == (57, "bfs")


@pytest.mark.exhaustive
def test_without_numba_other_sizes_get_an_answer_too(tmp_path):
    broken = broken_numba(tmp_path)
    answer = solve("867254301", "--method", "idastar", **broken)
    assert (answer["moves"], answer["shortest"], answer["finished_by"]) == (31, True, "plain")
    answer = solve(LARGE, **broken)
    assert answer["moves"] < solver.solve(LARGE, method="human").moves
    assert (answer["shortest"], "broken on purpose" in answer["note"]) == (False, True)


@pytest.mark.exhaustive
def test_a_board_too_hard_for_numpy_passes_to_the_compiled_search_if_there_is_one(tmp_path):
    answer = solve(DEPTH_80, cache=tmp_path / "working")
    assert (answer["moves"], answer["shortest"]) == (80, True)
    answer = solve(DEPTH_80, **broken_numba(tmp_path))
    assert (answer["shortest"], "broken on purpose" in answer["note"]) == (False, True)


@pytest.mark.exhaustive
def test_spoiled_tables_for_the_fewest_slides_are_not_trusted(cache, tmp_path):
    folder = tmp_path / "slidewise"
    folder.mkdir()
    for path in [*cache.glob("slides-*"), *cache.glob("code-slides-*")]:
        shutil.copy(path, folder)
    path = files(tmp_path, "slides-*")[0]
    good = path.read_bytes()
    spoiled = b"\xff" * 65536 + good[65536:-4]
    path.write_bytes(spoiled + good[-4:])
    # Release 1.2 could store a spoiled table with a good checksum.
    old = folder / path.name.replace("slides-2-", "slides-")
    checksum = zlib.crc32(spoiled, zlib.crc32(old.name.encode()))
    old.write_bytes(spoiled + checksum.to_bytes(4, "little"))
    (tmp_path / "boards").write_text(SLIDES_31)
    answer = solve("--batch", tmp_path / "boards", "--metric", "mtm", cache=tmp_path)
    assert (answer["length"], answer["shortest"]) == (31, True)
    assert (path.read_bytes() == good, old.exists()) == (True, False)


@pytest.mark.parametrize("path", [(6, 7), (6, 8), (7, 8), (6, 7, 8, 9)])
def test_moves_that_do_not_solve_the_board_are_never_given_out(path):
    request = Request(read_puzzle("1 2 3/4 5 6/0 7 8"))
    assert checked_answer(request, Result((6, 7, 8)), Progress()).moves == 2
    with pytest.raises(RuntimeError, match="do not solve"):
        checked_answer(request, Result(path), Progress())


@pytest.mark.exhaustive
@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system does not fork")
def test_a_forked_worker_answers_although_the_set_up_was_under_way(cache, tmp_path):
    (tmp_path / "slidewise").mkdir()
    for path in [*cache.glob("code-4x4-*"), *cache.glob("automaton-*")]:
        shutil.copy(path, tmp_path / "slidewise")
    code = f"""
import multiprocessing, solver
assert not solver.solve({KORF_1!r}, method="idastar", time_limit=0.001).shortest
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(solver.solve, [{KORF_1!r}, None, "idastar"]).get(150).moves)
"""
    environment = {**os.environ, "SLIDEWISE_CACHE_HOME": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment)
    assert printed.split() == [b"57"]
