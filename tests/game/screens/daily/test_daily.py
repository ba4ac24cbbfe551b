"""The daily puzzle, the level of the day, and the streak."""

import json
from datetime import date, timedelta
from unittest import mock

import solver
from game.rules.daily import DailyResult, streak
from game.rules.levels import daily_level_game
from game.ui.board.view import BoardView, at_rest
from solver.tiles.daily import daily_puzzle
from tests.game.screens.common import distance

MONDAY = date(2027, 3, 1)


def test_the_daily_puzzle_from_home_to_the_line_to_share(launch, today):
    player = launch()
    par = solver.solve(daily_puzzle(today).start).moves
    player.click("Home", "Today's puzzles", "Play")
    player.press("left", "right", "up", "down")
    begun = player.game.history.full_path
    player.quit()
    player = launch("--daily")
    player.until(lambda: player.game.history.full_path == begun)
    player.win()
    moves = player.game.history.total_moves
    player.press("j")
    player.until(lambda: "1 day in a row" in player.text and f"Par {par}" in player.text)
    player.click("Copy result")
    assert player.clipboard.startswith(f"Slidewise daily {today} · {moves} moves (par {par}) · 0:")
    player.click("Earlier days", "Play")
    player.win()
    player.press("j", "pageup")
    player.until(lambda: "on a later day" in player.text)
    assert "1 day in a row" in player.text


def test_the_solver_earns_no_daily_result(launch, data, today):
    player = launch("--daily")
    player.press("space")
    player.until(lambda: player.playback)
    player.press("end")
    player.settle()
    assert player.session.storage.records.dailies().result() == {}
    assert json.loads((data / "game.json").read_text())["daily"] == today.isoformat()


def test_a_streak_counts_back_from_today_or_yesterday():
    today = date(2027, 3, 1)

    def streak_of(*days_ago, late=()):
        days = {today - timedelta(n): n not in late for n in days_ago}
        return streak({day: DailyResult(day, 9, 9, 3, ok) for day, ok in days.items()}, today)

    assert [streak_of(0, 1, 2, 4), streak_of(1, 2), streak_of(2, 3)] == [3, 2, 0]
    assert streak_of(0, 1, 2, late=[1]) == 1


def test_the_level_of_the_day_changes_kind_and_grows_harder():
    week = [daily_level_game(MONDAY + timedelta(day)) for day in range(7)]
    pars = [distance(game.puzzle) for game in week]
    assert pars == [game.origin.level.par for game in week] == sorted(set(pars))
    assert len({game.origin.level.chapter for game in week}) == 7
    assert week[0].puzzle != daily_level_game(MONDAY + timedelta(7)).puzzle


def test_the_level_of_the_day_waits_keeps_the_streak_and_moves_with_the_export(
    launch, tmp_path, today
):
    player = launch()
    player.press("j")
    player.click("Play the level")
    player.settle()
    player.press("h", "h")
    player.until(lambda: player.game.history.moves)
    player.press("j", "return")
    assert player.game.board.size == (4, 4)
    player.press("j")
    player.click("Play the level")
    player.settle()
    assert (player.game.origin.day, player.game.history.moves) == (today, 1)
    player.win()
    export = player.exported(tmp_path / "all.csv")
    player = launch()
    player.press("t")
    player.drop(export)
    player.press("j")
    player.until(lambda: "1 day in a row" in player.text)
    assert player.session.storage.records.dailies().result() == {}


def test_each_puzzle_is_shown_as_it_starts_and_the_levels_result_is_shared(launch, today):
    player = launch()
    with mock.patch.object(BoardView, "draw", autospec=True, side_effect=BoardView.draw) as draw:
        player.press("j")
    assert at_rest(daily_puzzle(today).start) in [call.args[1] for call in draw.call_args_list]
    player.click("Play the level")
    player.settle()
    player.win()
    player.click("Copy result")
    line = f"Slidewise daily {today} · #2 · 11 moves (par 11) · ★★★"
    assert player.clipboard == line
    player.clipboard = ""
    player.click("Today's puzzles")
    player.settle()
    player.click("Copy result", "Home", "Classic puzzle")
    player.press("ctrl+v")
    player.settle()
    assert (player.clipboard, player.game.name) == (line, "Level of the day")
