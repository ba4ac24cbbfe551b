"""How to play, and then every key."""

from game.commands import COMMANDS, first_key, key_for
from game.screens.settings.key_list import KeyList
from game.screens.stack import Screen, ScreenStack
from game.ui.board.view import miniature
from game.ui.box import Box
from game.ui.canvas import BODY, SMALL, STRONG, Type
from game.ui.widgets import Hotspot, Ui
from solver.board import Size, follow
from solver.language import phrase, tr
from solver.tiles.goals import preset

_KEY = Type(12, True)
_GOAL = preset(Size(3, 3))
_HOW_TO_PLAY = (
    (
        follow(_GOAL, [7, 4, 3, 0, 1, 2, 5, 4]),
        phrase("Slide"),
        phrase(
            "Click a tile in the gap's row or column, and it slides into the gap with any tiles "
            "between. The arrow keys work too."
        ),
    ),
    (
        _GOAL,
        phrase("Put them in order"),
        phrase(
            "You win when the numbers read in order, with the gap last. A tile that is in its "
            "place wears a tick. Fewer moves earn more stars."
        ),
    ),
    (
        follow(_GOAL, [7, 4, 3, 6, 7, 8, 5, 4]),
        phrase("Stuck?"),
        phrase(
            "Go row by row: Learn shows you how, and Guide me ({guide}) marks each step in any "
            "game. Or press {solve}, and watch the solution slide into place."
        ),
    ),
)


class HelpScreen(Screen):
    id = "help"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._shows_keys = False
        self._list = KeyList()

    def status(self) -> str:
        return tr(
            "Paste a screenshot of another game's puzzle, and Slidewise leads you through it."
        )

    def _show_keys(self, shown: bool) -> None:
        self._shows_keys = shown

    def draw(self, ui: Ui, box: Box) -> None:
        tabs, box = box.cut_top(40, 12)
        names = {False: tr("How to play"), True: tr("Keys")}
        ui.choice(tabs.centred(320, 40), names, self._shows_keys, self._show_keys)
        if self._shows_keys:
            fold, box = box.cut_bottom(40)
            ui.button(fold.centred(240, 40), self._list.fold)
            self._draw_keys(ui, ui.card(box))
            return
        inside = ui.card(box.centred(min(box.w, 720), box.h)).inset(8)
        rows = inside.grid(1, len(_HOW_TO_PLAY))
        for (board, heading, words), row in zip(_HOW_TO_PLAY, rows, strict=False):
            picture, rest = row.centred(row.w, 120).cut_left(120, 24)
            miniature(ui, picture, board, _GOAL, self.session.settings.colours)
            title, below = rest.cut_top(28, 4)
            ui.text(tr(heading), title, STRONG._replace(size=18))
            ui.paragraph(tr(words, guide=key_for("guide"), solve=key_for("solve")), below, BODY)

    def _draw_keys(self, ui: Ui, box: Box) -> None:
        for id, row in self._list.rows(ui, box):
            key = first_key(id) or "–"
            left, right = row.cut_left(84, 10)
            cap = left.cut_right(min(max(ui.width(key, _KEY) + 14, 24), 92))[0]
            ui.fill(cap.centred(cap.w, 20), ui.theme.tint, 6)
            ui.text(key, cap.centred(cap.w - 4, 17), _KEY, ui.theme.accent, "centre")
            label = tr(COMMANDS[id].label)
            ui.add(Hotspot(id, row, tip=tr(COMMANDS[id].about)))
            ui.text(label, right, SMALL)
