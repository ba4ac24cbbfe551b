"""The figures beside the board, and the choice of size above them."""

from functools import partial

from game.commands import Action
from game.main_session import MainSession
from game.rules.clock import clock_face
from game.rules.game import Game
from game.rules.ladder import rung_after
from game.rules.modes import MODES, Mode
from game.screens.parts.naming import difficulty_names
from game.screens.stack import ScreenStack
from game.ui.box import Box, Column
from game.ui.canvas import BODY, FIGURE, HUGE
from game.ui.widgets import Ui
from solver import wording
from solver.board import Size
from solver.language import plural, tr
from solver.tiles.paths import TILES_METRIC, move_ends

FIGURES = Column(40, 52, 32, gap=4)
_QUICK_SIZES = [Size(side, side) for side in (3, 4, 5, 6)]


def draw_category(ui: Ui, box: Box, screens: ScreenStack) -> None:
    def open_panel() -> None:
        screens.panel = lambda ui: _draw_category_panel(ui, box, screens)

    tip = tr("Choose the size and the difficulty")
    ui.dropdown(box, "Size and difficulty", screens.session.game.name, open_panel, tip)


def _draw_category_panel(ui: Ui, anchor: Box, screens: ScreenStack) -> None:
    session = screens.session
    size = session.game.puzzles[0].size
    difficulty = session.settings.difficulty

    def deal(size: Size, difficulty: str, mode: Mode | None = None) -> None:
        screens.close_panel()
        session.choose("difficulty", difficulty)
        session.dealer.new_game(None if size == session.game.puzzles[0].size else size, mode)

    def more() -> None:
        screens.close_panel()
        screens.open("chooser")

    inside = ui.panel(anchor, max(anchor.w, 344), 192, screens.close_panel).inset(12)
    first, sizes, second, kinds, rest = inside.rows(14, 40, 14, 40, gap=6)
    ui.caption(tr("Size"), first)
    ui.choice(sizes, {s: str(s) for s in _QUICK_SIZES}, size, lambda s: deal(s, difficulty))
    if session.dealer.always_shuffles(session.game.mode):
        ui.caption(tr("Mode"), second)
        modes = {mode: tr(mode.label) for mode in MODES.values() if mode.has_clock}
        ui.choice(kinds, modes, session.game.mode, partial(deal, size, difficulty))
    else:
        ui.caption(tr("Difficulty"), second)
        ui.choice(kinds, difficulty_names(), difficulty, partial(deal, size))
    ui.button(rest, Action(tr("More sizes, modes and unfinished games"), more), "quiet")


def draw_figures(ui: Ui, box: Box, screens: ScreenStack, beside_clock: str) -> None:
    session = screens.session
    category, moves, time = FIGURES.rows(box)
    draw_category(ui, category, screens)
    count = moves_so_far(session)
    number = f"{count:,}"
    word = plural("move", "moves", count)
    if session.shown_metric != TILES_METRIC:
        word = plural("slide", "slides", count)
    figure, rest = moves.inset(4, 0).cut_left(ui.width(number, HUGE))
    ui.text(number, figure, HUGE)
    ui.text(word, rest._replace(y=rest.y + 16, h=32), BODY._replace(size=17), ui.theme.muted)
    if session.game.mode.has_clock:
        face = clock_face(session.game.clock.read(session.now()), hundredths=False)
        ui.digits(face, time.inset(4, 0), FIGURE._replace(bold=False))
    ui.text(beside_clock, time.inset(4, 0).cut_right(140)[0], BODY, ui.theme.muted, "right")


def moves_in_words(session: MainSession) -> str:
    return wording.length(moves_so_far(session), session.shown_metric)


def moves_so_far(session: MainSession) -> int:
    """The moves as the player counts them. A finished game counts its undos too."""
    game = session.game
    last = game.history.full_path if game.locked else game.history.made
    paths = [*(leg.full_path for leg in game.run.legs), last]
    return sum(len(move_ends(path, session.shown_metric)) for path in paths)


def place_in_run(game: Game) -> str:
    return (
        tr("Board {number} of {boards}", number=len(game.run.legs) + 1, boards=len(game.puzzles))
        if game.mode.is_run
        else ""
    )


def next_rung(screens: ScreenStack) -> Action | None:
    """The next size of the ladder, if this game is on it and there is one."""
    game = screens.session.game
    size = rung_after(game.puzzle.size, screens.gallery.is_tall)
    if game.origin.has_own_tiles or game.mode.is_run or not size:
        return None
    return Action(tr("Next: {size}", size=size), partial(screens.session.dealer.new_game, size))
