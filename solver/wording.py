"""Figures and results as people read them, the same in the terminal and the window."""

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


def summary(solution: Solution, title: str = "") -> str:
    moves, method = count(solution.moves, "move"), title or solution.method
    if solution.shortest:
        verdict = f"Shortest: {moves}"
    else:
        verdict = f"Not proved shortest: {moves}"
        if solution.lower_bound < solution.moves:
            verdict += f", at least {solution.lower_bound}"
    if solution.steps is not None:
        return f"{verdict} · row by row, in {count(len(solution.steps), 'step')}"
    if solution.finished_by:
        method += f", finished by {solution.finished_by},"
    work = f"examined {count(solution.expanded, 'board')} in {duration(solution.seconds)}"
    return f"{verdict} · {method} {work}"
