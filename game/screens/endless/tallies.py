"""Each kind of fresh tray as a card, with how many the player has solved."""

from collections.abc import Callable
from functools import partial

from game.rules.endless import KIND_NAMES, Tally
from game.rules.journey import levels
from game.rules.modes import DIFFICULTY_NAMES
from game.screens.journey.levels import draw_level_board
from game.screens.stack import ScreenStack
from game.ui.box import Box, Column
from game.ui.canvas import SMALL, STRONG
from game.ui.widgets import Ui
from solver.analysis.difficulty import KLOTSKI, TRAFFIC, TRAY_PARS
from solver.language import tr

_EXAMPLES = {TRAFFIC: "gridlock", KLOTSKI: "klotski"}  # levels of the Journey
_WORDS = Column(24, 18, 18, 18, gap=0)


def draw_example(kind: str, screens: ScreenStack, ui: Ui, box: Box) -> None:
    level = levels()[_EXAMPLES[kind]]
    draw_level_board(ui, box, level, level.puzzle.start, screens)


def tally_words(tally: Tally) -> tuple[str, str]:
    return tr("{n:,} solved", n=tally.solved), tr("★★★ in a row: {n:,}", n=tally.run)


def _lengths(kind: str, difficulty: str) -> str:
    pars = TRAY_PARS[kind][difficulty]
    if difficulty == "hard":
        return tr("{low} moves or more", low=pars[0])
    return tr("{low}–{high} moves", low=pars[0], high=pars[-1])


def draw_kind(
    ui: Ui,
    box: Box,
    kind: str,
    screens: ScreenStack,
    pick: Callable[[str], object],
    chosen: str = "",
) -> None:
    """Draw an example of that kind, and under it a card for each difficulty."""
    cards, picture = box.cut_bottom(_WORDS.height + 24)
    draw_example(kind, screens, ui, ui.card(picture, tr(KIND_NAMES[kind])))
    for difficulty, card in zip(TRAY_PARS[kind], cards.columns(1, 1, 1), strict=True):
        name = f"{kind} {difficulty}"
        ui.clickable_card(name, card, partial(pick, difficulty), kind, difficulty == chosen)
        heading, *rows = _WORDS.centred_rows(card.inset(6, 0))
        ui.text(tr(DIFFICULTY_NAMES[difficulty]), heading, STRONG, align="centre")
        tally = screens.session.keeper.tallies.of(kind, difficulty)
        for words, row in zip((_lengths(kind, difficulty), *tally_words(tally)), rows, strict=True):
            ui.text(words, row, SMALL, ui.theme.muted, "centre")
