from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules.clock import clock_face
from game.rules.game import Game, Mark, most_stars
from game.rules.scoring import DNF, SPANS, best_average, moves_for_stars, rolling_averages, stars
from game.storage import codec
from solver.board import follow
from solver.notation import read_puzzle
from solver.tiles.paths import straight_slides, straight_to


def test_a_click_slides_the_run_in_the_blanks_row_or_column():
    game = Game(read_puzzle("1 2 3/4 5 6/0 7 8"))
    assert [straight_to(cell, game.board) for cell in (0, 8, 4, 6)] == [[3, 0], [7, 8], [], []]


def test_the_clock_runs_from_the_first_move_to_the_win():
    game = Game(read_puzzle("1 2 3/4 5 6/0 7 8"))
    game.make_moves([7], now=10)
    game.go_to(game.history.moves - 1, now=11)
    game.go_to(1, now=12)
    game.make_moves([8], now=14.5, helper=Mark.SOLVER)
    assert (game.history.moves, game.history.total_moves, game.clock.read(99)) == (2, 4, 4.5)
    won = game.id
    game.go_to(game.history.moves - 1, now=100)
    assert (game.id != won, game.marks, game.outcome) == (
        True,
        {Mark.SOLVER, Mark.CONTINUED},
        None,
    )


@given(st.lists(st.integers(0, 10), max_size=60))
def test_any_play_keeps_the_history_true_and_survives_storing(inputs):
    game = Game(read_puzzle("1 2 3/4 5 6/0 7 8"))
    for number in inputs:
        if number < 9:
            game.make_moves(straight_to(number, game.board), 0)
        else:
            game.go_to(game.history.moves + (-1, 1)[number - 9], 0)
    assert follow(game.puzzle.start, game.history.made[1:]) == game.board
    assert follow(game.puzzle.start, game.history.full_path[1:]) == game.board
    assert codec.encode(codec.decode(codec.encode(game, 0)), 0) == codec.encode(game, 0)


@given(
    st.lists(st.integers(1, 9999) | st.none(), max_size=130), st.sampled_from(SPANS), st.randoms()
)
def test_averages_agree_with_an_independent_calculation(results, span, random):
    results = [random.randint(1, 9999) for _ in range(span - 1)] + results  # None is a DNF
    dropped, expected = {5: 1, 12: 1, 50: 3, 100: 5}[span], []
    for last in range(span, len(results) + 1):
        window = results[last - span : last]
        finished = sorted(result for result in window if result is not None)
        kept = finished[dropped : span - dropped]
        expected.append(DNF if window.count(None) > dropped else Fraction(sum(kept), len(kept)))
    scores = [DNF if result is None else result for result in results]
    assert list(rolling_averages(scores, span)) == pytest.approx(expected)
    assert best_average(scores, span) == (pytest.approx(min(expected)) if expected else None)


def test_a_straight_slide_is_one_move():
    assert straight_slides("DDDRL") == ["DDD", "R", "L"]


def test_clock_faces():
    assert [clock_face(s) for s in (14.27, 59.999, 3725)] == ["0:14.27", "0:59.99", "1:02:05"]


@pytest.mark.parametrize(
    ("moves", "earned"), [(53, 3), (75, 3), (90, 2), (112, 2), (160, 2), (260, 1)]
)
def test_stars_on_a_typical_4x4(moves, earned):
    needs = moves_for_stars(53, 16)
    helps = [], [Mark.HINT], [Mark.DISTANCE, Mark.HINT], [Mark.HINT, Mark.GUIDED], [Mark.SOLVER]
    got = [stars(moves, needs, most_stars(marks)) for marks in helps]
    assert got == [earned, min(earned, 2), min(earned, 2), 1, 0]
