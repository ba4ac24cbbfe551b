"""The plain path, and the coach, with no window."""

import threading

import pytest

from game.animator import Animator
from game.background import BackgroundTasks, LatestTask
from game.main_session import MainSession
from game.notices import Notices
from game.rules.game import Game, Mark
from game.screens.boards.tiles import slide_actions, sliding
from game.settings import Settings
from game.storage import codec
from game.storage.storage import Storage
from solver.engines import Request
from solver.job import Job
from solver.notation import read_puzzle
from solver.runner import run
from tests.checks import HARDEST_3X3, wait_for


class Clock:
    time = 0.0

    def __call__(self):
        return self.time


@pytest.fixture
def session(data):
    session = MainSession(Storage(data), Clock(), Game(read_puzzle(HARDEST_3X3)))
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
    animator = Animator(
        read_puzzle("1 2/3 0"), now, Settings(), lambda _, old, new: steps.append(new)
    )
    animator.play([3, 2, 0])
    columns = []
    for now.time in (0, 0.05, 0.1, 0.25):
        animator.update()
        columns.append({tile: x for tile, x, _ in sliding(animator)}[3])
    assert columns[0] == 0 < columns[1] < columns[2] < 1 == columns[3]
    now.time = 0.31
    animator.update()
    assert (steps, str(animator.state), animator.playback.playing) == ([1, 2], "0 2/1 3", False)


def test_solve_hands_the_path_to_the_animator_which_moves_the_game(session):
    session.solve()
    run_until(session, lambda: session.game.solved)
    assert session.game.history.full_path == list(session.animator.playback.path)
    assert (session.game.history.moves, session.game.marks) == (31, {Mark.SOLVER})


def test_the_coach_follows_the_players_moves(session):
    session.hint()
    run_until(session, lambda: session.coach.hint is not None)
    session.make_moves(session.coach.hint)
    assert (session.coach.route.moves, session.coach.gain, session.coach.hint) == (30, 1, None)
    run_until(session, lambda: session.hint() or session.game.solved)
    assert session.game.history.moves == 31


@pytest.fixture
def held_search(monkeypatch):
    """Keeps every job waiting until it is set."""
    release, work = threading.Event(), Job._search
    monkeypatch.setattr(Job, "_search", lambda job: release.wait(60) and work(job))
    yield release
    release.set()


@pytest.mark.parametrize("change", ["show_step", "take_step_back", "undo", "hint"])
def test_a_search_never_outlives_the_board_that_it_was_for(session, held_search, change):
    session.guide(True)
    session.show_step()
    run_until(session, lambda: not session.tutor.showing)
    session.solve()
    job = session.job
    getattr(session, change)()
    held_search.set()
    run_until(session, lambda: job.answer.done() and not session.automatic)
    assert (job.stop.cancelled, session.game.shown_path) == (True, None)
    assert codec.decode(codec.encode(session.game, session.now())).board == session.game.board


def test_a_solution_for_another_board_is_dropped(session):
    puzzle = session.game.remaining
    slide_actions(session)["slide-D"].run()
    session.play_solution(run(Request(puzzle)))
    assert (session.game.shown_path, session.animator.playback) == (None, None)


def test_only_the_latest_task_is_heard_of():
    tasks, heard, stops = BackgroundTasks(Notices()), [], []
    latest = LatestTask(tasks)
    latest.start(lambda stop: stops.append(stop) or 1 / 0, heard.append)
    wait_for(lambda: stops)
    latest.start(lambda stop: "second", heard.append)
    wait_for(tasks.update)
    assert (heard, stops[0].cancelled) == (["second"], True)
    assert (latest.busy, tasks.busy, tasks.notices.current) == (False, False, None)
