"""Keeps every test away from the user's folders and screen."""

import os

import platformdirs
import pytest
from hypothesis import HealthCheck, settings

from solver.language import use_language

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the program has it
os.environ["LANGUAGE"] = "en"
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "quick",
    max_examples=60,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """One cache for the whole run, so that compiling and building happen once."""
    run = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:  # each worker's folder is inside the run's
        run = run.parent
    home = run / "cache"
    os.environ["SLIDEWISE_CACHE_HOME"] = str(home)
    return home / "slidewise"


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("SLIDEWISE_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: None)
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: tmp_path)
    yield tmp_path / "slidewise"
    use_language("en")


@pytest.fixture
def launch(data):
    """Starts the real app, as often as a test likes, on one data folder."""
    from tests.player import Player

    players = []

    def start(*words):
        players.append(Player(data, *words))
        return players[-1]

    yield start
    for player in players:
        player.quit()
