"""Fits the weights that turn the measures of a seam into the chance that two pieces fit."""

import numpy as np

from solver.errors import InvalidBoardError
from solver.pictures import costs, pieces
from solver.pictures.frame import Floats
from tools.reader.examples import frame_of
from tools.reader.paint import Materials, Painter
from tools.reader.screens import draw_screen

_LARGEST = 25  # cells: the pairs of a larger board would swamp the others
_NEWTON_STEPS = 12


def fit_seams(materials: Materials, count: int, seed: int) -> None:
    """By logistic regression, over every pair of pieces on that many screens."""
    pairs = [pair for n in range(count) for pair in _pairs(Painter(materials, f"{seed} {n}"))]
    measures, misfits = (np.concatenate(column) for column in zip(*pairs, strict=True))
    weights = np.zeros(measures.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-measures @ weights))
        curvature = measures.T * (chances * (1 - chances)) @ measures
        weights += np.linalg.solve(curvature, measures.T @ (misfits - chances))
    print(f"SEAM_WEIGHTS = {tuple(weights.round(2).tolist())}")


def _pairs(paint: Painter) -> list[tuple[Floats, Floats]]:
    """Side by side, and then one above the other: their measures, and 1 if they do not fit."""
    screen = draw_screen(paint, "picture")
    if not screen.boards or (board := screen.boards[0].drawn.board).size.cells > _LARGEST:
        return []
    try:
        parts = pieces.cut(screen.image, frame_of(screen.boards[0]))
    except InvalidBoardError:  # it is too small
        return []
    homes = np.array(board.tiles) - 1
    real = np.outer(homes >= 0, homes >= 0) & ~np.eye(len(homes), dtype=bool)
    beside = (homes - homes[:, None] == 1) & (homes % board.width > 0)
    below = homes - homes[:, None] == board.width
    both = zip(costs.seam_measures(parts, board.blank), (beside, below), strict=True)
    return [(measures[real], 1.0 - fits[real]) for measures, fits in both]
