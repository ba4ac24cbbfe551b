"""How far from solved every position of a tray is, for making levels and new starts for them."""

from collections import deque
from itertools import islice

from solver.trays.bfs import BreadthFirst, Layer
from solver.trays.rules import Position, Rules


def layers_from_goal(rules: Rules, start: Position, most: int) -> list[Layer]:
    """The positions that `start` can reach, by their distance. Empty if none of them is solved, or
    if there are more than `most`."""
    reached = list(islice(BreadthFirst(rules, [start]).examine(), most + 1))
    if len(reached) > most:
        return []
    back = BreadthFirst(rules, filter(rules.is_solved, reached))
    deque(back.examine(), maxlen=0)  # runs it to the end
    return back.layers[:-1]
