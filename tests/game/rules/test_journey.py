import hashlib
from collections import deque
from difflib import SequenceMatcher
from itertools import combinations, product
from operator import itemgetter

import pytest

from game.rules.journey import Attempt, Milestone, chapters, levels, milestone_between, read_boards
from game.settings import EARNED_PICTURES
from solver import UnsolvableError, solve
from solver.engines import Request
from solver.layers import LayeredSearch
from solver.runner import run as run_search
from solver.trays.bfs import Distances
from solver.trays.moves import moves_along
from solver.trays.puzzle import TrayPuzzle
from solver.trays.tray import shape_of
from tests.checks import objects, run
from tests.trays import fewest_tray_moves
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


@pytest.mark.exhaustive
@pytest.mark.parametrize("chapter", ["big", "traffic", "shapes", "classics"])
def test_every_tray_has_its_par_by_another_search(chapter):
    trays = [
        each for each in objects(run("levels", "--all", "--json")) if each["chapter"] == chapter
    ]
    fewest = [fewest_tray_moves(each["tray"], each["goal"], each["rails"]) for each in trays]
    assert fewest == [each["par"] for each in trays]
    assert (len(trays), fewest[0] <= 3) == (12, True)


def tray_levels():
    return [level for level in levels().values() if isinstance(level.puzzle, TrayPuzzle)]


def turned(moves, swaps, down, across):
    def turn(y, x):
        return (down * x, across * y) if swaps else (down * y, across * x)

    shapes = [shape_of(turn(*cell) for cell in move.piece.shape) for move in moves]
    shifts = [turn(move.to[0] - move.piece.at[0], move.to[1] - move.piece.at[1]) for move in moves]
    return list(zip(shapes, shifts, strict=True))


def first_solution(puzzle):
    """Of the shortest solutions, the one that comes from trying the pieces in the tray's order."""
    rules = puzzle.rules
    kinds = dict.fromkeys(piece.kind for piece in puzzle.start.pieces)
    marks = [sum(place.mark for place in rules.places[kind].values()) for kind in kinds]

    def neighbours(position):
        found = rules.neighbours(position)
        return [child for each in marks for child in found if (child ^ position) & each]

    search = LayeredSearch(neighbours, [puzzle.first_step()])
    return search.path_to(next(filter(rules.is_solved, search.examine())))


@pytest.mark.exhaustive
def test_the_trays_have_their_pars_and_no_two_share_most_of_a_solution():
    solutions = {}
    for level in tray_levels():
        path = first_solution(level.puzzle)
        solutions[level.id] = moves_along(level.puzzle.start, path[1:])
        assert len(path) - 1 == run_search(Request(level.puzzle)).moves == level.par, level.id
    turns = list(product((False, True), (1, -1), (1, -1)))
    keys = {id: [turned(moves, *turn) for turn in turns] for id, moves in solutions.items()}
    for a, b in combinations(keys, 2):
        shared = max(
            SequenceMatcher(None, keys[a][0], k).find_longest_match().size for k in keys[b]
        )
        assert shared <= max(2, min(len(solutions[a]), len(solutions[b])) / 2), (a, b)


def is_tempting(puzzle, par):
    """Whether a wrong move goes towards home, or every right one away, along a shortest way."""
    rules, distances = puzzle.rules, Distances(puzzle.start, 100_000)

    def looks(position):
        named = rules.arranged(puzzle.start, position).named
        return sum(abs(a - b) for p in named for a, b in zip(p.at, p.home, strict=True))

    on_the_way = {puzzle.first_step()}
    for nearer in map(set, map(distances.at, reversed(range(par)))):
        for here in on_the_way:
            gains = {there: looks(here) - looks(there) for there in rules.neighbours(here)}
            is_lured = any(gains[there] > 0 for there in gains.keys() - nearer)
            if is_lured or all(gains[there] < 0 for there in gains.keys() & nearer):
                return True
        on_the_way = {there for here in on_the_way for there in rules.neighbours(here)} & nearer
    return False


@pytest.mark.exhaustive
def test_in_every_tray_a_move_that_looks_right_is_wrong():
    for level in tray_levels():
        assert is_tempting(level.puzzle, level.par), level.id


def test_no_board_that_wins_is_nearer_than_the_goal_that_is_listed():
    for level in levels().values():
        if getattr(level.puzzle, "plain", 0):
            assert run_search(Request(level.puzzle)).moves == level.par, level.id


def test_the_journey_has_its_parts(listed):
    assert (len(levels()), len(listed)) == (144, 96)
    assert len({(*level["start"], *level["goal"]) for level in listed}) == 96
    assert tuple(chapter.picture for chapter in chapters()) == EARNED_PICTURES
    assert sum(-1 in level["goal"] for level in listed) >= 20
    tiles = ([tile for tile in level["goal"] if tile > 0] for level in listed)
    assert sum(len(set(each)) < len(each) for each in tiles) >= 20


def test_the_released_levels_keep_their_ids_and_starts_and_what_their_stars_needed(listed):
    def released(fields):
        if parked := levels()[fields["id"]].parked:
            assert fields["par"] < parked.par
            goal = list(parked.puzzle.kinds_on(parked.puzzle.goal))
            fields = fields | {"goal": goal, "par": parked.par}
        return itemgetter("id", "width", "height", "start", "goal", "par")(fields)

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
    earned = [Attempt.at(level, False, moves).stars for moves in (10, 12, 14, 16)]
    assert (level.par, earned, Attempt.at(level, True, 10).stars) == (10, [3, 2, 2, 1], 2)


def test_proposals_have_their_par_and_repeat_with_their_seed():
    space = Space(read_boards(*["r r r/w # w/b b ."] * 2)[0])
    proposals = propose(space, 9, "tricky", seed=1)
    assert proposals == propose(space, 9, "tricky", seed=1)
    assert {fewest_moves(3, each.start, space.goal) for each in proposals} == {9}


@pytest.mark.parametrize(("id", "homes"), [("courtyard", [12]), ("stepping-stones", [0, 1, 14])])
def test_blocks_do_not_hide_the_targets(id, homes):
    level = levels()[id]
    assert list(level.puzzle.named_homes()) == homes


def test_each_milestone_is_reached_once():
    level = levels()["japan"]
    flags = [each.id for each in chapters()[3].levels]

    def reached(ids, others, before, after):
        progress = {id: Attempt(others, False, 9) for id in ids if id != level.id}
        was = progress | ({level.id: Attempt(before, False, 9)} if before else {})
        return milestone_between(was, progress | {level.id: Attempt(after, False, 9)}, level)

    assert reached(flags[:-1], 3, 0, 3) is None
    assert reached(flags, 1, 0, 1) is Milestone.CHAPTER
    assert reached(flags, 1, 1, 3) is None
    assert reached(flags, 3, 2, 3) is Milestone.CHAPTERS_STARS
    assert reached(levels(), 2, 0, 1) is Milestone.JOURNEY
    assert reached(levels(), 3, 2, 3) is Milestone.ALL_STARS
