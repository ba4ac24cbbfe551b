"""A kind of puzzle is a `Puzzle`, a `BoardWidget`, and a line in `WIDGETS`.

The kind here is a counter on a line of cells, which is solved at the right end.
"""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import pytest

from game.commands import action, by_id
from game.rules.journey import Level, chapters, levels
from game.screens.boards import WIDGETS
from game.screens.boards.widget import BoardWidget
from game.ui.board.grid import GridView
from game.ui.widgets import Hotspot
from solver.board import Size
from solver.engines import METHODS, Engine, engines_with
from solver.errors import InvalidBoardError
from solver.puzzle import Puzzle
from solver.runtime.progress import Result

END = 3


@dataclass(frozen=True)
class Line(Puzzle[int, int]):
    """Both a state and a step are the counter's cell."""

    size = Size(END + 1, 1)

    def first_step(self):
        return self.start

    def after(self, state, steps):
        for step in steps:
            if abs(step - state) != 1 or not 0 <= step <= END:
                raise InvalidBoardError("The counter cannot go there.")
            state = step
        return state

    def is_solved(self, state):
        return state == END

    def is_solved_along(self, path):
        return END in path[1:]

    def written(self):
        return ""

    def stored_fields(self):
        return {"start": str(self.start), "goal": str(END)}

    def with_stored_start(self, start):
        return Line(int(start))

    def json_fields(self):
        return self.stored_fields()

    def directions(self, path):
        return "".join("R" if after > before else "L" for before, after in pairwise(path))

    def path_of(self, directions):
        path = [self.start]
        for letter in directions:
            path.append(self.after(path[-1], [path[-1] + (1 if letter == "R" else -1)]))
        return path


class LineWidget(BoardWidget):
    kind = Line

    @staticmethod
    def draw_still(ui, room, puzzle, state, look):
        view = GridView(ui, room, puzzle.size)
        ui.fill(view.cell_box(END if state is None else state), ui.theme.accent)
        return view

    def draw(self, ui, room, look, won=0, marks=True):
        game = self._session.game
        view = self.draw_still(ui, room, game.puzzle, game.history.state, look)
        ui.add(Hotspot("Board", view.box, lambda point: self._go_to(view.cell_at(point))))
        return view

    def actions(self):
        cell = self._session.game.history.state
        return by_id(
            action("slide-L", partial(self._go_to, cell - 1)),
            action("slide-R", partial(self._go_to, cell + 1)),
        )

    def _go_to(self, cell):
        if cell in range(END + 1) and abs(cell - self._session.game.history.state) == 1:
            self._session.make_moves([cell])

    def read_moves(self, text):
        return None

    def let_go(self):
        pass


def search(puzzle, stop, progress, threads):
    return Result.shortest(tuple(range(puzzle.start, END + 1)))


@pytest.fixture
def line_level(monkeypatch):
    """Adds the widget, the engine and a level, as their three lines would."""
    for module in ("game.screens.boards", "game.screens.play.play"):  # which imports it by name
        monkeypatch.setattr(f"{module}.WIDGETS", (*WIDGETS, LineWidget))
    bfs = METHODS["bfs"]
    engine = Engine(search, lambda puzzle: True, kind=Line)
    monkeypatch.setitem(METHODS, "bfs", bfs._replace(engines=[*bfs.engines, engine]))
    level = Level("line", chapters()[0].id, 12, "The line", "Go right.", END, Line(0))
    monkeypatch.setitem(levels(), level.id, level)
    engines_with.cache_clear()
    yield level
    engines_with.cache_clear()


def counter(player):
    """The cell in which the window shows the counter."""
    player.frame(0.2)
    ui = player.app.ui
    colours = [ui.surface.get_at(player.cell(cell))[:3] for cell in range(END + 1)]
    return colours.index(ui.theme.accent)


def test_a_third_kind_is_played_undone_saved_solved_and_won(line_level, launch):
    player = launch("--level", line_level.id)
    player.press("left", "right")
    player.click(2)
    assert (counter(player), player.title) == (2, "Slidewise 4×1 · 2 moves")
    player.press("z")
    assert (counter(player), player.title) == (1, "Slidewise 4×1 · 1 move")
    player.quit()

    player = launch()
    assert (player.level, counter(player)) == (line_level, 1)
    player.press("ctrl+f")
    player.until(lambda: "step 1 of 2" in player.text, 0.1)
    player.press("escape", "escape", "h", "h")
    player.until(lambda: counter(player) == 2)
    player.press("r", "space")
    player.until(lambda: player.game.solved, 0.1)
    assert (counter(player), player.title) == (END, "Slidewise 4×1 · 3 moves · solved")
    player.settle()
    assert player.session.keeper.progress == {}

    player.press("r", "right", "right", "right")
    player.settle()
    assert "shortest way!" in player.text
    player.quit()

    player = launch()
    player.settle()
    assert player.session.keeper.progress == {line_level.id: (3, False, END)}
