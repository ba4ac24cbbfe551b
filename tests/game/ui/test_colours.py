"""Text can be read, and groups of tiles told apart, in every theme."""

import numpy as np
import pygame
import pytest

from game.rules.journey import chapters
from game.screens.journey.scenery import theme_in
from game.ui.board.tiles import grain, tile_colours
from game.ui.theme import THEMES
from solver.notation import read_board

GOAL = read_board(
    "/".join(" ".join(str((r * 10 + c + 1) % 100) for c in range(10)) for r in range(10))
)
# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISION = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])

each_theme = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)


def linear(colour):
    value = np.array(colour) / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def contrast(a, b):
    darker, lighter = sorted(XYZ[1] @ linear(colour) + 0.05 for colour in (a, b))
    return lighter / darker


def lab(colour, vision):
    xyz = XYZ @ np.clip(VISION[vision] @ linear(colour), 0, 1) / XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def grain_pixels(theme):
    """What a tile's colour is multiplied by."""
    return (
        pygame.surfarray.array3d(grain(512)).reshape(-1, 3) / 255
        if theme.wooden
        else np.ones((1, 3))
    )


@each_theme
def test_text_contrast(theme):
    inks = (theme.ink, theme.muted, theme.accent, theme.good, theme.bad, *theme.series)
    pairs = [(ink, ground) for ink in inks for ground in (theme.ground, theme.card, theme.tint)]
    pairs += [(theme.muted, theme.well), (theme.on_accent, theme.accent)]
    pairs += [(theme.pointer, theme.floor)]
    darkest = grain_pixels(theme).min(axis=0)
    for scheme in ("fringe", "rows", "plain", "colour-blind"):
        pairs += [
            (theme.tile_ink, darkest * face) for face in set(tile_colours(GOAL, scheme, theme))
        ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@each_theme
def test_disabled_ink_is_weak_and_stars_are_plain_to_see(theme):
    assert 1.8 < contrast(theme.faint, theme.card) < contrast(theme.muted, theme.card) / 2
    assert contrast(theme.gold, theme.card) >= 3


@each_theme
@pytest.mark.parametrize("vision", VISION)
def test_neighbouring_fringes_stay_distinct_for_the_colour_blind(theme, vision):
    colours, shade = tile_colours(GOAL, "colour-blind", theme), grain_pixels(theme).mean(axis=0)
    diagonal = [lab(shade * colours[11 * fringe + 1], vision) for fringe in range(9)]
    assert (
        np.linalg.norm(np.diff(diagonal, axis=0), axis=1).min() >= 20
    )  # ΔE; about 2 is noticeable


@each_theme
def test_text_can_be_read_on_every_chapters_ground(theme):
    for chapter in chapters():
        ground = theme_in(chapter.id, theme).ground
        assert theme.outlined or ground != theme.ground
        for ink in (theme.ink, theme.muted, theme.accent):
            assert contrast(ink, ground) >= 4.5, chapter.id
