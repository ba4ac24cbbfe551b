"""The playback bar, and its keys."""

from dataclasses import replace
from functools import partial

from game.animator import SPEEDS, Playback
from game.commands import Actions, action, by_id
from game.ui.box import Box
from game.ui.canvas import LABEL, SMALL
from game.ui.widgets import Ui
from solver.language import tr, tr_as

HEIGHT = 36


def transport_actions(playback: Playback) -> Actions:
    def step(by: int) -> None:
        playback.seek(playback.step + by)

    begun = playback.step > 0
    more = not playback.at_end
    word, icon = (
        (tr("Pause"), "pause") if playback.playing else (tr_as("a solution", "Play"), "play")
    )
    return by_id(
        action("to-start", partial(playback.seek, 0), begun),
        action("step-back", partial(step, -1), begun),
        replace(action("toggle", playback.toggle, more, word), icon=icon),
        action("step-forward", partial(step, 1), more),
        action("to-end", partial(playback.seek, playback.length), more),
        action("slower", partial(playback.change_speed, -1), playback.speed > SPEEDS[0]),
        action("faster", partial(playback.change_speed, 1), playback.speed < SPEEDS[-1]),
    )


def draw_transport(ui: Ui, box: Box, playback: Playback, with_play: bool) -> None:
    """Draw the playback bar on one line, or on two if there is the height for them."""
    actions = transport_actions(playback)
    two_lines = box.h >= 2 * HEIGHT - 12
    buttons, scrub = box.cut_bottom(HEIGHT, 0) if two_lines else (box, box)
    speed, buttons = buttons.cut_right(96)
    for id in ("to-start", "step-back", *["toggle"] * with_play, "step-forward", "to-end"):
        place, buttons = buttons.cut_left(36 if with_play else 30, 2)
        ui.button(place, actions[id], "primary" if id == "toggle" else "quiet")
    for id, place in zip(("slower", "faster"), speed.columns(1, 1.3, 1, gap=0)[::2], strict=True):
        ui.button(place, actions[id], "quiet")
    ui.text(f"{playback.speed:g}×", speed, LABEL, align="centre")
    length = playback.length
    counter, scrub = (scrub if two_lines else buttons).cut_right(
        ui.width(f"{length} / {length}", SMALL) + 12
    )
    ui.text(f"{playback.step} / {length}", counter, SMALL, ui.theme.muted, "centre")
    ui.slider("Scrub", scrub.inset(10, 0), playback.step, length, playback.seek)
