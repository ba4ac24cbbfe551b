"""Figures and results as people read them, the same in the terminal and the window."""

from solver.language import plural, tr
from solver.solution import Solution


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    if seconds < 0.00995:
        return f"{seconds * 1000:.1f} ms"
    return f"{seconds * 1000:.0f} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def memory(size: int) -> str:
    if size < 999_500:
        return f"{-(-size // 1000)} kB"
    return f"{size / 1e6:.0f} MB" if size < 1e9 else f"{size / 1e9:.1f} GB"


def best_so_far(moves: int, lower_bound: int) -> str:
    return f"best so far {moves}, at least {lower_bound}"


def verdict(solution: Solution) -> str:
    moves, bound = solution.length, solution.lower_bound
    if solution.metric != "stm":
        if solution.shortest:
            return plural("Shortest: {n} slide", "Shortest: {n} slides", moves)
        return plural(
            "Not proved shortest: {n} slide, at least {bound}",
            "Not proved shortest: {n} slides, at least {bound}",
            moves,
            bound=bound,
        )
    if solution.shortest:
        return plural("Shortest: {n} move", "Shortest: {n} moves", moves)
    if bound >= moves:
        return plural("Not proved shortest: {n} move", "Not proved shortest: {n} moves", moves)
    return tr("Not proved shortest: {moves:,} moves, at least {bound}", moves=moves, bound=bound)


def summary(solution: Solution, title: str = "") -> str:
    method = title or solution.method
    if solution.steps is not None:
        return f"{verdict(solution)} · row by row, in {count(len(solution.steps), 'step')}"
    if solution.finished_by:
        method += f", finished by {solution.finished_by},"
    work = f"examined {count(solution.expanded, 'board')} in {duration(solution.seconds)}"
    return f"{verdict(solution)} · {method} {work}"
