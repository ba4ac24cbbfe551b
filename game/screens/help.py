"""How to play, and then every key."""

from functools import partial

from game.commands import COMMANDS, REBINDABLE, first_key, key_for, keys_of, shown
from game.screens.stack import Screen, ScreenStack
from game.ui.board.view import miniature
from game.ui.box import Box
from game.ui.canvas import BODY, SMALL, STRONG, Type
from game.ui.widgets import Ui
from solver.board import Size, follow
from solver.puzzle.goals import preset

_GOAL = preset(Size(3, 3))
_HOW_TO_PLAY = (
    (
        follow(_GOAL, [7, 4, 3, 0, 1, 2, 5, 4]),
        "Slide",
        "Click a tile in the gap's row or column, and it slides into the gap with any tiles "
        "between. The arrow keys work too.",
    ),
    (
        _GOAL,
        "Put them in order",
        "You win when the numbers read in order, with the gap last. A tile that is in its "
        "place wears a tick. Fewer moves earn more stars.",
    ),
    (
        follow(_GOAL, [7, 4, 3, 6, 7, 8, 5, 4]),
        "Stuck?",
        "Go row by row: Learn shows you how, and Guide me ({guide}) marks each step in any game. "
        "Or press {solve}, and watch the solution slide into place.",
    ),
)


def _lines() -> list[tuple[str, str]]:
    sizes = f"{first_key('size-2')} to {first_key('size-9')}, {first_key('size-10')}"
    letters = "".join(shown(key) for way in "ULDR" for key in keys_of(f"slide-{way}")[1:2])
    first = [first_key(f"slide-{way}") for way in "ULDR"]
    arrows = "Arrows" if first == ["Up", "Left", "Down", "Right"] else " ".join(first)
    return [
        (", ".join(filter(None, [arrows, letters])), "Slide a tile that way"),
        (sizes, "New game of that size, up to 10×10"),
        *(
            (first_key(id), each.about)
            for id, each in COMMANDS.items()
            if each.about and keys_of(id) and id in (*REBINDABLE, "stop")
        ),
    ]


class HelpScreen(Screen):
    id = "help"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._keys = False

    def status(self) -> str:
        return "Drop a board's file, or a picture, on the window to play it."

    def draw(self, ui: Ui, box: Box) -> None:
        tabs, box = box.cut_top(40, 12)
        names = {False: "How to play", True: "Keys"}
        ui.choice(tabs.centred(320, 40), names, self._keys, partial(setattr, self, "_keys"))
        if self._keys:
            self._draw_keys(ui, ui.card(box))
            return
        inside = ui.card(box.centred(min(box.w, 720), box.h)).inset(8)
        rows = inside.grid(1, len(_HOW_TO_PLAY))
        for (board, heading, words), row in zip(_HOW_TO_PLAY, rows, strict=False):
            picture, rest = row.centred(row.w, 120).cut_left(120, 24)
            miniature(ui, picture, board, _GOAL, self.session.settings.colours)
            title, below = rest.cut_top(28, 4)
            ui.text(heading, title, STRONG._replace(size=18))
            ui.paragraph(words.format(guide=key_for("guide"), solve=key_for("solve")), below, BODY)

    def _draw_keys(self, ui: Ui, box: Box) -> None:
        lines, across = _lines(), 1 if ui.tall else 2
        rows = box.grid(across, -(-len(lines) // across), gap=16)
        for (key, about), row in zip(lines, rows, strict=False):
            left, right = row.cut_left(100, 10)
            cap = left.cut_right(min(max(ui.width(key, Type(12, True)) + 14, 24), 108))[0]
            ui.fill(cap.centred(cap.w, 19), ui.theme.tint, 6)
            ui.text(key, cap.centred(cap.w, 17), Type(12, True), ui.theme.accent, "centre")
            ui.text(about, right, SMALL)
