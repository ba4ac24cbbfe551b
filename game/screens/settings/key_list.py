"""The keys, grouped by task, with the rarer ones folded away. Help and Settings both list them."""

import math
from collections.abc import Iterator

from game.commands import REBINDABLE, Action
from game.ui.box import Box
from game.ui.widgets import Ui
from solver.language import phrase, tr

_USUAL = {
    phrase("Playing"): ["slide-U", "slide-D", "slide-L", "slide-R", "undo", "new", "restart"],
    phrase("When you are stuck"): ["solve", "hint", "guide"],
    phrase("Watching a solution"): ["step-back", "step-forward", "slower", "faster"],
    phrase("Going places"): ["home", "journey", "learn", "daily", "picture", "settings"],
}
_SIZES = [id for id in REBINDABLE if id.startswith("size-")]
_LISTED = {id for ids in (*_USUAL.values(), _SIZES) for id in ids}
_RARE = {
    phrase("A new game of that size"): _SIZES,
    phrase("Everything else"): [id for id in REBINDABLE if id not in _LISTED],
}


class KeyList:
    def __init__(self) -> None:
        self._rare = False

    @property
    def fold(self) -> Action:
        label = tr("The usual keys") if self._rare else tr("More keys")
        return Action(label, self._toggle)

    def _toggle(self) -> None:
        self._rare = not self._rare

    def rows(self, ui: Ui, box: Box) -> Iterator[tuple[str, Box]]:
        """Draws the headings, and gives each command's id with its place."""
        groups = _RARE if self._rare else _USUAL
        across = 3 if self._rare and not ui.tall else 2
        down = math.ceil(sum(len(ids) + 1 for ids in groups.values()) / across)
        places = iter(box._replace(h=min(box.h, 40 * down)).grid(across, down, gap=32))
        for heading, ids in groups.items():
            ui.caption(tr(heading), next(places).inset(6, 0).cut_bottom(18)[0])
            yield from zip(ids, places, strict=False)
