"""How the screens show a level."""

from collections.abc import Collection

from game.rules.journey import Level, Progress, stars_in
from game.screens.boards import widget_for
from game.screens.stack import ScreenStack
from game.ui.box import Box
from game.ui.widgets import Ui


def star_tally(levels: Collection[Level], progress: Progress) -> str:
    """The stars earned in these levels out of all that they offer, such as `★ 7 / 30`."""
    return f"★ {stars_in(levels, progress)} / {3 * len(levels)}"


def draw_level_board(ui: Ui, room: Box, level: Level, state: object, screens: ScreenStack) -> None:
    """Draw a level in that state, or with None its goal."""
    look = screens.level_look(level)
    widget_for(level.puzzle).draw_still(ui, room, level.puzzle, state, look)
