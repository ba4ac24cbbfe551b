"""Playing a level, its stars, and the picture that a win completes."""

import pytest

from game.rules.journey import levels
from game.ui.board.signs import PAINTS
from tests.checks import exhaustive, run
from tests.game.screens.common import stars, targets


def test_undo_is_free_and_the_card_says_what_the_next_star_needs(launch):
    player = launch("--level", "japan")
    assert targets(player) == (10, 14)
    player.press("up", "down", "down", "up")
    player.win()
    assert (targets(player), " 10 14 moves Any" in player.text) == ((None, 14), True)
    player.press("r", "up", "down", "z", "z")
    player.win()
    assert ("shortest way!" in player.text, stars(player)) == (True, 3)


@pytest.mark.parametrize(
    "level", ["star", "poland", "roundabout", exhaustive("rim"), exhaustive("express")]
)
def test_space_and_hints_work_on_every_kind_of_level(launch, level):
    player = launch("--level", level)
    player.press("space")
    player.until(lambda: player.game.solved, 0.1)
    assert player.title.endswith(f"{player.level.par} moves · solved")
    assert stars(player) == 0
    player.press("r", *"h" * 2 * player.level.par)
    player.until(lambda: player.game.solved)
    assert stars(player) == 2


def test_a_block_never_moves_and_a_level_resumes(launch):
    player = launch("--level", "corridor")
    player.press("up")
    player.click(3, 6)
    player.paste("U")
    assert player.game.history.total_moves == 0
    player.click(2)
    player.quit()
    assert (launch().game.origin.level.id, launch().game.history.moves) == ("corridor", 2)


def test_an_unknown_level_is_named():
    result = run("--level", "nowhere")
    assert (result.returncode, "no level 'nowhere'" in result.stderr) == (2, True)


def test_home_leads_from_a_won_level_to_an_ordinary_game(launch):
    player = launch("--level", "poland")
    player.win()
    player.click("Home", "Classic puzzle")
    player.settle()
    assert (player.level, player.game.board.size) == (None, (4, 4))


def test_an_arrow_that_no_longer_slides_moves_the_ring_in_a_level(launch):
    player = launch("--level", "poland")
    player.session.choose("keys", {"slide-U": "i"})
    player.press("up")
    assert (player.game.history.moves, bool(player.app.screens.focus.spot)) == (0, True)


@pytest.mark.parametrize("level", [exhaustive("courtyard"), "the-doorway"])
@pytest.mark.parametrize("way_back", ["escape z z", "z z", ", , escape", ", ,", "to the end"])
def test_going_back_to_the_start_begins_a_fresh_attempt(launch, level, way_back):
    player = launch("--level", level)
    par = player.level.par
    player.press("space")
    if way_back == "to the end":
        player.until(lambda: player.game.solved, 0.3)
        player.press(*"z" * par)
    else:
        player.until(lambda: player.game.history.moves == 2, 0.05)
        player.press(*way_back.split())
    player.press("y")  # the solver's moves must not come back as the player's
    assert (player.game.history.moves, targets(player)[0]) == (0, par)
    player.win()
    assert player.session.keeper.progress[level] == (3, False, par)


def test_the_panel_promises_no_star_that_help_has_cost(launch):
    player = launch("--level", "courtyard")
    player.press("h")
    player.settle()
    player.press("escape")
    assert targets(player) == (None, 16)
    player.press("space")
    player.until(lambda: player.game.history.moves == 2, 0.05)
    player.press("escape")
    assert ("The solver helped" in player.text, targets(player)) == (True, (None, None))


def test_a_flag_completes_itself_with_no_hole_and_no_symbols(launch):
    player = launch("--level", "poland")
    player.win()
    player.frame(3)
    player.frame(3)
    seen = [player.app.ui.surface.get_at(player.cell(cell))[:3] for cell in range(6)]
    assert seen == [PAINTS["w"][0]] * 3 + [PAINTS["r"][0]] * 3
    for level in levels().values():
        assert "." not in level.whole or not set(level.signs) & set(PAINTS), level.id


def test_the_sun_of_japan_is_round(launch):
    player = launch("--level", "japan")
    player.win()
    player.frame(3)
    player.frame(3)
    above, beside = (player.pixel("Board", *at) for at in ((0.5, 0.27), (0.27, 0.4)))
    seen = [player.app.ui.surface.get_at(pixel)[:3] for pixel in (above, beside)]
    assert seen == [PAINTS["r"][0], PAINTS["w"][0]]


def test_a_level_is_won_wherever_the_gap_is(launch):
    player = launch("--level", "courtyard")
    player.win()
    assert (player.title.endswith("12 moves · solved"), player.game.board.blank) == (True, 7)
