"""The course and its lessons."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.coaching.course import BY_ID, LESSONS


@pytest.mark.exhaustive
def test_the_end_of_the_course_is_celebrated_and_deals_a_fresh_board(launch):
    player = launch("--size", "3")
    player.session.choose("learned", [lesson.id for lesson in LESSONS[1:]])
    player.press("space")
    player.until(lambda: player.playback)
    player.press("c", "return")
    while player.screen == "lesson":
        tutor = player.app.screens.screen.tutor
        if "go-on" in player.app.screens.screen.actions():
            player.press("return")
        else:
            player.click(player.cell(tutor.step.path[1], (3, 3)))
    assert "You finished the course!" in player.text
    player.press("return")
    assert (player.game.board.size, player.playback, player.game.marks) == ((4, 4), None, set())


@given(st.integers(0, 10**6))
def test_lesson_two_brings_a_tile_to_its_home(seed):
    exercise = BY_ID["circling"].deal(Random(seed))
    step = exercise.plan(exercise.puzzle.start)
    assert step.targets == (step.tiles[0] - 1,)
