"""How to play, and every key."""

from game.commands import shown
from game.screens.frame import global_actions
from game.screens.play.actions import play_actions
from game.screens.stack import Screen
from game.ui.box import Box
from game.ui.canvas import BODY, SMALL, Type
from game.ui.widgets import Ui

_INTRODUCTION = (
    "Put the tiles in order. Click any tile in the blank's row or column to slide that run of "
    "tiles. Stuck? Ask for a hint, or press Space and watch the shortest solution."
)
_FIRST = [
    ("Arrows, WASD", "Slide a tile that way"),
    ("2 to 9, 0", "New game of that size; 0 is 10×10"),
]
_LAST = [
    (",  and  .", "Step a solution back and forward"),
    ("Home, End", "Jump to its start or its end"),
    ("−  and  +", "Play it slower and faster"),
]


class HelpScreen(Screen):
    title = "Help"
    keys = ("?", "f1")
    about = "How to play, and every key"

    def status(self) -> str:
        return "Drop a board's file, or a picture, on the window to play it."

    def draw(self, ui: Ui, box: Box) -> None:
        actions = [*play_actions(self.screens).values(), *global_actions(self.screens)]
        lines = [*_FIRST, *((shown(a.keys[0]), a.about) for a in actions if a.about), *_LAST]
        introduction, box = box.cut_top(64 if ui.tall else 44, 12)
        ui.paragraph(_INTRODUCTION, introduction, BODY)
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
