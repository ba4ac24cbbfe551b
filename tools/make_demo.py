"""Records the manual's animation and pictures from the real app, driven as a player would."""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import pygame
from PIL import Image, ImageDraw

import solver
from game.app import App
from game.desktop import window
from game.main_session import MainSession
from game.rules.endless import fresh_game
from game.rules.game import shuffled_game
from game.rules.journey import chapters
from game.rules.levels import level_game
from game.rules.modes import CLASSIC
from game.storage.storage import Storage
from solver.analysis.difficulty import TRAFFIC
from solver.analysis.fresh_trays import fresh_tray
from solver.board import Size
from solver.engines import Request
from solver.runner import run
from solver.runtime.threads import Stop
from solver.tiles.goals import preset
from solver.tiles.shuffles import shuffled

ROOT = Path(__file__).parents[1]
TARGET = ROOT / "docs" / "pictures"
FRAME_MILLISECONDS = 40
GOAL = preset(Size(4, 4))


class Camera:
    def __init__(self, folder: Path, size: tuple[int, int]) -> None:
        window.open_window(size)
        self.frames: list[Image.Image] = []
        self.seconds = 0.0
        self.pointer = -99.0, -99.0
        game = shuffled_game(GOAL, CLASSIC, Random(7))
        self.session = MainSession(Storage(folder), lambda: self.seconds, game)
        self.app = App(self.session)

    def film(self, count: int = 1) -> None:
        for _ in range(count):
            self.seconds += FRAME_MILLISECONDS / 1000
            self.app.frame()
            surface = window.surface()
            x, y = self.pointer
            frame = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
            arrow = [(0, 0), (0, 21), (5, 16), (9, 25), (13, 23), (9, 15), (16, 15)]
            ImageDraw.Draw(frame).polygon([(x + a, y + b) for a, b in arrow], "black", "white")
            self.frames.append(frame)

    def wait(self, done: Callable[[], object]) -> None:
        """With the game's clock stopped, for work in the background."""
        self.app.frame()
        while not done():
            time.sleep(0.01)
            self.app.frame()

    def press(self, *keys: int) -> None:
        for key in keys:
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
            pygame.event.post(pygame.event.Event(pygame.KEYUP, key=key))
            self.wait(lambda: not self.session.tasks.busy)

    def click(self, name: str, across: float = 0.5, down: float = 0.5) -> None:
        ui = self.app.ui
        spot = next(spot for spot in ui.hotspots if spot.name == name)
        x, y = (value * ui.scale for value in spot.box.at(across, down))
        for left in range(8, 0, -1):
            share = min(2 / left, 1)
            self.pointer = (
                self.pointer[0] + (x - self.pointer[0]) * share,
                self.pointer[1] + (y - self.pointer[1]) * share,
            )
            self.film()
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.event.Event(kind, pos=(x, y), button=1))
        self.film(6)

    def still(self, name: str) -> None:
        self.wait(lambda: not self.session.tasks.busy)
        self.pointer = (-99, -99)
        self.session.notices.clear_passing()
        self.film(30)
        self.frames[-1].save(TARGET / f"{name}.png", optimize=True)


def animation(camera: Camera) -> None:
    camera.pointer = (600, 300)
    camera.wait(lambda: camera.session.par.route)
    camera.film(15)
    for _ in range(4):
        cell = solver.solve(camera.session.game.board).blank_path[1]
        camera.click("Board", (cell % 4 + 0.6) / 4, (cell // 4 + 0.65) / 4)
    camera.click("Solve")
    camera.wait(lambda: camera.session.animator.playback)
    camera.film(35)
    camera.press(pygame.K_EQUALS)
    while not camera.session.game.solved:
        camera.film()
    camera.film(50)
    palette = camera.frames[0].quantize(192, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in camera.frames)
    first.save(
        TARGET / "demo.gif", save_all=True, append_images=rest, duration=FRAME_MILLISECONDS, loop=0
    )


def stills(camera: Camera, folder: Path) -> None:
    session = camera.session
    camera.press(pygame.K_c)
    camera.click("The last two of a row")
    camera.click("Try it yourself")
    camera.still("learn")

    camera.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    for level in chapters()[3].levels[:7]:
        session.begin(level_game(level))
        path = run(Request(level.puzzle)).path
        for cell in (path[1], path[0]) * (level.number % 3 == 0) + path[1:]:
            session.make_moves([cell])
    camera.press(pygame.K_RETURN, pygame.K_m)
    camera.still("journey")

    tray, par = fresh_tray(TRAFFIC, "medium", Random(3), Stop())
    session.begin(fresh_game(TRAFFIC, "medium", tray, par))
    camera.press(pygame.K_ESCAPE)
    camera.still("traffic")
    camera.press(pygame.K_F2)
    camera.still("home")

    camera.press(pygame.K_x)
    screenshot(folder / "photo.png")
    pygame.event.post(pygame.event.Event(pygame.DROPFILE, file=str(folder / "photo.png")))
    camera.still("elsewhere")


def screenshot(path: Path) -> None:
    picture = Image.open(ROOT / "assets" / "pictures" / "harbour.jpg").resize((600, 600))
    table = Image.new("RGB", (860, 780), (150, 112, 78))
    table.paste((20, 20, 26), (130, 90, 730, 690))
    for cell, tile in enumerate(shuffled(GOAL, Random(5)).tiles):
        if tile:
            y, x = (150 * n for n in divmod(tile - 1, 4))
            piece = picture.crop((x + 3, y + 3, x + 147, y + 147))
            table.paste(piece, (133 + cell % 4 * 150, 93 + cell // 4 * 150))
    table.rotate(7, Image.Resampling.BICUBIC, fillcolor=(150, 112, 78)).save(path)


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as scratch:
        camera = Camera(Path(scratch), (768, 560))
        animation(camera)
        stills(camera, Path(scratch))
        camera.app.close()
