import json
from datetime import date, timedelta

import pytest

import solver
from game.rules.daily import DailyResult, streak
from game.rules.game import Mark
from game.rules.scoring import stars
from solver.tiles.daily import daily_puzzle
from tests.checks import HARDEST_3X3


def test_at_rest_there_are_at_most_twelve_controls_and_the_board_fills_the_height(launch):
    player = launch()
    spots = player.app.ui.hotspots
    assert len(spots) <= 12  # the board is among them, in place of Undo, which is disabled
    assert player.spot("Board").box.h > 0.85 * player.app.ui.whole.h
    player.press("m")
    assert player.session.settings.method == "bfs"


def test_keys_are_in_tooltips_with_a_warning_where_a_record_is_at_stake(launch):
    player = launch()
    player.move(player.pixel("Hint"))
    assert "(H)" not in player.text
    player.frame(1)
    assert "set no record. (H)" in player.text


def test_easy_is_one_click_away(launch):
    player = launch()
    player.click("Size and difficulty", "Easy")
    player.settle()
    assert 10 <= solver.solve(player.game.board).moves <= 16


def test_opening_search_forfeits_nothing_until_the_player_agrees(launch):
    player = launch("--size", "3")
    player.press("f")
    assert (player.game.marks, "will set no record" in player.text) == (set(), True)
    player.click("Race on your board")
    player.press("m")
    assert (bool(player.game.marks), player.session.settings.method) == (True, "plain")


def test_a_win_shows_its_result_and_a_personal_best(launch):
    player = launch("--size", "3")
    player.win(seconds_a_move=9)
    assert "That is the shortest way!" in player.text
    assert "personal best" not in player.text
    player.press("return")
    player.win(seconds_a_move=0.01)
    assert "New personal best! New best time!" in player.text


def test_space_on_a_finished_game_says_what_comes_next(launch):
    player = launch("--board", "1 2 3/4 5 6/7 0 8")
    player.press("left", "space")
    assert "This game is over. Enter starts the next puzzle." in player.text
    assert player.game.marks == {Mark.TYPED}


def test_stepping_a_solution_ends_a_pause(launch):
    player = launch("--board", "1 2 3/0 5 6/4 7 8")
    player.press("space")
    player.until(lambda: player.playback)
    player.press("home", "p", ".")
    assert (player.game.history.moves, player.game.paused) == (1, False)


def test_a_run_offers_no_difficulty(launch):
    player = launch("--mode", "relay")
    player.click("Size and difficulty")
    assert ("always fully shuffled" in player.text, "Easy" in player.text) == (True, False)


def test_choosing_a_picture_leads_back_to_the_game(launch):
    player = launch()
    player.click("Menu", "Picture", "Reef", "Play")
    assert (player.screen, player.session.settings.picture) == ("play", "reef")


def test_a_board_that_the_solver_finished_can_be_taken_over(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("space")
    player.until(lambda: player.playback)
    player.press("end", "z")
    assert (player.game.history.moves, player.game.outcome) == (30, None)


@pytest.mark.parametrize(
    ("moves", "earned"), [(53, 3), (75, 3), (90, 2), (112, 2), (160, 2), (260, 1)]
)
def test_stars_on_a_typical_4x4(moves, earned):
    assert (stars(moves, 53, 16, helped=False), stars(moves, 53, 16, helped=True)) == (earned, 1)


def test_sounds_follow_the_switch(launch, monkeypatch):
    heard = []
    monkeypatch.setattr("game.desktop.sound.Sounds.play", lambda _, name: heard.append(name))
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.win()
    player.click("Menu", "Settings", "Playing", "Off", "Back")
    player.press("r", "left")
    assert heard == ["slide", "win"]


def test_the_daily_puzzle_from_the_calendar_to_the_line_to_share(launch, today):
    player = launch()
    par = solver.solve(daily_puzzle(today).start).moves
    player.click("Daily", "Play")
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
    player.click("Earlier month", "Play")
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
        return streak({day: DailyResult(day, 9, 9, False, ok) for day, ok in days.items()}, today)

    assert [streak_of(0, 1, 2, 4), streak_of(1, 2), streak_of(2, 3)] == [3, 2, 0]
    assert streak_of(0, 1, 2, late=[1]) == 1
