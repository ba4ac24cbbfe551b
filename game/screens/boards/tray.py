"""Playing a tray with the mouse and the keyboard, and drawing it as it moves."""

import math
from functools import partial
from typing import NamedTuple

from game.commands import Actions, action, by_id
from game.desktop import sound
from game.rules.game import Game
from game.screens.boards.carrying import Carried
from game.screens.boards.leading import TrayLeader
from game.screens.boards.tray_view import Spot, TrayView, gate_of
from game.screens.boards.widget import BoardWidget, check_length
from game.session import Session
from game.ui.board.tiles import Look
from game.ui.box import Box, Point
from game.ui.easing import NUDGE_SECONDS, nudge
from game.ui.widgets import Hotspot, Ui
from solver.errors import InvalidBoardError
from solver.language import prose, tr
from solver.puzzle import AnyPath
from solver.tiles.paths import looks_like_directions
from solver.trays.moves import Move, has_moves, move_to, moves_of, position_of
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import LONGEST_TEXT
from solver.trays.tray import STEPS, Cell, Piece, Tray, shifted

_A_CLICK = 0.12  # of a cell: a drag shorter than this is only an unsteady hand
_A_PUSH = 0.6  # of a cell: a pointer this far past a piece is pushing it against something


class _Nudge(NamedTuple):
    piece: Piece
    way: Spot
    began: float


class TrayWidget(BoardWidget):
    kind = TrayPuzzle
    leader = TrayLeader
    _chosen = ""  # the name of the piece that the arrows slide
    _ringed = False  # it was chosen by a key, or by a click that could not move it
    _carried: Carried | None = None
    _grip: Spot | None = None  # where the pointer took hold, until it lets go
    _has_dragged = False
    _updated_at = 0.0
    _nudge: _Nudge | None = None
    _pushed_at: Cell | None = None  # where the piece in hand was last stopped

    @staticmethod
    def draw_still(ui: Ui, room: Box, puzzle: TrayPuzzle, tray: Tray | None, look: Look) -> None:
        TrayView(ui, room, tray or puzzle.start.at_goal(), look).draw_tray()

    @staticmethod
    def rules(game: Game, look: Look) -> tuple[str, str]:
        tray: Tray = game.history.state
        moving = tr("Drag a piece into free space. However far it goes, that is one move.")
        if tray.rails:
            moving = prose(moving, tr("A long piece goes only forwards and backwards."))
        if gate_of(tray):
            return moving, tr("Clear a way for the red piece, and bring it to the opening.")
        return moving, tr("Bring each piece in this goal to its place. The rest may end anywhere.")

    @staticmethod
    def way_out(puzzle: TrayPuzzle) -> str:
        if not gate_of(puzzle.start):
            return ""
        return (
            tr("Drive the red car out.") if puzzle.start.rails else tr("Bring the red piece out.")
        )

    @staticmethod
    def sound_of_move(session: Session) -> sound.Name:
        tray = session.game.history.state
        if session.game.solved and gate_of(tray):
            return "leave"
        move = move_to(session.animator.before, position_of(tray))
        usual = BoardWidget.sound_of_move(session)
        return "big" if usual == "slide" and move and len(move.piece.shape) > 1 else usual

    def let_go(self) -> None:
        self._chosen = ""
        self._carried = self._grip = self._nudge = None

    @property
    def _tray(self) -> Tray:
        tray: Tray = self._session.game.history.state
        return tray

    def read_moves(self, text: str) -> tuple[AnyPath, str] | None:
        if looks_like_directions(text):
            raise InvalidBoardError(tr("A tray's moves name their pieces, as in A:RD B:L."))
        if not has_moves(text):
            return None
        check_length(text, LONGEST_TEXT)
        return tuple(self._session.game.remaining.path_of(text)), ""

    def actions(self) -> Actions:
        tray = self._tray
        on = not self._session.game.solved
        return by_id(
            action("next-piece", partial(self._choose_next, tray, 1), on),
            action("previous-piece", partial(self._choose_next, tray, -1), on),
            *(action(f"slide-{way}", partial(self._arrow, tray, way), on) for way in STEPS),
            action(
                "editor", partial(self._screens.open, "tray-editor"), label=tr("Edit this puzzle")
            ),
        )

    def _choose(self, piece: Piece) -> None:
        self._chosen = piece.name
        self._ringed = True

    def _choose_next(self, tray: Tray, by: int) -> None:
        """Choose the next piece that can move, in reading order."""
        free = sorted((p for p in tray.pieces if moves_of(tray, p)), key=lambda p: p.at)[::by]
        names = [piece.name for piece in free]
        if free:
            after = names.index(self._chosen) + 1 if self._chosen in names else 0
            self._choose(free[after % len(free)])

    def _arrow(self, tray: Tray, way: str) -> None:
        """Slide the chosen piece. If it cannot, one that can is chosen for the next press."""
        steps = (moves_of(tray, piece).get(shifted(piece.at, STEPS[way])) for piece in tray.pieces)
        able = {move.piece.name: move for move in steps if move and move.directions == way}
        if not able:
            for piece in (piece for piece in tray.pieces if piece.name == self._chosen):
                self._block(piece, STEPS[way])
            return
        move = able.get(self._chosen) or next(iter(able.values()))
        if len(tray.gaps) == 1:  # as on a board, there is nothing to choose
            self._session.make_moves([move.position])
            return
        is_meant = move.piece.name == self._chosen or not (self._chosen or len(able) > 1)
        self._choose(move.piece)
        if is_meant:
            self._session.make_moves([move.position])

    def _block(self, piece: Piece, way: Spot) -> None:
        self._screens.play_sound("blocked")
        if self._session.settings.slide_seconds:
            self._nudge = _Nudge(piece, way, self._session.now())

    def _grab(self, view: TrayView, point: Point) -> None:
        self._session.hold()
        tray = self._tray
        if tray != view.tray or self._session.game.solved:  # a key has changed it since
            return
        self._grip = view.spot_at(point)
        self._has_dragged = False
        self._pushed_at = None
        cell = round(self._grip[0]), round(self._grip[1])
        piece = view.tray.piece_on(cell)
        self._carried = Carried(view.tray, piece) if piece else None
        self._updated_at = self._session.now()
        if not piece:
            self._fill(view.tray, cell)

    def _fill(self, tray: Tray, gap: Cell) -> None:
        """Bring the chosen piece to a gap that was clicked."""
        chosen = (piece for piece in tray.pieces if piece.name == self._chosen and self._ringed)
        moves = (move for piece in chosen for move in moves_of(tray, piece).values())
        if move := next((move for move in moves if gap in move.piece.cells_at(move.to)), None):
            self._ringed = False
            self._session.make_moves([move.position])

    def _pull(self, view: TrayView, point: Point) -> None:
        if self._carried and self._grip:
            row, column = self._carried.piece.at
            spot = view.spot_at(point)
            self._has_dragged |= math.dist(spot, self._grip) >= _A_CLICK
            wanted = row + spot[0] - self._grip[0], column + spot[1] - self._grip[1]
            self._carried.pull_to(wanted)
            self._push(self._carried, wanted)

    def _push(self, carried: Carried, wanted: Spot) -> None:
        """Nudge the piece in hand, once at each place where something stops it."""
        ways = carried.piece.rail if carried.tray.rails else "UDLR"
        down, across = (to - at for to, at in zip(wanted, carried.place, strict=True))
        past = {way: down * STEPS[way][0] + across * STEPS[way][1] for way in ways}
        way = max(past, key=past.__getitem__)
        if past[way] > _A_PUSH and self._pushed_at != carried.place:
            self._pushed_at = carried.place
            self._block(carried.piece, STEPS[way])

    def _release(self, view: TrayView, point: Point) -> None:
        self._pull(view, point)
        carried = self._carried
        is_held = self._grip is not None
        self._grip = None
        if not (carried and is_held and carried.tray == self._tray):
            return
        carried.put_down()
        moves = moves_of(carried.tray, carried.piece)
        move = moves.get(carried.place) if self._has_dragged else _only_way(list(moves.values()))
        self._chosen = carried.piece.name
        self._ringed = bool(moves) and not (move or self._has_dragged)
        if not self._has_dragged:
            self._carried = None
            if not moves:
                self._block(carried.piece, STEPS[carried.piece.rail[-1]])
        elif move:
            self._session.animator.dragged = 1
        if move:
            self._session.make_moves([move.position])

    def update(self) -> bool:
        now = self._session.now()
        seconds = now - self._updated_at if self._session.settings.slide_seconds else 1
        self._updated_at = now
        is_nudging = bool(self._nudge)
        if self._nudge and now - self._nudge.began >= NUDGE_SECONDS:
            self._nudge = None
        if not (carried := self._carried):
            return is_nudging
        was_at_rest = carried.is_at_rest
        carried.advance(seconds)
        stands_at = carried.piece.at if self._grip else carried.place
        is_stale = self._tray != carried.tray.moved(carried.piece, stands_at)
        if is_stale or (carried.is_at_rest and not self._grip):
            self._carried = None
        return is_nudging or not was_at_rest

    def draw(self, ui: Ui, room: Box, look: Look, won: float = 0, marks: bool = True) -> TrayView:
        tray = self._tray
        view = TrayView(ui, room, tray, look)
        grab, pull, release = (partial(f, view) for f in (self._grab, self._pull, self._release))
        ui.add(Hotspot("Board", view.box, grab, pull, release))
        sliding = self._sliding(tray)
        held = self._carried.piece.name if self._carried and self._grip else ""
        view.draw_tray(self._nudged(tray, sliding), 0.0 if sliding else won, held)
        hint = self._session.coach.hint
        if hint and (move := move_to(tray, hint[0])):
            view.point_along(move)
        elif self._ringed and not (self._session.automatic or self._session.game.solved):
            for piece in (piece for piece in tray.pieces if piece.name == self._chosen):
                for place in moves_of(tray, piece):
                    view.dot_gaps(piece.cells_at(place) & tray.gaps)
                view.ring_piece(piece, sliding.get(piece.name))
        return view

    def _nudged(self, tray: Tray, sliding: dict[str, Spot]) -> dict[str, Spot]:
        if not self._nudge:
            return sliding
        piece, (down, across), began = self._nudge
        at = next(each.at for each in tray.pieces if each.name == piece.name)
        row, column = sliding.get(piece.name, at)
        far = nudge(self._session.now() - began)
        return sliding | {piece.name: (row + far * down, column + far * across)}

    def _sliding(self, tray: Tray) -> dict[str, Spot]:
        if self._carried:
            return {self._carried.piece.name: self._carried.spot}
        animator = self._session.animator
        if not (animator.fraction_left and (move := move_to(animator.before, position_of(tray)))):
            return {}
        way = move.way
        whole, part = divmod((1 - animator.fraction_left) * (len(way) - 1), 1)
        here, there = way[int(whole)], way[min(int(whole) + 1, len(way) - 1)]
        row, column = (at + (to - at) * part for at, to in zip(here, there, strict=True))
        return {move.piece.name: (row, column)}


def _only_way(moves: list[Move]) -> Move | None:
    """The move of a piece that can set out only one way: to its home, or as far as it goes."""
    if len({move.directions[0] for move in moves}) != 1:
        return None
    straight = [move for move in moves if len(set(move.directions)) == 1]
    return next((move for move in straight if move.to == move.piece.home), straight[-1])
