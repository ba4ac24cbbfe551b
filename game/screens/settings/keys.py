"""The tab where keys are rebound."""

from functools import partial

from game.commands import (
    COMMANDS,
    SYSTEM_KEYS,
    Action,
    clashes,
    keys_of,
    rebound,
    shown,
    speed_bindings,
)
from game.main_session import MainSession
from game.screens.settings.key_list import KeyList
from game.ui.box import Box
from game.ui.canvas import SMALL, Type
from game.ui.widgets import Ui
from solver.language import phrase, prose, tr

_MODIFIERS = ("shift", "ctrl", "alt", "meta", "gui")
_FOR_SPEED = phrase("Space scrambles, and a letter or a digit alone can only slide.")
_KEY = Type(13, True)
_NOT_BINDABLE = ("", "tab", "shift+tab")


class KeysTab:
    def __init__(self, session: MainSession) -> None:
        self._session = session
        self._list = KeyList()
        self.waiting: str | None = None  # the command whose new key is about to be pressed
        self._clashing: str | None = None  # a key that was pressed once, and is in use

    def status(self) -> str:
        if self.waiting and self._clashing:
            users = ", ".join(
                tr(COMMANDS[id].label) for id in clashes(self.waiting, self._clashing)
            )
            return tr(
                "{key} is already the key for {users}. Press it again to take it, or press "
                "another key.",
                key=shown(self._clashing),
                users=users,
            )
        if self.waiting:
            return tr(
                "Press the new key for {command}. Esc keeps the old one.",
                command=tr(COMMANDS[self.waiting].label),
            )
        fast = self._session.settings.keys == speed_bindings()
        advice = tr("Choose a command, then press its new key.")
        return prose(tr(_FOR_SPEED), advice) if fast else advice

    def capture(self, key: str) -> bool:
        if (id := self.waiting) is None:
            return False
        if key == "escape":
            self.waiting = None
        elif key in _NOT_BINDABLE or (key.endswith(_MODIFIERS) and id != "hold-hover"):
            pass  # a modifier is on its way to the key that it goes with
        elif key in SYSTEM_KEYS:
            self._session.notices.post(
                tr("{key} belongs to the system. Press another key.", key=shown(key))
            )
        elif clashes(id, key) and key != self._clashing:
            self._clashing = key
        else:
            self._use(rebound(id, key))
        return True

    def _use(self, bindings: dict[str, str]) -> None:
        self.waiting = None
        self._session.choose("keys", bindings)

    def _wait_for(self, id: str) -> None:
        self.waiting = id
        self._clashing = None

    def draw(self, ui: Ui, box: Box) -> None:
        presets, box = box.cut_bottom(40)
        for id, row in self._list.rows(ui, ui.card(box).inset(-6, -2)):
            hovered = ui.clickable(id, row, partial(self._wait_for, id), group="keys")
            if hovered or id == self.waiting:
                ui.fill(row, ui.theme.tint, 6)
            ui.fill(row.cut_bottom(1)[0], ui.theme.well)
            keys = keys_of(id)[: 1 + id.startswith("slide-")]
            bound = ", ".join(map(shown, keys)) or tr("None")
            words = tr("Press a key") if id == self.waiting else bound
            key, label = row.inset(6, 3).cut_right(ui.width(words, _KEY) + 2, 8)
            ui.text(words, key, _KEY, ui.theme.accent, "right")
            ui.text(tr(COMMANDS[id].label), label, SMALL)
        ui.buttons(
            presets,
            self._list.fold,
            Action(tr("Reset all keys"), partial(self._use, {}), bool(self._session.settings.keys)),
        )
