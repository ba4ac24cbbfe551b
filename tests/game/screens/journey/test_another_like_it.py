"""A level from a fresh start."""

import pytest

from game.rules.journey import levels
from game.rules.levels import another_like
from game.storage import codec
from tests.checks import exhaustive
from tests.game.screens.common import distance

SOME = ["rim", "japan", "courtyard", "express", "after-you", "the-side-street", "zigzag"]


@pytest.mark.parametrize("ids", [SOME, exhaustive(list(levels()))], ids=["some", "all"])
def test_another_like_it_has_the_same_pieces_goal_and_par(ids):
    for level in map(levels().get, ids):
        game = another_like(level, 7)
        assert game.puzzle == another_like(level, 7).puzzle
        assert distance(game.puzzle) == game.origin.level.par == level.par, level.id
        assert game.puzzle != level.puzzle or level.id not in SOME
        stored = codec.encode(game, 0)
        assert codec.decode(stored).puzzle == game.puzzle


def test_a_seed_gives_a_level_another_start_that_resumes_and_earns_the_map_nothing(launch):
    player = launch("--level", "japan", "--seed", "3")
    start = player.game.board
    assert start == another_like(levels()["japan"], 3).board != levels()["japan"].puzzle.start
    player.quit()
    player = launch()
    player.press("r")
    assert player.game.board == start
    player.win()
    assert ("shortest way!" in player.text, player.session.keeper.progress) == (True, {})
    player.click("Another like it")
    player.settle()
    assert (player.level.id, player.game.board != start) == ("japan", True)


def test_a_level_with_only_one_start_says_so(launch):
    player = launch("--level", "halfway-round")
    player.win()
    player.click("Another like it")
    player.settle()
    assert "no other start with the same par" in player.text


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("after-you", ".AA./.AA./DBCE/.BC."),
        ("the-side-street", "B.CCD/B.EFD/AAEF./.GGG./..HH."),
        ("zigzag", ".B#AA/EEFAA/E.FF./CC..D/#CC.."),
    ],
)
def test_a_seed_gives_the_start_that_it_gave_in_release_1_3(name, start):
    assert another_like(levels()[name], 7).puzzle.written().startswith(f"tray {start} ")
