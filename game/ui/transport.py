"""The playback bar, and its keys."""

from dataclasses import replace
from functools import partial

from game.animator import SPEEDS, Playback
from game.commands import Actions, action, by_id
from game.ui.box import Box
from game.ui.canvas import LABEL, SMALL
from game.ui.widgets import Ui

HEIGHT = 36


def transport_actions(playback: Playback) -> Actions:
    def step(by: int) -> None:
        playback.seek(playback.step + by)

    begun, more = playback.step > 0, not playback.at_end
    word = "Pause" if playback.playing else "Play"
    return by_id(
        action("to-start", partial(playback.seek, 0), begun),
        action("step-back", partial(step, -1), begun),
        replace(action("toggle", playback.toggle, more, word), icon=word.lower()),
        action("step-forward", partial(step, 1), more),
        action("to-end", partial(playback.seek, playback.length), more),
        action("slower", partial(playback.change_speed, -1), playback.speed > SPEEDS[0]),
        action("faster", partial(playback.change_speed, 1), playback.speed < SPEEDS[-1]),
    )


def draw_transport(ui: Ui, box: Box, playback: Playback) -> None:
    actions = transport_actions(playback)
    for id in ("to-start", "step-back", "toggle", "step-forward", "to-end"):
        bare = ui.tall and len(actions[id].key) > 1  # no room there for the longer keys' names
        shown = replace(actions[id], id="" if bare else id)
        place, box = box.cut_left(ui.width(shown.key, SMALL) + 36, 4)
        ui.button(place, shown)
    speed, box = box.cut_right(124)
    for id, place in zip(("slower", "faster"), speed.columns(1, 1.5, 1, gap=0)[::2], strict=True):
        ui.button(place, replace(actions[id], label=actions[id].key, id=""))
    ui.text(f"{playback.speed:g}×", speed, LABEL, align="centre")
    counter, box = box.cut_right(ui.width(f"{playback.length} / {playback.length}", LABEL) + 8)
    ui.text(f"{playback.step} / {playback.length}", counter, LABEL, align="centre")
    ui.slider(box.inset(12, 0), playback.step, playback.length, playback.seek)
