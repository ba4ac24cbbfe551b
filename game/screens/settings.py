"""The player's choices, and the solver's tables."""

from functools import partial

from game.commands import Action
from game.screens.stack import Screen, ScreenStack
from game.settings import CHOICES, PICTURES
from game.ui.board.tiles import cropped
from game.ui.box import Box
from game.ui.canvas import LABEL, SMALL
from game.ui.widgets import Ui
from solver.patterns import resources, splits
from solver.runtime import cache
from solver.wording import memory

_ROWS = {
    "theme": "Theme",
    "colours": "Tile colours",
    "animation": "Animation",
    "pointer": "Slide by",
    "inverted_arrows": "Arrows move",
    "picture_numbers": "Picture numbers",
    "live_distance": "Live distance",
}
_WORDS: dict[str, dict[str | bool, str]] = {
    "inverted_arrows": {False: "The tile", True: "The blank"},
    "picture_numbers": {True: "Shown", False: "Hidden"},
    "live_distance": {False: "Off", True: "On"},
}


class SettingsScreen(Screen):
    id = "settings"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._cached, self._large, self._own = 0, False, screens.gallery.has_own
        self._survey()

    def _survey(self, _: object = None) -> None:
        def found(contents: dict[str, int]) -> None:
            self._cached, self._large = sum(contents.values()), splits.LARGE_FILE in contents

        self.session.tasks.start(cache.contents, found)

    def update(self) -> bool:
        return resources.LARGE.stage is not None

    def status(self) -> str:
        return "Settings are kept between runs. Drop an image on the window to play with it."

    def draw(self, ui: Ui, box: Box) -> None:
        choices, rest = box.cut_top(360, 12) if ui.tall else box.columns(1.15, 1, gap=12)
        inside = ui.card(choices)
        rows = inside.rows(*[inside.h / len(_ROWS)] * len(_ROWS), gap=0)
        for (setting, name), row in zip(_ROWS.items(), rows, strict=False):
            label, control = row.centred(row.w, 38).cut_left(124)
            ui.text(name, label, LABEL)
            options = _WORDS.get(setting) or {
                value: str(value).title() for value in CHOICES[setting]
            }
            chosen = getattr(self.session.settings, setting)
            ui.choice(control, options, chosen, partial(self.session.choose, setting))
        tables, pictures = rest.cut_bottom(168, 12)
        self._draw_pictures(ui, ui.card(pictures, "Picture"))
        self._draw_tables(ui, ui.card(tables, "Solver tables"))

    def _draw_pictures(self, ui: Ui, box: Box) -> None:
        gallery, theme = self.screens.gallery, ui.theme
        own = self._own or self.session.settings.picture == "own"
        names = ("none", *PICTURES, "own")
        side = min((box.w - 24) / 3, (box.h - 8) / 2 - 24)
        for number, name in enumerate(names):
            row = box.rows(side + 24, side + 24)[number // 3]
            frame, caption = (
                row.columns(1, 1, 1, gap=12)[number % 3].centred(side, row.h).cut_top(side, 2)
            )
            available = name != "own" or own
            if available:
                ui.clickable(
                    f"Picture: {name}", frame, partial(self.session.choose, "picture", name)
                )
            if picture := available and gallery.get(name):
                ui.stamp(cropped(picture, (ui.pixels(side - 10),) * 2), frame.centre)
            else:
                ui.fill(frame.inset(5), theme.ground, 6)
                ui.remark(frame.inset(8), {"none": "1 2 3", "own": "Drop one"}.get(name, ""))
            chosen = name == self.session.settings.picture
            if chosen:
                ui.outline(frame, theme.accent, 8, 2.5)
            label = {"none": "Numbers", "own": "Your own"}.get(name, name.title())
            ui.remark(caption, label, theme.accent if chosen else None)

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
