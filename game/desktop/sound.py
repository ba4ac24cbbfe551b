"""Plays the game's sounds, from a process of their own.

pygame holds the GIL while it opens an audio device, so even on a thread a slow device would
freeze the window. Audio drivers also write to the terminal, which that process cannot reach.
"""

import faulthandler
import logging
import random
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import resources
from queue import Empty, Full, Queue
from threading import Thread
from typing import Literal, get_args

import numpy as np
import pygame

from solver.runtime import children

Name = Literal["slide", "big", "blocked", "leave", "star", "win"]

_LATEST_SECONDS = {"win": 2.0, "leave": 1.0}  # any later, and a sound is better left out
_USUAL_LATEST = 0.3
_WAVER = 0.7  # semitones either way, so that repeats do not tire
_MUSICAL_WAVER = 0.15  # for the chimes, which must stay in tune with each other
_CHORD = 0, 4, 7  # semitones, for each step
_OPENING_SECONDS = 10
_IDLE_SECONDS = 5  # an open device keeps Windows awake, and is not free for other programs


class Sounds:
    def __init__(self) -> None:
        self._requests: Queue[str] = Queue(maxsize=16)
        self._sender: Thread | None = None

    def play(self, name: Name, semitones: float = 0) -> None:
        """Ask for a sound, and return at once. With no working audio device, nothing happens."""
        with suppress(Full):
            self._requests.put_nowait(f"{name} {semitones} {time.time()}\n")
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


def play(name: Name, step: int = 0) -> None:
    """Play a sound a little higher or lower each time. `step` goes up a chord, from 0 to 2."""
    waver = _MUSICAL_WAVER if name in ("star", "win") else _WAVER
    _SOUNDS.play(name, _CHORD[step] + random.uniform(-waver, waver))


def _pitched(sound: pygame.mixer.Sound, semitones: float) -> pygame.mixer.Sound:
    samples = pygame.sndarray.array(sound)
    wanted = np.arange(0, len(samples) - 1, 2 ** (semitones / 12))
    return pygame.sndarray.make_sound(samples[np.rint(wanted).astype(int)])


def _play_requests() -> None:
    """The sound process's loop. It has the device only while there are sounds to play."""
    sounds: dict[str, pygame.mixer.Sound] = {}
    while True:
        try:
            request = children.REQUESTS.get(timeout=_IDLE_SECONDS if sounds else None)
        except Empty:
            sounds.clear()
            _run_or_exit(pygame.mixer.quit)
            continue
        if not sounds:
            _run_or_exit(pygame.mixer.init)
            for each in get_args(Name):
                with (resources.files("assets") / "sounds" / f"{each}.wav").open("rb") as file:
                    sounds[each] = pygame.mixer.Sound(file)
        name, semitones, asked = request.split()
        if time.time() - float(asked) < _LATEST_SECONDS.get(name, _USUAL_LATEST):
            # Each has one channel, so that a burst of slides does not add up to one loud knock.
            channel = pygame.mixer.Channel(get_args(Name).index(name))
            channel.play(_pitched(sounds[name], float(semitones)))


def _run_or_exit(step: Callable[[], None]) -> None:
    """Run a step, and end the process if the device hangs. The watchdog needs no GIL."""
    faulthandler.dump_traceback_later(_OPENING_SECONDS, exit=True)
    step()
    faulthandler.cancel_dump_traceback_later()
