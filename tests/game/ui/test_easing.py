"""Nothing jumps: screens and panels fade, and a win takes its time."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from game.rules.journey import chapters
from game.screens.journey import scenery
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.confetti import draw_confetti
from game.ui.theme import THEMES
from tests.game.screens.common import NEAR


def pixels(player, box=None):
    ui = player.app.ui
    return pygame.surfarray.array3d(ui.surface.subsurface(ui.rect(box or ui.whole)))[
        ::4, ::4
    ].astype(int)


def at_rest(launch, *words):
    player = launch(*words)
    player.settle()
    player.frame(1)
    return player


def shares_of_the_way(player, keys, steps=(0, 0.04, 0.04, 0.13)):
    """How far the window has got from its old look to its new one, after each step of time."""
    old = pixels(player)
    player.queue_key(keys)
    frames = []
    for seconds in steps:
        player.frame(seconds)
        frames.append(pixels(player))
    player.frame(1)
    whole_way = np.abs(pixels(player) - old).sum()
    return [np.abs(frame - old).sum() / whole_way for frame in frames]


@pytest.mark.parametrize("keys", ["o", "f1", "f10", "p"])
def test_a_change_eases_out_and_is_over_within_a_fifth_of_a_second(launch, keys):
    first, early, later, last = shares_of_the_way(at_rest(launch, "--board", NEAR), keys)
    assert (first, last) == (0, 1)
    assert early > later - early > 0


def test_reduced_motion_cuts(launch):
    player = at_rest(launch, "--board", NEAR)
    player.session.choose("reduced_motion", True)
    assert shares_of_the_way(player, "o") == [1] * 4


def test_input_works_from_the_first_frame(launch):
    player = at_rest(launch)
    player.queue_key("o")
    player.frame(0)
    player.click("Dark")
    assert player.session.settings.theme == "dark"


def test_the_result_waits_for_the_last_move_to_land(launch):
    player = at_rest(launch, "--board", "1 2 3/4 5 6/7 0 8")
    buttons = player.spot("Solve").box
    before = pixels(player, buttons)
    player.press("left")
    player.frame(player.session.settings.slide_seconds)
    assert np.array_equal(pixels(player, buttons), before)
    player.frame(0.5)
    assert not np.array_equal(pixels(player, buttons), before)


def test_confetti_stays_in_its_box():
    canvas = Canvas(pygame.Surface((880, 640), depth=32), THEMES["wood"])
    box = Box(300, 200, 200, 200)
    for tenths in range(18):
        draw_confetti(canvas, box, tenths / 10, across=0.25)
    canvas.surface.set_colorkey("black")
    assert canvas.rect(box).contains(painted := canvas.surface.get_bounding_rect())
    assert painted.w > 100


def test_each_chapter_has_a_road_of_its_own_with_room_for_every_level():
    roads = [tuple(scenery.stops(chapter.id)) for chapter in chapters()]
    assert len(set(roads)) == len(roads)
    for chapter, stops in zip(chapters(), roads, strict=True):
        assert [scenery.along_road(chapter.id, n) for n in range(12)] == [
            *map(pytest.approx, stops)
        ]
        for (x, y), (other_x, other_y) in combinations(stops, 2):
            assert max(abs(x - other_x), abs(y - other_y) / scenery.SHAPE) > 0.115, chapter.id


def test_the_marker_walks_to_the_next_level_and_then_the_map_rests(launch):
    player = launch("--level", "one-slide")
    player.win()
    player.press("m")
    player.settle()
    above = [player.spot(level.id).box.at(0.5, -0.05) for level in chapters()[0].levels[:2]]

    def is_marked():
        ui = player.app.ui
        colours = (ui.surface.get_at([round(v * ui.scale) for v in point]) for point in above)
        return [colour[:3] == (214, 52, 40) for colour in colours]

    player.frame(0.18)
    assert is_marked() == [True, False]
    player.frame(1)
    assert (is_marked(), player.app.screens.update()) == ([False, True], False)
