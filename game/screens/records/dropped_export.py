"""An export of records has been dropped outside Records: should it be imported?"""

from pathlib import Path

from game.commands import Actions, action, by_id
from game.screens.stack import Screen, ScreenStack
from game.ui.box import Box
from game.ui.canvas import BODY
from game.ui.widgets import Ui
from solver.language import phrase, tr


class DroppedExportScreen(Screen):
    id = "dropped-export"
    title = phrase("Import CSV")

    def __init__(self, screens: ScreenStack, path: Path) -> None:
        super().__init__(screens)
        self._path = path

    def actions(self) -> Actions:
        return by_id(action("confirm", self._import, label=tr("Import its games")))

    def _import(self) -> None:
        self.screens.open("records")
        self.screens.screen.take_file(self._path)

    def draw(self, ui: Ui, box: Box) -> None:
        button, words = ui.card(box.centred(min(box.w, 480), 180)).cut_bottom(52)
        said = tr(
            "{name} is an export of records. Its games can be added to yours, and none is "
            "added twice.",
            name=self._path.name,
        )
        ui.paragraph(said, words, BODY, middle=True, align="centre")
        ui.button(button, self.actions()["confirm"], "primary")
