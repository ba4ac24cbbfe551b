"""A data folder that release 1.3 wrote during play, with every kind of game and record."""

import json
import shutil
from dataclasses import asdict
from datetime import date

import pytest

from game.settings import Settings
from game.storage import codec
from game.storage.records.record import Record
from game.storage.storage import Storage
from tests.checks import ROOT, run

SAMPLE = ROOT / "tests" / "samples" / "v4"
PRINTED = SAMPLE.with_name("v4-printed.csv")  # by that release's `records`
# By file: the title on resuming, the title once it is won by a shortest way, and a level's par.
GAMES = {
    # An own tray with letters
    "069c": ("3×2 · 2 moves", "3×2 · 13 moves · solved", 13),
    # An own tray on rails
    "201f": ("4×4 · 1 move", "4×4 · 3 moves · solved", 3),
    # From elsewhere, with two tiles to lift
    "99a2": ("3×3 · 3 moves", "3×3 · 6 moves", None),
    # A level with a block
    "9f6f": ("4×3 · 3 moves", "4×3 · 8 moves · solved", 8),
    # A level of the day
    "a5da": ("5×2 · 2 moves", "5×2 · 11 moves · solved", 11),
    # A tray of the day
    "c2ca": ("6×6 · 2 moves", "6×6 · 13 moves · solved", 13),
    # A daily, paused
    "ca44": ("4×4 · 3 moves", "4×4 · 28 moves · solved", None),
    # A marathon
    "cd19": ("3×3 · 26 moves", "3×3 · 43 moves", None),
    # Another like it
    "d5eb": ("4×3 · 2 moves", "4×3 · 5 moves · solved", 5),
}


def stored(path):
    fields = json.loads(path.read_text())
    del fields["version"]
    return fields


def stored_game(path):
    """With the one field that version 5 adds."""
    return stored(path) | {"missing": 0}


def encoded(game):
    return json.loads(json.dumps(codec.encode(game, 0)))


@pytest.fixture
def storage(data):
    shutil.copytree(SAMPLE, data)
    storage = Storage(data)
    yield storage
    storage.close()
    assert storage.notices.current is None
    assert not list(data.rglob("*.damaged-*"))


def test_each_unfinished_game_is_written_again_as_it_was(storage):
    in_hand = stored_game(SAMPLE / "game.json")
    assert encoded(storage.saves.load()) | {"id": in_hand["id"]} == in_hand
    earlier = {each["id"]: each for each in map(encoded, storage.saves.earlier(50).result())}
    assert earlier == {path.stem: stored_game(path) for path in SAMPLE.glob("earlier/*")}
    assert len(earlier) == len(GAMES)


def test_the_settings(storage):
    chosen = stored(SAMPLE / "settings.json")
    assert (chosen["theme"], chosen["keys"]) == ("dark", {"hint": "q"})
    assert asdict(storage.settings.load()) == asdict(Settings()) | chosen | {"pointer": "click"}
    assert chosen["pointer"] == "drag"  # which the usual choice now includes


def test_each_record_replays_and_is_printed_as_it_was(storage):
    records = [*storage.records.everything().result(), *storage.records.levels().result()]
    assert len(records) == 17
    assert [Record.of(record.unpack(), record.session) for record in records] == records
    assert run("records").stdout == PRINTED.read_text()


@pytest.mark.parametrize("imported", [False, True])
def test_the_stars_and_the_calendar(launch, data, imported):
    if not imported:
        shutil.copytree(SAMPLE, data)
    player = launch()
    player.press("t")
    if imported:
        player.drop(PRINTED)
    player.until(lambda: "★ 8 / " in player.text)
    assert player.session.keeper.progress == {
        "the-lift": (3, False, 7),
        "courtyard": (3, False, 12),
        "give-way": (2, True, 4),  # its hint now costs only one star
    }
    records = player.session.storage.records
    monday, tuesday = date(2026, 12, 21), date(2026, 12, 22)
    assert list(records.dailies().result().values()) == [(monday, 14, 1.3, 3, False)]
    levels = records.dailies(levels=True).result()
    assert {day: result.moves for day, result in levels.items()} == {monday: 7, tuesday: 8}
    player.quit()
    assert run("records").stdout == PRINTED.read_text()


def test_klotski_goes_on_along_its_shown_path(launch, data):
    shutil.copytree(SAMPLE, data)
    player = launch()
    assert player.title == "Slidewise 4×5 · 4 moves"
    player.press("end")
    assert player.title == "Slidewise 4×5 · 81 moves · solved"


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.exhaustive
def test_each_earlier_game_can_be_played_on(launch, data, name):
    resumed, won, par = GAMES[name]
    data.mkdir()
    shutil.copy(next(SAMPLE.glob(f"earlier/{name}*")), data / "game.json")
    player = launch()
    player.settle()
    assert player.title == f"Slidewise {resumed}"
    if par:
        assert player.level.par == par
    if player.game.paused:
        player.press("p")
    if player.screen == "follow":
        player.press(*["space"] * 3)
        assert "7 and 8" in player.text
    else:
        player.win()
    assert player.title == f"Slidewise {won}"
