"""What a tray's pieces look like, and how a goal is marked."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.rules.journey import levels
from game.screens.boards.tray_view import TrayView
from game.ui.board import worlds
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box
from game.ui.canvas import Canvas, family_for
from game.ui.theme import THEMES
from solver.trays.reading import read_tray

ROOM = Box(20, 20, 480, 480)


def blank_canvas(theme="wood"):
    canvas = Canvas(pygame.Surface((880, 640), depth=32), THEMES[theme])
    canvas.surface.fill(canvas.theme.ground)
    return canvas


def pixels(canvas, box):
    return pygame.surfarray.array3d(canvas.surface.subsurface(canvas.rect(box))).astype(int)


def drawn(tray, world="", theme="wood"):
    canvas = blank_canvas(theme)
    view = TrayView(canvas, ROOM, tray, Look("plain", world=world))
    view.draw_tray()
    return canvas, view


def colour_of(canvas, view, piece):
    middle = view.box_at(piece.at).inset(view.pitch * 0.3)
    return tuple(np.median(pixels(canvas, middle).reshape(-1, 3), axis=0) // 8)


@pytest.mark.parametrize(("chapter", "world"), [("traffic", "road"), ("big", "room")])
def test_every_piece_of_the_chapter_has_a_picture(chapter, world):
    for level in (each for each in levels().values() if each.chapter == chapter):
        tray = level.puzzle.start
        assert worlds.world_of(tray, level.world, THEMES["wood"]) == world
        assert all(worlds.picture_of(piece, world, level.hero, "R") for piece in tray.pieces)


def test_the_piano_has_a_piano_and_the_wardrobe_a_wardrobe():
    for name in ("piano", "wardrobe"):
        level = levels()[f"the-{name}"]
        (hero,) = level.puzzle.start.named
        assert worlds.picture_of(hero, level.world, level.hero, "D").name == name


@pytest.mark.parametrize("theme", THEMES)
def test_any_tray_on_rails_is_a_road_whatever_its_pieces(theme):
    tray = read_tray("tray BBBBB./AA.C../DD.C#E/D..... goal ....../....AA/....../...... rails")
    canvas, view = drawn(tray, theme=theme)
    floor = pixels(canvas, view.box_at((3, 2))).mean(axis=(0, 1))
    is_tarmac = floor[2] > floor[0] > 20
    assert is_tarmac == (theme != "contrast")


def test_the_classics_are_carved_in_letters_that_our_font_has():
    for level in (each for each in levels().values() if each.world == "carved"):
        tray = level.puzzle.start
        names = [worlds.carving_of(piece, tray) for piece in tray.pieces]
        assert (len(set(names)), worlds.carving_of(tray.named[0], tray)) == (len(names), "娘")
        assert family_for("".join(names)) == "japanese"


@pytest.mark.parametrize("theme", ["wood", "dark", "light"])
def test_pieces_of_different_shapes_differ_in_their_wood(theme):
    tray = read_tray("tray AB.C/DDEC/F.EE goal ..../..../.A..")
    canvas, view = drawn(tray, theme=theme)
    woods = {p.shape: colour_of(canvas, view, p) for p in tray.pieces if p.home is None}
    assert len(set(woods.values())) == len(woods) == 4


@pytest.mark.parametrize("level", ["klotski", "two-guests", "the-horseshoe"])
def test_a_goal_covers_no_piece_and_shows_on_the_rim(level):
    tray = levels()[level].puzzle.start
    homes_here = tuple(p._replace(home=p.at) if p.home else p for p in tray.pieces)
    (canvas, view), (other, _) = drawn(tray), drawn(replace(tray, pieces=homes_here))
    for piece in (piece for piece in tray.pieces if piece.home is None):
        for face in (view.box_at(cell).inset(view.pitch * 0.06) for cell in piece.cells):
            assert np.abs(pixels(canvas, face) - pixels(other, face)).max() <= 2
    rims = [view.on_rim(side, view.box) for side in "UDLR"]
    assert any((pixels(canvas, rim) != pixels(other, rim)).any() for rim in rims)


@pytest.mark.parametrize("level", ["anna", "courtyard", "stepping-stones"])
def test_the_targets_of_letters_and_stars_cover_no_tile(level):
    level = levels()[level]
    puzzle = level.puzzle
    homes = {cell: level.signs[tile] for cell, tile in puzzle.named_homes().items()}
    canvases = blank_canvas(), blank_canvas()
    for canvas, marked in zip(canvases, (homes, {puzzle.start.blank: "X"}), strict=True):
        view = BoardView(canvas, ROOM, puzzle.goal, marked)
        view.draw(at_rest(puzzle.start), Look("rows", signs=level.signs))
    for cell in set(homes) - {puzzle.start.blank}:
        face, around = (view.cell_box(cell).inset(view.pitch * share) for share in (0.06, -0.04))
        assert np.array_equal(*(pixels(canvas, face) for canvas in canvases))
        assert not np.array_equal(*(pixels(canvas, around) for canvas in canvases))


def test_a_way_out_needs_no_goal_card(launch):
    assert "GOAL" not in (player := launch("--level", "gridlock")).text
    assert "Drive the red car out." in player.text
    assert "GOAL" in launch("--level", "two-guests").text


def test_a_target_is_named_on_the_side_of_the_rim_that_it_is_at():
    level = levels()["stepping-stones"]

    def rims(homes):
        canvas = blank_canvas()
        view = BoardView(canvas, ROOM, level.puzzle.goal, homes)
        view.draw(at_rest(level.puzzle.start), Look("rows", signs=level.signs))
        return [pixels(canvas, view.on_rim(side, view.cell_box(14)).inset(3)) for side in "UD"]

    with_it, without = rims({0: "1", 1: "2", 14: "3"}), rims({0: "1", 1: "2"})
    assert [*map(np.array_equal, with_it, without)] == [True, False]
