"""What a tray's text leaves unsaid, by the customs of Klotski and of traffic jams.

Whatever is taken for granted is told to the player in a remark. Where it is doubtful, they are
asked instead.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain, count

from solver.errors import InvalidBoardError
from solver.language import prose, tr
from solver.trays.text import GAP, NAMES, WALL, FormError, SignGrid, goal_of, tray_of, with_goal
from solver.trays.tray import LONGEST_SIDE, Cell, Piece, Tray, is_one_part, shape_of

Remark = Callable[[str], object]

SQUARE = shape_of([(0, 0), (0, 1), (1, 0), (1, 1)])
GAP_LETTERS = "空o0一口〇O"  # the first is never a piece, and the last is also a lorry in a jam
_USUAL_SIZES = (4, 5), (6, 6)
_SOLDIERS = "卒兵"
_RED_CARS = "XAxa"


class GoalNeededError(InvalidBoardError):
    """The pieces were read, but not what must get where. The window opens them in its editor."""

    def __init__(self, question: str, tray: Tray, likeliest: Tray | None = None) -> None:
        how = tr("Give the goal: the same rows, with only the pieces that must get home.")
        if likeliest:
            how = tr("Give the goal, such as {goal}", goal=goal_of(likeliest))
        super().__init__(prose(question, how))
        self.question = question
        self.tray = tray


def tray_as_meant(
    grid: SignGrid, goal: SignGrid | None, rails: bool | None, remark: Remark
) -> Tray:
    """The tray that those signs stand for. `rails` is None if the text does not say."""
    if goal and GAP in grid.cells and all(map(is_one_part, grid.pieces.values())):
        # This is our own notation, in which every letter is a piece.
        if rails and "x" in grid.cells and "x" not in goal.cells and _is_wall(grid, "x"):
            remark(tr("x is taken for a piece that can move. A wall is written #."))
        return with_goal(tray_of(grid, bool(rails)), goal)
    for gap in _gap_letters(grid, goal):
        remark(tr("{sign} is taken for a gap.", sign=gap))
        grid, goal = grid.renamed(gap, GAP), goal and goal.renamed(gap, GAP)
    if not goal:
        _check_rows(grid)
    if rails is None and not goal and _is_a_jam(grid):
        remark(tr("This is taken for a traffic jam, so it is on rails."))
        rails = True
    for wall in [sign for sign in "xX" if rails and sign in grid.cells and _is_wall(grid, sign)]:
        remark(tr("{sign} is taken for a wall.", sign=wall))
        grid, goal = grid.renamed(wall, WALL), goal and goal.renamed(wall, WALL)
    tray = tray_of(_with_soldiers_apart(grid), bool(rails))
    if goal:
        return with_goal(tray, goal)
    tray = _with_jams_goal(tray) if rails else _with_klotskis_goal(tray)
    remark(tr("No goal was given, so it is taken to be {goal}", goal=goal_of(tray)))
    return tray


def _gap_letters(grid: SignGrid, goal: SignGrid | None) -> list[str]:
    """The letter or digit that stands for a gap, if one does."""
    named = goal.cells if goal and GAP in goal.cells else ()
    found = [sign for sign in GAP_LETTERS if sign in grid.cells and sign not in named]
    if "空" in found:
        return ["空"]
    if GAP in grid.cells:
        return []
    found = [sign for sign in found if sign != "O"] or found
    found = [sign for sign in found if not is_one_part(grid.cells[sign])] or found
    if len(found) > 1:
        raise FormError(tr("Is the gap {one} or {other}?", one=found[0], other=found[1]))
    return found


def _check_rows(grid: SignGrid) -> None:
    """Refuse a tray with no gap, and one whose first or last row may be a title of its width."""
    width, height = grid.size
    for row in (0, height - 1) if (width, height - 1) in _USUAL_SIZES else ():
        signs = [sign for sign, cells in grid.pieces.items() if any(y == row for y, _ in cells)]
        if len(signs) == width:
            words = tr("Is row {row} a title? Take it out, or else give the goal.", row=row + 1)
            raise InvalidBoardError(words)
    if GAP not in grid.cells and max(grid.size) <= LONGEST_SIDE:
        raise FormError(tr("This tray has no gap, so nothing can move."))


def _with_soldiers_apart(grid: SignGrid) -> SignGrid:
    """The grid with a name for each single piece, which Huarong Dao writes with one sign."""
    cells = {sign: its for sign, its in grid.cells.items() if sign not in _SOLDIERS}
    soldiers = sorted(cell for sign in _SOLDIERS for cell in grid.cells.get(sign, ()))
    letters = chain("123456789", NAMES, map(chr, count(ord("ぁ"))))  # more than any tray may have
    names = (name for name in letters if name not in cells)
    for cell, name in zip(soldiers, names, strict=False):
        cells[name] = {cell}
    return SignGrid(grid.size, cells) if len(soldiers) > 1 else grid


# Klotski.


def _with_klotskis_goal(tray: Tray) -> Tray:
    """The one 2×2 piece goes to the middle of the bottom."""
    width, height = tray.size
    squares = [piece for piece in tray.pieces if piece.shape == SQUARE]
    if len(squares) != 1 or width % 2:
        raise GoalNeededError(tr("This tray needs a goal."), tray)
    home = height - 2, width // 2 - 1
    if squares[0].at == home or squares[0].cells_at(home) & tray.walls:
        raise GoalNeededError(tr("Where must the 2×2 piece get to?"), tray)
    guess = _with_home(tray, squares[0], home)
    odd = [piece for piece in tray.pieces if len(piece.shape) > 2 and piece.shape != SQUARE]
    if odd and all(len(piece.shape) > 1 for piece in tray.pieces):
        question = tr(
            "Is {name} one piece, or {count} single ones, which would each need a letter?",
            name=odd[0].name,
            count=len(odd[0].shape),
        )
        raise GoalNeededError(question, tray, guess)
    return guess


def _with_home(tray: Tray, piece: Piece, home: Cell) -> Tray:
    pieces = (each._replace(home=home) if each == piece else each for each in tray.pieces)
    return replace(tray, pieces=tuple(pieces))


# Traffic jams.


def _is_a_car(cells: set[Cell]) -> bool:
    rows, columns = zip(*cells, strict=True)
    return len(cells) > 1 and is_one_part(cells) and 1 in (len(set(rows)), len(set(columns)))


def _is_a_jam(grid: SignGrid) -> bool:
    others = (cells for sign, cells in grid.pieces.items() if sign not in "xX")
    return grid.size.width == grid.size.height > 4 and all(map(_is_a_car, others))


def _is_wall(grid: SignGrid, sign: str) -> bool:
    """Whether an x or an X is a wall, as in Fogleman's database, and not a car."""
    if not _is_a_car(grid.cells[sign]):
        return True
    exit_row = (grid.size.height - 1) // 2
    has_red_car = any({row for row, _ in grid.cells.get(red, ())} == {exit_row} for red in "XA")
    return has_red_car and [name for name in grid.pieces if name.islower()] == [sign]


def _with_jams_goal(tray: Tray) -> Tray:
    """The red car, which is called X or A, goes to the right."""
    width, height = tray.size
    exit_row = (height - 1) // 2
    across = {piece.name: piece for piece in tray.pieces if piece.rail == "LR"}

    def driven_out(car: Piece) -> Tray:
        return _with_home(tray, car, (car.at[0], width - len(car.shape)))

    in_exit_row = [car for car in across.values() if car.at[0] == exit_row]
    red = next((across[name] for name in _RED_CARS if name in across), None)
    if red is None:
        likeliest = driven_out(in_exit_row[0]) if in_exit_row else None
        raise GoalNeededError(tr("Which car must get out?"), tray, likeliest)

    def is_rival(car: Piece) -> bool:
        if car.name == "r" and red.name == "A":
            return True
        return car in in_exit_row and (red not in in_exit_row or car.name in "rR")

    if rival := next(filter(is_rival, across.values()), None):
        question = tr("Which car must get out, {one} or {other}?", one=rival.name, other=red.name)
        raise GoalNeededError(question, tray, driven_out(rival))
    row, column = red.at
    ahead = [car for car in across.values() if car.at[0] == row and car.at[1] > column]
    if ahead or column + len(red.shape) == width:
        raise GoalNeededError(tr("Where must car {name} get out?", name=red.name), tray)
    return driven_out(red)
