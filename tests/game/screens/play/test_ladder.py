"""The ladder of help, and the stars that are still within reach."""

import re

import pytest

import solver
from solver.tiles.daily import daily_puzzle
from tests.checks import HARDEST_3X3, exhaustive
from tests.game.screens.common import targets

RUNGS = ["Am I on track?", "Hint", "Guide me", "Solve"]
GAMES = {
    "classic": ["--size", "3"],
    "daily": ["--daily"],
    "tiles": ["--level", "japan"],
    "tray": ["--level", "the-lift"],
}


def opened(launch, game):
    player = launch(*GAMES[game])
    player.settle()
    player.click("Need help?")
    return player


def costs(player):
    return re.findall(r"Free|Costs \w+ stars?|No record|Turn off", player.text)


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_game_has_the_same_rungs_and_a_hint_leaves_two_stars(launch, game):
    player = opened(launch, game)
    assert [spot.name for spot in player.app.ui.hotspots if spot.activate] == RUNGS
    assert costs(player)[1::2] == ["Costs one star", "Costs every star"]
    player.click("Hint")
    player.settle()
    player.click("Make that move")
    three, two = targets(player)
    assert (player.game.history.moves, three, bool(two)) == (1, None, True)
    player.click("Need help?")
    assert costs(player)[1] == "Free"


@pytest.mark.parametrize("game", [exhaustive("classic"), "tray"])
@pytest.mark.parametrize("rung", range(len(RUNGS)))
def test_each_rung_costs_what_it_says(launch, game, rung):
    player = opened(launch, game)
    said = costs(player)[rung]
    player.click(RUNGS[rung])
    player.until(lambda: player.playback or not (player.session.job or player.screen != "play"))
    if player.screen == "follow":
        player.press("space", "escape")
    player.frame(0.1)
    lost = sum(player.spot(f"{count} stars").tip == "Out of reach now" for count in (1, 2, 3))
    assert said == ["Free", "Costs one star", "Costs two stars", "Costs every star"][lost]


@pytest.mark.parametrize("game", ["daily", "tiles", "tray"])
def test_solve_is_only_in_the_ladder_where_a_puzzle_is_to_be_thought_out(launch, game):
    assert "Solve" not in launch(*GAMES[game]).text


def test_a_star_is_struck_out_as_soon_as_its_moves_are_used_up(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.settle()
    player.press("down", "up", "down")
    assert targets(player) == (4, 24)
    player.press("z")  # it counts as a move here, and four have left the board unsolved
    assert targets(player) == (None, 24)


def test_the_daily_shows_its_par_during_play(launch, today):
    player = launch("--daily")
    player.settle()
    assert f"Par {solver.solve(daily_puzzle(today).start).moves} " in player.text


def test_a_solutions_details_are_one_click_further(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("space")
    player.until(lambda: player.playback)
    shown = [[words in player.text for words in ("31 moves", "examined", "TILES TO MOVE")]]
    player.click("Details")
    shown.append([words in player.text for words in ("31 moves", "examined", "TILES TO MOVE")])
    assert shown == [[True, False, False], [True, True, True]]
