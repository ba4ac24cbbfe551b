"""Drives the real app with real pygame events, on a clock that the test controls."""

import math
import os
import re
import shutil
import time
from unittest import mock

import mss
import pygame
from PIL import Image

from game.app import App
from game.cli.arguments import declare
from game.cli.launch import open_session, requested_game
from game.desktop import clipboard, window
from game.storage.storage import Storage
from game.ui.mouse import DOUBLE_CLICK_SECONDS
from solver.cli.arguments import parse
from solver.engines import Request
from solver.language import tr
from solver.runner import run
from solver.trays.moves import moves_along
from solver.trays.puzzle import TrayPuzzle
from tests.checks import run as run_command

PATIENCE = float(os.environ.get("SLIDEWISE_TEST_PATIENCE", 120))  # seconds
_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "cmd": pygame.KMOD_LMETA}
# Random keys can ask for the screen to be watched, and it is the user's own.
mock.patch("mss.MSS", side_effect=mss.ScreenShotError("this is a test")).start()


class DrawnDesktop:
    """Stands in for the screen, with other games' windows on it."""

    whole = pygame.Rect(0, 0, 1200, 700)

    def __init__(self):
        self.monitors, self.grabs = [self.whole], 0
        self.show()

    def show(self, *windows):
        image = Image.new("RGB", self.whole.size, "teal")
        for content, corner in windows:
            image.paste(content, corner)
        self.image = image

    def grab(self, place):
        self.grabs += 1
        return self.image.crop((*place.topleft, *place.bottomright))

    def measure(self):
        pass

    def close(self):
        pass


class StrictApp(App):
    """The real one tells the player of an error and goes on, which would hide it from a test."""

    def report(self, error):
        raise error


class Player:
    def __init__(self, folder, *words):
        window.open_window()
        window.resize((1000, 720))
        pygame.event.clear()
        self.time, self.clipboard = 1000.0, ""
        self._clicked = (-100, -100)
        arguments = parse(words, declare)
        game = requested_game(arguments)
        self.session = open_session(arguments, game, Storage(folder), lambda: self.time)
        self.app = StrictApp(self.session)

    @property
    def game(self):
        return self.session.game

    @property
    def level(self):
        return getattr(self.game.origin, "level", None)

    @property
    def playback(self):
        return self.session.animator.playback

    @property
    def title(self):
        return window.title()

    @property
    def screen(self):
        return self.app.screens.screen.id

    @property
    def text(self):
        """All that the window says."""
        return " ".join(text for text, _ in self.app.ui.texts)

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))

    def frame(self, seconds=1 / 60):
        self.time += seconds
        with mock.patch.multiple(clipboard, copy=self._copy, paste=lambda: self.clipboard):
            self.app.frame()

    def _copy(self, text):
        self.clipboard = text
        return True

    def queue_key(self, key):
        *held, name = key.split("+") if key != "+" else ["+"]
        held, name = (["shift"], "/") if key == "?" else (held, name)
        code, mod = (
            pygame.key.key_code(re.sub("^(page|left|right)(?=.)", r"\1 ", name)),
            sum(_MODIFIERS[word] for word in held),
        )
        self.post(pygame.KEYDOWN, key=code, mod=mod, unicode=name if len(name) == 1 else "")
        self.post(pygame.KEYUP, key=code, mod=mod)

    def press(self, *keys):
        for key in keys:
            self.queue_key(key)
            self.frame()

    def spot(self, name):
        return next(spot for spot in self.app.ui.hotspots if spot.name in (name, tr(name)))

    def pixel(self, name, across=0.5, down=0.5):
        return tuple(round(v * self.app.ui.scale) for v in self.spot(name).box.at(across, down))

    def cell(self, cell, size=None):
        width, height = size or self.game.puzzle.size
        return self.pixel("Board", (cell % width + 0.5) / width, (cell // width + 0.5) / height)

    def move(self, pixel):
        self.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
        self.frame()

    def drag(self, start, end):
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        if start != end:
            self.move(end)
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
        self.frame()

    def click(self, *targets):
        """Controls by name, cells by number, or pixels."""
        for target in targets:
            if isinstance(target, str):
                target = self.pixel(target)
                if math.dist(target, self._clicked) < 20:  # a person reads it first
                    self.frame(DOUBLE_CLICK_SECONDS + 0.01)
            elif isinstance(target, int):
                target = self.cell(target)
            self._clicked = target
            self.drag(target, target)

    def click_fast(self, pixel, times=2, seconds=0.15):
        for _ in range(times):
            self.drag(pixel, pixel)
            self.frame(seconds)

    def paste(self, text):
        self.clipboard = text
        self.press("ctrl+v")

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frame()
        self.settle()

    def play_with(self, path):
        self.drop(path)
        self.click("Play with it")
        self.press("escape")

    def resize(self, size):
        window.resize(size)
        self.post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])
        self.frame()

    def until(self, condition, seconds_a_frame=0.0):
        """The deadline only keeps a broken test from hanging."""
        deadline = time.monotonic() + PATIENCE
        pause = 0.001
        while not condition():
            assert time.monotonic() < deadline, f"still waiting, at: {self.text}"
            time.sleep(pause)
            if not seconds_a_frame:  # it waits for a thread, which drawing would slow down
                pause = min(2 * pause, 0.04)
            self.frame(seconds_a_frame)
        self.frame(0)

    def settle(self):
        self.until(lambda: not self.session.is_waiting)

    def flush(self):
        """Wait until all that has been handed to the storage is written."""
        self.session.storage.saves.earlier(0).result(60)

    def win(self, seconds_a_move=0.1):
        """By the arrow keys or by dragging, with no help that the game can see."""
        if isinstance(puzzle := self.game.remaining, TrayPuzzle):
            width = puzzle.size.width
            for move in moves_along(puzzle.start, run(Request(puzzle)).path[1:]):
                self.drag(*(self.cell(y * width + x) for y, x in (move.piece.at, move.to)))
                self.frame(seconds_a_move)
            self.settle()
            return
        keys = {"U": "up", "D": "down", "L": "left", "R": "right"}
        for letter in run(Request(self.game.remaining, many=True)).directions:
            self.queue_key(keys[letter])
            self.frame(seconds_a_move)
        self.settle()

    def exported(self, path):
        """Quit, export the records, and empty the data folder, as for a move to a new computer."""
        self.quit()
        path.write_text(run_command("records").stdout)
        shutil.rmtree(self.session.storage.folder)
        return path

    def quit(self):
        return self.app.close()
