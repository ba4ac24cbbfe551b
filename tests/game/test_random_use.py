"""Random input through the real app. `python -m tests.soak` runs the same rules for much longer."""

import json
import logging
import sqlite3
import tempfile
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from unittest import mock

import pygame
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from game.commands import COMMANDS, speed_bindings
from game.events import Ended
from game.rules.journey import levels
from game.rules.levels import level_game
from game.rules.modes import MODES
from game.screens.assistant.watcher import boards_on
from game.screens.boards.tiles import sliding
from game.storage import codec
from game.storage.json_file import DamagedError
from game.storage.storage import Storage
from solver.board import Board, Size, follow, neighbours
from solver.engines import Request
from solver.errors import InvalidBoardError, UnavailableError
from solver.pictures.files import PictureError
from solver.pictures.reading import read
from solver.runner import run
from solver.tiles.puzzle import as_ordinary, as_tiles
from tests.checks import ROOT, exhaustive, numbered_screenshot
from tests.player import DrawnDesktop, Player

KEYS = [
    *["up", "down", "left", "right", "space", "escape", "return", "tab", "h"] * 4,
    *["u", "backspace"] * 2,
    *sorted({key for command in COMMANDS.values() for key in command.keys.split()} - {"_"}),
    "shift+tab",
]
PASTES = ["1 2 3/4 5 6/7 0 8", "1 2/0 3", "2 1/3 0", "U2RDL", "LLL9", "1 2 3 4 0 5", "\0é😀\n[", ""]
PASTES += ["tray AB./C.# goal ..A/... faces .N./...", "A:R B:D", "Mary Jane"]
PASTES += ["tray AB./... goal ..A/...\ntray A.B/... goal .../..A\noops"]
PASTES += ["Slidewise · 0.900 · 2 moves\nScramble: 0 1/3 2\nSolution: LU\nMove times (ms): 0 900"]
BINDINGS = [{}, {}, speed_bindings(), {"undo": "h", "hint": "", "slide-U": "i", "picture": "up"}]
SIZES = [(1000, 720), (640, 480), (500, 900), (1300, 500), (120, 90), (1, 1)]
FOR_THE_PLAYER = (DamagedError, InvalidBoardError, PictureError, UnavailableError)
fractions = st.floats(0, 0.999)
OTHER_GAME = Board(3, 3, (4, 1, 3, 7, 2, 5, 0, 8, 6))
readings = {}
sightings = {}


def read_once(image):
    """The same few pictures come again and again, and each takes a second or two to read."""
    if (pixels := hash(image.tobytes())) not in readings:
        try:
            readings[pixels] = read(image)
        except InvalidBoardError:
            readings[pixels] = None  # a kept error would keep every frame that it passed through
    if not readings[pixels]:
        raise InvalidBoardError("No puzzle was found.")
    return readings[pixels]


def sight_once(screen, *others):
    if (pixels := hash(screen.tobytes())) not in sightings:
        sightings[pixels] = boards_on(screen, *others)
    return sightings[pixels]


class RandomUse(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.outside = ExitStack()
        folder = Path(self.outside.enter_context(tempfile.TemporaryDirectory()))
        self.desktop = DrawnDesktop()
        for name, result in [  # what reaches beyond the data folder has tests of its own
            ("game.desktop.dialogs.choose_file", None),
            ("game.screens.assistant.lookout.Desktop", self.desktop),
            ("PIL.ImageGrab.grabclipboard", None),
            ("platformdirs.user_downloads_path", folder),
        ]:
            self.outside.enter_context(mock.patch(name, lambda *_, result=result: result))
        self.outside.enter_context(mock.patch("solver.pictures.reading.read", read_once))
        self.outside.enter_context(
            mock.patch("game.screens.assistant.lookout.boards_on", sight_once)
        )
        self.screenshot = folder / "screenshot.png"
        numbered_screenshot(OTHER_GAME).save(self.screenshot)
        self.failures = failures = []  # mistakes that the game would only show as a notice

        def note(record):
            error = record.exc_info and record.exc_info[1]
            is_about_a_drawn_tray = str(error).startswith(("This tray cannot be", "BFS stopped"))
            if error and not (isinstance(error, FOR_THE_PLAYER) or is_about_a_drawn_tray):
                failures.append(record)

        handler = logging.Handler(logging.ERROR)
        handler.emit = note
        logging.getLogger("game").addHandler(handler)
        self.outside.callback(logging.getLogger("game").removeHandler, handler)
        self.player, self.finished = Player(folder, "--size", "3", "--seed", "1"), set()
        self.player.session.events.listen(Ended, lambda event: self.finished.add(event.game.id))

    def teardown(self):
        """Nothing is lost: every finished game is recorded, and the last game is there."""
        with self.outside:
            assert self.player.quit()
            storage = Storage(self.player.session.storage.folder)
            assert storage.saves.load().history.full_path == self.player.game.history.full_path
            storage.close()
            if self.finished:
                with closing(sqlite3.connect(storage.folder / "records.sqlite")) as database:
                    assert self.finished == {
                        id for (id,) in database.execute("SELECT id FROM games")
                    }
            assert not list(storage.folder.rglob("*.damaged-*"))

    @rule(keys=st.lists(st.sampled_from(KEYS), min_size=1, max_size=4))
    def press(self, keys):
        for key in keys:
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
        box = ui.hotspots[int(which * len(ui.hotspots))].box
        pixels = [tuple(int(v * ui.scale) for v in box.at(*place)) for place in (start, end)]
        self.player.post(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=1)
        self.press(meanwhile)
        self.player.move(pixels[1])
        self.player.post(pygame.MOUSEBUTTONUP, pos=pixels[1], button=1)
        self.player.frame()

    @rule(mode=st.sampled_from(sorted(MODES)), side=st.integers(2, 4))
    def start_a_mode(self, mode, side):
        self.player.app.screens.to_game()
        self.player.session.dealer.new_game(Size(side, side), MODES[mode], boards=2)
        self.player.frame()

    @rule(
        level=st.sampled_from(
            ["one-slide", "star", "poland", "corridor", "first-train", "the-elbow", "give-way"]
        )
    )
    def start_a_level(self, level):
        self.player.app.screens.to_game()
        self.player.session.begin(level_game(levels()[level]))
        self.player.frame()

    @rule()
    def solve_by_hand(self):
        """Random keys would hardly ever win."""
        game = self.player.game
        if self.player.screen == "play" and game.puzzle.size.cells <= 16:
            method = "human" if as_ordinary(game.puzzle) else "bfs"
            for cell in run(Request(game.remaining, method)).path[1:]:
                self.player.session.make_moves([cell])
            self.player.frame()

    def watch_another_game(self, random):
        """Only the soak does this, since it waits for the other game to be found."""
        player, board = self.player, OTHER_GAME
        player.app.screens.to_game()
        player.app.screens.open("screen")

        def is_led_on(board):
            has_left = player.screen != "screen"  # for a picture that was dropped just before
            return has_left or (player.game.following and player.game.board == board)

        for _ in range(6):
            self.desktop.show((numbered_screenshot(board).reduce(2), (20, 40)))
            player.until(partial(is_led_on, board), 0.1)
            board = follow(board, [random.choice(neighbours(board.size)[board.blank])])

    @rule(relaxed=st.sampled_from([False, False, False, True]))
    def change_the_pace(self, relaxed):
        self.player.session.choose("relaxed", relaxed)

    @rule(keys=st.sampled_from(BINDINGS))
    def rebind(self, keys):
        self.player.session.choose("keys", keys)

    @rule(place=st.tuples(fractions, fractions), notches=st.integers(-2, 2))
    def point_and_scroll(self, place, notches):
        width, height = self.player.app.ui.surface.get_size()
        self.player.post(pygame.MOUSEWHEEL, x=0, y=notches)
        self.player.move((int(place[0] * width), int(place[1] * height)))

    @rule(text=st.sampled_from(PASTES))
    def paste(self, text):
        self.player.paste(text)

    @rule(puzzle=st.booleans())
    def drop_a_picture(self, puzzle):
        path = self.screenshot if puzzle else ROOT / "assets" / "pictures" / "reef.jpg"
        self.player.post(pygame.DROPFILE, file=str(path))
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
        loaded = saves.load()
        loaded.id = player.game.id
        assert codec.encode(loaded, 0) == codec.encode(player.game, player.time)
        for record in player.session.storage.records.history(player.game.category, 0, 3).result(60):
            record.unpack()

    @invariant()
    def the_board_is_legal_and_the_drawing_settles_on_it(self):
        game = self.player.game
        assert game.remaining.checked()
        tiles = as_tiles(game.puzzle)
        assert not tiles or tiles.blocks.isdisjoint(game.history.full_path)
        assert not self.failures, self.failures[0].exc_info
        assert (
            game.puzzle.after(game.puzzle.start, game.history.full_path[1:]) == game.history.state
        )
        assert not (game.locked and self.player.session.automatic), (game, self.player.text)
        job = self.player.session.job
        assert job is None or job.request.puzzle == game.remaining
        saved = codec.encode(game, self.player.time)
        assert codec.encode(codec.decode(json.loads(json.dumps(saved))), 0) == saved
        assert game.clock.running_since is None or not (game.paused or game.outcome)
        animator = self.player.session.animator
        assert animator.state == game.history.state
        with mock.patch.object(self.player, "time", self.player.time + 1):
            assert not animator.fraction_left
            places = sliding(animator) if tiles else []
        assert all(game.board.tiles[int(y * game.board.width + x)] == tile for tile, x, y in places)


@pytest.mark.parametrize("sessions", [2, exhaustive(15)])
def test_random_use(sessions):
    chosen = settings(max_examples=sessions, stateful_step_count=80, phases=[Phase.generate])
    run_state_machine_as_test(RandomUse, settings=chosen)
