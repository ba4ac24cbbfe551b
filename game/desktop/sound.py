"""Plays the game's sounds, from a process of their own.

pygame holds the GIL while it opens an audio device, so even on a thread a slow device would
freeze the window. Audio drivers also write to the terminal, which that process cannot reach.
"""

import faulthandler
import logging
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import resources
from queue import Empty, Full, Queue
from threading import Thread
from typing import Literal, get_args

import pygame

from solver.runtime import children

Name = Literal["slide", "win"]

_LATEST_SECONDS = {"slide": 0.3, "win": 2.0}  # any later, and a sound is better left out
_OPENING_SECONDS = 10
_IDLE_SECONDS = 5  # an open device keeps Windows awake, and is not free for other programs


class Sounds:
    def __init__(self) -> None:
        self._requests: Queue[str] = Queue(maxsize=16)
        self._sender: Thread | None = None

    def play(self, name: Name) -> None:
        """Ask for a sound, and return at once. With no working audio device, nothing happens."""
        with suppress(Full):
            self._requests.put_nowait(f"{name} {time.time()}\n")
        if self._sender is None:
            self._sender = Thread(target=self._send, name="sound", daemon=True)
            self._sender.start()

    def _send(self) -> None:
        try:
            with children.start(_play_requests, output=subprocess.DEVNULL) as player:
                while player.stdin:
                    player.stdin.write(self._requests.get().encode())
        except OSError:
            logging.getLogger(__name__).debug("There is no sound", exc_info=True)


_SOUNDS = Sounds()  # its process lasts as long as the program, so there is only one


def play_move(won: bool) -> None:
    _SOUNDS.play("win" if won else "slide")


def _play_requests() -> None:
    """The sound process's loop. It has the device only while there are sounds to play."""
    sounds: dict[str, pygame.mixer.Sound] = {}
    while True:
        try:
            name, asked = children.REQUESTS.get(timeout=_IDLE_SECONDS if sounds else None).split()
        except Empty:
            sounds.clear()
            _run_or_exit(pygame.mixer.quit)
            continue
        if not sounds:
            _run_or_exit(pygame.mixer.init)
            for each in get_args(Name):
                with (resources.files("assets") / "sounds" / f"{each}.wav").open("rb") as file:
                    sounds[each] = pygame.mixer.Sound(file)
        if time.time() - float(asked) < _LATEST_SECONDS[name]:
            sounds[name].stop()  # a burst of slides must not add up to one loud knock
            sounds[name].play()


def _run_or_exit(step: Callable[[], None]) -> None:
    """Run a step, and end the process if the device hangs. The watchdog needs no GIL."""
    faulthandler.dump_traceback_later(_OPENING_SECONDS, exit=True)
    step()
    faulthandler.cancel_dump_traceback_later()
