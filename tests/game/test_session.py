"""The plain path, and the coach, with no window."""

import pytest

from game.animator import Animator
from game.rules.game import Game, Mark
from game.session import Session
from game.settings import Settings
from game.storage import Storage
from solver.notation import read_board, read_puzzle
from tests.checks import HARDEST_3X3, wait_for


class Clock:
    time = 0.0

    def __call__(self):
        return self.time


@pytest.fixture
def session(data):
    session = Session(Storage(data), Clock(), Game(read_puzzle(HARDEST_3X3)))
    yield session
    session.close()


def run_until(session, condition):
    def frame():
        session.now.time += 0.1
        session.update()
        return condition()

    wait_for(frame)


def test_the_animator_slides_along_a_zero_position_sequence():
    now, steps = Clock(), []
    animator = Animator(read_board("1 2/3 0"), now, Settings())
    animator.play([3, 2, 0], lambda old, new: steps.append(new))
    columns = []
    for now.time in (0, 0.05, 0.1, 0.25):
        animator.update()
        columns.append({tile: x for tile, x, _ in animator.positions()}[3])
    assert columns[0] == 0 < columns[1] < columns[2] < 1 == columns[3]
    now.time = 0.31
    animator.update()
    assert (steps, str(animator.board), animator.playback.playing) == ([1, 2], "0 2/1 3", False)


def test_solve_hands_the_path_to_the_animator_which_moves_the_game(session):
    session.solve()
    run_until(session, lambda: session.game.solved)
    assert session.game.slides == list(session.animator.playback.path)
    assert (session.game.moves, session.game.marks) == (31, {Mark.SOLVER})


def test_the_coach_follows_the_players_moves(session):
    session.hint()
    run_until(session, lambda: session.coach.hint is not None)
    session.click(session.coach.hint)
    assert (session.coach.route.moves, session.coach.gain, session.coach.hint) == (30, 1, None)
    run_until(session, lambda: session.hint() or session.game.solved)
    assert session.game.moves == 31
