import threading
from itertools import combinations
from unittest.mock import Mock

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageGrab

from game.desktop import clipboard, dialogs
from game.screens.parts.gallery import Crop, built_in
from game.settings import PICTURES
from solver.pictures import files
from tests.checks import exhaustive

NEAR = "1 2 3/4 5 6/7 0 8"
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def photo(tmp_path):
    """Twice as wide as high: red on the left, and blue on the right."""
    image = Image.new("RGB", (400, 200), RED)
    image.paste(BLUE, (200, 0, 400, 200))
    image.save(tmp_path / "my photo.png")
    return tmp_path / "my photo.png"


def open_screen(player):
    player.app.screens.open("picture")
    player.resize((1000, 720))
    player.settle()


def sides(player):
    """The colours at the left and right of the picture on the tiles."""
    picture = player.app.screens.gallery.current
    return picture.get_at((0, 0))[:3], picture.get_at((picture.get_width() - 1, 0))[:3]


def test_a_dropped_photo_is_turned_upright_and_kept(launch, photo, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise, which puts the red half on top
    with Image.open(photo) as image:
        image.save(tmp_path / "photo.jpg", exif=exif)
    player = launch("--board", NEAR)
    player.play_with(tmp_path / "photo.jpg")
    player.quit()
    player = launch()
    player.settle()
    top, bottom = (player.app.ui.surface.get_at(player.cell(cell)) for cell in (0, 6))
    assert (top.r > 200 > top.b, bottom.b > 200 > bottom.r) == (True, True)


def test_bad_pictures_get_a_message(launch, tmp_path):
    broken = {"cut.txt": b"\x89PNG nothing more", "empty.png": b"", "zeros.jpg": bytes(999)}
    Image.new("1", (12_000, 12_000)).save(tmp_path / "huge.png")
    player = launch()
    for name, content in broken.items():
        (tmp_path / name).write_bytes(content)
        player.drop(tmp_path / name)
        assert f"{name} is not a picture" in player.text
    player.drop(tmp_path / "huge.png")
    assert "too large" in player.text
    assert player.session.settings.picture == "none"


@pytest.mark.parametrize(
    "kind", ["JPEG", *map(exhaustive, ["PNG", "GIF", "BMP", "WEBP", "TIFF", "AVIF"])]
)
def test_a_picture_is_known_whatever_its_name(launch, tmp_path, kind):
    Image.new("RGB", (64, 64), RED).save(tmp_path / "board.txt", kind)
    player = launch()
    player.play_with(tmp_path / "board.txt")
    assert sides(player)[0] == pytest.approx(RED, abs=8)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_board_is_known_whatever_its_name(launch, tmp_path, encoding):
    (tmp_path / "board.png").write_text(NEAR, encoding)
    player = launch()
    player.drop(tmp_path / "board.png")
    assert str(player.game.board) == NEAR


@pytest.mark.parametrize(
    ("kind", "low", "high"),
    [
        *[("float32", 0, top) for top in (1e-4, 1, 1.5, 255, 4095, 1e9)],
        ("float32", -1, 1),
        ("float32", 270, 300),
        *[("int32", 0, top) for top in (255, 65535, 2**31 - 1)],
        ("int32", -500, 500),
        ("uint16", 0, 4095),
        ("uint16", 0, 65535),
    ],
)
def test_deep_greys_run_from_black_to_white(tmp_path, kind, low, high):
    values = np.tile(np.linspace(low, high, 101), (50, 1)).astype(kind)
    if kind == "float32":
        values[-1, :3] = np.nan, np.inf, -3e38
    Image.fromarray(values).save(tmp_path / "deep.tif")
    greys = files.from_file(tmp_path / "deep.tif").rgb[::3]
    assert (greys[0], greys[50], greys[100]) == pytest.approx((0, 128, 255), abs=3)


def test_a_flat_grey_stays_grey(tmp_path):
    Image.new("F", (8, 8), 0.5).save(tmp_path / "flat.tif")
    assert set(files.from_file(tmp_path / "flat.tif").rgb) == {128}


@pytest.mark.parametrize("written", [str, lambda path: f'"{path}"', lambda path: path.as_uri()])
def test_a_pasted_path(launch, photo, written):
    player = launch()
    player.paste(written(photo))
    player.settle()
    player.click("Play with it")
    assert sides(player) == (RED, BLUE)


@pytest.mark.parametrize("copied", [lambda path: Image.open(path).copy(), lambda path: [str(path)]])
def test_a_pasted_image_or_copied_file(launch, photo, monkeypatch, copied):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: copied(photo))
    player = launch()
    player.paste("")
    player.settle()
    player.click("Play with it")
    assert sides(player) == (RED, BLUE)


def test_pasted_text_acts_at_once_and_nothing_gets_a_message(launch, monkeypatch, tmp_path):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    player = launch()
    player.paste(NEAR)
    assert str(player.game.board) == NEAR
    for text, message in [("", "no text or picture"), (str(tmp_path / "absent"), "Cannot read")]:
        player.paste(text)
        player.settle()
        assert message in player.text


def test_the_window_stays_live_while_a_file_is_chosen(launch, photo, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(dialogs, "choose_file", lambda *_: answered.wait(60) and photo)
    player = launch()
    open_screen(player)
    player.click("Add a photo", "Reef", "Hidden")
    settings = player.session.settings
    assert (settings.picture, settings.picture_numbers) == ("reef", False)
    answered.set()
    player.settle()
    assert sides(player) == (RED, BLUE)
    player.click("Numbers", "Your picture")
    assert sides(player) == (RED, BLUE)


def test_the_crop_is_dragged_and_kept_with_its_picture(launch, photo):
    player = launch("--board", NEAR)
    player.play_with(photo)
    open_screen(player)
    player.press(*"+" * 9)
    player.drag(player.pixel("Crop", 0.1), player.pixel("Crop", 0.9))
    assert sides(player) == (RED, RED)
    player.quit()
    player = launch()
    player.settle()
    assert sides(player) == (RED, RED)


def test_keys_the_wheel_and_the_slider(launch, photo):
    player = launch("--board", NEAR)
    player.play_with(photo)
    open_screen(player)
    gallery = player.app.screens.gallery
    player.move(player.pixel("Crop"))
    player.post(pygame.MOUSEWHEEL, y=2)
    player.frame()
    assert gallery.current.get_size() == (165, 165)
    player.press(*["left"] * 15)
    assert sides(player) == (BLUE, BLUE)
    player.drag(player.pixel("Zoom"), player.pixel("Zoom", 1.1))
    assert gallery.current.get_size() == (50, 50)


def test_the_picture_has_the_shape_of_the_board_and_is_not_made_again(launch, photo):
    player = launch("--size", "5x2")
    player.play_with(photo)
    picture = player.app.screens.gallery.current
    player.frame()
    assert picture is player.app.screens.gallery.current
    assert picture.get_size() == (400, 160)


@pytest.mark.parametrize("size", [(1, 1), (1600, 1), (2, 900)])
def test_a_sliver_of_a_picture_can_be_cropped(launch, tmp_path, size):
    Image.new("RGB", size, RED).save(tmp_path / "sliver.png")
    player = launch("--size", "10x2")
    player.play_with(tmp_path / "sliver.png")
    open_screen(player)
    player.drag(player.pixel("Zoom"), player.pixel("Zoom", 1.1))
    player.drag(player.pixel("Crop", 0.1), player.pixel("Crop", 0.9))
    assert sides(player) == (RED, RED)


@given(
    st.tuples(st.integers(1, 1600), st.integers(1, 1600)),
    st.tuples(st.integers(2, 10), st.integers(2, 10)),
    st.lists(st.tuples(st.floats(-3, 3), st.floats(-3, 3), st.floats(0, 9)), max_size=5),
)
def test_a_crop_never_leaves_the_picture(picture, board, changes):
    crop = Crop()
    for across, down, zoom in changes:
        crop = crop.zoomed(zoom, picture, board).moved(across, down, picture, board)
    assert pygame.Rect(0, 0, *picture).contains(crop.rect(picture, board))
    assert (0 <= crop.x <= 1, 0 <= crop.y <= 1, 1 <= crop.zoom <= 4) == (True, True, True)


@pytest.mark.parametrize("name", PICTURES)
def test_every_tile_of_a_built_in_picture_is_distinct(name):
    picture = built_in(name)
    small = Image.frombytes("RGB", *picture).resize((40, 40), Image.Resampling.BOX)
    tiles = [
        small.crop((x, y, x + 4, y + 4)).tobytes() for x in range(0, 40, 4) for y in range(0, 40, 4)
    ]
    assert (
        min(max(abs(p - q) for p, q in zip(a, b, strict=True)) for a, b in combinations(tiles, 2))
        > 8
    )


@pytest.mark.parametrize("key", ["i", "x"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"%PDF-1.4 1 0 obj", "PDF"), (b"<svg></svg>", "SVG"), (b"Dear all,", "neither a picture")],
)
def test_a_picture_screen_stays_and_names_what_was_dropped(launch, tmp_path, key, content, cause):
    (tmp_path / "thing").write_bytes(content)
    player = launch()
    player.press(key)
    screen = player.screen
    player.drop(tmp_path / "thing")
    assert (player.screen, cause in player.text) == (screen, True)


def test_a_file_copied_in_the_finder(launch, photo, monkeypatch):
    monkeypatch.setattr(clipboard, "sys", type("Mac", (), {"platform": "darwin"}))
    answers = iter([f"{photo}\n".encode(), b"\n"])  # as osascript gives them
    run = Mock(side_effect=lambda *_, **__: Mock(stdout=next(answers)))
    monkeypatch.setattr(clipboard, "subprocess", Mock(run=run))
    player = launch()
    for text in (photo.name, "hfg;bed;c.a"):
        player.paste(text)
        player.settle()
        if player.screen == "pasted":
            player.click("Play with it")
    assert (sides(player), str(player.game.board)) == ((RED, BLUE), "8 6 7/2 5 4/3 0 1")


@pytest.mark.parametrize(("wayland", "package"), [("", "xclip"), ("wayland-0", "wl-clipboard")])
def test_the_missing_clipboard_tool_is_named(launch, monkeypatch, wayland, package):
    player = launch()
    monkeypatch.setenv("WAYLAND_DISPLAY", wayland)
    monkeypatch.setattr(ImageGrab, "grabclipboard", Mock(side_effect=NotImplementedError))
    player.paste("")
    player.settle()
    assert f"package {package}." in player.text
