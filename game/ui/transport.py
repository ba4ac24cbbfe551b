"""The playback bar, and its keys."""

from collections.abc import Callable
from dataclasses import replace

from game.commands import Action
from game.playback import SPEEDS, Playback
from game.ui.box import Box
from game.ui.canvas import LABEL, SMALL
from game.ui.widgets import Ui

HEIGHT = 36


def transport_actions(playback: Playback, now: Callable[[], float]) -> list[Action]:
    def stepper(by: int) -> Callable[[], None]:
        return lambda: playback.seek(playback.step + by)

    begun, more, whole = playback.step > 0, not playback.at_end, playback.length
    word = "Pause" if playback.playing else "Play"
    return [
        Action("To the start", stepper(-whole), ("home",), begun, "start"),
        Action("Step back", stepper(-1), (",",), begun, "back", repeats=True),
        Action(word, lambda: playback.toggle(now()), ("space",), more, word.lower()),
        Action("Step forward", stepper(1), (".",), more, "forward", repeats=True),
        Action("To the end", stepper(whole), ("end",), more, "end"),
        Action("Slower", lambda: playback.change_speed(-1), ("-", "_"), playback.speed > SPEEDS[0]),
        Action("Faster", lambda: playback.change_speed(1), ("+", "="), playback.speed < SPEEDS[-1]),
    ]


def draw_transport(ui: Ui, box: Box, playback: Playback, now: Callable[[], float]) -> None:
    *steps, slower, faster = transport_actions(playback, now)
    for action in steps:
        bare = ui.tall and len(action.key) > 1  # no room there for the longer keys' names
        shown = replace(
            action, keys=() if bare else action.keys, about=f"{action.label}: {action.key}"
        )
        place, box = box.cut_left(ui.width(shown.key, SMALL) + 36, 4)
        ui.button(place, shown)
    speed, box = box.cut_right(124)
    for action, place in zip((slower, faster), speed.columns(1, 1.5, 1, gap=0)[::2], strict=True):
        ui.button(place, replace(action, label=action.key, keys=(), about=action.label))
    ui.text(f"{playback.speed:g}×", speed, LABEL, align="centre")
    counter, box = box.cut_right(ui.width(f"{playback.length} / {playback.length}", LABEL) + 8)
    ui.text(f"{playback.step} / {playback.length}", counter, LABEL, align="centre")
    ui.slider(box.inset(12, 0), playback.step, playback.length, playback.seek)
