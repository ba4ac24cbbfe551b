"""What was read, beside the player's picture, and the ways to correct it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PIL import Image

from game.commands import Action, Actions, action, by_id
from game.screens.parts.gallery import surface_of
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box
from game.ui.canvas import LABEL
from game.ui.focus import ARROWS
from game.ui.widgets import Ui
from solver.language import phrase, tr, tr_values
from solver.pictures.files import Picture
from solver.pictures.reading import NumberReading, PictureReading
from solver.puzzle.goals import preset

_PICTURE_SIDE = 900
_GOALS = {"blank-last": phrase("Gap last"), "blank-first": phrase("Gap first")}


class Verdict(NamedTuple):
    heading: str
    words: str
    good: bool = False


class NumberCheck:
    picture = None

    def __init__(self, reading: NumberReading) -> None:
        usual = preset(reading.frame.size)
        tiles = reading.numbers.board.tiles
        begun = max(usual.width, 3)
        if reading.given_goal is None and tiles[:begun] == usual.tiles[:begun]:
            reading = reading.towards(usual)  # a finished top row shows which goal is meant
        self.reading = reading
        self._cell = min(reading.numbers.doubtful, default=None)  # the one that typing corrects
        self._typed: tuple[int, NumberReading] | None = None  # a first digit, and what it replaced

    @property
    def ready(self) -> bool:
        return self.reading.puzzle.solvable()

    @property
    def gap(self) -> int:
        return self.reading.numbers.board.blank

    def click_photo(self, cell: int) -> None:
        self._cell = cell
        self._typed = None

    def _settle(self, tile: int) -> None:
        """The chosen cell shows that tile. Go on to the next that is in doubt."""
        if self._cell is not None:
            self._correct(tile)
            later = sorted(
                self.reading.numbers.doubtful - {self._cell}, key=lambda c: c < (self._cell or 0)
            )
            self._cell = min(later[:1], default=None)
            self._typed = None

    def _correct(self, tile: int) -> None:
        assert self._cell is not None
        self.reading = replace(
            self.reading, numbers=self.reading.numbers.corrected(self._cell, tile)
        )

    def _type(self, digit: int) -> None:
        tile = digit
        cells = self.reading.frame.size.cells
        if self._typed and self._typed[0] * 10 + digit <= cells:
            tile = self._typed[0] * 10 + digit
            self.reading = self._typed[1]
        if 0 < tile * 10 < cells:
            self._typed = tile, self.reading
            self._correct(tile)
        elif tile <= cells:
            self._settle(tile % cells)

    def _move(self, across: int, down: int) -> None:
        size = self.reading.frame.size
        step = across + down * size.width
        self.click_photo(0 if self._cell is None else (self._cell + step) % size.cells)

    def actions(self) -> Actions:
        cell = self._cell
        tiles = self.reading.numbers.board.tiles
        chosen = cell is not None
        return by_id(
            action("it-is-right", partial(self._settle, tiles[cell or 0]), chosen),
            *(action(f"type-{digit}", partial(self._type, digit), chosen) for digit in range(10)),
            *(action(f"cursor-{way}", partial(self._move, *ARROWS[way])) for way in ARROWS),
        )

    def verdict(self) -> Verdict:
        reading = self.reading
        if reading.numbers.doubtful:
            return Verdict(
                tr("Check the marked tiles"),
                tr(
                    "Compare each with your picture. Click its number, or type it, with 0 for "
                    "the gap."
                ),
            )
        if not self.ready:
            return Verdict(
                tr("This board cannot be solved"),
                tr(
                    "Check the marked tiles. If every number matches yours, two tiles of your "
                    "puzzle have been swapped, and no sliding can reach this goal."
                ),
            )
        if not reading.as_expected:
            return Verdict(
                tr("Does your puzzle end with the gap first?"),
                tr(
                    "If so, go on. If it ends with the gap last, either two tiles were misread, "
                    "and the likeliest are marked, or your puzzle cannot be solved."
                ),
            )
        if reading.puzzle.start == reading.puzzle.goal:
            return Verdict(
                tr("This puzzle is already solved"), tr("There is nothing to slide."), True
            )
        if not reading.firm:
            return Verdict(
                tr("Is this the right board?"), tr("If not, drag the four dots onto yours.")
            )
        return Verdict(
            tr("Every tile was read"), tr("To correct one, click it and type its number."), True
        )

    def draw_board(self, ui: Ui, room: Box, colours: str) -> None:
        puzzle = self.reading.puzzle
        view = BoardView(ui, room, puzzle.goal)
        view.draw(at_rest(puzzle.start), Look(colours), ticks=False)
        for cell in range(puzzle.size.cells):
            ui.clickable(
                f"Cell {cell}", view.cell_box(cell), partial(self.click_photo, cell), group="cells"
            )
        if self._cell is not None:
            view.ring(self._cell)
        for cell in self.reading.doubtful:
            ui.question_mark(view.cell_box(cell))

    def draw_options(self, ui: Ui, box: Box) -> None:
        reading = self.reading
        size = self.reading.frame.size
        if self._cell is not None:
            label, box = box.cut_left(96)
            ui.text(tr("This tile is"), label, LABEL)
            tiles = reading.numbers.choices(self._cell)
            ui.buttons(
                box,
                *(Action(str(tile or tr("Gap")), partial(self._settle, tile)) for tile in tiles),
            )
            return

        def choose(name: str) -> None:
            self.reading = reading.towards(preset(size, name))

        label, box = box.cut_left(56)
        ui.text(tr("Goal"), label, LABEL)
        ui.choice(
            box,
            tr_values(_GOALS),
            "blank-last" if reading.puzzle.goal.blank else "blank-first",
            choose,
        )


class PictureCheck:
    def __init__(self, reading: PictureReading, again: Callable[..., None]) -> None:
        """`again` puts it together afresh, with the `blank` or the `home` that it is given."""
        self._again = again
        self._show(reading)

    def _show(self, reading: PictureReading) -> None:
        # Two pieces that look alike may have to change places.
        arrangement = reading.arrangement.solvable() or reading.arrangement
        self.reading = replace(reading, arrangement=arrangement)
        self._chosen: int | None = None  # the first of two cells to swap
        width, height = arrangement.size
        side = _PICTURE_SIDE // max(arrangement.size)
        whole = Image.new("RGB", (side * width, side * height))
        for cell, source in enumerate(arrangement.order):
            piece = reading.pieces[source].resize((side, side), Image.Resampling.BILINEAR)
            whole.paste(piece, (cell % width * side, cell // width * side))
        self.picture = Picture(whole.size, whole.tobytes())
        self._surface = surface_of(self.picture)

    @property
    def ready(self) -> bool:
        return self.reading.as_expected

    @property
    def gap(self) -> int:
        return self.reading.arrangement.blank

    def click_photo(self, cell: int) -> None:
        self._again(blank=cell)

    def _click(self, cell: int) -> None:
        if self._chosen in (None, cell):
            self._chosen = cell if self._chosen is None else None
        else:
            arrangement = self.reading.arrangement.swapped(self._chosen, cell)
            self._show(replace(self.reading, arrangement=arrangement))

    def actions(self) -> Actions:
        return {}

    def verdict(self) -> Verdict:
        if not self.ready:
            return Verdict(
                tr("Some pieces seem to be mixed up"),
                tr(
                    "Your puzzle cannot reach this picture. If the gap is marked wrongly in your "
                    "picture, click the right one. Or click two pieces to swap them."
                ),
            )
        if self.reading.firm and not self.reading.doubtful:
            return Verdict(
                tr("The pieces fit"), tr("If two are in the wrong places, click both."), True
            )
        return Verdict(
            tr("Is this how the picture should look?"),
            tr(
                "Click two pieces to swap them, or click the gap in your picture if that is wrong. "
                "If you have the finished picture, add it in the size menu."
            ),
        )

    def draw_board(self, ui: Ui, room: Box, colours: str) -> None:
        arrangement = self.reading.arrangement
        doubtful = self.reading.doubtful
        goal = arrangement.puzzle.goal
        view = BoardView(ui, room, goal)
        view.draw(at_rest(goal), Look("plain", self._surface, numbers=False), ticks=False)
        for cell, source in enumerate(arrangement.order):
            ui.clickable(
                f"Cell {cell}", view.cell_box(cell), partial(self._click, cell), group="cells"
            )
            if source in doubtful and cell != goal.blank:
                ui.question_mark(view.cell_box(cell))
        if self._chosen is not None:
            view.ring(self._chosen)

    def draw_options(self, ui: Ui, box: Box) -> None:
        size = self.reading.frame.size
        corners = (0, size.width - 1, size.cells - size.width, size.cells - 1)
        label, box = box.cut_left(124)
        ui.text(tr("The gap belongs"), label, LABEL)
        homes = dict(zip(corners, "↖↗↙↘", strict=True))
        ui.choice(box, homes, self.reading.arrangement.home, lambda home: self._again(home=home))
