"""How far from solved every position of a tray is, for making levels and new starts for them."""

from itertools import islice

from solver.runtime.threads import Stop
from solver.trays.bfs import BreadthFirst, Layer
from solver.trays.rules import Position, Rules


def layers_from_goal(rules: Rules, start: Position, most: int, stop: Stop) -> list[Layer]:
    """The positions that `start` can reach, by their distance. Empty if none of them is solved, or
    if there are more than `most`."""
    reached = []
    for position in islice(BreadthFirst(rules, [start]).examine(), most + 1):
        stop.check()
        reached.append(position)
    if len(reached) > most:
        return []
    back = BreadthFirst(rules, filter(rules.is_solved, reached))
    for _ in back.examine():
        stop.check()
    return back.layers[:-1]
