"""The real window on a virtual X display, driven from outside as a player would."""

import os
import shutil
import signal
import subprocess

import pytest

from tests.checks import KORF_1, command, wait_for

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["Xvfb", "xdotool", "xprop"])), reason="needs Xvfb, xdotool and xprop"
)


@pytest.fixture
def display():
    words = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        yield {
            **os.environ,
            "DISPLAY": f":{server.stdout.readline().strip()}",
            "SDL_VIDEODRIVER": "x11",
        }
        server.terminate()


def test_click_solve_and_quit(display):
    def tool(*words):
        environment = {**display, "LC_ALL": "C.UTF-8"}
        return subprocess.run(words, env=environment, capture_output=True, encoding="utf-8").stdout

    def window():
        return tool("xdotool", "search", "--onlyvisible", "--pid", str(game.pid)).strip()

    def title_has(text):
        return wait_for(lambda: text in tool("xprop", "-id", window(), "_NET_WM_NAME"))

    with subprocess.Popen(command("--board", KORF_1), env=display, stderr=subprocess.PIPE) as game:
        try:
            title_has("Slidewise 4×4 · 0 moves")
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
