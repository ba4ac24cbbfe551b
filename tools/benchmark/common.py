"""The boards that are measured, and the way a figure is printed."""

from argparse import Namespace
from pathlib import Path
from random import Random
from typing import NamedTuple

from solver.board import Board, Size
from solver.notation import read_board
from solver.tiles.goals import preset
from solver.tiles.shuffles import shuffled

ROOT = Path(__file__).parents[2]
DEPTH_80 = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1"


class BoardSet(NamedTuple):
    name: str
    boards: list[Board]
    known: list[int]  # published lengths, if there are any

    def written_to(self, folder: Path) -> Path:
        path = folder / "boards.txt"
        path.write_text("".join(" ".join(map(str, board.tiles)) + "\n" for board in self.boards))
        return path


def seeded(side: int, count: int, seed: int) -> BoardSet:
    goal = preset(Size(side, side))
    random = Random(seed)
    boards = [shuffled(goal, random) for _ in range(count)]
    return BoardSet(f"{count:,} shuffled {goal.size}", boards, [])


def from_files(options: Namespace) -> list[BoardSet]:
    sets = []
    for path in options.file:
        parts = (line.partition("#") for line in path.read_text(encoding="utf-8").splitlines())
        lines = [(board, note.strip()) for board, _, note in parts if board.strip()]
        known = [int(note) for _, note in lines] if all(n.isdigit() for _, n in lines) else []
        sets.append(BoardSet(path.name, [read_board(board) for board, _ in lines], known))
    return sets


def report(what: str, *figures: str) -> None:
    print(f"{what:<44}", " · ".join(figures), flush=True)
