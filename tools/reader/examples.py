"""Turns drawn screens into what the finder and the number reader learn from."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.pictures import finding, numbers
from solver.pictures.frame import Floats, Frame, box_corners, projected
from tools.reader.paint import Materials, Painter
from tools.reader.screens import Placed, Screen, draw_screen

VIEW = 256  # pixels along a part of a screen
VIEWS_A_SCREEN = 2
CELLS_A_SCREEN = 9
NO_NUMBER = 100
_ANSWERS = VIEW // finding.STRIDE
_CLEAREST_PITCH, _SMALLEST_PITCH = 17, 11  # between these, the finder may answer as it likes
_FILES = {
    "views": (VIEWS_A_SCREEN, (VIEW, VIEW, 3), np.uint8),
    "lattices": (VIEWS_A_SCREEN, (_ANSWERS, _ANSWERS, finding.FINDER.outputs), np.float16),
    "cells": (CELLS_A_SCREEN, (numbers.SIDE, numbers.SIDE, 3), np.uint8),
    "numbers": (CELLS_A_SCREEN, (), np.uint8),
}


def write_examples(materials: Materials, folder: Path, count: int, seed: int) -> None:
    files = [
        np.lib.format.open_memmap(folder / f"{name}-{seed}.npy", "w+", kind, (count * each, *shape))
        for name, (each, shape, kind) in _FILES.items()
    ]
    for number in range(count):
        paint = Painter(f"{seed} {number}", materials)
        screen = draw_screen(paint)
        views, lattices = zip(*(_view(paint, screen) for _ in range(VIEWS_A_SCREEN)), strict=True)
        drawn: list[Any] = [views, lattices, *_cells(paint, screen)]
        for file, values in zip(files, drawn, strict=True):
            file[number * len(values) : (number + 1) * len(values)] = values


def frame_of(placed: Placed) -> Frame:
    size = placed.drawn.board.size
    return Frame.of(projected(placed.matrix, box_corners(0, 0, *size)), size)


def _view(paint: Painter, screen: Screen) -> tuple[NDArray[np.uint8], Floats]:
    """A part of the screen at any scale, with grey beyond its edges, and the right answers."""
    image = screen.image
    frame = frame_of(screen.boards[0]) if screen.boards else None
    middle = np.divide(image.size, 2)
    scale = VIEW / max(image.size) * paint.spread(0.9, 2)
    if frame and paint.chance(0.85):
        middle = np.mean(frame.corners, axis=0)
        scale = max(
            paint.spread(90, 330) / np.ptp(frame.corners, axis=0).max(),
            paint.uniform(17, 24) / min(frame.pitches),
        )
    image = image.resize(
        (max(round(image.width * scale), 1), max(round(image.height * scale), 1)),
        Image.Resampling.BILINEAR,
    )
    left, top = (round(VIEW / 2 - at * scale + paint.gauss(0, 26)) for at in middle)
    view = Image.new("RGB", (VIEW, VIEW), (128, 128, 128))
    view.paste(image, (left, top))
    across, down = np.divide(image.size, screen.image.size)
    moved = np.array([[across, 0, left], [0, down, top], [0, 0, 1]])
    answers = np.zeros((_ANSWERS, _ANSWERS, finding.FINDER.outputs))
    for drawn, matrix in screen.boards:
        _mark(answers, Placed(drawn, moved @ matrix))
    return np.asarray(view), answers


def _mark(answers: Floats, placed: Placed) -> None:
    board = placed.drawn.board
    steps = (np.arange(_ANSWERS) + 0.5) * finding.STRIDE
    pixels = np.stack(np.meshgrid(steps, steps), axis=-1)
    places = projected(np.linalg.inv(placed.matrix), pixels)
    inside = ((places > 0) & (places < board.size)).all(axis=-1)
    if (pitch := min(frame_of(placed).pitches)) < _CLEAREST_PITCH:
        answers[inside, finding.INSIDE] = -1 if pitch > _SMALLEST_PITCH else 0
        return
    places = places[inside]
    pixels = pixels[inside]
    across, down = (
        (projected(placed.matrix, places + way / 100) - pixels) * 100 for way in np.eye(2)
    )
    angles = 2 * np.pi * (places - 0.5)
    lengths = np.abs(np.column_stack([across[:, 0], down[:, 1]]))
    answers[inside] = np.column_stack(
        [
            np.ones(len(places)),
            places.astype(int) @ (1, board.width) == board.blank,
            np.cos(angles),
            np.sin(angles),
            np.log(lengths / finding.USUAL_PITCH),
            np.column_stack([across[:, 1], down[:, 0]]) / lengths,
        ]
    )


def _cells(paint: Painter, screen: Screen) -> tuple[list[NDArray[np.uint8]], list[int]]:
    """Some of a board's cells, from a frame that is a little off. Most boards without numbers are
    replaced, since those teach little."""
    while not screen.boards or (not any(screen.boards[0].drawn.shown) and paint.chance(0.7)):
        screen = draw_screen(paint)
    frame = frame_of(screen.boards[0])
    shown = screen.boards[0].drawn.shown
    error = min(frame.pitches) * paint.choice([0.01, 0.03, 0.06])
    corners = [[paint.gauss(at, error) for at in corner] for corner in frame.corners]
    cells = Frame.of(corners, frame.size).cells(screen.image, numbers.SIDE)
    chosen = (paint.sample(range(len(cells)), len(cells)) * 3)[:CELLS_A_SCREEN]
    if paint.chance(0.03):  # a board on its side must not pass for an upright one
        return [np.rot90(cells[c], paint.choice([1, 3])) for c in chosen], [NO_NUMBER] * len(chosen)
    return [cells[c] for c in chosen], [NO_NUMBER if (n := shown[c]) is None else n for c in chosen]
