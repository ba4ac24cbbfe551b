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


def opened_on(launch, times):
    """None is a DNF."""
    player = launch("--size", "3")
    for seconds in times:
        game = Game(read_puzzle("1 2 3/4 5 6/0 7 8"))
        game.make_moves([7], 0)
        game.make_moves([8], seconds) if seconds else game.give_up(0.5)
        player.session.storage.records.add(Record.of(game)).result()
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
    assert ("MOVES" in player.text, f" {slides} " in player.text.split("MARKS")[1]) == (False, True)


def test_boards_that_the_player_brought_are_listed_apart(launch):
    player = launch("--size", "3")
    player.win()
    player.paste(HARDEST_3X3)
    player.win()
    player.press("t")
    player.settle()
    assert ("Your 3×3" in player.text, "1 game played" in player.text) == (True, True)
    player.click("Category", "Random 3×3")
    player.settle()
    assert ("1 game played" in player.text, "typed in" in player.text) == (True, False)
