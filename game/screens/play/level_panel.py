"""A level on the main screen: the marks on its board, and the panel with its goal."""

from dataclasses import replace
from functools import partial

from game.commands import Action, Actions
from game.main_session import MainSession
from game.rules.journey import PLAIN_SIGN, Level, chapter_of, levels, stars_on
from game.screens.parts.levels import draw_level_board, next_star_words
from game.screens.play.info_card import draw_info_card
from game.screens.stack import ScreenStack
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.canvas import BODY, FIGURE, SMALL, TITLE
from game.ui.widgets import Ui
from solver.language import plural, tr

_MOST_MARKED = 3  # homes: more would hide the board


def draw_level_marks(view: BoardView, session: MainSession, level: Level) -> None:
    """Among plain tiles, the homes of the others are marked, and that of the gap."""
    game, goal = session.game, level.puzzle.goal
    if level == next(iter(levels().values())) and not game.history.moves:
        view.point(goal.blank, game.board.blank)  # so that the very first needs no reading
    if PLAIN_SIGN not in level.signs or game.solved:
        return
    wanted, shown = ([level.signs[tile] for tile in board.tiles] for board in (goal, game.board))
    cells = [cell for cell, tile in enumerate(goal.tiles) if tile and wanted[cell] != PLAIN_SIGN]
    unfilled = [cell for cell in cells if wanted[cell] != shown[cell]]
    for cell in unfilled if len(cells) <= _MOST_MARKED else ():
        view.target(cell, wanted[cell].replace("*", "★"), at_top=True)
    if not unfilled or (len(cells) == 1 and game.board.blank != goal.blank):
        view.target(goal.blank, tr("Gap"), at_top=False)


def draw_level_panel(ui: Ui, box: Box, screens: ScreenStack, level: Level, actions: Actions) -> Box:
    """Gives the room that a notice may cover."""
    session = screens.session
    heading, box = box.cut_top(52)
    place, title = heading.inset(4, 0).cut_top(18, 2)
    chapter = tr(chapter_of(level).title)
    ui.text(f"{chapter} · {level.number}", place, SMALL, ui.theme.muted)
    rating, title = title.cut_right(68)
    ui.text(tr(level.title), title, TITLE)
    ui.stars(rating, stars_on(level, session.keeper.progress), 20)
    goal, box = box.columns(1, 1.2, gap=16) if ui.tall else box.cut_top(min(box.h - 310, 240))
    draw_level_board(ui, ui.card(goal, tr("Goal")), level, level.puzzle.goal, session.settings)
    buttons, between = box.cut_bottom(104)
    if session.automatic or session.game.line or session.coach.set_up:
        draw_info_card(ui, between, screens)
    else:
        _draw_standing(ui, between.inset(4, 0), session, level)
    _draw_buttons(ui, buttons, screens, actions)
    return between


def _draw_standing(ui: Ui, box: Box, session: MainSession, level: Level) -> None:
    if not session.settings.relaxed:
        moves, needs, box = box.rows(40, 40, gap=2)
        ui.text(plural("{n} move", "{n} moves", session.game.history.moves), moves, FIGURE)
        words = next_star_words(level, session.keeper.progress.get(level.id))
        ui.paragraph(words, needs, BODY, ui.theme.muted)
    if session.coach.hint is not None:
        ui.paragraph(
            tr("Hint again makes that move. With a hint, one star is the most."),
            box,
            BODY,
            ui.theme.accent,
        )
    elif level.tip:
        ui.paragraph(tr(level.tip), box, BODY, ui.theme.accent)


def _draw_buttons(ui: Ui, box: Box, screens: ScreenStack, actions: Actions) -> None:
    first, second = box.cut_top(44)
    hint = replace(
        actions["hint"], about=tr("Mark the best tile. With a hint, one star is the most.")
    )
    if screens.session.game.outcome:  # the solver has shown the way
        retry, onward = second.columns(1, 1)
        ui.buttons(first, actions["undo"])
        ui.button(retry, replace(actions["restart"], label=tr("Let me try")), "primary")
        ui.button(onward, replace(actions["next"], id=""))
        return
    ui.buttons(first, actions["undo"], actions["restart"], hint)
    journey, solve = second.inset(0, 4).columns(1, 1.5)
    ui.button(journey, Action(tr("Map"), partial(screens.open, "journey"), id="journey"))
    ui.button(solve, actions["solve"], key=True)
