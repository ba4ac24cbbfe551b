"""Drawing a tray: its pieces, walls, colours and letters, and what must get where."""

import math
from dataclasses import replace
from functools import partial
from random import Random
from typing import Self

from game.commands import Action, Actions, action, by_id, shown
from game.desktop.clipboard import copy_puzzle
from game.rules.game import new_id
from game.rules.journey import level_with
from game.rules.levels import level_game
from game.screens.boards.tray_view import TrayView
from game.screens.maker import tray_draft as draft
from game.screens.maker.editor import draw_editor_choice, draw_ways_to_play
from game.screens.maker.solvability import Solvability, is_puzzle
from game.screens.maker.stroke import Stroke
from game.screens.maker.tracing import FitScreen, Tracing
from game.screens.parts.photo import Photo
from game.screens.stack import Screen, ScreenStack
from game.ui.board.signs import PAINTS
from game.ui.box import Box, Column, Point
from game.ui.canvas import TITLE, board_and_panel
from game.ui.focus import ARROWS
from game.ui.theme import black_or_white_on
from game.ui.widgets import Hotspot, Ui
from solver.board import Size
from solver.errors import InvalidBoardError
from solver.language import phrase, prose, tr
from solver.notation.text import decode
from solver.pictures.files import Picture
from solver.trays.conventions import GoalNeededError
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import read_tray
from solver.trays.text import as_read_back, one_line
from solver.trays.tray import LONGEST_SIDE, MOST_PIECES, Cell, Tray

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
    "letters": (
        phrase("Letters"),
        phrase("Type or paste a name, and press Shuffle. A long name needs several presses."),
    ),
    "paint": (phrase("Colours"), phrase("Pick a colour, and paint a pattern. Then press Shuffle.")),
    "erase": (phrase("Erase"), phrase("Click or drag over what you want to take out.")),
}
_CONTROLS = Column(40, 40, 76, 28, 36, 36, 48)
_TRACING_CONTROLS = Column(136, 40, 40, 52, 40)
_NEAR_THE_MIDDLE = 0.45  # of a cell, so that a slanting drag does not brush those beside it


class TrayEditorScreen(Screen):
    id = "tray-editor"

    def __init__(
        self, screens: ScreenStack, edits_game: bool = True, tray: Tray | None = None
    ) -> None:
        """It opens on that tray, or on the game's if it `edits_game`, or else on an empty one."""
        super().__init__(screens)
        puzzle = self.session.game.puzzle if edits_game else None
        self._origin = puzzle.start if isinstance(puzzle, TrayPuzzle) else tray
        self._puzzles = self.session.my_puzzles
        self._history: list[Tray] = []
        self._id = ""  # of its entry in My puzzles, where it is stored from its first change
        self._name = ""  # that is being typed on a tray of its own
        self._tracing: Tracing | None = None
        self._tool = "piece"
        self._paint = "r"
        self._cursor: Cell = 0, 0
        self._shows_cursor = False
        self._stroke: Stroke | None = None
        self._solvability = Solvability(self.new_task())
        self._shuffling = self.new_task()
        self._begin_drawing(self._origin or draft.EMPTY)

    def resume(self, earlier: Self) -> None:
        """A drawing that has just been played or left keeps its undo, and its picture."""
        last = as_read_back(earlier._history[-1])
        is_still_there = self._puzzles.with_lines([one_line(last)]) or earlier._tracing
        is_wanted = self._origin == last if self._origin else not is_puzzle(last)
        if is_still_there and is_wanted:
            self._history, self._id, self._tracing = earlier._history, earlier._id, earlier._tracing

    def _begin_drawing(self, tray: Tray) -> None:
        """If the tray is one of My puzzles, it is that one which is edited."""
        history = self._history = [tray]
        self._id = new_id()
        self._name = ""
        self._tracing = None
        self.title = ""
        self._cursor = 0, 0
        self._change(tray)

        def find_entry() -> None:
            entry = self._puzzles.with_lines([one_line(tray)])
            if entry and self._history is history and len(history) == 1:
                self._id = entry.id

        self._puzzles.when_loaded(find_entry)

    def take_tray(self, tray: Tray, question: str = "") -> None:
        """Begin another drawing. With a `question` about its goal, the Goal tool is in hand."""
        self._puzzles.add([one_line(tray)])
        self._begin_drawing(tray)
        if question:
            self._pick("home")
            how = tr("Drag the piece that must get home to its goal, and press Play.")
            self.session.notices.post(prose(question, how))

    def take_picture(self, picture: Picture) -> None:
        self.take_photo(Photo(picture.as_image()))

    def take_photo(self, photo: Photo) -> None:
        """Begin another drawing, with the photo under its grid."""

        def fitted(tracing: Tracing, rails: bool) -> None:
            self._begin_drawing(Tray(tracing.size, (), rails=rails))
            self._tracing = tracing
            self.title = FitScreen.title
            self._pick("piece")

        self.screens.push(FitScreen(self.screens, photo, fitted))

    def _fit_again(self, tracing: Tracing) -> None:
        def fitted(again: Tracing, rails: bool) -> None:
            self._tracing = again
            self._change(replace(draft.resized(self._history[-1], again.size), rails=rails))

        tray = self._history[-1]
        self.screens.push(FitScreen(self.screens, tracing.photo, fitted, tray.size, tray.rails))

    def _save(self) -> None:
        tray = self._history[-1]
        if tray.pieces or tray.walls:
            self._puzzles.put_lines(self._id, [one_line(tray)])
        else:
            self._puzzles.discard(self._id)

    @property
    def _tray(self) -> Tray:
        if not self._stroke:
            return self._history[-1]
        tray = self._stroke.result()
        is_first_traced = self._tracing and tray.pieces and not self._stroke.before.pieces
        return draft.with_usual_exit(tray) if is_first_traced else tray

    def status(self) -> str:
        keys = tr("Space begins and ends a drag at the cursor, which the arrows move.")
        if len(self._history[-1].pieces) == MOST_PIECES:
            return tr("This tray has 64 pieces, which is the most. Erase one to draw another.")
        if self._tracing and self._tool == "piece":
            return ""
        is_dragging_by_keys = self._shows_cursor and self._tool != "letters"
        return prose(tr(_TOOLS[self._tool][1]), keys if is_dragging_by_keys else None)

    def update(self) -> bool:
        self._solvability.judge(self._history[-1])
        return False

    def _change(self, tray: Tray) -> None:
        self._stroke = None
        self._shuffling.cancel()
        self.session.notices.clear_passing()
        if not (tray.pieces or tray.walls):
            self._name = ""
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
            if name := draft.name_in(text):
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
        if is_letter := len(key) == 1 and key.isalpha() and not self._tracing:
            self._spell(shown(key))
        return is_letter

    @property
    def _is_naming(self) -> bool:
        """Whether the tray has nothing but the name that is being typed, and so can fit itself."""
        tray = self._history[-1]
        if self._name:
            return (tray, self._cursor) == draft.spelled(self._name)
        return not (tray.pieces or tray.walls)

    def _spell(self, letters: str) -> None:
        self._tool = "letters"
        self.screens.focus.clear()
        if self._is_naming:
            self._rename(self._name + letters)
            return
        self._name = ""
        tray = self._history[-1]
        for letter in letters:
            tray, self._cursor = draft.with_letter(tray, self._cursor, letter.strip())
        self._change(tray)

    def _rename(self, name: str) -> None:
        try:
            tray, self._cursor = draft.spelled(name)
        except InvalidBoardError as error:
            self.session.notices.post(str(error))
            return
        self._name = name.lstrip()
        self._change(tray)

    def _erase_back(self) -> None:
        if self._name and self._is_naming:
            self._rename(self._name[:-1])
            return
        row, column = self._cursor
        self._cursor = row, max(column - (self._tool == "letters"), 0)
        self._change(draft.erased(self._history[-1], [self._cursor]))

    def _shuffle(self) -> None:
        self._shuffling.start(partial(draft.shuffled, self._history[-1], Random()), self._change)

    def _begin(self, follow: bool) -> None:
        level = level_with(as_read_back(self._history[-1]))
        if not level.chapter:
            self._puzzles.add([level.puzzle.written()], then=self._puzzles.open)
        self.screens.to_game()
        self.session.begin(level_game(level))
        if follow:
            self.screens.open("follow", dock_at=self._tracing and self._tracing.place_beside)

    def actions(self) -> Actions:
        tray = self._history[-1]
        copy = partial(copy_puzzle, one_line(tray), self.session.notices)
        may_play = self._solvability.may_play(tray)
        follows = self._tracing is not None
        label = tr("Step by step") if follows else ""
        return by_id(
            action("play-draft", partial(self._begin, follows), may_play, label),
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
        if self._tool == "letters" and self._name and self._is_naming:
            self._rename(f"{self._name.rstrip()} ")
        elif self._tool == "letters":
            self._step(1, 0)
        elif self._stroke:
            self._end_stroke()
        else:
            self._begin_stroke(self._cursor)

    def _begin_stroke(self, cell: Cell) -> None:
        self._stroke = None
        self._reach(cell)
        self._stroke = Stroke(self._history[-1], self._cursor, self._tool, self._paint)

    def _reach(self, cell: Cell) -> None:
        """Move the cursor to a cell. A stroke that goes aslant takes in the whole rectangle."""
        width, height = self._history[-1].size
        self._cursor = min(max(cell[0], 0), height - 1), min(max(cell[1], 0), width - 1)
        if self._stroke:
            self._stroke.reach(self._cursor)

    def _end_stroke(self) -> None:
        self._change(self._tray)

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
        if self._tracing:
            self._draw_tracing_controls(ui, controls, self._tracing)
        else:
            self._draw_controls(ui, controls)
        mine, verdict = verdict.cut_bottom(36)
        ui.button(mine, self.screens.actions()["my-puzzles"])
        tray = self._history[-1]
        # A tray that is half traced is always easy, so only a fault is news.
        if not self._tracing or (tray.pieces and not self._solvability.may_play(tray)):
            self._solvability.draw(ui, ui.card(verdict), self.pulse)

    def _draw_tracing_controls(self, ui: Ui, box: Box, tracing: Tracing) -> None:
        words, tools, others, follow, play = _TRACING_CONTROLS.rows(box)
        first = tr("Drag over the piece that must get out.")
        later = tr("Now drag over each of the other pieces. Then press Step by step.")
        ui.paragraph(later if self._history[-1].pieces else first, words.inset(4), TITLE)
        names = {tool: tr(_TOOLS[tool][0]) for tool in ("piece", "home", "wall", "erase")}
        ui.choice(tools, names, self._tool, self._pick)
        actions = self.actions()
        fit = Action(tr("Fit the corners again"), partial(self._fit_again, tracing))
        ui.buttons(others, actions["undo-edit"], fit)
        ui.button(follow, actions["play-draft"], "primary")
        here = Action(tr("Play"), partial(self._begin, False), actions["play-draft"].enabled)
        ui.buttons(play, here, Action(tr("New"), self._begin_another))

    def _draw_controls(self, ui: Ui, controls: Box) -> None:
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
        about = tr("Begin another. This one stays in My puzzles.")
        ui.button(clear, Action(tr("New"), self._begin_another, about=about))
        actions = self.actions()
        ui.buttons(text, actions["undo-edit"], actions["copy"], self.screens.actions()["paste"])
        follow = action("follow", partial(self._begin, True), actions["play-draft"].enabled)
        draw_ways_to_play(ui, play, actions["play-draft"], follow)

    def _begin_another(self) -> None:
        self._begin_drawing(draft.EMPTY)
        self._pick("piece")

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
        if self._tracing:
            self._tracing.draw(ui, view)
        else:
            view.draw_tray()
            view.dot_gaps(view.tray.gaps, faint=True)
        for home in view.tray.at_goal().pieces if self._tool == "home" else ():
            view.tint(home, home.at)
        if self._shows_cursor or self._tool == "letters":
            view.light(min(self._cursor[1], view.tray.size.width - 1), self._cursor[0], 0.03)


def trace(screens: ScreenStack, photo: Photo) -> None:
    """Open the maker, with that photo to trace."""
    screens.to_game()
    screens.open("tray-editor", edits_game=False)
    assert isinstance(screens.screen, TrayEditorScreen)
    screens.screen.take_photo(photo)
