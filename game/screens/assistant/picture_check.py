"""A picture as it was put together, and the ways to correct it."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.commands import Action, Actions, action, by_id
from game.rules.elsewhere import Followed, with_reachable_goal
from game.screens.assistant.check import Verdict, is_all_in_doubt, marked
from game.screens.parts.gallery import surface_of
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box, Point
from game.ui.canvas import LABEL
from game.ui.widgets import Hotspot, Ui
from solver.language import phrase, tr, tr_as
from solver.pictures.assembling import Arrangement, around
from solver.pictures.files import Picture
from solver.pictures.finished import finished_of
from solver.pictures.reading import PictureReading, is_sure

_SHORTEST_DRAG = 0.3  # of a tile's width
_ROLLS = {
    "back": (phrase("Roll the picture left"), -1, 0),
    "upward": (phrase("Roll the picture up"), 0, -1),
    "downward": (phrase("Roll the picture down"), 0, 1),
    "forward": (phrase("Roll the picture right"), 1, 0),
}


class Helpers(NamedTuple):
    """What a picture's check needs of the screen that it is on."""

    again: Callable[..., None]  # puts it together afresh, with the `blank` or the `home` given
    arrange: Callable[[Callable[[], Arrangement]], None]  # does that work in the background


class PictureCheck:
    def __init__(self, reading: PictureReading, helpers: Helpers | None = None) -> None:
        """Without helpers the reading can be looked at, but not corrected."""
        self._helpers = helpers
        self._pinned: dict[int, int] = {}  # the cell of each piece that the player has placed
        self._drag: tuple[int, Point, Point] | None = None  # a cell, from where, and to where
        self._earlier: list[tuple[Arrangement, dict[int, int]]] = []  # each with its pins
        self.reading = reading
        self._as_read = reading.arrangement.solvable() or reading.arrangement, reading.is_recognised
        self.show(reading.arrangement)

    def show(self, arrangement: Arrangement) -> None:
        # Two pieces that look alike may have to change places.
        arrangement = arrangement.solvable() or arrangement
        first, was_recognised = self._as_read
        is_recognised = was_recognised and arrangement.order == first.order
        self.reading = replace(self.reading, arrangement=arrangement, is_recognised=is_recognised)
        self._chosen: int | None = None  # the first of two cells to swap
        self._surface = surface_of(_as_picture(self.reading))

    @property
    def ready(self) -> bool:
        return self.reading.as_expected

    @property
    def picture(self) -> Picture:
        """The picture as it will look when the player has been led to the end."""
        return _as_picture(replace(self.reading, arrangement=self._reachable()[0]))

    def _reachable(self) -> tuple[Arrangement, tuple[int, ...]]:
        """An arrangement that sliding can reach, and any two cells that were swapped to get it."""
        arrangement = self.reading.arrangement
        cells = () if self.ready else arrangement.suspects()
        return arrangement.swapped(*cells) if cells else arrangement, cells

    def puzzle_to_follow(self) -> Followed:
        puzzle = self.reading.puzzle
        return with_reachable_goal(
            puzzle, tuple(puzzle.goal.tiles[cell] for cell in self._reachable()[1])
        )

    @property
    def gap(self) -> int:
        return self.reading.arrangement.blank

    def click_photo(self, cell: int) -> None:
        assert self._helpers
        self._helpers.again(blank=cell)

    def _click(self, cell: int) -> None:
        if self._chosen in (None, cell):
            self._chosen = cell if self._chosen is None else None
            return
        arrangement = self.reading.arrangement.swapped(self._chosen, cell)
        self._pin({arrangement.order[each]: each for each in (self._chosen, cell)})
        self.show(arrangement)

    def _remember(self) -> None:
        self._earlier.append((self.reading.arrangement, self._pinned))

    def _undo(self) -> None:
        arrangement, self._pinned = self._earlier.pop()
        self.show(arrangement)

    def _pin(self, cells: dict[int, int]) -> None:
        self._remember()
        earlier = {piece: at for piece, at in self._pinned.items() if at not in cells.values()}
        self._pinned = earlier | cells

    def _roll(self, across: int, down: int) -> None:
        self._remember()
        self._pinned = {}
        self.show(self.reading.arrangement.rolled(across, down))

    def _grab(self, cell: int, point: Point) -> None:
        self._drag = cell, point, point

    def _pull(self, point: Point) -> None:
        self._drag = self._drag and (*self._drag[:2], point)

    def _offset(self, view: BoardView) -> Point:
        """How far the patch has been dragged, in columns and rows."""
        if not self._drag or math.dist(*self._drag[1:]) < _SHORTEST_DRAG * view.pitch:
            return 0, 0
        _, (x, y), (to_x, to_y) = self._drag
        return (to_x - x) / view.pitch, (to_y - y) / view.pitch

    def _let_go(self, view: BoardView, _: Point) -> None:
        """The patch stays where it is dropped, and the rest is put together around it."""
        offset = self._offset(view)
        drag = self._drag
        self._drag = None
        if drag and offset == (0, 0):
            self._click(drag[0])
        elif drag and self._helpers and any(map(round, offset)):
            arrangement = self.reading.arrangement
            self._pin(arrangement.patch_moved(drag[0], round(offset[0]), round(offset[1])))
            self._helpers.arrange(partial(around, arrangement, self._pinned))

    def actions(self) -> Actions:
        undo = action("undo", self._undo, self._earlier, tr_as("not a move", "Undo"))
        return by_id(replace(undo, about=tr("Take back the last correction")))

    def verdict(self) -> Verdict:
        if not self.ready:
            return Verdict(
                tr("This puzzle cannot be solved, if the picture is right"),
                tr(
                    "If two pieces are mixed up, click both. If not, the game has dealt a board "
                    "that no sliding can solve. You can be led as far as sliding goes."
                ),
            )
        if is_sure(self.reading):
            heading = (
                tr("You kept this picture") if self.reading.is_recognised else tr("The pieces fit")
            )
            return Verdict(heading, tr("If two are in the wrong places, click both."), True)
        heading = tr("Is this how the picture should look?")
        if is_all_in_doubt(self.reading):
            heading = tr("No piece is certain. Is this the picture?")
        return Verdict(
            heading,
            tr(
                "Drag a patch to where it belongs, click two pieces to swap them, or roll the "
                "picture with the arrows. If the gap is wrong, click the right one in your picture."
            ),
        )

    def draw_reading(self, ui: Ui, room: Box, colours: str) -> BoardView:
        arrangement = self.reading.arrangement
        goal = arrangement.puzzle.goal
        view = BoardView(ui, room, goal)
        across, down = self._offset(view)
        patch = arrangement.patch_at(self._drag[0]) if self._drag and (across or down) else set()
        held = {goal.tiles[cell] for cell in patch}
        resting = [place for place in at_rest(goal) if place[0] not in held]
        carried = [(tile, x + across, y + down) for tile, x, y in at_rest(goal) if tile in held]
        view.draw(resting + carried, Look("plain", self._surface, numbers=False), ticks=False)
        doubtful = frozenset() if held else marked(self.reading)
        for cell, source in enumerate(arrangement.order):
            if source in doubtful and cell != goal.blank:
                ui.question_mark(view.cell_box(cell))
        return view

    def draw_board(self, ui: Ui, room: Box, colours: str) -> None:
        rolls, room = room.cut_bottom(32)
        view = self.draw_reading(ui, room, colours)
        let_go = partial(self._let_go, view)
        for cell in range(view.goal.size.cells):
            grab = partial(self._grab, cell)
            spot = Hotspot(f"Cell {cell}", view.cell_box(cell), grab, self._pull, let_go)
            ui.add(replace(spot, activate=partial(self._click, cell), group="cells"))
        if self._chosen is not None:
            view.ring(self._chosen)
        ui.buttons(
            rolls.centred(300, rolls.h),
            *(
                Action(tr(name), partial(self._roll, across, down), icon=icon)
                for icon, (name, across, down) in _ROLLS.items()
            ),
            self.actions()["undo"],
        )

    def draw_options(self, ui: Ui, box: Box) -> None:
        assert self._helpers
        again = self._helpers.again
        size = self.reading.frame.size
        corners = (0, size.width - 1, size.cells - size.width, size.cells - 1)
        label, box = box.cut_left(124)
        ui.text(tr("The gap belongs"), label, LABEL)
        homes = dict(zip(corners, "↖↗↙↘", strict=True))
        ui.choice(box, homes, self.reading.arrangement.home, lambda home: again(home=home))


def _as_picture(reading: PictureReading) -> Picture:
    return Picture.of(finished_of(reading).image)
