"""How quickly another game is followed, and at what cost.

It needs an X display, xdotool, xprop and Tatham's Fifteen, and is skipped without them.
"""

import os
import shutil
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from statistics import median

import psutil

from solver.library import solve
from solver.wording import duration
from tools.benchmark.common import DEPTH_80, ROOT, report, seeded

_KEYS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}
_PATIENCE = 30  # seconds
_PACE = 0.1  # seconds from one move to the next


def _tool(*words: str) -> str:
    return subprocess.check_output(words, text=True, env=os.environ | {"LC_ALL": "C.UTF-8"}).strip()


def _window(pid: int) -> str:
    return _tool("xdotool", "search", "--sync", "--onlyvisible", "--pid", str(pid))


def _seconds_until(window: str, words: str) -> float:
    began = time.perf_counter()
    while words not in _tool("xprop", "-id", window, "_NET_WM_NAME"):
        if time.perf_counter() - began > _PATIENCE:
            raise SystemExit(f"The title never said {words!r}.")
    return time.perf_counter() - began


def _share_of_a_core(pid: int, meanwhile: Callable[[], object]) -> str:
    process = psutil.Process(pid)
    process.cpu_percent()
    meanwhile()
    return f"{process.cpu_percent():.0f}% of a core"


def measure(options: Namespace) -> None:
    fifteen = shutil.which("sgt-fifteen") or shutil.which("sgt-fifteen", path="/usr/games")
    if not (fifteen and os.environ.get("DISPLAY")):
        report("Watching", "skipped: it needs an X display and sgt-fifteen")
        return
    solve(DEPTH_80)  # or the game would compile and build meanwhile
    board = seeded(4, 1, options.seed).boards[0]
    keys = [_KEYS[way] for way in solve(board).directions]
    with (
        subprocess.Popen([fifteen, f"4x4:{','.join(map(str, board.tiles))}"]) as other,
        subprocess.Popen([sys.executable, "main.py", "--screen"], cwd=ROOT) as game,
    ):
        try:
            _play(keys, _window(other.pid), game.pid)
        finally:
            game.terminate()
            other.terminate()


def _play(keys: list[str], other: str, pid: int) -> None:
    ours = _window(pid)
    time.sleep(8)  # it finds the board
    report("Watching a board at rest", _share_of_a_core(pid, lambda: time.sleep(10)))
    _tool("xdotool", "windowfocus", "--sync", other)
    waits = []
    for number, key in enumerate(keys[:15], 1):
        _tool("xdotool", "key", "--delay", "0", key)
        waits.append(_seconds_until(ours, f"· {number} move"))
        time.sleep(0.3)
    report(
        "From a key there to our title", duration(median(waits)), f"worst {duration(max(waits))}"
    )

    def play_fast() -> None:
        for key in keys[15:]:
            time.sleep(_PACE - time.perf_counter() % _PACE)
            _tool("xdotool", "key", "--delay", "0", key)
        waits.append(_seconds_until(ours, "solved"))

    share = _share_of_a_core(pid, play_fast)
    report("At ten moves a second", share, f"the win is seen after {duration(waits[-1])}")
    _tool("xdotool", "windowunmap", other)
    report("With the board out of sight", _share_of_a_core(pid, lambda: time.sleep(30)))
