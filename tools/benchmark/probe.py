"""Runs the real game with a script of input, and prints when its frames came."""

import json
import re
import resource
import sys
import time
from typing import Any

from game.app import App
from game.cli.arguments import declare
from solver.cli import program

import pygame  # isort: skip (as in a real launch, `game` prepares for it)

script = json.loads(sys.argv[1])
seen: dict[str, Any] = {"turns": [], "gaps": []}
real_frame = App.frame
resume_at = 0.0
first_press: float | None = None
pressed_at: float | None = None
moving_since: float | None = None  # when the last frame began, if something moved in it
idle_from: tuple[float, float] | None = None


def point_at(app: App, event: str, across: float, down: float) -> None:
    """Post a mouse event, at those fractions of the board."""
    board = next(spot.box for spot in app.ui.hotspots if spot.name == "Board")
    pixel = [value * app.ui.scale for value in board.at(across, down)]
    pygame.event.post(pygame.event.Event(getattr(pygame, event), pos=pixel, button=1))


def frame(app: App) -> None:
    """One turn of the loop. It draws whenever there is anything to draw."""
    global resume_at, first_press, pressed_at, idle_from, moving_since
    now = time.time()
    seen["turns"].append(now)
    if moving_since:
        seen["gaps"].append(now - moving_since)
    while script and now >= resume_at:
        step = script.pop(0)
        if step == "idle":
            idle_from = now, time.process_time()
        elif isinstance(step, list):
            point_at(app, *step)
        elif isinstance(step, str):
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.key.key_code(step)))
            pressed_at = now
            first_press = first_press or now
        else:
            resume_at = now + step
    was_moving = app.is_moving
    real_frame(app)
    moving_since = now if was_moving and app.is_moving else None
    if app.is_moving and not was_moving:
        seen["response"] = max(seen.get("response", 0), time.time() - now)
    if first_press and app.session.animator.playback:
        seen.setdefault("sliding", time.time() - first_press)
    if pressed_at and any(
        re.search(r"[1-9][0-9,]* games of this kind", t) for t, _ in app.ui.texts
    ):
        seen.setdefault("shown", time.time() - pressed_at)
    if pressed_at and not app.session.is_waiting:
        seen["answered"] = time.time() - pressed_at
        pressed_at = None
    app.running = bool(script) or now < resume_at
    if idle_from and not app.running:
        seen["idle"] = (time.process_time() - idle_from[1]) / (now - idle_from[0])


App.frame = frame  # type: ignore[method-assign, assignment]
status = program.run(sys.argv[2:], declare)
print(json.dumps(seen | {"peak": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024}))
program.leave(status)
