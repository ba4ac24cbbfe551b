"""The real window on a virtual X display, driven from outside as a player would."""

import os
import re
import shutil
import signal
import subprocess
import sys
import textwrap
from functools import partial
from random import Random

import pytest
from PIL import Image

from tests.checks import KORF_1, ROOT, command, exhaustive, wait_for

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["Xvfb", "xdotool", "xprop"])), reason="needs Xvfb, xdotool and xprop"
)
USUAL = "1280x900x24"
TEN_BIT = "1280x900x30"
WITHOUT_RANDR = f"{USUAL} -extension RANDR"


@pytest.fixture
def display(request):
    screen = getattr(request, "param", USUAL)
    words = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", *screen.split()]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        yield {
            **os.environ,
            "DISPLAY": f":{server.stdout.readline().strip()}",
            "SDL_VIDEODRIVER": "x11",
        }
        server.terminate()


def tool_on(display, *words):
    environment = {**display, "LC_ALL": "C.UTF-8"}
    return subprocess.run(words, env=environment, capture_output=True, encoding="utf-8").stdout


def test_click_solve_and_quit(display):
    tool = partial(tool_on, display)

    def window():
        return tool("xdotool", "search", "--onlyvisible", "--pid", str(game.pid)).strip()

    def title_has(text):
        return wait_for(lambda: text in tool("xprop", "-id", window(), "_NET_WM_NAME"))

    with subprocess.Popen(command("--board", KORF_1), env=display, stderr=subprocess.PIPE) as game:
        try:
            title_has("Slidewise 4×4 · 0 moves")
            assert "= 1" not in tool("xprop", "-id", window(), "_NET_WM_BYPASS_COMPOSITOR")
            tool("xdotool", "windowfocus", window())
            tool("xdotool", "mousemove", "--window", window(), "100", "270", "click", "1")
            title_has("· 2 moves")
            tool("xdotool", "key", "z", "ctrl+z", "ctrl+c", "3")
            title_has("3×3 · 0 moves")
            tool("xdotool", "key", "ctrl+v", "space")
            title_has("4×4 · 2 moves")
            tool("xdotool", "key", "plus", "plus", "plus", "plus")
            title_has("4×4 · 57 moves · solved")
            game.send_signal(signal.SIGTERM)  # SDL turns this into the event that closing sends
            assert (game.wait(60), game.stderr.read()) == (0, b"")
        finally:
            game.kill()


def printed_on(display, code):
    words = [sys.executable, "-c", f"import game{textwrap.dedent(code)}"]
    return subprocess.check_output(words, env=display, cwd=ROOT, text=True, timeout=120).strip()


@pytest.mark.parametrize("display", [TEN_BIT], indirect=True)
def test_the_window_opens_on_a_ten_bit_desktop(display):
    code = """
        from game.desktop import window
        window.find_display()
        window.open_window((640, 480))
        print(window.surface().get_size())
    """
    assert printed_on(display, code) == "(640, 480)"


@pytest.mark.parametrize("display", [TEN_BIT], indirect=True)
def test_a_window_that_cannot_be_opened_is_explained(display):
    without_opengl = display | {"SDL_FRAMEBUFFER_ACCELERATION": "0"}
    said = subprocess.run(command(), env=without_opengl, capture_output=True, text=True).stderr
    assert said == "The window cannot be opened on this display (Unknown window pixel format).\n"


@pytest.mark.parametrize("display", [WITHOUT_RANDR], indirect=True)
def test_without_randr_the_whole_desktop_is_the_monitor(display):
    code = """
        from game.desktop.screen import Desktop
        print(*map(tuple, Desktop().monitors))
    """
    assert printed_on(display, code) == "(0, 0, 1280, 900)"


def test_the_window_knows_when_it_is_out_of_sight(display):
    code = """
        import os, subprocess, pygame
        from game.desktop import window
        window.open_window()
        find = ["xdotool", "search", "--sync", "--onlyvisible", "--pid", str(os.getpid())]
        number = subprocess.check_output(find).strip()
        print(window.is_in_sight())
        for verb, event in ("windowunmap", pygame.WINDOWHIDDEN), ("windowmap", pygame.WINDOWSHOWN):
            pygame.event.clear()
            subprocess.run(["xdotool", verb, number])
            while pygame.event.wait().type != event:
                pass
            print(window.is_in_sight())
    """
    assert printed_on(display, code).split() == ["True", "False", "True"]


OTHER_LAYOUTS = (
    "gb",
    "de",
    "be",
    "es",
    "it",
    "pt",
    "se",
    "dk",
    "ch",
    "tr",
    "hu",
    "cz",
    "ru",
    "ua",
    "jp",
)
NAME_KEYS = """
import pygame
from game.desktop import keyboard, window

window.open_window()
print(pygame.display.get_allow_screensaver(), flush=True)
while (event := pygame.event.wait()).type != pygame.QUIT:
    if event.type == pygame.KEYDOWN and "shift" not in (name := keyboard.key_name(event))[-5:]:
        print(name, flush=True)
"""


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")
@pytest.mark.parametrize("layout", ["us", "fr", *map(exhaustive, OTHER_LAYOUTS)])
def test_marks_on_real_layouts_and_the_screen_may_blank(display, layout):
    tool = partial(tool_on, display)
    tool("setxkbmap", layout)
    words = [sys.executable, "-c", f"import game{NAME_KEYS}"]
    with subprocess.Popen(words, env=display, cwd=ROOT, stdout=subprocess.PIPE, text=True) as game:
        try:
            assert game.stdout.readline() == "True\n"
            find = ["xdotool", "search", "--sync", "--onlyvisible", "--pid", str(game.pid)]
            tool(*find, "windowfocus", "--sync")
            tool("xdotool", "key", "question", "plus", "minus", "F1")
            names = " ".join(iter(lambda: game.stdout.readline().strip(), "f1"))
        finally:
            game.kill()
    # Where a mark shares its key with a digit, the digit wins, and a key nearby does the job.
    assert names == {"fr": "? + 6", "cz": "? 1 -"}.get(layout, "? + -")


@pytest.mark.skipif(not shutil.which("xclip"), reason="needs xclip")
@pytest.mark.parametrize("target", ["image/png", exhaustive("UTF8_STRING")])
def test_a_large_image_held_by_xclip_is_pasted_and_stays_pasteable(display, data, tmp_path, target):
    tool, path = partial(tool_on, display), tmp_path / "noise.png"
    Image.frombytes("RGB", (900, 900), Random(0).randbytes(900 * 900 * 3)).save(path)
    xclip = ["xclip", "-selection", "clipboard", "-t", target]
    subprocess.run([*xclip, path], env=display, stderr=subprocess.DEVNULL, check=True)
    with subprocess.Popen(command("--size", 3), env=display) as game:
        try:
            find = ["xdotool", "search", "--sync", "--onlyvisible", "--pid", str(game.pid)]
            window = tool(*find).strip()
            # SDL reads the modifiers as it takes the focus, so Ctrl waits until a key has arrived.
            tool("xdotool", "windowfocus", "--sync", window, "key", "2")
            wait_for(lambda: "2×2" in tool("xprop", "-id", window, "_NET_WM_NAME"))
            tool("xdotool", "key", "i", "ctrl+v")
            wait_for(lambda: any(data.glob("album/*.png")))
        finally:
            game.kill()
    assert subprocess.check_output([*xclip, "-o"], env=display, timeout=60) == path.read_bytes()


FIFTEEN = shutil.which("sgt-fifteen") or shutil.which("sgt-fifteen", path="/usr/games")


@pytest.mark.skipif(not (FIFTEEN and shutil.which("xclip")), reason="needs sgt-puzzles and xclip")
@pytest.mark.exhaustive
@pytest.mark.parametrize("display", [USUAL, WITHOUT_RANDR], indirect=True)
def test_tathams_fifteen_is_watched_to_the_end(display):
    tool = partial(tool_on, display)
    keys = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}
    board = "2 12 14 8/11 7 3 15/1 13 4 10/5 9 6 0"

    def window(process):
        return tool(
            "xdotool", "search", "--sync", "--onlyvisible", "--pid", str(process.pid)
        ).strip()

    def press(process, *names):
        tool("xdotool", "windowfocus", "--sync", window(process), "key", "--delay", "100", *names)

    def copied(key):
        press(game, key)
        return tool("xclip", "-o", "-selection", "clipboard")

    def title_has(text):
        wait_for(lambda: text in tool("xprop", "-id", window(game), "_NET_WM_NAME"))

    with (
        subprocess.Popen([FIFTEEN, f"4x4:{re.sub('[ /]', ',', board)}"], env=display) as other,
        subprocess.Popen(command("--screen"), env=display) as game,
    ):
        try:
            wait_for(lambda: copied("ctrl+c") == board)
            press(other, "Right", "Down")
            title_has("· 2 moves")
            tool("xdotool", "windowmove", window(other), "300", "400")
            press(other, "Right")
            title_has("· 3 moves")
            seen = copied("ctrl+c")
            assert seen == "2 12 14 8/11 7 3 15/1 0 13 10/5 9 4 6"
            runs = wait_for(lambda: re.findall(r"([UDLR])(\d*)", copied("ctrl+shift+c")))
            press(other, *(keys[way] for way, count in runs for _ in range(int(count or 1))))
            title_has("· solved")
        finally:
            game.kill()
            other.kill()
