import shutil
import subprocess
from string import ascii_lowercase

import pygame
import pytest

from game.commands import COMMANDS, SYSTEM_KEYS, key_for, keys_of, speed_bindings
from game.desktop import fonts
from game.desktop.keyboard import key_name
from tests.checks import HARDEST_3X3


@pytest.mark.parametrize(
    ("key", "position", "modifiers", "name"),
    [
        (ord("т"), pygame.KSCAN_N, 0, "n"),
        (ord("с"), pygame.KSCAN_C, pygame.KMOD_LCTRL, "ctrl+c"),
        (ord("ц"), pygame.KSCAN_W, 0, "w"),
        (ord("ю"), pygame.KSCAN_PERIOD, 0, "."),
        (pygame.K_z, pygame.KSCAN_W, 0, "w"),  # AZERTY
        (pygame.K_z, pygame.KSCAN_W, pygame.KMOD_LCTRL, "ctrl+z"),
        (pygame.K_MINUS, pygame.KSCAN_6, 0, "6"),
        (pygame.K_z, pygame.KSCAN_Y, 0, "z"),  # German
        (pygame.K_f, pygame.KSCAN_F, pygame.KMOD_LCTRL | pygame.KMOD_LMETA, ""),
        (pygame.K_t, pygame.KSCAN_T, pygame.KMOD_LCTRL | pygame.KMOD_LALT, ""),
        (pygame.K_h, pygame.KSCAN_H, pygame.KMOD_LMETA, ""),
        (pygame.K_f, pygame.KSCAN_F, pygame.KMOD_LMETA, "ctrl+f"),
        (pygame.K_3, pygame.KSCAN_3, pygame.KMOD_LSHIFT, "shift+3"),
        (pygame.K_KP8, pygame.KSCAN_KP_8, 0, "up"),
        (pygame.K_KP8, pygame.KSCAN_KP_8, pygame.KMOD_NUM, "8"),
    ],
)
def test_keys_have_the_same_names_on_every_layout(monkeypatch, key, position, modifiers, name):
    monkeypatch.setattr("game.desktop.keyboard.sys", type("Linux", (), {"platform": "linux"}))
    pygame.display.init()
    event = pygame.event.Event(pygame.KEYDOWN, key=key, scancode=position, mod=modifiers)
    assert key_name(event) == name


@pytest.mark.parametrize(
    ("moved", "marked", "command", "tip"),
    [
        ({"w": "z", "z": "w", "a": "q", "q": "a"}, "w", "undo", "Take back a move (W)"),  # AZERTY
        ({"s": "r", "d": "s", "g": "d", "r": "p"}, "d", "restart", "again (D)"),  # Colemak
    ],
)
def test_a_tip_names_the_key_as_it_is_marked(launch, monkeypatch, moved, marked, command, tip):
    def position(letter):
        return pygame.KSCAN_A + ord(letter) - ord("a")

    layout = {position(letter): moved.get(letter, letter) for letter in ascii_lowercase}
    layout[pygame.KSCAN_MINUS] = minus = ")" if "q" in moved else ""
    player = launch()
    monkeypatch.setattr("game.desktop.keyboard._letter_at", layout.get)
    player.post(pygame.KEYMAPCHANGED)
    player.frame()
    place = position(next(letter for letter in moved if moved[letter] == marked))
    event = pygame.event.Event(pygame.KEYDOWN, key=ord(marked), scancode=place, mod=0)
    assert key_name(event) == keys_of(command)[0]
    assert player.app.screens.screen.actions()[command].tip.endswith(tip)
    assert key_for("slower") == (minus or "−")


def test_no_key_that_is_offered_is_one_of_the_systems(launch):
    offered = [*(command.keys for command in COMMANDS.values()), *speed_bindings().values()]
    assert not SYSTEM_KEYS.intersection(" ".join(offered).split())
    player = launch()
    player.press("o")
    player.click("Keys", "hint")
    player.press("ctrl+h")
    assert ("belongs to the system" in player.text, keys_of("hint")) == (True, ["h"])


def tab_to(player, name):
    for _ in range(60):
        player.press("tab")
        if player.app.screens.focus.spot.name == name:
            return
    raise AssertionError(f"Tab never reached {name}")


def test_settings_and_the_size_grid_by_keyboard_alone(launch):
    player = launch()
    player.press("f2")
    tab_to(player, "Settings")
    player.press("return")
    tab_to(player, "Light")
    player.press("right", "space")
    assert player.session.settings.theme == "dark"
    player.press("g")
    tab_to(player, "Size 4×4")
    player.press("right", "up", "return")
    tab_to(player, "Start 5×3")
    player.press("return")
    assert player.title == "Slidewise 5×3 · 0 moves"


def test_enter_presses_the_large_button(launch):
    player = launch("--board", "1 2 3/4 5 6/7 0 8")
    player.press("c", "return")
    assert player.screen == "lesson"
    player.press("escape", "escape", "left", "i")
    player.click("Dusk")
    player.press("return")
    assert (player.screen, player.session.settings.picture) == ("play", "dusk")
    assert not player.game.outcome


def test_in_the_editor_the_arrows_move_the_ring_until_a_number_is_typed(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("e", "tab", "right")
    assert player.app.screens.focus.spot.name == "Numbers"
    player.press("1")
    assert player.app.screens.focus.spot is None


def test_the_ring_shows_and_the_arrows_still_slide(launch):
    def pixels():
        return pygame.image.tobytes(player.app.ui.surface, "RGB")

    player = launch("--board", HARDEST_3X3)
    before = pixels()
    player.press("tab")
    assert pixels() != before
    player.press("down")
    assert (player.game.history.moves, player.app.screens.focus.spot) == (1, None)


@pytest.mark.parametrize("key", "cjtoigfex?")
def test_tab_reaches_every_control(launch, key):
    player = launch("--size", "3")
    player.press(key)
    player.settle()
    wanted = {s.group or s.name for s in player.app.ui.hotspots if s.press and not s.drag}
    reached = set()
    for _ in range(len(wanted) + 6):
        player.press("tab")
        reached.add((spot := player.app.screens.focus.spot).group or spot.name)
    assert wanted <= reached


def test_reduced_motion_leaves_nothing_moving_after_a_win(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.click("Home", "Settings", "Reduced", "Back", "Continue")
    player.win()
    assert not (player.app.screens.screen.update() or player.session.update())


def has_japanese():
    return shutil.which("fc-list") and b"CJK" in subprocess.check_output(["fc-list", ":lang=ja"])


@pytest.mark.skipif(not has_japanese(), reason="needs a Japanese system font")
def test_a_name_outside_our_japanese_font_is_not_boxes(launch):
    def drawn(text):
        player.session.notices.post(text)
        player.frame()
        player.until(fonts.found)
        return pygame.image.tobytes(player.app.ui.surface, "RGB")

    player = launch()
    assert drawn("薔薇.png") != drawn("檸檬.png")  # as boxes, the two would be the same
