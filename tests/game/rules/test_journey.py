import hashlib
from collections import deque
from operator import itemgetter

import pytest

from game.rules.journey import Attempt, chapters, levels, read_boards
from game.settings import EARNED_PICTURES
from solver import UnsolvableError, solve
from solver.engines import Request
from solver.solving import run as run_search
from tests.checks import objects, run
from tools.propose_levels import Space, propose


@pytest.fixture(scope="module")
def listed():
    return objects(run("levels", "--json"))


def fewest_moves(width, start, goal):
    """A search that shares nothing with the solver's."""
    depths, queue = {start: 0}, deque([start])
    while goal not in depths:
        board = queue.popleft()
        gap = board.index(0)
        for cell in (gap - width, gap + width, gap - 1, gap + 1):
            in_line = cell // width == gap // width or cell % width == gap % width
            if 0 <= cell < len(board) and in_line and board[cell] != -1:
                tiles = list(board)
                tiles[gap], tiles[cell] = tiles[cell], 0
                if (child := tuple(tiles)) not in depths:
                    depths[child] = depths[board] + 1
                    queue.append(child)
    assert len(depths) < 250_000
    return depths[goal]


def test_every_par_is_proved_again(listed):
    for level in listed:
        start, goal, size = tuple(level["start"]), tuple(level["goal"]), len(level["goal"])
        if sorted(goal) == list(range(size)):
            moves = solve(start, goal, size=(level["width"], level["height"])).moves
        else:
            moves = fewest_moves(level["width"], start, goal)
        assert moves == level["par"], level["id"]


def test_the_journey_has_its_parts(listed):
    assert len(levels()) == len(listed) == 96
    assert len({(*level["start"], *level["goal"]) for level in listed}) == 96
    assert tuple(chapter.picture for chapter in chapters()) == EARNED_PICTURES
    assert sum(-1 in level["goal"] for level in listed) >= 20
    tiles = ([tile for tile in level["goal"] if tile > 0] for level in listed)
    assert sum(len(set(each)) < len(each) for each in tiles) >= 20


def test_the_released_levels_keep_their_ids_boards_and_pars(listed):
    released = itemgetter("id", "width", "height", "start", "goal", "par")
    facts = sorted(map(released, listed))
    assert hashlib.sha256(repr(facts).encode()).hexdigest()[:16] == "c4e703b885b27ab8"


def test_the_search_and_not_parity_says_what_can_be_solved():
    assert run_search(Request(read_boards("E H L/L O .", "H E L/L O .")[0])).moves == 18
    with pytest.raises(UnsolvableError):
        run_search(Request(read_boards("2 3 1/4 # 5/6 7 .", "1 2 3/4 # 5/6 7 .")[0]))


@pytest.mark.parametrize(("method", "metric"), [("astar", "mtm"), ("astar", "stm"), ("bfs", "mtm")])
def test_what_no_engine_serves_is_refused(method, metric):
    puzzle, _ = read_boards("E H L/L O .", "H E L/L O .")
    with pytest.raises(ValueError, match=f"{method} cannot serve"):
        run_search(Request(puzzle, method, metric))


def test_stars():
    level = levels()["japan"]
    earned = [Attempt(False, moves).stars(level) for moves in (10, 12, 14, 16)]
    assert (level.par, earned, Attempt(True, 10).stars(level)) == (10, [3, 2, 2, 1], 1)


def test_proposals_have_their_par_and_repeat_with_their_seed():
    space = Space(read_boards(*["r r r/w # w/b b ."] * 2)[0])
    proposals = propose(space, 9, "tricky", seed=1)
    assert proposals == propose(space, 9, "tricky", seed=1)
    assert {fewest_moves(3, each.start, space.goal) for each in proposals} == {9}
