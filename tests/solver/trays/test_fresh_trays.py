"""New traffic jams and Klotskis."""

from random import Random

import pytest

import solver
from solver.analysis.fresh_trays import fresh_tray, misleads
from solver.runtime.threads import Stop
from solver.trays import bfs
from solver.trays.text import from_rows, goal_of, one_line, rows_of
from tests.checks import exhaustive, run
from tests.trays import fewest_tray_moves

LENGTHS = [
    ("traffic", "easy", 5, 10),
    ("klotski", "easy", 8, 15),
    ("traffic", "medium", 12, 20),
    exhaustive(("klotski", "medium", 20, 40)),
    exhaustive(("traffic", "hard", 25, 999)),
    exhaustive(("klotski", "hard", 60, 999)),
]


@pytest.mark.parametrize("case", LENGTHS, ids=str)
def test_each_has_its_par_and_needs_every_piece(case):
    kind, difficulty, least, most = case
    for seed in range(2):
        tray, par = fresh_tray(kind, difficulty, Random(seed), Stop())
        rows, goal = rows_of(tray), goal_of(tray)
        assert least <= par == fewest_tray_moves(rows, goal, tray.rails) <= most
        assert tray.rails == (kind == "traffic") and misleads(tray, par, 10**6)
        for name in set(rows) - set("A./#"):
            assert solver.solve_tray(rows.replace(name, "."), goal, rails=tray.rails).length < par


def test_a_way_that_only_leads_home_does_not_mislead():
    assert not misleads(from_rows("AAB./..B./....", "..AA/..../....", rails=True), 2, 1000)
    assert misleads(from_rows("AA.B/...B/....", "..AA/..../....", rails=True), 2, 1000)


def test_klotskis_come_in_many_sizes_and_shapes():
    trays = [fresh_tray("klotski", "easy", Random(seed), Stop()).tray for seed in range(6)]
    assert len({tray.size for tray in trays}) > 2
    assert any(len(piece.shape) == 3 for tray in trays for piece in tray.pieces)


def test_a_known_tray_is_not_made_again():
    first = fresh_tray("klotski", "easy", Random(1), Stop())
    assert fresh_tray("klotski", "easy", Random(1), Stop(), {one_line(first.tray)}) != first


def test_the_plain_search_makes_the_same_tray(monkeypatch):
    compiled = fresh_tray("klotski", "easy", Random(1), Stop())
    monkeypatch.setattr("solver.analysis.fresh_trays.tray_distances", bfs.Distances)
    assert fresh_tray("klotski", "easy", Random(1), Stop()) == compiled


def test_the_command_prints_lines_that_can_be_solved():
    lines = run("shuffle", "--kind", "traffic", "--count", "2", "--seed", "1").stdout.splitlines()
    assert len(set(lines)) == 2 and all(5 <= solver.solve_tray(x).length <= 10 for x in lines)
    for more in (["--size", "4"], ["--difficulty", "random"]):
        refused = run("shuffle", "--kind", "klotski", *more)
        assert refused.returncode == 2 and "--kind" in refused.stderr
