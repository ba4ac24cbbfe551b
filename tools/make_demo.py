"""Records the README's animation: the real app solving a seeded shuffle."""

import os
import tempfile
import time
from pathlib import Path
from random import Random

import pygame
from PIL import Image

import solver
from game.app import App
from game.desktop import window
from game.rules.game import Game
from game.session import Session
from game.storage import Storage
from solver.board import Size
from solver.puzzle import Puzzle
from solver.puzzle.goals import preset
from solver.puzzle.shuffles import shuffled

TARGET = Path(__file__).parents[1] / "docs" / "demo.gif"
SIZE = (704, 512)
FRAME_MILLISECONDS = 30


def record(folder: Path) -> list[Image.Image]:
    frames: list[Image.Image] = []
    goal = preset(Size(4, 4))
    game = Game(Puzzle(shuffled(goal, Random(7)), goal))
    solver.solve(game.board)  # so that the recording does not wait for the tables
    window.open_window(SIZE)
    surface = window.surface()
    app = App(Session(Storage(folder), lambda: len(frames) * FRAME_MILLISECONDS / 1000, game))

    def film(count: int, key: int | None = None) -> None:
        if key:
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
        for _ in range(count):
            app.frame()
            frames.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB")))
            time.sleep(0.005)

    film(35)
    film(50, pygame.K_SPACE)
    film(1, pygame.K_EQUALS)
    while not game.solved:
        film(1)
    film(70)
    app.close()
    return frames


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as scratch:
        recorded = record(Path(scratch))
    palette = recorded[60].quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in recorded)
    first.save(TARGET, save_all=True, append_images=rest, duration=FRAME_MILLISECONDS, loop=0)
