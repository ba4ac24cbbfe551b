"""The figures, the chart and the counts of the Records screen."""

import shutil
from unittest import mock

import pytest

from game.rules.game import Game
from game.storage.records.record import Record
from game.ui.chart import Chart
from solver.board import Size
from solver.notation import read_puzzle
from solver.tiles.paths import straight_slides, to_directions
from tests.checks import HARDEST_3X3, ROOT


def opened_on(launch, times, sitting="2027-03-17T12:00:00+00:00"):
    """None is a DNF."""
    player = launch("--size", "3")
    for seconds in times:
        game = Game(read_puzzle("1 2 3/4 5 6/0 7 8"))
        game.make_moves([7], 0)
        game.make_moves([8], seconds) if seconds else game.give_up(0.5)
        player.session.storage.records.add(Record.of(game, sitting)).result()
    player.press("t")
    player.settle()
    return player


def test_times_and_averages_read_as_they_do_in_an_average(launch):
    player = opened_on(launch, [1.578, 2.001, 2.002, 2.005, 65.5])
    assert "best time 1.578" in player.text.lower()
    assert "average of 5 2.003 best 2.003" in player.text.lower()
    assert " 1:05.500 2 " in player.text
    player.click("Average of 5")
    player.settle()
    assert "Average of 5: 2.003" in player.text


@pytest.mark.parametrize(
    ("times", "averages", "figure"),
    [
        ([1, 2, 3, 4, 5, None], {5: 3, 6: 4}, "4.000"),
        ([1, 2, 3, 4, 5, None, None], {5: 3, 6: 4}, "DNF"),
        ([1, 2, 3, 4, None, None, 5, 6, 7, 8], {5: 3, 10: 7}, "7.000"),
    ],
)
def test_the_chart_counts_a_dnf_as_the_figure_does(launch, times, averages, figure):
    player = opened_on(launch, times)
    with mock.patch.object(Chart, "plot", autospec=True, side_effect=Chart.plot) as plot:
        player.click("Category")
    plotted = {
        number: value
        for call in plot.call_args_list
        for number, value in enumerate(call.args[1], call.kwargs["first_x"])
    }
    assert plotted == averages
    assert f"average of 5 {figure} ".lower() in player.text.lower()
    assert [text for text, _ in player.app.ui.texts].count("×") == times.count(None)


def test_an_own_tray_and_a_level_of_the_day_are_no_journey_results(launch, data):
    shutil.copytree(ROOT / "tests" / "samples" / "v4", data)
    player = launch()
    player.press("t", "x")
    player.settle()
    assert "Exported 10 games, 4 Journey results and 3 other puzzles to" in player.text


def test_records_counts_in_one_unit(launch):
    player = launch("--size", "3")
    player.session.choose("straight_slides", True)
    player.win()
    slides = len(straight_slides(to_directions(player.game.history.full_path, Size(3, 3))))
    player.press("t")
    player.settle()
    assert f"FEWEST SLIDES {slides} " in player.text
    assert ("MOVES" in player.text, f" {slides} " in player.text.split("NOTES")[1]) == (False, True)


def test_boards_that_the_player_brought_are_listed_apart(launch):
    player = launch("--size", "3")
    player.win()
    player.paste(HARDEST_3X3)
    player.win()
    player.press("t")
    player.settle()
    assert ("Your 3×3" in player.text, "1 game of this kind" in player.text) == (True, True)
    player.click("Category", "Random 3×3")
    player.settle()
    assert ("1 game of this kind" in player.text, "typed in" in player.text) == (True, False)


def test_averages_and_their_words_come_only_with_speed_solving(launch):
    player = opened_on(launch, [1, 2, 3, 4, 5, None], sitting="")
    assert ("BEST TIME 1.000" in player.text, "Not finished" in player.text) == (True, True)
    assert not [word for word in ("average", "dnf", "tiles/s") if word in player.text.lower()]


def test_it_opens_on_all_that_the_player_has_solved_and_the_files_are_in_a_menu(launch):
    player = launch("--size", "2")
    player.win()
    player.press("m", "return")
    for _ in range(3):
        player.win()
        player.press("return")
    player.press("space")
    player.until(lambda: player.game.solved, 0.3)
    player.click("Home", "Records")
    player.settle()
    assert "PUZZLES SOLVED 4 JOURNEY ★ 9 / 432 3 of 144 levels" in player.text
    assert ("Round and round ★ 9 / 36" in player.text, "CSV" in player.text) == (True, False)
    player.click("Export or import", "Export CSV")
    player.settle()
    assert "Exported 1 game and 4 Journey results" in player.text
