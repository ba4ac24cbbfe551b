from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.animator import Animator
from game.coaching.review import Review
from game.rules.clock import clock_face
from game.rules.game import Game, Mark
from game.rules.scoring import average_of
from game.screens.editor.draft import Draft
from game.storage import codec
from solver import solve
from solver.board import Size, follow, neighbours
from solver.notation import read_puzzle
from solver.puzzle import Puzzle
from solver.puzzle.goals import preset
from tests.checks import HARDEST_3X3, true_distance


def test_a_click_slides_the_run_in_the_blanks_row_or_column():
    game = Game(read_puzzle("1 2 3/4 5 6/0 7 8"))
    assert [game.run_to(cell) for cell in (0, 8, 4, 6)] == [[3, 0], [7, 8], [], []]


def test_the_clock_runs_from_the_first_move_to_the_win():
    game = Game(read_puzzle("1 2 3/4 5 6/0 7 8"))
    game.slide([7], now=10)
    game.undo(now=11)
    game.redo(now=12)
    game.slide([8], now=14.5)
    assert (game.moves, game.slide_count, game.clock.read(99)) == (2, 4, 4.5)
    won = game.id
    game.undo(now=100)
    assert (game.id != won, game.marks, game.finished) == (True, {Mark.CONTINUED}, None)


@given(st.lists(st.integers(0, 10), max_size=60))
def test_any_play_keeps_the_history_true_and_survives_storing(inputs):
    game = Game(read_puzzle("1 2 3/4 5 6/0 7 8"))
    for number in inputs:
        if number < 9:
            game.slide(game.run_to(number), 0)
        else:
            (game.undo, game.redo)[number - 9](0)
    assert follow(game.puzzle.start, game.history[1 : game.moves + 1]) == game.board
    assert follow(game.puzzle.start, game.slides[1:]) == game.board
    assert codec.encode(codec.decode(codec.encode(game, 0)), 0) == codec.encode(game, 0)


def test_tiles_slide_and_come_to_rest():
    board = preset(Size(2, 2))
    animator = Animator(board)
    animator.show(follow(board, [2]), now=0, seconds=0.1)
    columns = [{t: x for t, x, _ in animator.positions(now)}[3] for now in (0, 0.03, 0.06, 0.1)]
    assert columns[0] == 0 < columns[1] < columns[2] < 1 == columns[3]


@pytest.mark.parametrize("side", [3, 4, 6])
def test_a_review_finds_each_distance_and_each_wasted_move(side):
    goal, random = preset(Size(side, side)), Random(side)
    path = [goal.blank]
    for _ in range(30):
        path.append(random.choice(neighbours(goal.size)[path[-1]]))
    start, slides = follow(goal, path[1:]), path[::-1]
    review = Review(Puzzle(start, goal), slides)
    review.run()
    boards = [follow(start, slides[1 : step + 1]) for step in range(31)]
    assert review.distances == [true_distance(board.tiles, goal.tiles, side) for board in boards]
    assert 2 * len(review.wasted) == 30 - solve(start).moves > 0


def test_averages_drop_the_best_and_the_worst():
    assert average_of([9, 1, 2, 3, 4], 5) == (3, 3)
    assert average_of([1, 2, 3, 4, 5, 50, 60], 5) == (pytest.approx(59 / 3), 3)
    assert average_of([1, 2, 3, 4], 5) is None


def test_clock_faces():
    assert [clock_face(s) for s in (14.27, 59.999, 3725)] == ["0:14.27", "0:59.99", "1:02:05"]


def test_typing_a_board_into_a_draft():
    draft = Draft(read_puzzle(HARDEST_3X3))
    draft.resize(Size(4, 4))
    for character in "13 6 8 12 15 14 16 10 11 7 4 5 9 1 3 2":
        draft.enter() if character == " " else draft.type_digit(character)
    assert str(draft.board) == "13 6 8 12/15 14 0 10/11 7 4 5/9 1 3 2"
    draft.type_digit("5")
    draft.type_digit("5")
    assert draft.slip == "5 was left out at row 1, column 2: it was typed already."
    assert draft.cursor == 1
