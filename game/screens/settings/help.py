"""How to play the puzzle in hand, and then every key."""

from game.commands import COMMANDS, first_key
from game.screens.boards import draw_game, widget_for
from game.screens.settings.key_list import KeyList
from game.screens.stack import Screen, ScreenStack
from game.ui.box import Box
from game.ui.canvas import BODY, SMALL, STRONG, Type
from game.ui.widgets import Hotspot, Ui
from solver.language import phrase, tr

_KEY = Type(12, True)
_STUCK = phrase(
    "Click “Need help?” beside the board. It goes from a small hint to the whole solution, and "
    "each step says what it costs. Fewer moves earn more stars."
)


class HelpScreen(Screen):
    id = "help"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._shows_keys = False
        self._list = KeyList()

    @property
    def page(self) -> object:
        return self._shows_keys

    def status(self) -> str:
        return (
            ""
            if self._shows_keys
            else tr("These are the rules of the puzzle that you are playing.")
        )

    def _show_keys(self, shown: bool) -> None:
        self._shows_keys = shown

    def draw(self, ui: Ui, box: Box) -> None:
        tabs, box = box.cut_top(40, 12)
        names = {False: tr("Rules"), True: tr("Keys")}
        ui.choice(tabs.centred(320, 40), names, self._shows_keys, self._show_keys)
        if self._shows_keys:
            fold, box = box.cut_bottom(40)
            ui.button(fold.centred(240, 40), self._list.fold)
            self._draw_keys(ui, ui.card(box))
            return
        game = self.session.game
        widget = widget_for(game.puzzle)
        look = self.screens.look
        moving, winning = widget.rules(game, look)
        start, goal, stuck = ui.card(box.centred(min(box.w, 720), box.h)).inset(8).grid(1, 3)
        draw_game(ui, _draw_rule(ui, start, tr("How to move"), moving), game, look)
        room = _draw_rule(ui, goal, tr("How to win"), winning)
        widget.draw_still(ui, room, game.puzzle, None, look)
        ui.stars(_draw_rule(ui, stuck, tr("Stuck?"), tr(_STUCK)), 3, 36)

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


def _draw_rule(ui: Ui, row: Box, heading: str, words: str) -> Box:
    """Returns the room for its picture."""
    picture, rest = row.centred(row.w, min(row.h - 12, 160)).cut_left(128, 24)
    title, below = rest.centred(rest.w, 128).cut_top(28, 4)
    ui.text(heading, title, STRONG._replace(size=18))
    ui.paragraph(words, below, BODY)
    return picture
