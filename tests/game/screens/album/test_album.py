"""Keeping pictures, and starting a game with one."""

import pytest
from PIL import Image

from game.screens.album.picture import sizes_for


@pytest.mark.exhaustive
def test_the_album_keeps_every_picture_until_it_is_removed(launch, tmp_path):
    player = launch()
    for colour in ("red", "blue", "red"):
        Image.new("RGB", (640, 360), colour).save(tmp_path / "photo.png")
        player.play_with(tmp_path / "photo.png")
    player.press("i", "return")
    assert player.game.board.size == (5, 3)
    player.quit()
    for left in (2, 1):
        player = launch()
        player.press("i")
        player.settle()
        assert len(player.app.screens.gallery.album) == left
        player.click("Remove from the album", "Really remove it?")
        assert "no longer in the album" in player.text
        player.quit()


@pytest.mark.parametrize("picture", [(4, 3), (9, 16), (1, 1), (3, 2), (21, 9)])
def test_a_photo_is_offered_boards_of_its_shape(picture):
    for width, height in sizes_for(picture):
        assert width / height == pytest.approx(picture[0] / picture[1], rel=0.15)


@pytest.mark.parametrize("asked_for_the_level", [False, True])
def test_a_picture_given_at_launch_shows_or_says_why_not(launch, tmp_path, asked_for_the_level):
    Image.new("RGB", (64, 64), "red").save(tmp_path / "photo.png")
    player = launch("--level", "japan")
    player.press("up", "down")
    player.app.screens.open_with_picture(tmp_path / "photo.png", may_deal=not asked_for_the_level)
    player.settle()
    if asked_for_the_level:
        assert "Your picture is in the album" in player.text
    else:
        assert player.app.screens.look.picture
        player.press("b")
        player.settle()
    assert player.level.id == "japan"


def test_choosing_a_picture_leads_back_to_the_game(launch):
    player = launch()
    player.click("Home", "Photos", "Reef", "Play")
    assert (player.screen, player.session.settings.picture) == ("play", "reef")
