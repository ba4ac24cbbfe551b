"""The compiled search of trays gives the answers of the plain one."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.compiled.trays import exact
from solver.engines import Request
from solver.errors import UnsolvableError
from solver.runner import run
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop
from solver.trays import bfs
from solver.trays.moves import joined, moves_along
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import read_tray
from solver.trays.rules import METRICS, rules_of
from tests.checks import examples
from tests.trays import KLOTSKI, fewest_tray_moves, random_trays, replayed

TRAYS = {
    "its own mirror image": "tray abbc/abbc/deef/.gh./i..j goal ..../.bb./.bb./..../....",
    "a jam": "tray BCDDE./BCF.EG/B.FAAG/HHHI.G/..JIKK/LLJMM. "
    "goal ....../....../....AA/....../....../...... rails",
    "rails with a square piece": "tray AAbdd/ccb../cc.../e.... goal ...../...../...cc/...cc rails",
    "keys of several words": "tray abcdef/ghijkl/mn#opq/rstuv. goal abcdef/ghijkl/mn#opq/rstuv.",
    "over 128 cells": "tray {0} goal {0}".format(
        "/".join(["#" * 12] * 9 + ["########AAbc", "########AAf.", "########uu.."])
    ),
}


def plain_path(puzzle):
    return bfs.search(puzzle, Stop(), Progress(), 1).path


def compiled_path(puzzle):
    answer = run(Request(puzzle, threads=1))
    assert answer.shortest
    return answer.path


def lengths(puzzle):
    """By each search, with None for an unsolvable tray."""
    found = []
    for search in (plain_path, compiled_path):
        try:
            found.append(len(search(puzzle)) - 1)
        except UnsolvableError:
            found.append(None)
    return found


@examples(300)
@given(random_trays(), st.sampled_from(METRICS))
def test_both_agree_with_a_search_that_shares_nothing_with_them(case, metric):
    puzzle = TrayPuzzle(read_tray(*case), metric)
    fewest = fewest_tray_moves(*case, metric)
    assert lengths(puzzle) == [fewest, fewest]
    if fewest is not None:
        path = compiled_path(puzzle)
        assert replayed(*case, joined(moves_along(puzzle.start, path[1:])))


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("kind", TRAYS)
def test_both_agree_after_some_random_moves(kind, metric):
    tray = read_tray(TRAYS[kind])
    rules = rules_of(tray)
    random = Random(kind)
    found = set()
    for _ in range(4):
        walk = [TrayPuzzle(tray).first_step()]
        for _ in range(12 if len(tray.pieces) > 9 and not tray.rails else 60):
            onward = sorted(rules.neighbours(walk[-1]))
            walk.append(random.choice([each for each in onward if each not in walk] or onward))
        plain, twin = lengths(TrayPuzzle(rules.arranged(tray, walk[-1]), metric))
        assert plain == twin
        found.add(plain)
    assert max(found) > 0


@given(random_trays())
def test_both_give_the_same_distances_in_the_same_order(case):
    plain, twin = (kind(read_tray(*case), 5_000) for kind in (bfs.Distances, exact.Distances))
    assert sorted(plain.positions()) == sorted(twin.positions())
    assert [sorted(plain.at(n)) for n in range(6)] == [sorted(twin.at(n)) for n in range(6)]


def test_distances_are_empty_past_their_limit():
    for kind in (bfs.Distances, exact.Distances):
        assert [len(kind(read_tray(KLOTSKI), most)) for most in (25_954, 25_955)] == [0, 25_955]
