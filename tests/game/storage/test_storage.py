import contextlib
import csv
import json
import shutil
import sqlite3
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules.game import Ending, Game, Mark
from game.rules.scoring import Category
from game.settings import Settings
from game.storage import codec
from game.storage.disk import NewerError
from game.storage.json_file import DamagedError
from game.storage.records.record import Record
from game.storage.storage import Storage
from solver.notation import read_puzzle
from tests.checks import ROOT, examples

SAMPLES = ROOT / "tests" / "samples" / "v1"
FILES = ("game.json", "settings.json", "records.sqlite")


def won(seconds=5.0, marks=()):
    game = Game(read_puzzle("1 2 3/4 5 6/0 7 8"), marks=set(marks))
    game.make_moves([7], 0)
    game.make_moves([8], seconds)
    return Record.of(game)


def test_version_1_opens_whole(data):
    shutil.copytree(SAMPLES, data)
    storage = Storage(data)
    game = storage.saves.load()
    assert (str(game.board), game.history.moves, game.history.can_redo) == (
        "8 6 7/2 0 4/3 5 1",
        1,
        True,
    )
    assert (game.history.total_moves, game.clock.banked, game.marks) == (3, 12.5, {Mark.TYPED})
    (earlier,) = storage.saves.earlier(9).result()
    assert (str(earlier.board), earlier.origin.difficulty) == ("1 2 3/0 5 6/4 7 8", "easy")
    assert storage.settings.load() == Settings(
        theme="dark", pointer="hover", picture="own", search_figures=True
    )
    marked, record = storage.records.history(Category(3, 3, "random"), 0, 9).result()
    assert (marked.marks, record.seconds, record.unpack().history.full_path) == (
        "hint",
        5.0,
        [6, 7, 8],
    )
    assert storage.notices.current is None
    storage.close()


def test_the_game_resumes_without_a_clean_exit(launch):
    first = launch("--size", "3")
    first.press("left", "right", "up", "down", "z")
    first.frame(0.9)
    first.flush()
    second = launch()
    assert (second.game.board, second.game.history) == (first.game.board, first.game.history)
    assert second.game.history.moves == first.game.history.moves
    assert second.game.clock.read(second.time) == pytest.approx(
        first.game.clock.read(first.time), abs=0.01
    )


def test_a_replaced_game_can_be_brought_back(launch):
    first = launch("--size", "3")
    first.press(*["left", "right", "up", "down"] * 3)
    kept = first.game
    first.quit()
    second = launch("--seed", "1")
    assert second.game.board.size == (4, 4)
    second.press("n", "n", "b")
    second.settle()
    assert (second.game.board, second.game.history.full_path) == (
        kept.board,
        kept.history.full_path,
    )
    second.press("r", "g")
    second.settle()
    second.click("Earlier game 1")
    assert (second.game.history.full_path, second.game.marks) == (
        kept.history.full_path,
        {Mark.RESTARTED},
    )


def test_two_windows_keep_each_others_games(data):
    games = [Game(read_puzzle("1 2 3/4 5 6/0 7 8")) for _ in range(2)]
    for game, cell in zip(games, (3, 7), strict=True):
        game.make_moves([cell], 0)
    windows = Storage(data), Storage(data)
    for _ in range(2):
        for storage, game in zip(windows, games, strict=True):
            storage.saves.save(game, 0)
            storage.saves.earlier(0).result()
    assert windows[1].saves.load().board == games[1].board
    assert [game.id for game in windows[1].saves.earlier(9).result()] == [games[0].id]


def test_two_windows_that_resume_one_game_both_get_their_record(launch):
    first = launch("--size", "3")
    first.press("left", "right")
    first.quit()
    windows = launch(), launch()
    for player in windows:
        player.win()
    storage = windows[1].session.storage
    assert len(storage.records.everything().result()) == 2


def test_resuming_leaves_no_stale_copy_behind(launch):
    for _ in range(3):
        player = launch()
        player.press("left", "right")
        player.quit()
    assert launch().session.storage.saves.earlier(9).result() == []


def test_two_windows_lose_no_record(data):
    def window():
        storage = Storage(data)
        for _ in range(20):
            storage.records.add(won()).result()
        storage.close()

    threads = [threading.Thread(target=window) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert Storage(data).records.standing(Category(3, 3, "random")).result().games == 40


def test_marked_games_are_kept_but_set_no_record(data):
    records = Storage(data).records
    bests = [records.add(won(seconds)).result() for seconds in (9, 8, 10, 4, 7)]
    assert bests == [[], ["New best time!"], [], ["New best time!"], ["New best average of 5!"]]
    assert records.add(won(1, [Mark.HINT])).result() == []
    standing = records.standing(Category(3, 3, "random")).result()
    assert (*standing[:4], list(standing.latest)) == (6, 4, 2, 0.5, [9, 8, 10, 4, 7])


def test_a_win_is_recorded_even_if_the_run_died_just_after_it(launch, data):
    player = launch("--size", "3")
    player.win()
    player.quit()
    (data / "records.sqlite").unlink()
    for _ in range(2):
        again = launch()
        assert not again.game.solved
        assert len(again.session.storage.records.everything().result()) == 1


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", [lambda old: old[: len(old) // 3], lambda old: b"\xff" * 300])
def test_a_damaged_file_is_set_aside_and_reported(launch, data, name, damage):
    shutil.copytree(SAMPLES, data)
    damaged = damage((data / name).read_bytes())
    (data / name).write_bytes(damaged)
    player = launch("--size", "3")
    player.win()
    assert f"{name} was damaged" in player.text
    (kept,) = data.glob(f"{name}.damaged-*")
    assert kept.read_bytes() == damaged


@pytest.mark.parametrize("name", FILES)
def test_a_newer_file_is_left_untouched(launch, data, name):
    data.mkdir()
    if name.endswith("json"):
        (data / name).write_text('{"version": 99, "unheard": "of"}')
    else:
        with contextlib.closing(sqlite3.connect(data / name)) as database:
            database.execute("PRAGMA user_version = 99")
    before = (data / name).read_bytes()
    player = launch("--size", "3")
    player.press("l")
    player.win()
    assert "newer Slidewise" in player.text
    player.quit()
    assert (data / name).read_bytes() == before


def test_a_folder_that_cannot_be_written_gives_one_notice(launch, data):
    data.touch()
    player = launch("--size", "3")
    player.press("l")
    player.flush()
    player.frame()
    assert "Cannot save" in player.text
    player.click("Dismiss")
    player.win()
    assert "Solved!" in player.text
    assert "Cannot save" not in player.text


def test_export(launch, data):
    shutil.copytree(SAMPLES, data)
    player = launch()
    player.press("t", "x")
    player.settle()
    (path,) = data.parent.glob("slidewise-*.csv")
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert [(row["marks"], row["slides"], row["tiles_per_second"]) for row in rows] == [
        ("", "LL", "0.4"),
        ("hint", "LL", "1.0"),
    ]


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("UDLR0123 /a"), st.lists
)


@examples(300)
@given(st.data())
def test_a_saved_game_is_legal_or_refused(data):
    fields = json.loads((SAMPLES / "game.json").read_text())
    fields[data.draw(st.sampled_from(sorted(fields)))] = data.draw(json_values)
    with contextlib.suppress(DamagedError, NewerError):
        game = codec.FORMAT.parse(json.dumps(fields).encode(), "game.json")
        assert game.remaining.solvable()
        assert game.history.path[game.history.moves] == game.board.blank


def test_version_2_opens_whole(launch, data):
    shutil.copytree(SAMPLES.with_name("v2"), data)
    player = launch()
    player.settle()
    game, session = player.game, player.session
    assert (game.name, len(game.run.legs), len(game.run.upcoming), game.history.moves) == (
        "Relay 4×4",
        1,
        1,
        2,
    )
    assert (session.settings.theme, session.settings.keys) == ("wood", {"hint": "q"})
    (earlier,) = session.storage.saves.earlier(9).result()
    assert (
        earlier.shown_path.step_of(earlier.history),
        len(earlier.shown_path.path),
        len(earlier.history.times),
    ) == (2, 32, 2)
    games = [record.unpack() for record in session.storage.records.everything().result()]
    assert [
        (g.mode.id, g.ended(Ending.DNF), str(getattr(g.origin, "day", None))) for g in games
    ] == [
        ("classic", False, "2027-01-04"),
        ("marathon", False, "None"),
        ("blind", True, "None"),
    ]
    assert session.notices.current is None


def test_a_win_that_version_3_had_not_yet_recorded_is_recorded(data):
    waiting = {
        "version": 2,
        **{"id": "a" * 32, "finished": "2026-12-01T10:00:00+00:00", "width": 2, "height": 2},
        **{"difficulty": "random", "marks": "", "seconds": 3.0, "slide_count": 2, "boards": 2},
        **{"start": "1 2/0 3;1 0/3 2", "goal": "1 2/3 0;1 2/3 0", "slides": "L;U"},
        **{"times": "0;3000", "splits": "[0.0, 3.0]", "mode": "marathon", "dnf": 0},
        **{"daily": "", "session": "", "level": ""},
    }
    (data / "unrecorded").mkdir(parents=True)
    (data / "unrecorded" / f"{waiting['id']}.json").write_text(json.dumps(waiting))
    (record,) = Storage(data).records.everything().result()
    game = record.unpack()
    assert (game.run.legs[0].full_path, game.history.times, game.solved) == ([2, 3], [3000], True)
    assert all(record.exported()[name] == waiting[name] for name in ("start", "slides", "times"))


def test_version_3_opens_whole(data):
    shutil.copytree(ROOT / "tests" / "samples" / "v3", data)
    storage = Storage(data)
    game, settings = storage.saves.load(), storage.settings.load()
    assert (game.origin.level.id, game.history.moves, len(game.shown_path.path)) == (
        "ukraine",
        1,
        8,
    )
    assert (settings.relaxed, storage.settings.album().result()) == (True, [settings.picture])
    assert [record.level for record in storage.records.levels().result()] == ["poland"]
    assert len(storage.records.everything().result()) == 1
    assert storage.notices.current is None
    storage.close()
