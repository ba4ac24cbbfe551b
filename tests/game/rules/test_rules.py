import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules.clock import clock_face
from game.rules.game import Game, Mark
from game.rules.scoring import average_of
from game.storage import codec
from solver.board import follow
from solver.notation import read_puzzle


def test_a_click_slides_the_run_in_the_blanks_row_or_column():
    game = Game(read_puzzle("1 2 3/4 5 6/0 7 8"))
    assert [game.run_to(cell) for cell in (0, 8, 4, 6)] == [[3, 0], [7, 8], [], []]


def test_the_clock_runs_from_the_first_move_to_the_win():
    game = Game(read_puzzle("1 2 3/4 5 6/0 7 8"))
    game.slide([7], now=10)
    game.undo(now=11)
    game.redo(now=12)
    game.slide([8], now=14.5, helper=Mark.SOLVER)
    assert (game.moves, game.slide_count, game.clock.read(99)) == (2, 4, 4.5)
    won = game.id
    game.undo(now=100)
    assert (game.id != won, game.marks, game.finished) == (
        True,
        {Mark.SOLVER, Mark.CONTINUED},
        None,
    )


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


def test_averages_drop_the_best_and_the_worst():
    assert average_of([9, 1, 2, 3, 4], 5) == (3, 3)
    assert average_of([1, 2, 3, 4, 5, 50, 60], 5) == (pytest.approx(59 / 3), 3)
    assert average_of([1, 2, 3, 4], 5) is None


def test_clock_faces():
    assert [clock_face(s) for s in (14.27, 59.999, 3725)] == ["0:14.27", "0:59.99", "1:02:05"]
