"""A numbered board as it was read, and the ways to correct it."""

from dataclasses import replace
from functools import partial

from game.commands import Action, Actions, action, by_id
from game.rules.elsewhere import Followed, with_reachable_goal
from game.screens.assistant.check import Verdict, is_all_in_doubt, marked
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box
from game.ui.canvas import LABEL
from game.ui.focus import ARROWS
from game.ui.widgets import Ui
from solver.language import phrase, tr, tr_values
from solver.pictures.reading import NumberReading
from solver.tiles.goals import preset

_GOALS = {"blank-last": phrase("Gap last"), "blank-first": phrase("Gap first")}


class NumberCheck:
    picture = None

    def __init__(self, reading: NumberReading) -> None:
        usual = reading.expected_goal
        tiles = reading.numbers.board.tiles
        begun = max(usual.width, 3)
        if not reading.numbers.missing and tiles[:begun] == usual.tiles[:begun]:
            reading = reading.towards(usual)  # a finished top row shows which goal is meant
        self.reading = reading
        self._cell = min(reading.numbers.doubtful, default=None)  # the one that typing corrects
        self._typed: tuple[int, NumberReading] | None = None  # a first digit, and what it replaced

    @property
    def ready(self) -> bool:
        return self.reading.puzzle.solvable()

    def puzzle_to_follow(self) -> Followed:
        followed = with_reachable_goal(self.reading.puzzle)
        return followed._replace(missing=self.reading.numbers.missing)

    @property
    def gap(self) -> int:
        return self.reading.numbers.board.blank

    def click_photo(self, cell: int) -> None:
        self._cell = cell
        self._typed = None

    def _settle(self, number: int) -> None:
        """The chosen cell shows that number. Go on to the next that is in doubt."""
        if (settled := self._cell) is not None:
            self._correct(number)
            others = self.reading.numbers.doubtful - {settled}
            self._cell = min(others, key=lambda cell: (cell < settled, cell), default=None)
            self._typed = None

    def _correct(self, number: int) -> None:
        assert self._cell is not None
        before = self.reading
        numbers = before.numbers.corrected(self._cell, number)
        goal = before.given_goal if numbers.missing == before.numbers.missing else None
        self.reading = replace(before, numbers=numbers, given_goal=goal)

    def _type(self, digit: int) -> None:
        tile = digit
        cells = self.reading.frame.size.cells
        if self._typed and self._typed[0] * 10 + digit <= cells:
            tile = self._typed[0] * 10 + digit
            self.reading = self._typed[1]
        if 0 < tile * 10 <= cells:
            self._typed = tile, self.reading
            self._correct(tile)
        elif tile <= cells:
            self._settle(tile)

    def _move(self, across: int, down: int) -> None:
        size = self.reading.frame.size
        step = across + down * size.width
        self.click_photo(0 if self._cell is None else (self._cell + step) % size.cells)

    def actions(self) -> Actions:
        cell = self._cell
        numbers = self.reading.numbers
        shown = numbers.printed(numbers.board.tiles[cell or 0])
        chosen = cell is not None
        return by_id(
            action("it-is-right", partial(self._settle, shown), chosen),
            *(action(f"type-{digit}", partial(self._type, digit), chosen) for digit in range(10)),
            *(action(f"cursor-{way}", partial(self._move, *ARROWS[way])) for way in ARROWS),
        )

    def verdict(self) -> Verdict:
        reading = self.reading
        if is_all_in_doubt(reading):
            return Verdict(
                tr("No tile is certain"),
                tr("Check the frame and the size first. To correct a tile, type its number."),
            )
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
                    "puzzle have been swapped. You can be led as far as sliding goes, and then "
                    "lift two out."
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

    def draw_reading(self, ui: Ui, room: Box, colours: str) -> BoardView:
        puzzle = self.reading.puzzle
        view = BoardView(ui, room, puzzle.goal)
        view.draw(
            at_rest(puzzle.start), Look(colours, missing=self.reading.numbers.missing), ticks=False
        )
        for cell in marked(self.reading):
            ui.question_mark(view.cell_box(cell))
        return view

    def draw_board(self, ui: Ui, room: Box, colours: str) -> None:
        view = self.draw_reading(ui, room, colours)
        for cell in range(view.goal.size.cells):
            ui.clickable(
                f"Cell {cell}", view.cell_box(cell), partial(self.click_photo, cell), group="cells"
            )
        if self._cell is not None:
            view.ring(self._cell)

    def draw_options(self, ui: Ui, box: Box) -> None:
        reading = self.reading
        size = self.reading.frame.size
        if self._cell is not None:
            label, box = box.cut_left(96)
            ui.text(tr("This tile is"), label, LABEL)
            tiles = map(reading.numbers.printed, reading.numbers.choices(self._cell))
            ui.buttons(
                box,
                *(Action(str(tile or tr("Gap")), partial(self._settle, tile)) for tile in tiles),
            )
            return
        if missing := reading.numbers.missing:
            ui.text(tr("The gap ends in place of {n}.", n=missing), box, LABEL, align="centre")
            return

        def choose(name: str) -> None:
            self.reading = reading.towards(preset(size, name))

        label, box = box.cut_left(56)
        ui.text(tr("Goal"), label, LABEL)
        chosen = "blank-last" if reading.puzzle.goal.blank else "blank-first"
        ui.choice(box, tr_values(_GOALS), chosen, choose)
