"""The rules of a tray once more, on plain text, to check the solver and the levels by."""

import string
from collections import deque

from hypothesis import strategies as st

KLOTSKI = "ABBC/ABBC/DEEF/DGHF/I..J"
# Far more positions than `with_little_memory` lets the exact search hold
HARD = ("XXabb/XXacd/effgg/ehh../kkl..", "...../...../...../...XX/...XX", False)
HARD_LINE = f"tray {HARD[0]} goal {HARD[1]}"
ENDLESS = "tray abcdef/ghijkl/mnopqr/stuvw. goal bacdef/ghijkl/mnopqr/stuvw."  # it is unsolvable
WAYS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def with_little_memory(monkeypatch, limit=800_000):
    """Makes a search give up its proof soon, however fast the machine is."""
    monkeypatch.setattr("solver.compiled.trays.search.MEMORY_LIMIT", limit)


def largest_tray():
    """12×12 with 64 pieces. The first must go one cell down, and then to the right-hand wall."""
    names = (string.ascii_letters + string.digits + "あい")[:64]
    rows = [(names[first : first + 12]).ljust(12, "#") for first in range(0, 64, 12)]
    rows = [rows[0], "." * 12, *rows[1:], *["#" * 12] * 5]
    goal = ["." * 12, "." * 11 + "a", *["." * 12] * 10]
    return "/".join(rows), "/".join(goal)


def cells_by_sign(text):
    cells = {}
    for y, row in enumerate(text.split("/")):
        for x, sign in enumerate(row):
            cells[sign] = cells.get(sign, frozenset()) | {(y, x)}
    return cells


def parts(rows, goal):
    pieces, homes = cells_by_sign(rows), cells_by_sign(goal)
    pieces.pop("#", None)
    floor = frozenset().union(*pieces.values())
    pieces.pop(".", None)
    return pieces, floor, {name: homes[name] for name in homes if name in pieces}


def stepped(cells, way, room, rails):
    across, down = len({x for _, x in cells}), len({y for y, _ in cells})
    derails = (way in "UD" and down == 1 < across) or (way in "LR" and across == 1 < down)
    after = frozenset((y + WAYS[way][0], x + WAYS[way][1]) for y, x in cells)
    return after if after <= room and not (rails and derails) else None


def replayed(rows, goal, rails, path):
    """Whether the moves are legal, and bring the pieces home."""
    pieces, floor, homes = parts(rows, goal)
    for name, directions in path:
        room = floor.difference(*(cells for other, cells in pieces.items() if other != name))
        for way in directions:
            pieces[name] = stepped(pieces[name], way, room, rails)
            if not pieces[name]:
                return False
    return homes.items() <= pieces.items()


def fewest_tray_moves(rows, goal, rails, metric="stm"):
    pieces, floor, homes = parts(rows, goal)
    start = frozenset((name if name in homes else "", cells) for name, cells in pieces.items())
    depths, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        if state >= homes.items():
            return depths[state]
        gaps = floor.difference(*(cells for _, cells in state))
        for name, cells in state:
            reached, room = [cells], gaps | cells
            for here in reached if metric == "stm" else [cells]:
                for way in WAYS:
                    there = stepped(here, way, room, rails)
                    while there and there not in reached:
                        reached.append(there)
                        there = metric == "mtm" and stepped(there, way, room, rails)
            for there in reached[1:]:
                if (child := state - {(name, cells)} | {(name, there)}) not in depths:
                    depths[child] = depths[state] + 1
                    queue.append(child)
    return None


@st.composite
def random_trays(draw):
    """The rows, the goal and the rails of a small tray."""
    width, height = draw(st.integers(2, 4)), draw(st.integers(2, 3))
    signs = ["A"]
    for cell in range(1, width * height):
        beside = [signs[-1]] * bool(cell % width) + [
            signs[cell - width] for _ in range(cell >= width)
        ]
        signs.append(draw(st.sampled_from([".", ".", chr(65 + cell), *beside, "#"])))
    rows = "/".join("".join(signs[y * width : (y + 1) * width]) for y in range(height))
    pieces, floor, _ = parts(rows, "")
    shifts = [(dy, dx) for dy in range(height) for dx in range(-width, width)]
    places = [{(y + dy, x + dx) for y, x in pieces["A"]} for dy, dx in shifts]
    home = draw(st.sampled_from([cells for cells in reversed(places) if cells <= floor]))
    goal = "/".join(
        "".join("A" if (y, x) in home else "." for x in range(width)) for y in range(height)
    )
    return rows, goal, draw(st.booleans())
