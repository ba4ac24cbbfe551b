"""Typing a name for a puzzle or a pack."""

from collections.abc import Callable

from game.commands import Action, Actions, action, by_id
from game.desktop import window
from game.screens.stack import Screen, ScreenStack
from game.ui.box import Box, Column
from game.ui.canvas import TITLE
from game.ui.widgets import RADIUS, Ui
from solver.language import phrase, tr
from solver.notation.text import decode

LONGEST_NAME = 40
_ROWS = Column(52, 44, gap=16)


class RenameScreen(Screen):
    id = "rename"
    title = phrase("Rename")

    def __init__(self, screens: ScreenStack, name: str, then: Callable[[str], object]) -> None:
        super().__init__(screens)
        self._old = self._name = name
        self._then = then
        self._is_selected = True  # so that typing replaces it
        self._composing = ""  # what an input method has yet to hand over

    def shown(self) -> None:
        window.take_text(True)

    def close(self) -> None:
        window.take_text(False)

    def status(self) -> str:
        return tr("Type a name of up to {most} letters.", most=LONGEST_NAME)

    def capture(self, key: str) -> bool:
        """Keys that type are no commands here."""
        is_own = key in ("return", "backspace", "escape", "tab", "shift+tab")
        return bool(self._composing) or not (is_own or key.startswith("ctrl+") or key == "f11")

    def type_text(self, text: str, is_final: bool = True) -> None:
        if text and self._is_selected:
            self._name, self._is_selected = "", False
        self._composing = "" if is_final else text
        if is_final:
            self._name = (self._name + "".join(filter(str.isprintable, text)))[:LONGEST_NAME]

    def take_text(self, content: str | bytes, name: str = "") -> None:
        text = decode(content) if isinstance(content, bytes) else content
        self.type_text(" ".join(text[: 10 * LONGEST_NAME].split()))

    def _erase(self) -> None:
        self._name = "" if self._is_selected else self._name[:-1]
        self._is_selected = False

    def _deselect(self) -> None:
        self._is_selected = False

    def _confirm(self) -> None:
        self.screens.back()
        if self._name.strip() != self._old:
            self._then(self._name.strip())

    def actions(self) -> Actions:
        confirm = action("confirm", self._confirm, label=tr("Rename"))
        return by_id(confirm, action("erase-letter", self._erase))

    def draw(self, ui: Ui, box: Box) -> None:
        card = ui.card(box.centred(min(box.w, 560), _ROWS.height + 48))
        field, buttons = _ROWS.centred_rows(card)
        ui.fill(field, ui.theme.ground, RADIUS)
        ui.outline(field, ui.theme.accent, RADIUS, 2)
        ui.clickable("Name", field, self._deselect)
        room = field.inset(14, 10)
        text = self._name + self._composing
        typed = room._replace(w=min(ui.width(text, TITLE), room.w))
        if self._is_selected:
            ui.veil(typed.inset(-2, 0), ui.theme.accent, 0.25, 4)
        else:
            ui.fill(typed._replace(x=typed.right + 1, w=2), ui.theme.accent)
        ui.text(text, room, TITLE)
        window.place_input_method(ui.rect(field))
        cancel, confirm = buttons.columns(1, 1)
        ui.button(cancel, Action(tr("Cancel"), self.screens.back))
        ui.button(confirm, self.actions()["confirm"], "primary")
