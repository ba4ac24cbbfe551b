"""Locks, full disks, odd values and kills: nothing is lost, and nothing untrue is said."""

import csv
import errno
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from functools import partial
from unittest import mock

import pytest

from game.rules.scoring import Category
from game.storage.json_file import Format
from game.storage.records import records
from game.storage.storage import Storage
from tests.checks import ROOT, exhaustive, objects, run, wait_for

SAMPLES = ROOT / "tests" / "samples" / "v1"
BEGUN = ["left", "right", "up", "down"] * 3
KEPT = "unfinished game is kept"


@pytest.fixture
def old(data):
    shutil.copytree(SAMPLES, data)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def stored(data):
    return sql(data / "records.sqlite", "SELECT count(*) FROM games")[0][0]


@contextmanager
def locked(data):
    with closing(sqlite3.connect(data / "records.sqlite", timeout=60)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def full(data):
    error = OSError(errno.ENOSPC, "No space left on device")
    with locked(data), mock.patch("tempfile.mkstemp", side_effect=error):
        yield


@pytest.mark.parametrize("trouble", [locked, full])
@pytest.mark.parametrize("quits_at_once", [True, exhaustive(False)])
def test_what_could_not_be_written_is_retried(launch, old, data, trouble, quits_at_once):
    player = launch("--size", "3")
    with trouble(data):
        player.win()
        player.press("n", *BEGUN)
        left = player.game.board
        player.press("n", *BEGUN)
        player.frame(1)
        player.settle()
        assert "keep trying" in player.text
    if quits_at_once:
        assert player.quit()
    else:
        player.until(lambda: "keep trying" not in player.text)
    wait_for(lambda: stored(data) == 3)
    wait_for(lambda: json.loads((data / "game.json").read_text())["id"] == player.game.id)
    assert left in [game.board for game in Storage(data).saves.earlier(9).result()]


@pytest.mark.exhaustive
def test_a_locked_database_holds_up_no_save_and_a_kill_loses_no_win(launch, old, data, tmp_path):
    player = launch("--size", "3")
    with locked(data):
        player.win()
        player.press("n", "t", "x")
        player.settle()
        assert (
            "Cannot read your records just now (another program has locked records.sqlite)"
            in player.text
        )
        assert "games yet" not in player.text
        player.press("escape")
        with mock.patch.object(records.Database, "run", lambda *_, **__: time.sleep(2)):
            player.press("t", "escape", *BEGUN)
            player.frame(1)
            player.flush()
            killed = shutil.copytree(data, tmp_path / "killed" / "slidewise")
    assert json.loads((killed / "game.json").read_text())["moves"] == player.game.history.moves > 5
    assert len(objects(run("records", "--json", SLIDEWISE_DATA_HOME=killed.parent))) == 3
    assert (stored(killed), list(killed.glob("unrecorded/*"))) == (3, [])


@pytest.mark.parametrize("trouble", ["none", "full", "newer"])
def test_kept_is_said_only_of_a_game_that_is_on_the_disk(launch, old, data, trouble):
    if trouble == "newer":
        (data / "game.json").write_text('{"version": 99}')
    player, said = launch("--size", "3"), []
    player.settle()
    player.press(*BEGUN)
    with full(data) if trouble == "full" else locked(data):
        player.press("n")
        player.settle()
    while notice := player.session.notices.current:
        said.append(notice)
        player.session.notices.dismiss()
    assert (KEPT in " ".join(said)) == (trouble == "none")


@pytest.mark.parametrize("change", ["seconds = ''", "moves = 'x'", "slides = x'ff'", "width = 2.5"])
def test_a_bad_cell_costs_only_its_own_row(launch, old, data, change):
    sql(data / "records.sqlite", f"UPDATE games SET {change} WHERE number = 2")
    player = launch()
    player.press("t")
    player.until(lambda: "Skipped 1 game " in player.text and " 5.000 " in player.text)
    done = run("records")
    assert ("Skipped 1 game " in done.stderr, len(done.stdout.splitlines())) == (True, 2)
    assert (stored(data), list(data.glob("*damaged*"))) == (2, [])


def test_a_mistake_in_our_sql_sets_nothing_aside(old, data, monkeypatch):
    monkeypatch.setattr(records, "_BESTS", "SELECT no_such_column FROM games")
    error = Storage(data).records.standing(Category(3, 3, "random")).exception()
    assert ("no_such_column" in str(error), stored(data)) == (True, 2)


def test_an_emptied_database_is_reported(launch, old, data):
    (data / "records.sqlite").write_bytes(b"")
    player = launch()
    player.until(lambda: "records.sqlite was damaged" in player.text)


def test_an_unreadable_picture_is_not_damaged(launch, old, data):
    (data / "picture.png").unlink()
    (data / "picture.png").mkdir()
    player = launch()
    player.until(lambda: "Cannot read" in player.text)
    player.quit()
    assert not list(data.glob("*damaged*"))


@pytest.mark.parametrize("odd", ["sepia", 1, None, ["dark"]])
def test_an_unknown_setting_spoils_no_other_and_windows_share_theirs(data, odd):
    data.mkdir()
    fields = {"version": 1, "theme": odd, "pointer": "hover", "unheard": "of"}
    (data / "settings.json").write_text(json.dumps(fields))
    windows = Storage(data), Storage(data)
    loaded = [window.settings.load() for window in windows]
    assert (loaded[0].theme, loaded[0].pointer) == ("wood", "hover")
    assert "value for theme" in windows[0].notices.current
    for window, choice in zip(windows, [("animation", "off"), ("colours", "rows")], strict=True):
        window.settings.save(*choice)
        window.close()
    after = json.loads((data / "settings.json").read_text())
    assert after | {"version": 1} == fields | {
        "animation": "off",
        "colours": "rows",
        "search_figures": True,
    }


def test_a_custom_goal_outlasts_a_win_and_a_relaunch(launch):
    player = launch("--size", "3", "--goal", "spiral")
    player.win()
    player.quit()
    game = launch().game
    assert (game.puzzle.goal, game.solved) == (player.game.puzzle.goal, False)


def test_the_latest_game_comes_back_after_the_clock_has_gone_back(launch, old, data):
    for path in data.glob("earlier/*"):
        os.utime(path, (time.time() + 10**6,) * 2)
    player = launch("--size", "3")
    player.press(*BEGUN)
    left = player.game.board
    player.press("n", "b")
    player.settle()
    assert player.game.board == left


def test_a_deal_that_fails_says_so_and_ends(launch):
    player = launch()
    player.session.choose("difficulty", "easy")
    with mock.patch("game.dealer.scramble", side_effect=MemoryError):
        player.press("n")
        player.settle()
    assert ("ran out of memory" in player.text, "Shuffling" in player.text) == (True, False)


def test_which_games_are_kept_and_deleting_them(launch, data):
    def shelved():
        player.settle()
        player.flush()
        return len(list(data.glob("earlier/*.json")))

    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.press("n", "left", "right", "up", "down", "n")
    assert shelved() == 1  # only the typed board
    player.press(*BEGUN, "n", *BEGUN, "n", "g")
    assert shelved() == 3
    for button, left in [
        ("Delete", 2),
        ("Undo", 3),
        ("Delete all", 3),
        ("Delete every page, for good?", 0),
    ]:
        player.click(button)
        assert shelved() == left


def test_a_format_runs_the_migrations_that_a_file_lacks():
    steps = [lambda fields, name=name: fields | {name: 1} for name in "ab"]
    parsed = [Format(sorted, steps).parse(b'{"version": %d}' % n, "") for n in (1, 2, 3)]
    assert parsed == [["a", "b", "version"], ["b", "version"], ["version"]]


def test_an_old_database_that_cannot_be_migrated_is_still_read(old, data):
    storage_error = PermissionError(errno.EACCES, "Permission denied")
    with mock.patch("tempfile.mkstemp", side_effect=storage_error):
        storage = Storage(data)
        first, second = storage.records.everything().result(60)
        assert (first.seconds, second.marks, storage.notices.current) == (5.0, "hint", None)
        storage.records.delete(first)
        wait_for(lambda: "Cannot save" in (storage.notices.current or ""))
        assert sql(data / "records.sqlite", "PRAGMA user_version") == [(1,)]
    storage.close()
    assert sql(data / "records.sqlite", "SELECT deleted FROM games ORDER BY number") == [(1,), (0,)]


@pytest.mark.parametrize(
    ("version", "statement"),
    [
        (1, "BEGIN"),
        (1, "ADD dnf"),
        (1, "user_version ="),
        (1, "COMMIT"),
        (2, "SET game"),
        (3, "journal_mode"),
        (3, "DROP TABLE"),
    ],
)
def test_a_kill_during_the_migration(data, version, statement):
    samples = SAMPLES.with_name(f"v{version}")
    shutil.copytree(samples, data)
    code = f"""
import os, sqlite3
from game.storage.storage import Storage
def connect(*arguments, real=sqlite3.connect, **options):
    database = real(*arguments, **options)
    database.set_trace_callback(lambda sql: {statement!r} in sql and os._exit(9))
    return database
sqlite3.connect = connect
Storage().close()
"""
    assert subprocess.call([sys.executable, "-c", code], cwd=ROOT) == 9
    assert sql(data / "records.sqlite", "PRAGMA user_version") == [(version,)]
    assert objects(run("records", "--json")) == released_records(version)
    rows = "SELECT * FROM games"
    assert sql(data / f"records.sqlite.v{version}", rows) == sql(samples / "records.sqlite", rows)


def released_records(version):
    """What the release of version 3 printed for those samples."""
    return json.loads((SAMPLES.parent / "printed.json").read_text())[str(version)]


@pytest.mark.parametrize("migrating", [False, True])
def test_creating_or_migrating_the_database_leaves_no_other_file(launch, data, migrating):
    if migrating:
        shutil.copytree(SAMPLES, data)
    player = launch("--size", "3")
    player.win()
    assert player.quit()
    assert stored(data) == (3 if migrating else 1)
    names = sorted(path.name for path in data.glob("*records*"))
    assert names == (["records.sqlite", "records.sqlite.v1"] if migrating else ["records.sqlite"])


@pytest.mark.parametrize("migrating", [False, True])
def test_a_record_is_saved_where_sqlite_cannot_vacuum_into(launch, data, monkeypatch, migrating):
    class Before327(sqlite3.Connection):
        def execute(self, statement, *values):
            return super().execute(statement.replace("VACUUM INTO", "a syntax error"), *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Before327))
    if migrating:
        shutil.copytree(SAMPLES, data)
    player = launch("--size", "3")
    player.win()
    assert player.quit()
    assert stored(data) == (3 if migrating else 1)


def test_the_records_command(data):
    assert run("records").stdout.startswith("id,finished,width,height,difficulty,marks,seconds,")
    assert (run("records", "--json").stdout, data.exists()) == ("", False)
    shutil.copytree(SAMPLES, data)
    rows = list(csv.DictReader(run("records").stdout.splitlines()))
    assert [list(row) for row in rows] == [list(row) for row in objects(run("records", "--json"))]
    assert [(row["moves"], row["dnf"], row["splits"]) for row in rows] == [("2", "false", "[]")] * 2
