"""The player's choices, a few to each tab."""

from functools import partial
from typing import Self

from game.screens.settings.keys import KeysTab
from game.screens.stack import Screen, ScreenStack
from game.settings import CHOICES
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box, Column
from game.ui.canvas import SMALL
from game.ui.widgets import Ui
from solver.board import Size, follow
from solver.engines import METHODS
from solver.language import own_name, phrase, tr, tr_values
from solver.tiles.goals import preset

_TAB_NAMES = {
    "look": phrase("Look"),
    "play": phrase("Playing"),
    "speed": phrase("Speed"),
    "keys": phrase("Keys"),
    "advanced": phrase("Advanced"),
}
_TABS = {
    "look": {
        "language": phrase("Language"),
        "theme": phrase("Theme"),
        "colours": phrase("Tile colours"),
        "text_size": phrase("Text size"),
        "reduced_motion": phrase("Motion"),
    },
    "play": {
        "sound": phrase("Sound"),
        "animation": phrase("Sliding speed"),
        "pointer": phrase("Slide by"),
        "inverted_arrows": phrase("Arrows move"),
    },
    "speed": {
        "is_speed_solving": phrase("Speed-solving"),
        "straight_slides": phrase("Count moves by"),
        "splits": phrase("Split times by"),
    },
    "advanced": {
        "method": phrase("Solve with"),
    },
}
_WORDS: dict[str, dict[str | bool, str]] = {
    "animation": {
        "off": phrase("Off"),
        "fast": phrase("Fast"),
        "normal": phrase("Normal"),
        "slow": phrase("Slow"),
    },
    "pointer": {"click": phrase("Click or drag"), "hover": phrase("Hover")},
    "text_size": {
        "normal": phrase("Normal"),
        "large": phrase("Large"),
        "largest": phrase("Largest"),
    },
    "splits": {"rows": phrase("Rows"), "fringe": phrase("Fringe")},
    "inverted_arrows": {False: phrase("The tile"), True: phrase("The gap")},
    "colours": {
        "fringe": phrase("L-shapes"),
        "rows": phrase("Rows"),
        "plain": phrase("Plain"),
        "colour-blind": phrase("Colour-blind"),
        "split-fringe": phrase("Split L-shapes"),
    },
    "theme": {
        "wood": phrase("Wood"),
        "light": phrase("Light"),
        "dark": phrase("Dark"),
        "contrast": phrase("High contrast"),
    },
    "reduced_motion": {False: phrase("Full"), True: phrase("Reduced")},
    "is_speed_solving": {False: phrase("Off"), True: phrase("On")},
    "straight_slides": {False: phrase("Tiles"), True: phrase("Straight slides")},
    "sound": {True: phrase("On"), False: phrase("Off")},
    "method": {name: method.title for name, method in METHODS.items()},
}
_ABOUT_SPEED = phrase(
    "In speed-solving, tiles slide as you point at them, and a game that you leave is a DNF. "
    "A fringe is a row and a column, which fast solvers finish together."
)
_SAMPLE_GOAL = preset(Size(4, 4))
_SAMPLE = follow(_SAMPLE_GOAL, [14, 10, 11, 7, 6, 10])
_ROW = Column(16, 40, gap=4)


class SettingsScreen(Screen):
    id = "settings"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._tab = "look"
        self._keys = KeysTab(self.session)

    def resume(self, earlier: Self) -> None:
        self._tab = earlier._tab

    @property
    def page(self) -> object:
        return self._tab

    def status(self) -> str:
        if self._tab == "keys":
            return self._keys.status()
        return tr(_ABOUT_SPEED) if self._tab == "speed" else ""

    def capture(self, key: str) -> bool:
        return self._tab == "keys" and self._keys.capture(key)

    def _open_tab(self, tab: str) -> None:
        self._tab = tab

    def _choose(self, setting: str, value: object) -> None:
        if setting != "is_speed_solving":
            self.session.choose(setting, value)
        elif value:
            self.session.begin_speed_solving()
        else:
            self.session.leave_speed_solving()

    def draw(self, ui: Ui, box: Box) -> None:
        tabs, box = box.cut_top(40, 12)
        names = tr_values(_TAB_NAMES)
        ui.choice(tabs.centred(min(tabs.w, 560), 40), names, self._tab, self._open_tab)
        if self._tab == "keys":
            self._keys.draw(ui, box)
            return
        if self._tab == "look":
            box, sample = box.cut_top(box.h * 0.6, 16) if ui.tall else box.columns(1.5, 1, gap=24)
            BoardView(ui, sample, _SAMPLE_GOAL).draw(at_rest(_SAMPLE), self.screens.ordinary_look)
        else:
            box = box.centred(min(box.w, 640), box.h)
        rest = self._draw_choices(ui, ui.card(box).inset(0, 4))
        if self._tab == "look":
            ui.button(rest.cut_top(40)[0], self.screens.actions()["full-screen"])
        elif self._tab == "advanced":
            about = tr(METHODS[self.session.settings.method].chooses)
            ui.paragraph(about, rest, SMALL, ui.theme.muted)

    def _draw_choices(self, ui: Ui, box: Box) -> Box:
        """Draw this tab's settings, and give the room that is left."""
        for setting, name in _TABS[self._tab].items():
            row, box = box.cut_top(_ROW.height, 16)
            label, control = _ROW.rows(row)
            ui.caption(tr(name), label)
            chosen = getattr(self.session.settings, setting)
            ui.choice(control, _options(setting), chosen, partial(self._choose, setting))
        return box


def _options(setting: str) -> dict[str | bool, str]:
    if setting == "language":
        return {code: own_name(code) if code else tr("The system's") for code in CHOICES[setting]}
    return tr_values(_WORDS[setting])
