"""Keeps every test away from the user's folders and screen."""

import os
import re
import tempfile
from datetime import date, datetime
from functools import partial
from importlib import import_module
from pathlib import Path

import platformdirs
import pygame
import pytest
from hypothesis import HealthCheck, settings

from solver.analysis.routes import find_route
from solver.board import Size
from solver.compiled.beam.resources import kernels_for
from solver.compiled.patterns.resources import tables_for
from solver.compiled.slides.resources import slide_tables_for
from solver.compiled.trays.resources import TRAY_CODE
from solver.language import use_language
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the program has it
os.environ["LANGUAGE"] = "en"
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "quick",
    max_examples=20,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=60)
settings.load_profile("quick")


def pytest_configure(config):
    """One cache for the whole run. The workers inherit the variable."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        home = tempfile.TemporaryDirectory(prefix="slidewise-tests-", ignore_cleanup_errors=True)
        config.add_cleanup(home.cleanup)
        os.environ["SLIDEWISE_CACHE_HOME"] = home.name


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """Compile once, before any test, so that no stand-in takes the place of a compiled search."""
    if "PYTEST_XDIST_WORKER" in os.environ or session.config.option.collectonly:
        return
    four, five = (TilePuzzle(preset(size), preset(size)) for size in (Size(4, 4), Size(5, 5)))
    resources = [tables_for(four), slide_tables_for(four), kernels_for(five), TRAY_CODE]
    for future in [resource.begin() for resource in resources]:
        if error := future.exception():
            pytest.exit(f"The tests need the compiled searches, but {error}.", returncode=1)


@pytest.fixture(scope="session")
def cache():
    return Path(os.environ["SLIDEWISE_CACHE_HOME"]) / "slidewise"


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("SLIDEWISE_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: None)
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: tmp_path)
    yield tmp_path / "slidewise"
    use_language("en")


@pytest.fixture(autouse=True)
def fonts_started():
    """Opening the window starts them, and some tests draw or measure text without one."""
    pygame.font.init()


@pytest.fixture(scope="session")
def calendar_readers():
    """The modules that ask what day it is."""
    root = Path(__file__).parents[1]
    return [
        import_module(".".join(path.relative_to(root).with_suffix("").parts))
        for package in ("game", "solver")
        for path in (root / package).rglob("*.py")
        if re.search(rb"date\.today\(|datetime\.now\(", path.read_bytes())
    ]


@pytest.fixture(autouse=True)
def today(calendar_readers, monkeypatch):
    """Each test begins at noon on one day, so that none meets midnight or another daily puzzle."""
    noon = datetime(2027, 3, 17, 12)
    shift = noon - datetime.now()

    class Date(date):
        @classmethod
        def today(cls):
            return noon.date()

    class Datetime(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + shift

    for module in calendar_readers:
        for name, stand_in in (("date", Date), ("datetime", Datetime)):
            if hasattr(module, name):
                monkeypatch.setattr(module, name, stand_in)
    return noon.date()


@pytest.fixture
def launch(data, monkeypatch):
    """Starts the real app, as often as a test likes, on one data folder."""
    from tests.player import Player

    # Each large board is searched for its stars as it is dealt, and tests wait for every search.
    monkeypatch.setattr("game.coaching.par.find_route", partial(find_route, seconds=0.1))
    players = []

    def start(*words):
        players.append(Player(data, *words))
        return players[-1]

    yield start
    for player in players:
        player.quit()
