"""Relays, marathons, blind games and fewest moves."""

import pygame
import pytest

from game.rules.game import Ending
from tests.checks import HARDEST_3X3, exhaustive
from tests.game.screens.common import NEAR, stored


@pytest.mark.parametrize(
    ("mode", "sides"), [("relay", [4, 3, 2]), exhaustive("marathon", [3] * 10)]
)
def test_a_run_survives_a_kill_and_has_a_split_for_each_board(launch, mode, sides):
    player = launch("--mode", mode, "--size", str(sides[0]))
    player.win()
    player.frame(1)
    player.flush()
    player = launch()  # the first is never closed
    for side in sides[1:]:
        assert player.title.startswith(f"Slidewise {side}×{side}")
        player.win()
    (game,) = stored(player)
    assert (game["mode"], len(game["splits"]), game["width"]) == (mode, len(sides), sides[0])
    assert sum(game["splits"]) == pytest.approx(game["seconds"], abs=0.01)
    player.press("n")
    assert [puzzle.size.width for puzzle in player.game.puzzles] == sides


def test_the_next_board_of_a_run_takes_the_very_next_key(launch):
    from solver import solve

    player = launch("--mode", "relay", "--size", "3")
    keys = {"U": "up", "D": "down", "L": "left", "R": "right"}
    for letter in "".join(solve(puzzle.start).directions for puzzle in player.game.puzzles):
        player.queue_key(keys[letter])
    player.frame()
    assert player.game.ended(Ending.WON)


@pytest.mark.parametrize(("keys", "dnf"), [(["left", "left"], False), (["left"], True)])
def test_blind(launch, keys, dnf):
    def tiles():
        box = player.app.ui.rect(player.spot("Board").box)
        return pygame.image.tobytes(player.app.ui.surface.subsurface(box), "RGB")

    pictures = []
    for board in ("2 3 1/4 5 6/0 7 8", NEAR):
        player = launch("--mode", "blind", "--board", board)
        player.press(*keys, "ctrl+c")
        player.frame(1)
        pictures.append(tiles())
    assert (pictures[0] == pictures[1], player.clipboard, player.game.outcome) == (True, "", None)
    player.press("return")
    assert (stored(player)[0]["dnf"], "Not solved" in player.text, tiles() != pictures[1]) == (
        dnf,
        dnf,
        True,
    )


@pytest.mark.parametrize("found", [True, False])
def test_ending_a_blind_game_ends_its_solution_too(launch, found):
    player = launch("--mode", "blind", "--board", HARDEST_3X3)
    player.press("down")
    player.queue_key("space")
    if found:
        player.until(lambda: player.playback)
    player.press("return", ".")
    assert (player.game.ended(Ending.DNF), player.session.automatic) == (True, False)
    assert player.session.animator.state == player.game.board


def test_a_blind_games_splits_add_up_to_its_time(launch):
    player = launch("--mode", "blind", "--size", "3")
    player.win()
    player.frame(2)
    player.press("return")
    (game,) = stored(player)
    assert sum(game["splits"]) == pytest.approx(game["seconds"])


def test_fewest_moves_counts_only_the_final_line(launch):
    player = launch("--mode", "fewest", "--board", NEAR)
    player.press("down", "down", "z", "z")
    assert "0:00" not in player.text
    player.win()
    assert (stored(player)[0]["slides"], "That is the shortest way!" in player.text) == ("LL", True)
