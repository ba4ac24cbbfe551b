"""What the settings begin as, and what they change."""

import shutil

import pytest

import solver
from solver.board import Size
from solver.tiles.paths import straight_slides, to_directions
from tests.checks import HARDEST_3X3, ROOT


def test_sounds_follow_the_switch(launch, monkeypatch):
    heard = []
    monkeypatch.setattr(
        "game.desktop.sound.Sounds.play", lambda _, name, semitones: heard.append(name)
    )
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.win()
    player.click("Home", "Settings", "Playing", "Off", "Back", "Continue")
    player.press("r", "left")
    assert heard == ["slide", "win"]


def test_only_a_new_player_gets_colours_by_rows(launch, data):
    player = launch()
    assert (player.session.settings.colours, "GOAL" in player.text) == ("rows", True)
    player.quit()
    (data / "settings.json").write_text('{"version": 3}')
    assert launch().session.settings.colours == "fringe"


@pytest.mark.parametrize(
    ("kept", "theme"), [([], "wood"), (["game.json"], "light"), (["settings.json"], "dark")]
)
def test_only_new_players_get_the_wood_theme(launch, data, kept, theme):
    data.mkdir()
    for name in kept:
        shutil.copy(ROOT / "tests" / "samples" / "v1" / name, data)
    for _ in range(2):
        player = launch()
        assert player.session.settings.theme == theme
        assert player.session.settings.search_figures == bool(kept)
        player.quit()


def test_moves_can_be_counted_as_straight_slides(launch):
    player = launch("--board", HARDEST_3X3)
    player.click("Home", "Settings", "Speed", "Straight slides", "Back", "Continue", 1)
    assert ("1 slide " in player.text, player.title) == (True, "Slidewise 3×3 · 2 moves")


def test_counting_slides_guides_the_hints_space_and_the_result(launch):
    player = launch("--board", "8 6 7/2 5 4/3 0 1")
    player.session.choose("straight_slides", True)
    fewest = solver.solve(player.game.board, metric="mtm").length
    player.press("space")
    player.until(lambda: player.playback)
    assert f"Shortest: {fewest} slides" in player.text
    player.press("r", *"hh" * fewest)
    player.until(lambda: "The fewest is" in player.text)
    assert f"The fewest is {fewest} slides." in player.text
    assert len(straight_slides(to_directions(player.game.history.full_path, Size(3, 3)))) == fewest
