"""A tutor on the screen: the marks on the board, the sentence, and the buttons."""

from game.coaching.tutor import Tutor
from game.commands import Actions, action, by_id
from game.session import Session
from game.ui.board.view import BoardView, Positions
from game.ui.box import Box
from game.ui.canvas import Type
from game.ui.widgets import Ui
from solver.language import phrase, tr
from solver.methods.human import Step, Technique

SENTENCE = Type(17, True)
_BROKEN = phrase("That moved a tile that was finished. Follow the arrow to put it back, or undo.")
# The targets of these are not homes.
_WAITING = (Technique.PARK, Technique.PAIR, Technique.NEAR, Technique.FREE)


def guidance_actions(session: Session) -> Actions:
    if not (tutor := session.tutor):
        return {}
    label = tr("Undo that") if tutor.broken else ""
    return by_id(
        action("show-me", session.show_step, tutor.step and not tutor.showing),
        action("take-back", session.take_step_back, tutor.moves_to_take_back > 0, label),
    )


def redraw_key(tutor: Tutor | None) -> object:
    """The tutor's marks that can change while the player does nothing."""
    return tutor and (tutor.shows_aim, tutor.next_cell)


def draw_marks(view: BoardView, tutor: Tutor, positions: Positions, numbered: bool) -> None:
    """Dim the tiles that do not matter just now, and ring the one to move."""
    step = tutor.step
    board = tutor.game.board
    next_cell = tutor.next_cell
    if step is None or not tutor.shows_aim:
        return
    in_play = {*step.tiles, *step.pair}
    if next_cell is not None:
        in_play.add(board.tiles[next_cell])
    for tile, column, row in positions:
        if tile not in in_play:
            view.dim(column, row, 0.55 if tile in tutor.placed else 0.36)
    if step.technique is not Technique.LAST:  # its three tiles are all that is not dimmed
        _draw_aim(view, tutor, step, numbered)
    if next_cell is not None:
        view.point(next_cell, board.blank)


def _draw_aim(view: BoardView, tutor: Tutor, step: Step, numbered: bool) -> None:
    board = tutor.game.board
    for tile, cell in zip(step.tiles, step.targets, strict=True):
        if board.tiles[cell] != tile:
            words = tr("{tile} goes here", tile=tile)
            if step.technique in _WAITING:
                words = tr("{tile} waits here", tile=tile)
            elif view.goal.tiles[cell] != tile:  # the words would call it the tile's home
                words = ""
            arrow_below = {tutor.next_cell, board.blank} == {cell, cell + board.width}
            view.target(cell, words if numbered else "", cell == board.blank, at_top=arrow_below)


def draw_advice(ui: Ui, box: Box, session: Session, numbered: bool) -> None:
    if not (tutor := session.tutor):
        return
    buttons, words = box.cut_bottom(40)
    if tutor.broken:
        ui.paragraph(tr(_BROKEN), words, SENTENCE)
    elif tutor.step and tutor.shows_aim:
        ui.paragraph(tutor.step.sentence(numbered), words, SENTENCE, ui.theme.accent)
    elif tutor.step:
        ui.paragraph(tr("Try it alone. Help comes if you pause."), words, Type(15), ui.theme.muted)
    actions = guidance_actions(session)
    ui.buttons(buttons, actions["show-me"], *[actions["take-back"]] * actions["take-back"].enabled)
