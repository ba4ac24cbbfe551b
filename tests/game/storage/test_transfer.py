"""An export comes back whole, whatever a spreadsheet has done to it, and the streak with it."""

import csv
import io
import sqlite3
import threading
from contextlib import closing
from datetime import date, datetime, timedelta
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from game.rules.daily import daily_game, streak
from game.rules.game import shuffled_game
from game.rules.modes import MODES
from game.screens.records import transfer as screens_transfer
from game.storage.json_file import DamagedError
from game.storage.records.record import EXPORTED, Record
from game.storage.records.transfer import Contents, export, read_csv, write_csv
from game.storage.storage import Storage
from solver.board import Size
from solver.tiles.goals import preset
from tests.checks import SHARED, examples, needs_shared, run

SESSION = "2027-01-02T08:00:00.250000+09:00"


def play(game, pause=0.137, give_up_after=None):
    now, made = 0, 0
    while not game.outcome:
        for cell in solver.solve(game.board, game.puzzle.goal, "human").blank_path[1:]:
            game.make_moves([cell], now)
            now, made = now + pause, made + 1
            if made == give_up_after and not game.outcome:
                game.give_up(now)
                return Record.of(game, SESSION)
        if game.mode.id == "blind":
            game.declare(now)
    return Record.of(game, SESSION)


def shuffled(mode, seed=1):
    return shuffled_game(preset(Size(3, 3)), MODES[mode], Random(seed), boards=2)


def daily(day, days_late=0):
    finished = f"{day + timedelta(days_late)}T23:30:00.123456-08:00"
    return play(daily_game(day))._replace(finished=finished)


@cache
def games():
    """The two dailies' dates are each other's, with the day and the month exchanged."""
    played = [play(shuffled(mode)) for mode in MODES]
    played += [play(shuffled(mode), give_up_after=10) for mode in ("classic", "relay")]
    dated = [
        record._replace(finished=f"2026-12-2{number}T07:04:41.076583+00:00")
        for number, record in enumerate(played)
    ]
    return [*dated, daily(date(2027, 1, 2)), daily(date(2027, 2, 1), days_late=20)]


def resaved(path, records=None, encoding="utf-8", delimiter=",", above="", **changes):
    """An export in which each named column has been put through a function."""
    write_csv(Contents(records or games()), text := io.StringIO())
    with path.open("w", encoding=encoding, newline="") as file:
        file.write(above)
        writer = csv.DictWriter(file, EXPORTED, delimiter=delimiter)
        writer.writeheader()
        for row in csv.DictReader(text.getvalue().splitlines()):
            writer.writerow(row | {name: change(row[name]) for name, change in changes.items()})
    return path


def dated(form):
    return lambda cell: cell and form.format(datetime.fromisoformat(cell))


def comma(cell):
    return cell.replace(".", ",")


def point_marks_thousands(cell):
    return cell.replace(".", "") if len(cell.partition(".")[2]) == 3 else cell


DATE_FORMS = [
    "{0.month}/{0.day}/{0.year}",
    "{:%d/%m/%Y}",
    "{:%m/%d/%y}",
    "{:%d.%m.%y}",
    "{:%y/%m/%d}",
    "{:%Y/%m/%d}",
    "{:%d-%b-%y}",
    "{:%A, %B %d, %Y}",
    "{:%Y-%m-%d} 00:00:00",
    "{0.year}年{0.month}月{0.day}日",
]
RESAVINGS = {
    **{form: {"daily": dated(form)} for form in DATE_FORMS},
    "serial dates": {"daily": lambda day: {"2027-01-02": 46389, "2027-02-01": 46419}.get(day, "")},
    "space in times": {"finished": dated("{}"), "session": dated("{}")},
    "Z": {"finished": lambda cell: cell.replace("+00:00", "Z")},
    "slashes in times": {"finished": dated("{:%Y/%m/%d %H:%M:%S.%f %z}")},
    **{
        f"zone {name}": {"session": dated(f"{{:%Y/%m/%d %H:%M:%S.%f}} {name}")}
        for name in ("UTC+09:00", "GMT+0900", "UTC+9", "JST", "JST+09:00", "AM +09:00", "AM UTC+9")
    },
    "semicolons": {"delimiter": ";", "dnf": str.upper},
    "unicode text": {"delimiter": "\t", "encoding": "utf-16"},
    "byte order mark": {"encoding": "utf-8-sig"},
    "lines above": {"delimiter": ";", "above": "sep=;\nMy slides\n\n"},
    "decimal commas": {"delimiter": ";", "seconds": comma, "tiles_per_second": comma},
    "thousands": {"seconds": point_marks_thousands},
    "German truths": {"dnf": {"true": "WAHR", "false": "FALSCH"}.get},
    "Russian truths": {"dnf": {"true": "ИСТИНА", "false": "ЛОЖЬ"}.get, "encoding": "cp1251"},
    "numbers": {"moves": "{}.0".format, "seconds": lambda cell: f"{float(cell):E}"},
    "pace as a date": {"tiles_per_second": lambda _: "07. Mrz"},
    "padding": {"mode": " {} ".format, "id": "{} ".format},
}


@pytest.mark.parametrize("name", RESAVINGS)
def test_a_resaved_export_reads_as_the_export(tmp_path, name):
    assert read_csv(resaved(tmp_path / "a.csv", **RESAVINGS[name])) == (Contents(games()), [])


@given(
    st.sampled_from(list(MODES)),
    st.integers(0, 1000),
    st.floats(0, 200),
    st.none() | st.integers(1, 40),
    st.sampled_from(["semicolons", "thousands", "German truths"]),
)
def test_any_game_comes_back(tmp_path, mode, seed, pause, give_up_after, name):
    record = play(shuffled(mode, seed), pause, None if mode == "fewest" else give_up_after)
    path = resaved(tmp_path / "a.csv", [record], **RESAVINGS[name])
    assert read_csv(path) == (Contents([record]), [])


def test_thousandths_are_put_right_under_a_second_too(tmp_path):
    record = play(shuffled("classic"), pause=0.011)
    path = resaved(tmp_path / "a.csv", [record], seconds=point_marks_thousands)
    assert (record.seconds, ",0451," in path.read_text()) == (0.451, True)
    assert read_csv(path) == (Contents([record]), [])


def test_version_1s_columns_and_a_row_without_its_last_empty_cell(tmp_path):
    record = games()[0]._replace(session="")
    path = resaved(tmp_path / "a.csv", [record])
    path.write_text(path.read_text().replace(",\n", "\n"))
    assert read_csv(path) == (Contents([record]), [])
    lines = path.read_text().splitlines()
    path.write_text("\n".join(",".join(line.split(",")[:12]) for line in lines))
    untimed = record.unpack()
    untimed.history.times = []
    assert read_csv(path) == (Contents([Record.of(untimed)]), [])


@pytest.mark.parametrize(
    ("number", "column", "cell", "said"),
    [
        (0, "seconds", "0.001", "its seconds do not match"),
        (0, "seconds", "999", "its seconds do not match"),
        (0, "splits", "[0.1, 0.1]", "its seconds do not match"),
        (4, "seconds", "0.5", "its seconds do not match"),  # it has no times or splits
        (5, "seconds", "0.5", "its seconds do not match"),  # a DNF
        (0, "seconds", "nan", "seconds cannot be 'nan'"),
        (0, "splits", "[NaN]", "splits cannot be"),
        (0, "moves", "2.5", "moves cannot be '2.5'"),
        (5, "dnf", "false", "its moves do not reach the goal"),
        (0, "daily", "2027-01-02", "it is not the daily puzzle of 2027-01-02"),
        (7, "daily", "2027-02-01", "it is not the daily puzzle of 2027-02-01"),
        (7, "daily", "1/3/2027", "it is not the daily puzzle of 1/3/2027"),
        (7, "daily", "", "it is a daily puzzle with no date"),
        (7, "daily", "#VALUE!", "daily cannot be '#VALUE!'"),
        (0, "finished", "1/2/2027 7:04", "finished is '1/2/2027 7:04', which can mean more"),
        (0, "finished", "04:41.1", "finished is '04:41.1', which can mean more"),
        (0, "finished", "2026/12/20 07:04 CST", "finished cannot be"),  # China, or Chicago
        (0, "id", "=1+1", "no game can have that value of id"),
        (0, "session", "first", "session cannot be 'first'"),
    ],
)
def test_a_row_that_does_not_hold_together_is_left_out(tmp_path, number, column, cell, said):
    path = resaved(tmp_path / "a.csv", [games()[number]], above="\n", **{column: lambda _: cell})
    contents, (problem,) = read_csv(path)
    assert contents == Contents()
    assert problem.startswith(f"Line 3: {said}")


def test_a_custom_goal_cannot_lose_its_mark(tmp_path):
    goal = preset(Size(3, 3), "spiral")
    record = play(shuffled_game(goal, MODES["classic"], Random(1)))
    assert read_csv(resaved(tmp_path / "a.csv", [record])) == (Contents([record]), [])
    unmarked = resaved(tmp_path / "a.csv", [record], marks=lambda _: "")
    assert read_csv(unmarked)[1] == ["Line 2: it has a custom goal, and is not marked so."]


@pytest.mark.parametrize("column", EXPORTED)
def test_no_formula_is_written_out_again(tmp_path, column):
    for formula in ("=1+1;{}", "{};=1+1", "=1+1 {}"):
        contents, _ = read_csv(resaved(tmp_path / "a.csv", games()[:2], **{column: formula.format}))
        write_csv(contents, text := io.StringIO())
        assert "=" not in text.getvalue()


@pytest.mark.parametrize("key", ["escape", "e", "m", "i", "x"])
def test_an_export_dropped_on_any_screen_is_offered_for_import(launch, tmp_path, key):
    player = launch()
    game = player.game
    player.press(key)
    player.drop(resaved(tmp_path / "a.csv", delimiter=";", encoding="utf-16"))
    assert player.session.storage.records.everything().result() == []
    player.click("Import its games")
    player.settle()
    assert (f"Imported {len(games())} games." in player.text, player.game is game) == (True, True)


def test_an_export_is_not_called_a_board(tmp_path):
    assert "This is an export of records" in run("solve", resaved(tmp_path / "a.csv")).stderr


@examples(300)
@given(st.integers(0, 8), st.sampled_from(EXPORTED), st.text("0123456789 /;:.,-+[]eTZULa"))
def test_any_cell_gives_a_game_that_replays_or_a_problem(tmp_path, number, column, cell):
    path = resaved(tmp_path / "a.csv", [games()[number]], **{column: lambda _: cell})
    contents, problems = read_csv(path)
    assert len([record.unpack() for record in contents.games]) + len(problems) == 1


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04\x14\x00\x00\x08\xff"])
def test_a_file_that_is_not_csv_is_called_so(tmp_path, content):
    (tmp_path / "a.xlsx").write_bytes(content)
    with pytest.raises(DamagedError, match="save it as CSV"):
        read_csv(tmp_path / "a.xlsx")


@pytest.mark.parametrize("form", ["{}", "{:%Y-%m-%dT%H:%M:%S%z}", "{:%d %b %Y %H:%M}"])
def test_no_game_is_added_twice_however_its_time_is_written(tmp_path, data, form):
    records = Storage(data).records
    rewritten = read_csv(resaved(tmp_path / "a.csv", finished=dated(form)))[0].games
    assert len(rewritten) == len(games())
    assert records.merge([*games(), *rewritten]).result() == games()
    assert records.merge(rewritten).result() == []
    assert records.everything().result() == games()


@needs_shared
@pytest.mark.parametrize("name", ["us_dates", "libreoffice_semicolons", "space_in_time"])
def test_exports_that_people_saved_again(name):
    folder = SHARED / "files" / "records"
    assert read_csv(folder / f"{name}.csv") == (read_csv(folder / "export.csv")[0], [])


def test_a_streak_outlasts_a_deletion_an_export_and_an_import(launch, data, tmp_path, today):
    dailies = [daily(today - timedelta(days_ago)) for days_ago in (2, 1, 0)]
    player = launch()
    records = player.session.storage.records
    records.merge([*dailies, games()[0]]).result()
    records.delete(dailies[1])
    records.delete(games()[0])
    results = records.dailies().result()
    player.press("t", "x")
    player.settle()
    player.quit()
    header, *rows = run("records").stdout.splitlines()
    assert (header.split(","), len(rows)) == ([*EXPORTED, "deleted"], 3)
    assert [header, *rows] == next(tmp_path.glob("slidewise-*.csv")).read_text().splitlines()
    data.rename(tmp_path / "old computer")
    player = launch()
    player.press("t")
    player.drop(next(tmp_path.glob("slidewise-*.csv")))
    assert "Imported 2 games. Daily puzzles that you deleted still count" in player.text
    records = player.session.storage.records
    assert records.everything().result() == [dailies[0], dailies[2]]
    assert records.dailies().result() == results
    player.press("j")
    player.until(lambda: "3 days in a row" in player.text)


def test_an_import_deletes_nothing_and_brings_nothing_back(data):
    records, (kept, deleted) = Storage(data).records, games()[-2:]
    records.merge([kept], [deleted]).result()
    assert records.merge([deleted], [kept]).result() == []
    assert records.everything().result() == [kept]


def test_a_daily_finished_before_its_date_is_not_late(data):
    day, records = date(2027, 3, 1), Storage(data).records
    before = day - timedelta(1)
    records.merge([daily(before), daily(day, -1), daily(date(2027, 2, 27), 1)]).result()
    results = records.dailies().result()
    assert [streak(results, today) for today in (before, day, day + timedelta(1))] == [2, 2, 2]


def test_daily_says_that_the_database_is_locked_and_tries_again(launch, data, today):
    player = launch()
    player.session.storage.records.merge([daily(today)]).result()
    with closing(sqlite3.connect(data / "records.sqlite")) as database:
        database.execute("BEGIN EXCLUSIVE")
        player.press("j")
        assert "in a row" not in player.text
        player.until(lambda: "another program has locked records.sqlite" in player.text)
        assert ("trying again" in player.text, "in a row" in player.text) == (True, False)
    player.until(lambda: "1 day in a row" in player.text, 0.1)
    assert "locked" not in player.text


def test_an_import_shows_its_progress_even_after_a_visit_elsewhere(launch, tmp_path, monkeypatch):
    many = [games()[0]._replace(id=f"{number:032x}") for number in range(200)]
    go_on, all_read, fractions = threading.Event(), threading.Event(), []

    def held_halfway(path, progress):
        def report(fraction):
            progress(fraction)
            if fraction > 0.5:
                fractions.append(fraction)
                assert go_on.wait(60)

        read = read_csv(path, report)
        assert all_read.wait(60)
        return read

    monkeypatch.setattr(screens_transfer, "read_csv", held_halfway)
    player, path = launch(), export(Contents(many), tmp_path)
    player.press("t")
    player.app.screens.screen.take_file(path)
    player.until(lambda: fractions)
    said = f"Checking {path.name}: {int(100 * fractions[0])}%"
    assert (said in player.text, fractions[0] < 0.8) == (True, True)
    player.press("escape", "t")
    assert said in player.text
    go_on.set()
    player.until(lambda: f"Adding the games of {path.name}" in player.text)
    all_read.set()
    player.until(lambda: "Dec 2026," in player.text)
    assert ("Imported 200 games." in player.text, "Checking" in player.text) == (True, False)
