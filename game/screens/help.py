"""How to play, and every key."""

from game.commands import COMMANDS, key_for
from game.screens.stack import Screen
from game.ui.box import Box
from game.ui.canvas import BODY, SMALL, Type
from game.ui.widgets import Ui

_INTRODUCTION = (
    "Put the tiles in order. Click any tile in the blank's row or column to slide that run of "
    "tiles. Stuck? Ask for a hint, or press {solve} and watch the shortest solution."
)


def _lines() -> list[tuple[str, str]]:
    sizes = f"{key_for('size-2')} to {key_for('size-9')}, {key_for('size-10')}"
    return [
        ("Arrows, WASD", "Slide a tile that way"),
        (sizes, "New game of that size, up to 10×10"),
        *((key_for(id), command.about) for id, command in COMMANDS.items() if command.about),
    ]


class HelpScreen(Screen):
    id = "help"

    def status(self) -> str:
        return "Drop a board's file, or a picture, on the window to play it."

    def draw(self, ui: Ui, box: Box) -> None:
        lines = _lines()
        introduction, box = box.cut_top(64 if ui.tall else 44, 12)
        ui.paragraph(_INTRODUCTION.format(solve=key_for("solve")), introduction, BODY)
        inside = ui.card(box)
        columns = [inside] if ui.tall else inside.columns(1, 1, gap=16)
        length = -(-len(lines) // len(columns))
        for number, (key, about) in enumerate(lines):
            column = columns[number // length]
            row = Box(
                column.x,
                column.y + number % length * column.h / length,
                column.w,
                column.h / length,
            )
            left, right = row.cut_left(100, 10)
            cap = left.cut_right(max(ui.width(key, Type(12, True)) + 14, 24))[0]
            ui.fill(cap.centred(cap.w, 21), ui.theme.tint, 6)
            ui.text(key, cap, Type(12, True), ui.theme.accent, "centre")
            ui.text(about, right, SMALL)
