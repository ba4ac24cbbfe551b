"""The player's choices, a few to each tab, and the solver's tables."""

from functools import partial
from typing import Self

from game.commands import Action
from game.screens.settings.keys import KeysTab
from game.screens.stack import Screen, ScreenStack
from game.settings import CHOICES
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box
from game.ui.canvas import LABEL, SMALL
from game.ui.widgets import Ui
from solver.board import Size, follow
from solver.engines import METHODS
from solver.patterns import resources, splits
from solver.puzzle.goals import preset
from solver.runtime import cache
from solver.wording import memory

_TABS = {
    "Look": {
        "theme": "Theme",
        "colours": "Tile colours",
        "text_size": "Text size",
        "reduced_motion": "Motion",
    },
    "Play": {
        "relaxed": "Clock, counter and records",
        "sound": "Sound",
        "animation": "Sliding speed",
        "pointer": "Slide by",
        "inverted_arrows": "Arrows move",
    },
    "Speed": {
        "focus_view": "Focus view",
        "straight_slides": "Count moves by",
        "splits": "Split times by",
    },
    "Keys": {},
    "Advanced": {
        "search_figures": "The search's figures, under a solution",
        "method": "Solve with",
    },
}
_WORDS: dict[str, dict[str | bool, str]] = {
    "inverted_arrows": {False: "The tile", True: "The blank"},
    "colours": {
        "fringe": "Fringe",
        "rows": "Rows",
        "plain": "Plain",
        "colour-blind": "Colour-blind",
        "split-fringe": "Split fringe",
    },
    "theme": {"light": "Light", "dark": "Dark", "wood": "Wood", "contrast": "High contrast"},
    "reduced_motion": {False: "Full", True: "Reduced"},
    "focus_view": {False: "Off", True: "On"},
    "straight_slides": {False: "Tiles", True: "Straight slides"},
    "relaxed": {False: "Shown", True: "Relaxed: hidden"},
    "search_figures": {False: "Hidden", True: "Shown"},
    "sound": {True: "On", False: "Off"},
    "method": {name: method.title for name, method in METHODS.items()},
}
_REMARKS = {
    "Look": "A fringe is a row and a column, which fast solvers finish together.",
    "Speed": "In the focus view, a game that you leave is a DNF: it did not finish.",
}
_SAMPLE_GOAL = preset(Size(4, 4))
_SAMPLE = follow(_SAMPLE_GOAL, [14, 10, 11, 7, 6, 10])
_ROW = 68


class SettingsScreen(Screen):
    id = "settings"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._tab, self._cached, self._large = "Look", 0, False
        self._keys = KeysTab(self.session)
        self._survey()

    def resume(self, earlier: Self) -> None:
        self._tab = earlier._tab

    def _survey(self, _: object = None) -> None:
        def found(contents: dict[str, int]) -> None:
            self._cached, self._large = sum(contents.values()), splits.LARGE_FILE in contents

        self.session.tasks.start(cache.contents, found)

    def status(self) -> str:
        return self._keys.status() if self._tab == "Keys" else _REMARKS.get(self._tab, "")

    def capture(self, key: str) -> bool:
        return self._tab == "Keys" and self._keys.capture(key)

    def update(self) -> bool:
        return resources.LARGE.stage is not None

    def draw(self, ui: Ui, box: Box) -> None:
        tabs, box = box.cut_top(40, 12)
        names = {name: name for name in _TABS}
        ui.choice(
            tabs.centred(min(tabs.w, 560), 40), names, self._tab, partial(setattr, self, "_tab")
        )
        if self._tab == "Keys":
            self._keys.draw(ui, box)
            return
        if self._tab == "Look":
            box, sample = box.cut_top(box.h * 0.55, 16) if ui.tall else box.columns(1.5, 1, gap=24)
            BoardView(ui, sample, _SAMPLE_GOAL).draw(at_rest(_SAMPLE), self.screens.ordinary_look)
        else:
            box = box.centred(min(box.w, 640), box.h)
        rest = self._draw_choices(ui, ui.card(box).inset(0, 4))
        if self._tab == "Look":
            picture = self.screens.actions()["picture"]
            ui.button(rest.cut_top(40)[0], Action("Choose a picture", picture.run))
        elif self._tab == "Advanced":
            about, heading, tables, _ = rest.rows(48, 16, 104)
            ui.paragraph(
                METHODS[self.session.settings.method].chooses, about, SMALL, ui.theme.muted
            )
            ui.caption("Solver tables", heading)
            self._draw_tables(ui, tables)

    def _draw_choices(self, ui: Ui, box: Box) -> Box:
        """Gives the room that is left."""
        for setting, name in _TABS[self._tab].items():
            row, box = box.cut_top(_ROW)
            label, control, _ = row.rows(16, 40, gap=4)
            ui.caption(name, label)
            options = _WORDS.get(setting) or {v: str(v).capitalize() for v in CHOICES[setting]}
            chosen = getattr(self.session.settings, setting)
            ui.choice(control, options, chosen, partial(self.session.choose, setting))
        return box

    def _draw_tables(self, ui: Ui, box: Box) -> None:
        buttons, box = box.cut_bottom(40)
        if stage := resources.LARGE.stage:
            ui.text(f"{stage.label}: {stage.fraction:.0%}", box, LABEL)
            ui.progress(buttons, stage.fraction)
            return
        kind = (
            "The large tables are built."
            if self._large
            else ("The large tables take about 180 MB more, and make hard 4×4 searches faster.")
        )
        ui.paragraph(f"{memory(self._cached)} cached. {kind}", box, SMALL, ui.theme.muted)
        send = self.session.tasks.start
        build = partial(send, resources.build_large, self._survey)
        remove = partial(send, resources.remove_all, self._survey)
        ui.buttons(
            buttons,
            Action("Build large tables", build, enabled=not self._large),
            Action("Remove cache", remove, enabled=self._cached > 0),
        )
