"""Blank paths, and the other ways to write one down."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import accumulate, chain, groupby, pairwise

from solver.board import Board, Size, follow, neighbours
from solver.errors import InvalidBoardError
from solver.language import phrase, tr

BlankPath = tuple[int, ...]

# What counts as one move: a single tile, or a straight slide of any number of tiles.
METRICS = TILES_METRIC, SLIDES_METRIC = "stm", "mtm"

OPPOSITES = str.maketrans("UDLRudlr", "DURLdurl")

READ_AS_BLANK = phrase("These directions were read as the way that the blank moves.")
_NOT_A_DIRECTION = phrase("{character!r} is not a direction: use U, D, L and R.")
_NOT_BESIDE = phrase("Move {number} is illegal: tile {tile} is not next to the blank there.")
_ILLEGAL = {
    "U": phrase("Move {number} (U) is illegal: no tile can slide up there."),
    "D": phrase("Move {number} (D) is illegal: no tile can slide down there."),
    "L": phrase("Move {number} (L) is illegal: no tile can slide left there."),
    "R": phrase("Move {number} (R) is illegal: no tile can slide right there."),
}

_RUN = re.compile(r"([UDLR])([0-9]{0,4})|[\s,;]+|(.)", re.IGNORECASE)
_WORD = re.compile("up|down|left|right")
_ARROWS = {"U": "↑⬆⇑⇧▲△^", "D": "↓⬇⇓⇩▼▽v", "L": "←⬅⇐⇦◀◁◄<", "R": "→➡⮕⇒⇨▶▷►>"}
_LETTER_OF = {arrow: letter for letter, arrows in _ARROWS.items() for arrow in arrows}
_MOVE = re.compile(rf"({_WORD.pattern}|[{''.join(_LETTER_OF)}])(?: ?[x×*]? ?([1-9]))?")
_BETWEEN = r"""[\s,;.'"\[\]()]*+"""
_SPELLED = re.compile(f"{_BETWEEN}(?:{_MOVE.pattern}{_BETWEEN})++")
_THEN = re.compile(r"(?:[-=]?>|[-→]|\bthen\b|\band\b)(?=[\s'\"]{0,9}[a-z])")
_STEP_NUMBER = re.compile(r"(?:(?:step|move) ?\d{1,4}[.):]?|\b\d{1,4}[.):])\s")
# A label has at most one number and no direction, or else it could be a board or a move.
_LABEL = re.compile(
    rf"\A(?!{_STEP_NUMBER.pattern})(?![^:]{{0,120}}(?:\b(?:{_WORD.pattern})\b|[←-↓]))"
    r"[^:\n\d]{0,60}+\d{0,3}[^:\n\d]{0,60}:"
)
_OUR_TILES = re.compile(r"\s*+tiles to move:?((?:[\s,]++\d{1,9}+)++)[\s,.]*", re.IGNORECASE)
_BARE_TILES = re.compile(r"(?:(?:moves|solution):)? ?\[?((?:[1-9]\d?+(?:[ ,]++|\b))++)\]?", re.I)


def _offsets(size: Size) -> dict[str, int]:
    """How many cells it is from the blank to the tile that would slide each way."""
    return {"U": size.width, "D": -size.width, "L": 1, "R": -1}


def cell_sliding(direction: str, blank: int, size: Size) -> int | None:
    """The cell whose tile can slide that way, if there is one."""
    cell = blank + _offsets(size)[direction]
    return cell if cell in neighbours(size)[blank] else None


def straight_to(cell: int, board: Board) -> list[int]:
    """The cells whose tiles a click there slides: none, unless it is in line with the blank."""
    return _cells_between(board.blank, cell, board.width)


def _cells_between(blank: int, cell: int, width: int) -> list[int]:
    if cell // width != blank // width and cell % width != blank % width:
        return []
    step = (1 if cell // width == blank // width else width) * (1 if cell > blank else -1)
    return list(range(blank + step, cell + step, step))


def runs_from(size: Size) -> list[list[list[int]]]:
    """For each cell, the cells in line with it each way, the nearest first."""
    width = size.width
    last_row = size.cells - size.width
    runs = []
    for cell in range(size.cells):
        left, top = cell - cell % width, cell % width
        ends = top, last_row + top, left, left + width - 1
        runs.append([_cells_between(cell, end, width) for end in ends if end != cell])
    return runs


def path_through(stops: Sequence[int], size: Size) -> BlankPath:
    """The whole path, from the blank's cell at the start and after each straight slide."""
    runs = (_cells_between(blank, cell, size.width) for blank, cell in pairwise(stops))
    return (stops[0], *chain.from_iterable(runs))


def move_ends(path: Sequence[int], metric: str) -> Sequence[int]:
    """How many tiles have moved after each move of that metric."""
    if metric == TILES_METRIC:
        return range(1, len(path))
    runs = groupby(after - before for before, after in pairwise(path))
    return list(accumulate(len(list(run)) for _, run in runs))


def to_directions(path: Sequence[int], size: Size) -> str:
    letters = {offset: letter for letter, offset in _offsets(size).items()}
    return "".join([letters[after - before] for before, after in pairwise(path)])


def straight_slides(directions: str) -> list[str]:
    """The runs of tiles that go one way, as UU, R, D and L for UURDL."""
    return re.findall("U+|D+|L+|R+", directions)


def abbreviated(directions: str) -> str:
    """Directions with their runs counted, as U2RDL for UURDL."""
    runs = straight_slides(directions)
    return "".join(f"{run[0]}{len(run)}" if len(run) > 1 else run for run in runs)


def looks_like_directions(text: str) -> bool:
    return re.fullmatch(r"[UDLR][UDLR0-9\s,;]*", text.strip(), re.IGNORECASE) is not None


def spelled_directions(text: str) -> str:
    """Arrows or words as letters, so that `↓ →2` and `down, right 2` are DR2. Empty for any other
    text. The moves may have a label, and may be numbered."""
    text = unicodedata.normalize("NFKC", text).replace("\ufe0f", "")  # the mark of an emoji
    text = _LABEL.sub("", text.lower().strip()).strip()
    if _STEP_NUMBER.match(text):
        text = _STEP_NUMBER.sub(" ", text)
    if _WORD.search(text):
        text = _THEN.sub(" ", text)
        if not _LETTER_OF.keys().isdisjoint(text):
            return ""  # an arrow beside a word may be the same move again
    if not _SPELLED.fullmatch(text):
        return ""
    moves = _MOVE.findall(text)
    return "".join(_LETTER_OF.get(way, way[0].upper()) + count for way, count in moves)


def from_directions(text: str, board: Board) -> tuple[BlankPath, str]:
    """The path as far as the first illegal move, and a sentence on that move if there is one."""
    path = [board.blank]
    for run in _RUN.finditer(text):
        letter, count, stray = run.groups()
        if stray:
            raise InvalidBoardError(tr(_NOT_A_DIRECTION, character=stray))
        for _ in range(int(count or 1) if letter else 0):
            way = letter.upper()
            cell = cell_sliding(way, path[-1], board.size)
            if cell is None:
                return tuple(path), tr(_ILLEGAL[way], number=len(path))
            path.append(cell)
    return tuple(path), ""


def from_either_directions(text: str, board: Board) -> tuple[BlankPath, str, bool]:
    """Like `from_directions`, but the letters name the blank's way if only that is legal. The last
    value says whether they did."""
    path, problem = from_directions(text, board)
    if problem:
        opposite, also_illegal = from_directions(text.translate(OPPOSITES), board)
        if not also_illegal:
            return opposite, "", True
    return path, problem, False


def scrambled(goal: Board, directions: str, remark: Callable[[str], object] | None) -> Board:
    """The board that the directions make from the goal. `remark` is told if they move the blank."""
    path, problem, names_blank = from_either_directions(directions, goal)
    if problem:
        raise InvalidBoardError(problem)
    if names_blank and remark:
        remark(tr(READ_AS_BLANK))
    return follow(goal, path[1:])


def moved_tiles(board: Board, path: Sequence[int]) -> list[int]:
    """The tile that each move slides."""
    tiles = list(board.tiles)
    moved = []
    for blank, cell in pairwise(path):
        moved.append(tiles[cell])
        tiles[blank], tiles[cell] = tiles[cell], 0
    return moved


def listed_tiles(text: str) -> tuple[list[int], bool]:
    """The numbers of a text that could list the tiles to move, and whether its label says that it
    does. Without that label they must be on one line, since rows would be a board's."""
    labelled = _OUR_TILES.fullmatch(text)
    listed = labelled or _BARE_TILES.fullmatch(text.strip())
    numbers = re.findall(r"\d+", listed[1]) if listed else []
    return list(map(int, numbers)), labelled is not None


def from_tiles(moved: Sequence[int], board: Board) -> tuple[BlankPath, str]:
    """Like `from_directions`, for moves that are given as the tile that each slides."""
    tiles = list(board.tiles)
    path = [board.blank]
    beside = neighbours(board.size)
    for tile in moved:
        cell = next((cell for cell in beside[path[-1]] if tiles[cell] == tile), None)
        if cell is None:
            return tuple(path), tr(_NOT_BESIDE, number=len(path), tile=tile)
        tiles[path[-1]], tiles[cell] = tile, 0
        path.append(cell)
    return tuple(path), ""


def from_cells(cells: Sequence[int], board: Board) -> tuple[BlankPath, str]:
    """Like `from_directions`, for a blank path that has not been checked."""
    if cells[0] != board.blank or max(cells) >= board.size.cells:
        return (board.blank,), tr("That blank path is for another board.")
    return from_tiles(moved_tiles(board, cells), board)
