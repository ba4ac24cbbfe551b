"""The window's searches of one tray share their work and their memory."""

from collections import deque

import pytest

from solver import shared_search
from solver.engines import Request
from solver.errors import StoppedError
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop, in_background
from solver.shared_search import run_shared
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import read_tray
from tests.checks import wait_for
from tests.trays import ENDLESS, HARD, KLOTSKI, with_little_memory


@pytest.fixture(autouse=True)
def nothing_is_known(monkeypatch):
    monkeypatch.setattr(shared_search, "_searches", deque())


def searched(puzzle):
    return run_shared(Request(puzzle), Stop(), Progress())


def test_a_position_on_a_known_solution_takes_the_rest_of_it():
    puzzle = TrayPuzzle(read_tray(KLOTSKI))
    whole = searched(puzzle)
    rest = searched(puzzle.starting_at(puzzle.after(puzzle.start, whole.path[1:11])))
    assert (rest.path, rest.shortest, rest.expanded) == (whole.path[10:], True, 0)


def test_the_same_pieces_with_another_goal_share_nothing():
    assert searched(TrayPuzzle(read_tray("AB./...", "..A/..."))).moves == 1
    assert searched(TrayPuzzle(read_tray("AB./...", "BA./..."))).moves == 3


def test_the_best_known_is_not_sought_twice_and_stays_unproved(monkeypatch):
    with_little_memory(monkeypatch)
    first, second = (searched(TrayPuzzle(read_tray(*HARD))) for _ in range(2))
    assert (second.path, second.shortest, second.expanded) == (first.path, False, 0)


def test_a_second_asker_waits_takes_over_and_gives_the_memory_back():
    request = Request(TrayPuzzle(read_tray(ENDLESS)), time_limit=600)
    stops, progresses = [Stop(), Stop()], [Progress(), Progress()]
    first = in_background(lambda: run_shared(request, stops[0], progresses[0]))
    wait_for(lambda: progresses[0].expanded)
    second = in_background(lambda: run_shared(request, stops[1], progresses[1]))
    wait_for(lambda: progresses[1].seconds > 0.05)
    assert (progresses[1].expanded, bool(progresses[1].ledger)) == (0, True)
    stops[0].cancel()
    wait_for(lambda: progresses[1].expanded)
    stops[1].cancel()
    assert [type(each.exception(60)) for each in (first, second)] == [StoppedError] * 2
    wait_for(lambda: not progresses[1].ledger)
