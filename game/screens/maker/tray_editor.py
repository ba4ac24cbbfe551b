"""Drawing a tray: its pieces, walls, colours and letters, and what must get where."""

import math
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from random import Random
from typing import Self
from unicodedata import normalize

from game.commands import Action, Actions, action, by_id, shown
from game.desktop.clipboard import copy_puzzle
from game.rules.game import new_id
from game.rules.journey import level_with
from game.rules.levels import level_game
from game.screens.boards.tray_view import TrayView
from game.screens.maker import tray_draft as draft
from game.screens.maker.editor import draw_editor_choice
from game.screens.maker.solvability import Solvability
from game.screens.stack import Screen, ScreenStack
from game.storage.drawings import Drawing
from game.ui.board.signs import PAINTS
from game.ui.box import Box, Column, Point
from game.ui.canvas import board_and_panel
from game.ui.focus import ARROWS
from game.ui.theme import black_or_white_on
from game.ui.widgets import Hotspot, Ui
from solver.board import Size
from solver.errors import InvalidBoardError
from solver.language import phrase, prose, tr
from solver.notation.text import decode
from solver.runtime.threads import Stop
from solver.trays.conventions import GoalNeededError
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import read_tray
from solver.trays.text import as_read_back, one_line
from solver.trays.tray import LONGEST_SIDE, MOST_PIECES, Cell, Tray, is_one_part

_TOOLS = {  # each with its name, and what to do with it
    "piece": (
        phrase("Piece"),
        phrase("Drag over empty cells to make a piece, or drag a piece to move it."),
    ),
    "home": (
        phrase("Goal"),
        phrase("Drag a piece to where it must get. Click a piece to set or clear its goal."),
    ),
    "wall": (phrase("Wall"), phrase("Drag over empty cells to make a wall, which never moves.")),
    "letters": (phrase("Letters"), phrase("Type a name, or paste one, and then press Shuffle.")),
    "paint": (phrase("Colours"), phrase("Pick a colour, and paint a pattern. Then press Shuffle.")),
    "erase": (phrase("Erase"), phrase("Click or drag over what you want to take out.")),
}
_CONTROLS = Column(40, 40, 76, 28, 36, 36, 48)
_NEAR_THE_MIDDLE = 0.45  # of a cell, so that a slanting drag does not brush those beside it
_LONGEST_NAME = 24


@dataclass
class _Stroke:
    """One drag, or the keyboard's cursor from one Space to the next."""

    before: Tray
    first: Cell
    last: Cell
    cells: set[Cell]


class TrayEditorScreen(Screen):
    id = "tray-editor"

    def __init__(self, screens: ScreenStack, edits_game: bool = True) -> None:
        """Without `edits_game` it opens the player's own drawing, whatever is being played."""
        super().__init__(screens)
        puzzle = self.session.game.puzzle if edits_game else None
        self._origin = puzzle.start if isinstance(puzzle, TrayPuzzle) else None
        self._history = [self._origin or draft.EMPTY]
        self._id = new_id()  # of the drawing, which is stored from its first change
        self._others: list[Drawing] = []  # the next to come back first
        self.new_task().expect(self.session.storage.drawings.all(), Stop(), self._take_drawings)
        self._tool = "piece"
        self._paint = "r"
        self._cursor: Cell = 0, 0
        self._shows_cursor = False
        self._stroke: _Stroke | None = None
        self._solvability = Solvability(self.new_task())
        self._shuffling = self.new_task()

    def resume(self, earlier: Self) -> None:
        if self._origin == earlier._origin or not (self._origin or earlier._is_untouched_game):
            self._history = earlier._history
            self._id = earlier._id

    @property
    def _is_untouched_game(self) -> bool:
        return self._history == [self._origin]

    def _take_drawings(self, stored: list[Drawing]) -> None:
        """Go on with the drawing that is being played, or with the latest if no tray is."""
        self._others = [each for each in stored if each.id != self._id]
        is_untouched = self._others == stored and len(self._history) == 1
        wanted = (each for each in stored if self._history[0] in (draft.EMPTY, each.tray))
        if is_untouched and (drawing := next(wanted, None)):
            self._others.remove(drawing)
            self._id = drawing.id
            self._history = [drawing.tray]

    def _turn_to(self, drawing: Drawing) -> None:
        """Switch to another drawing. The present one goes to the back of the queue."""
        tray = self._history[-1]
        self._others = [each for each in self._others if each != drawing]
        if tray.pieces or tray.walls:
            self._others.append(Drawing(self._id, tray))
        self._id = drawing.id
        self._history = [drawing.tray]
        self._change(drawing.tray)

    def take_tray(self, tray: Tray, question: str = "") -> None:
        """Begin another drawing. With a `question` about its goal, the Goal tool is in hand."""
        self._turn_to(Drawing(new_id(), tray))
        self._save()
        if question:
            self._pick("home")
            how = tr("Drag the piece that must get home to its goal, and press Play.")
            self.session.notices.post(prose(question, how))

    def _save(self) -> None:
        self.session.storage.drawings.save(Drawing(self._id, self._history[-1]))

    @property
    def _tray(self) -> Tray:
        return self._stroked(self._stroke) if self._stroke else self._history[-1]

    def status(self) -> str:
        keys = tr("Space begins and ends a drag at the cursor, which the arrows move.")
        if len(self._history[-1].pieces) == MOST_PIECES:
            return tr("This tray has 64 pieces, which is the most. Erase one to draw another.")
        return prose(tr(_TOOLS[self._tool][1]), keys if self._shows_cursor else None)

    def update(self) -> bool:
        self._solvability.judge(self._history[-1])
        return False

    def _change(self, tray: Tray) -> None:
        self._stroke = None
        self._shuffling.cancel()
        self.session.notices.clear_passing()
        if tray != self._history[-1]:
            self._history.append(tray)
            self._save()
        self._cursor = (
            min(self._cursor[0], tray.size.height - 1),
            min(self._cursor[1], tray.size.width),
        )

    def _undo(self) -> None:
        self._history.pop()
        self._save()
        self._change(self._history[-1])

    def paste(self, content: str | bytes) -> None:
        try:
            text = (decode(content) if isinstance(content, bytes) else content).strip()
            name = normalize("NFKC", text[: 2 * _LONGEST_NAME].upper())
            if name.isalpha() and len(name) <= _LONGEST_NAME:
                self._spell(name)
                return
            remarks: list[str] = []
            try:
                self.take_tray(read_tray(text, remark=remarks.append))
            except GoalNeededError as error:
                self.take_tray(error.tray, error.question)
                return
            if remarks:
                self.session.notices.post(prose(*remarks))
        except InvalidBoardError as error:
            self.session.notices.post(str(error))

    def capture(self, key: str) -> bool:
        if is_letter := len(key) == 1 and key.isalpha():
            self._spell(shown(key))
        return is_letter

    def _spell(self, letters: str) -> None:
        tray = self._history[-1]
        for letter in letters:
            tray, self._cursor = draft.with_letter(tray, self._cursor, letter)
        self._tool = "letters"
        self.screens.focus.clear()
        self._change(tray)

    def _erase_back(self) -> None:
        row, column = self._cursor
        self._cursor = row, max(column - (self._tool == "letters"), 0)
        self._change(draft.erased(self._history[-1], [self._cursor]))

    def _shuffle(self) -> None:
        self._shuffling.start(partial(draft.shuffled, self._history[-1], Random()), self._change)

    def _begin(self, follow: bool) -> None:
        level = level_with(as_read_back(self._history[-1]))
        self.screens.to_game()
        self.session.begin(level_game(level))
        if follow:
            self.screens.open("follow")

    def actions(self) -> Actions:
        tray = self._history[-1]
        copy = partial(copy_puzzle, one_line(tray), self.session.notices)
        return by_id(
            action("play-draft", partial(self._begin, False), self._solvability.may_play(tray)),
            action("copy", copy, tray.named, tr("Copy")),
            action("undo-edit", self._undo, len(self._history) > 1),
            action("erase", self._erase_back),
            action("use-tool", self._use_tool),
            *(action(f"cursor-{way}", partial(self._step, *by)) for way, by in ARROWS.items()),
        )

    # Strokes.

    def _step(self, across: int, down: int) -> None:
        self._shows_cursor = True
        self._reach((self._cursor[0] + down, self._cursor[1] + across))

    def _use_tool(self) -> None:
        self._shows_cursor = True
        if self._tool == "letters":
            self._step(1, 0)
        elif self._stroke:
            self._end_stroke()
        else:
            self._begin_stroke(self._cursor)

    def _begin_stroke(self, cell: Cell) -> None:
        self._stroke = None
        self._reach(cell)
        self._stroke = _Stroke(self._history[-1], self._cursor, self._cursor, {self._cursor})

    def _reach(self, cell: Cell) -> None:
        """Move the cursor to a cell. A stroke that goes aslant takes in the whole rectangle."""
        width, height = self._history[-1].size
        self._cursor = min(max(cell[0], 0), height - 1), min(max(cell[1], 0), width - 1)
        if stroke := self._stroke:
            ends = zip(stroke.last, self._cursor, strict=True)
            rows, columns = (range(min(pair), max(pair) + 1) for pair in ends)
            cells = stroke.cells.union(product(rows, columns))
            makes_piece = self._tool == "piece" and stroke.first in stroke.before.gaps
            if makes_piece:
                cells &= stroke.before.gaps
            if not makes_piece or is_one_part(cells):
                stroke.cells = cells
                stroke.last = self._cursor

    def _end_stroke(self) -> None:
        self._change(self._tray)

    def _stroked(self, stroke: _Stroke) -> Tray:
        tray = stroke.before
        piece = tray.piece_on(stroke.first)
        if self._tool == "wall":
            return draft.with_walls(tray, stroke.cells)
        if self._tool == "erase":
            return draft.erased(tray, stroke.cells)
        if self._tool == "paint":
            for cell in sorted(stroke.cells):
                tray = draft.with_face(tray, cell, self._paint)
            return tray
        if self._tool == "piece" and stroke.first in tray.gaps:
            return draft.with_piece(tray, stroke.cells)
        if self._tool == "letters" or not piece:
            return tray
        row, column = (at + stroke.last[k] - stroke.first[k] for k, at in enumerate(piece.at))
        if self._tool == "piece":
            return draft.with_piece_at(tray, piece, (row, column))
        clears = len(stroke.cells) == 1 and piece.home
        return draft.with_home(tray, piece, None if clears else (row, column))

    def _press(self, view: TrayView, point: Point) -> None:
        self._shows_cursor = False
        if view.cell_at(point) is not None:
            row, column = map(round, view.spot_at(point))
            self._begin_stroke((row, column))

    def _drag(self, view: TrayView, point: Point) -> None:
        spot = view.spot_at(point)
        cell = round(spot[0]), round(spot[1])
        if math.dist(spot, cell) < _NEAR_THE_MIDDLE:
            self._reach(cell)

    def _release(self, view: TrayView, point: Point) -> None:
        row, column = map(round, view.spot_at(point))
        self._reach((row, column))
        self._end_stroke()

    # Drawing.

    def draw(self, ui: Ui, box: Box) -> None:
        room, panel = board_and_panel(ui, box, below=_CONTROLS.height)
        controls, verdict = (
            panel.columns(1.2, 1, gap=16) if ui.tall else panel.cut_top(_CONTROLS.height, 12)
        )
        self._draw_tray(ui, TrayView(ui, room, self._tray))
        editors, size, tools, paints, whole, text, play = _CONTROLS.rows(controls)
        draw_editor_choice(ui, editors, self.screens)
        tray = self._history[-1]
        ui.size_picker(size, tray.size, self._resize, range(2, LONGEST_SIDE + 1))
        names = [(tool, tr(name)) for tool, (name, _) in _TOOLS.items()]
        for row, some in zip(tools.rows(36, gap=4), (names[:3], names[3:]), strict=True):
            ui.choice(row, dict(some), self._tool, self._pick)
        self._draw_paints(ui, paints)
        shuffle, rails, clear = whole.columns(1.2, 1, 1)
        ui.button(shuffle, Action(tr("Shuffle"), self._shuffle, bool(tray.named and tray.gaps)))
        about = tr("On rails, a long piece moves only along its length")
        toggle = partial(self._change, replace(tray, rails=not tray.rails))
        label = f"✓ {tr('Rails')}" if tray.rails else tr("Rails")
        ui.button(rails, Action(label, toggle, about=about), "chosen" if tray.rails else "normal")
        ui.button(clear, Action(tr("Clear"), self._clear))
        actions = self.actions()
        ui.buttons(text, actions["undo-edit"], actions["copy"], self.screens.actions()["paste"])
        play, follow = play.columns(1, 1.5)
        ui.button(play, actions["play-draft"], "primary")
        about = tr("Follow the solution on a real puzzle, a step at a time")
        lead = partial(self._begin, True)
        ui.button(
            follow, Action(tr("Step by step"), lead, actions["play-draft"].enabled, about=about)
        )
        if self._others:
            other, verdict = verdict.cut_bottom(36)
            turn = partial(self._turn_to, self._others[0])
            about = tr("Each tray that you draw is kept, until you clear it")
            ui.button(other, Action(tr("Earlier drawing"), turn, about=about))
        self._solvability.draw(ui, ui.card(verdict), self.pulse)

    def _clear(self) -> None:
        self._cursor = 0, 0
        self._change(Tray(self._history[-1].size, ()))

    def _resize(self, size: Size) -> None:
        self._change(draft.resized(self._history[-1], size))

    def _pick(self, tool: str, paint: str | None = None) -> None:
        self._stroke = None
        self._tool = tool
        self._paint = self._paint if paint is None else paint

    def _draw_paints(self, ui: Ui, box: Box) -> None:
        """Draw the paints to choose from, of which the last is bare wood."""
        paints = PAINTS | {"": (ui.theme.plain_tile, "")}
        for (paint, (colour, mark)), place in zip(
            paints.items(), box.columns(*[1] * len(paints), gap=5), strict=True
        ):
            is_chosen = (self._tool, self._paint) == ("paint", paint)
            pick = partial(self._pick, "paint", paint)
            ui.clickable(f"Paint {paint}", place, pick, group="paints", chosen=is_chosen)
            ui.fill(place, colour, 7)
            if is_chosen:
                ui.outline(place.inset(-2), ui.theme.accent, 8, 3)
            else:
                ui.outline(place, ui.theme.line, 8)
            if mark:
                ui.icon(mark, place, black_or_white_on(colour), 10)

    def _draw_tray(self, ui: Ui, view: TrayView) -> None:
        press, drag, release = (partial(f, view) for f in (self._press, self._drag, self._release))
        ui.add(Hotspot("Board", view.box, press, drag, release))
        view.draw_tray()
        view.dot_gaps(view.tray.gaps, faint=True)
        for home in view.tray.at_goal().pieces if self._tool == "home" else ():
            view.tint(home, home.at)
        if self._shows_cursor or self._tool == "letters":
            view.light(min(self._cursor[1], view.tray.size.width - 1), self._cursor[0], 0.03)
