"""A puzzle being edited. Every edit is a swap, so both boards stay whole."""

from solver.board import Board, Size, swapped
from solver.language import tr
from solver.notation import read_board, read_puzzle, read_source
from solver.notation.faults import AmbiguousError
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle


class Draft:
    def __init__(self, puzzle: TilePuzzle) -> None:
        self.origin = puzzle
        self.boards = {"start": puzzle.start, "goal": puzzle.goal}
        self.side = "start"
        self.cursor = 0  # where the next typed number goes
        self.digits = ""  # of a number that may have another digit to come
        self.slip = ""  # a number that was left out, for a typist who was not looking
        self.typed: set[int] = set()  # the cells filled by typing so far

    @property
    def puzzle(self) -> TilePuzzle:
        return TilePuzzle(self.boards["start"], self.boards["goal"])

    @property
    def board(self) -> Board:
        return self.boards[self.side]

    def edit(self, side: str) -> None:
        self.side = side
        self.point_at(0)

    def point_at(self, cell: int) -> None:
        self.cursor = cell % self.board.size.cells
        self.digits = ""
        self.typed = set()
        self.slip = ""

    def resize(self, size: Size) -> None:
        self.boards = dict.fromkeys(self.boards, preset(size))
        self.point_at(0)

    def use_goal(self, name: str) -> None:
        self.boards["goal"] = preset(self.board.size, name)

    def swap(self, a: int, b: int) -> None:
        self.boards[self.side] = swapped(self.board, a, b)

    def swap_in_start(self, a: int, b: int) -> None:
        """Swap two tiles of the start."""
        start = self.boards["start"]
        self.boards["start"] = swapped(start, start.tiles.index(a), start.tiles.index(b))

    def load(self, text: str | bytes) -> None:
        try:
            start, goal, _ = read_source(text)
        except AmbiguousError:
            start, goal, _ = read_source(text, self.board.size)  # the player chose this size
        board = read_board(start)
        if board.size != self.board.size:
            self.resize(board.size)
        if goal is None:
            self.boards[self.side] = board
        else:
            self.boards = {"start": board, "goal": read_puzzle(board, goal).goal}
        self.point_at(0)

    def type_digit(self, digit: str) -> None:
        self.digits += digit
        if not 0 < int(self.digits) * 10 < self.board.size.cells:
            self.enter()

    def enter(self) -> None:
        """Put the typed number at the cursor. Both 0 and the highest number mean the blank."""
        if not self.digits:
            return
        number = int(self.digits)
        self.digits = ""
        cells = self.board.size.cells
        source = self.board.tiles.index(number % cells)
        if number > cells or source in self.typed:
            row, column = divmod(self.cursor, self.board.width)
            place = {"number": number, "row": row + 1, "column": column + 1}
            self.slip = tr(
                "{number} was left out at row {row}, column {column}: it was typed already.",
                **place,
            )
            if number > cells:
                self.slip = tr(
                    "{number} was left out at row {row}, column {column}: the tiles are 1 to "
                    "{last}.",
                    last=cells - 1,
                    **place,
                )
            return
        self.swap(source, self.cursor)
        self.typed.add(self.cursor)
        self.cursor += 1
        if self.cursor == cells:
            self.point_at(0)

    def backspace(self) -> None:
        if not self.digits:
            self.cursor = max(self.cursor - 1, 0)
            self.typed.discard(self.cursor)
        self.digits = ""
