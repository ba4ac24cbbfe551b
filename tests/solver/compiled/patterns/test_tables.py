import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import solver
from solver.board import Size
from solver.compiled.patterns import resources
from solver.tiles import cantor
from solver.tiles.turns import Layout
from tests.checks import KORF_1, ROOT, naive_distances, objects, run


@pytest.fixture
def own_cache(cache, tmp_path):
    """The home of a private copy of a filled cache."""
    solver.solve(KORF_1)
    folder = tmp_path / "home" / "slidewise"
    folder.mkdir(parents=True)
    for name in (
        "pattern-0-1234567",
        "pattern-0-89abdef",
        "pattern-0-c",
        "automaton-*",
        "code-4x4-*",
    ):
        for path in cache.glob(name):
            shutil.copy(path, folder)
    return tmp_path / "home"


def moves(home):
    """By a method that has no stand-in, and so waits for the tables."""
    done = run("solve", KORF_1, "--json", "--method", "idastar", SLIDEWISE_CACHE_HOME=home)
    (answer,) = objects(done)
    return answer["moves"], answer["shortest"]


@pytest.mark.parametrize(
    ("pattern", "home", "shape"),
    [
        ((1, 4, 5), 0, Size(4, 4)),
        ((0, 2, 13), 1, Size(4, 4)),
        ((6, 15), 5, Size(4, 4)),
        ((1, 3, 14), 7, Size(3, 5)),
        ((0, 1, 15), 2, Size(2, 8)),
    ],
)
def test_small_pattern_tables_match_a_naive_search(pattern, home, shape, monkeypatch, tmp_path):
    solver.solve(KORF_1)
    from solver.compiled.patterns import tables as patterns

    monkeypatch.setenv("SLIDEWISE_CACHE_HOME", str(tmp_path))
    tables = patterns.load([pattern], Layout(shape, home), 2, lambda _: None)
    for (cells, blank), distance in naive_distances(pattern, home, shape).items():
        classes = int(tables.classes[sum(1 << cell for cell in cells)])
        order = cantor.rank([tile for _, tile in sorted(zip(cells, pattern, strict=True))])
        entry = (
            order * int(tables.patterns[0]["classes"])
            + (classes >> 48)
            + ((classes >> (3 * blank)) & 7)
        )
        assert ((tables.bits[entry >> 3] >> (entry & 7)) & 1) == ((distance >> 1) & 1)


def test_a_second_launch_rebuilds_nothing(own_cache):
    def stamps():
        return {path.name: path.stat().st_mtime_ns for path in (own_cache / "slidewise").iterdir()}

    before = stamps()
    assert moves(own_cache) == (57, True)
    assert stamps() == before


@pytest.mark.exhaustive
def test_damage_is_found_and_mended_even_by_two_processes_at_once(own_cache, cache):
    folder = own_cache / "slidewise"
    flipped = bytearray((folder / "pattern-0-1234567").read_bytes())
    flipped[len(flipped) // 2] ^= 1
    (folder / "pattern-0-89abdef").write_bytes((folder / "pattern-0-1234567").read_bytes())
    (folder / "pattern-0-1234567").write_bytes(flipped)
    (folder / "pattern-0-c").unlink()
    for path in [*folder.glob("code-*"), *folder.glob("automaton-*")]:
        path.write_bytes(path.read_bytes()[:1000])
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(moves, [own_cache] * 2)) == [(57, True)] * 2
    for path in [*folder.glob("pattern-*"), *folder.glob("automaton-*")]:
        assert path.read_bytes() == (cache / path.name).read_bytes()
    assert len(list(folder.glob("pattern-*"))) == 3
    assert all(path.stat().st_size > 1000 for path in folder.glob("code-*"))


def test_a_damaged_table_is_built_again_as_it_was(own_cache):
    path = own_cache / "slidewise" / "pattern-0-c"
    good = path.read_bytes()
    path.write_bytes(b"\xff" * len(good))
    assert moves(own_cache) == (57, True)
    assert path.read_bytes() == good


KILLED_WHILE_BUILDING = """
import os, sys, solver

def kill_before_the_second_table_is_in_place(event, details, tables=set()):
    if event == "os.rename" and os.path.basename(details[1]).startswith("pattern-"):
        tables.add(details[1])
        if len(tables) == 2:
            os.kill(os.getpid(), 9)

sys.addaudithook(kill_before_the_second_table_is_in_place)
solver.solve(sys.argv[1], method="idastar")
"""


@pytest.mark.exhaustive
def test_a_kill_during_the_build(own_cache):
    tables = list((own_cache / "slidewise").glob("pattern-*"))
    contents = [path.read_bytes() for path in tables]
    for path in tables:
        path.unlink()
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_WHILE_BUILDING, KORF_1],
        cwd=ROOT,
        env={**os.environ, "SLIDEWISE_CACHE_HOME": str(own_cache)},
        timeout=120,
    )
    assert abs(killed.returncode) == 9
    assert sorted(path.exists() for path in tables) == [False, False, True]
    assert moves(own_cache) == (57, True)
    assert [path.read_bytes() for path in tables] == contents


@pytest.mark.exhaustive
def test_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert moves(tmp_path / "file") == (57, True)
    done = run("tables", "--large", SLIDEWISE_CACHE_HOME=tmp_path / "file")
    assert (done.returncode, "cannot be written" in done.stderr) == (4, True)


@pytest.mark.exhaustive
def test_large_tables_are_built_used_and_removed(own_cache):
    def expanded():
        (answer,) = objects(run("solve", KORF_1, "--json", SLIDEWISE_CACHE_HOME=own_cache))
        assert answer["moves"] == 57
        return answer["expanded"]

    before = expanded()
    assert "use the large" in run("tables", "--large", SLIDEWISE_CACHE_HOME=own_cache).stdout
    assert expanded() < before
    assert run("tables", "--remove", SLIDEWISE_CACHE_HOME=own_cache).returncode == 0
    assert "empty" in run("tables", SLIDEWISE_CACHE_HOME=own_cache).stdout


def test_room_is_checked_before_a_large_build(monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=5_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "5 MB is free" in resources.lacking_room(on_disk=True)
