"""The course and its lessons."""

from random import Random
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.coaching.course import BY_ID, LESSONS
from game.ui.board.grid import GridView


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


@pytest.mark.parametrize("lesson", LESSONS[:4], ids=lambda lesson: lesson.id)
def test_the_ring_is_on_the_tile_to_move_and_the_tiles_that_do_not_matter_are_dim(launch, lesson):
    player = launch()
    player.press("c")
    player.click(lesson.title, "Try it yourself")
    tutor = player.app.screens.screen.tutor
    board, step = tutor.game.board, tutor.step
    with mock.patch.multiple(GridView, light=mock.DEFAULT, dim=mock.DEFAULT) as marks:
        player.press("f5")
    ringed, dimmed = (
        {board.tiles[round(row * board.width + column)] for (column, row, _), _ in calls}
        for calls in (marks["light"].call_args_list, marks["dim"].call_args_list)
    )
    assert ringed == {board.tiles[step.path[1]]}
    assert dimmed == set(board.tiles) - {0, *ringed, *step.tiles, *step.pair}
