"""The board of numbered tiles: clicking, dragging or hovering over it, its keys, and its marks."""

from functools import partial

from game.animator import Animator
from game.commands import Actions, action, by_id
from game.rules.game import Game
from game.rules.journey import BLOCK_SIGN
from game.screens.boards.hand import Hand
from game.screens.boards.leading import TileLeader
from game.screens.boards.widget import BoardWidget, check_length
from game.screens.parts import guidance
from game.screens.stack import ScreenStack
from game.session import Session
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box, Point
from game.ui.widgets import Hotspot, Ui
from solver.board import Board, cells_by_tile
from solver.language import prose, tr
from solver.notation.printed import printed_parts
from solver.notation.readers import is_readable
from solver.notation.text import plain
from solver.tiles import paths
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle

_LONGEST_DIRECTIONS = 50_000


def sliding(animator: Animator) -> list[tuple[int, float, float]]:
    """Each tile with its column and row, as far as the animator has slid it."""
    behind = animator.fraction_left
    board: Board = animator.state
    sources = cells_by_tile(animator.before)
    positions = []
    for tile, column, row in at_rest(board):
        old_row, old_column = divmod(sources[tile], board.width)
        positions.append(
            (tile, column + (old_column - column) * behind, row + (old_row - row) * behind)
        )
    return positions


def slide_actions(session: Session) -> Actions:
    def slide(way: str) -> None:
        game = session.game
        way = way.translate(paths.OPPOSITES) if session.settings.inverted_arrows else way
        cell = paths.cell_sliding(way, game.board.blank, game.board.size)
        session.make_moves([] if cell is None else game.tile_puzzle.cells_to(game.board, cell))

    return by_id(*(action(f"slide-{way}", partial(slide, way)) for way in "UDLR"))


class TileWidget(BoardWidget):
    kind = TilePuzzle
    leader = TileLeader

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._hand = Hand(self._session, partial(screens.play_sound, "blocked"))
        self._hovered: int | None = None

    @staticmethod
    def draw_still(ui: Ui, room: Box, puzzle: TilePuzzle, board: Board | None, look: Look) -> None:
        positions = at_rest(board or puzzle.goal)
        if not board:  # plain tiles may end anywhere
            positions = [each for each in positions if not puzzle.is_plain(each[0])]
        BoardView(ui, room, puzzle.goal).draw(positions, look, ticks=False)

    @staticmethod
    def rules(game: Game, look: Look) -> tuple[str, str]:
        moving = tr(
            "Click a tile in the gap's row or column, and it slides into the gap with any tiles "
            "between. The arrow keys work too."
        )
        if BLOCK_SIGN in look.signs:
            moving = prose(moving, tr("A block with screws never moves."))
        if look.picture:
            return moving, tr("Put the picture back together.")
        if look.signs or game.tile_puzzle.goal != preset(game.puzzle.size):
            return moving, BoardWidget.rules(game, look)[1]
        return moving, tr(
            "Put the numbers in order, with the gap last. A tile that is in its place wears a tick."
        )

    def draw(self, ui: Ui, room: Box, look: Look, won: float = 0, marks: bool = True) -> BoardView:
        session = self._session
        game = session.game
        homes = game.tile_puzzle.named_homes() if look.signs else {}
        signs = {cell: look.signs[tile] for cell, tile in homes.items()}
        view = BoardView(ui, room, game.tile_puzzle.goal, signs)
        ui.add(self._hotspot(view))
        positions = self._hand.shifted(sliding(session.animator))
        view.draw(positions, look, won, marks, self._hand.held)
        if marks and session.tutor:
            guidance.draw_marks(view, session.tutor, positions, not look.picture)
        if hint := session.coach.hint:
            *_, toward, cell = game.board.blank, *hint
            view.point(cell, toward)
        return view

    def actions(self) -> Actions:
        return slide_actions(self._session)

    def let_go(self) -> None:
        self._hand.let_go()

    def update(self) -> bool:
        return self._hand.update()

    def read_moves(self, text: str) -> tuple[paths.BlankPath, str] | None:
        board = self._session.game.board
        text = plain(text)
        printed = printed_parts(text)
        if printed.has_only_moves and not printed.moves:
            return paths.from_cells(printed.blank_path, board)
        text = printed.moves if printed.has_only_moves else text
        directions = text if paths.looks_like_directions(text) else paths.spelled_directions(text)
        tiles, labelled = paths.listed_tiles(text)
        if directions or labelled:
            check_length(text, _LONGEST_DIRECTIONS)
        if directions:
            path, problem, names_blank = paths.from_either_directions(directions, board)
            return path, tr(paths.READ_AS_BLANK) if names_blank else problem
        path, problem = paths.from_tiles(tiles[:_LONGEST_DIRECTIONS], board)
        # Bare numbers may be a board, or a mistyped one, so they must be legal to the end.
        is_meant = labelled or (tiles and len(path) > len(tiles) and not is_readable(text))
        return (path, problem) if is_meant else None

    # The pointer.

    def _hotspot(self, view: BoardView) -> Hotspot:
        """A speed-solver cannot wait for the release, so their tiles move on the press."""
        hover = partial(self._hover, view) if self._session.settings.pointer == "hover" else None
        if hover or self._session.focused:
            return Hotspot("Board", view.box, partial(self._click, view), hover, hover=hover)
        return self._hand.hotspot(view, partial(self._cell, view))

    def _cell(self, view: BoardView, point: Point) -> int | None:
        puzzle = self._session.game.puzzle  # a key may have changed it since this view was drawn
        return view.cell_at(point) if self.serves(puzzle) and view.size == puzzle.size else None

    def _click(self, view: BoardView, point: Point) -> None:
        game = self._session.game
        cell = self._cell(view, point)
        if cell is not None and (cells := game.tile_puzzle.cells_to(game.board, cell)):
            self._session.make_moves(cells)

    def _hover(self, view: BoardView, point: Point) -> None:
        """Slide on entering a cell, but never over a win or a solution that is playing."""
        game = self._session.game
        before = self._hovered
        self._hovered = self._cell(view, point)
        hands_off = game.outcome or game.paused or self._session.automatic or game.shown_path
        if self._hovered != before and not (hands_off or self._screens.holds_key("hold-hover")):
            self._click(view, point)
