"""Random input through the real app. `python -m tests.soak` runs the same rules for much longer."""

import tempfile
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pygame
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from game.storage import codec
from solver.board import follow
from tests.checks import ROOT
from tests.player import Player

KEYS = [
    *["up", "down", "left", "right", "space", "escape", "h"] * 4,
    *"zynrplmbvgeftoxjicuk?,.-+=0123456789",
    *[
        "return",
        "tab",
        "tab",
        "shift+tab",
        "f10",
        "ctrl+f",
        "backspace",
        "home",
        "end",
        "ctrl+c",
        "ctrl+shift+c",
        "ctrl+v",
    ],
]
PASTES = ["1 2 3/4 5 6/7 0 8", "1 2/0 3", "2 1/3 0", "U2RDL", "LLL9", "1 2 3 4 0 5", "\0é😀\n[", ""]
SIZES = [(1000, 720), (640, 480), (500, 900), (1300, 500), (120, 90), (1, 1)]
NOT_CLICKED = ("Build large tables", "Remove cache", "Export CSV")  # these have their own tests
fractions = st.floats(0, 0.999)


class RandomUse(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.no_dialogs = mock.patch("game.desktop.dialogs.choose_file", return_value=None)
        self.no_dialogs.start()
        self.folder = tempfile.TemporaryDirectory()
        self.player = Player(Path(self.folder.name), "--size", "3", "--seed", "1")

    def teardown(self):
        self.player.quit()
        self.no_dialogs.stop()
        self.folder.cleanup()

    @rule(keys=st.lists(st.sampled_from(KEYS), min_size=1, max_size=4))
    def press(self, keys):
        for key in keys:
            if key != "x" or self.player.screen != "records":
                self.player.queue_key(key)
        self.player.frame()

    @rule(
        which=fractions,
        start=st.tuples(fractions, fractions),
        end=st.tuples(fractions, fractions),
        meanwhile=st.lists(st.sampled_from(KEYS), max_size=1),
    )
    def click(self, which, start, end, meanwhile):
        ui = self.player.app.ui
        spots = [spot for spot in ui.hotspots if spot.name not in NOT_CLICKED]
        box = spots[int(which * len(spots))].box
        pixels = [tuple(int(v * ui.scale) for v in box.at(*place)) for place in (start, end)]
        under = ui.hotspot_at(ui.in_units(pixels[0]))
        if not (under and under.name in NOT_CLICKED):
            self.player.post(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=1)
            self.press(meanwhile)
            self.player.move(pixels[1])
            self.player.post(pygame.MOUSEBUTTONUP, pos=pixels[1], button=1)
            self.player.frame()

    @rule(place=st.tuples(fractions, fractions), notches=st.integers(-2, 2))
    def point_and_scroll(self, place, notches):
        width, height = self.player.app.ui.surface.get_size()
        self.player.post(pygame.MOUSEWHEEL, x=0, y=notches)
        self.player.move((int(place[0] * width), int(place[1] * height)))

    @rule(text=st.sampled_from(PASTES))
    def paste(self, text):
        self.player.paste(text)

    @rule()
    def drop_a_picture(self):
        self.player.post(pygame.DROPFILE, file=str(ROOT / "assets" / "pictures" / "reef.jpg"))
        self.player.frame()

    @rule(size=st.sampled_from(SIZES))
    def resize(self, size):
        self.player.resize(size)

    @rule(seconds=st.sampled_from([0.05, 0.7, 3]))
    def wait(self, seconds):
        self.player.frame(seconds)

    @rule()
    def save_and_load(self):
        player = self.player
        saves = player.session.storage.saves
        saves.save(player.game, player.time)
        player.flush()
        loaded = replace(saves.load(), id=player.game.id)
        assert codec.encode(loaded, 0) == codec.encode(player.game, player.time)

    @invariant()
    def the_board_is_legal_and_the_drawing_settles_on_it(self):
        game = self.player.game
        assert game.remaining.solvable()
        assert follow(game.puzzle.start, game.slides[1:]) == game.board
        with mock.patch.object(self.player, "time", self.player.time + 1):
            places = list(self.player.session.animator.positions())
        assert all(game.board.tiles[int(y * game.board.width + x)] == tile for tile, x, y in places)


TestRandomUse = RandomUse.TestCase
TestRandomUse.settings = settings(max_examples=25, stateful_step_count=80, phases=[Phase.generate])
