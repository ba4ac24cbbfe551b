"""Figures and results as people read them, the same in the terminal and the window."""

import math

from solver.language import plural, tr
from solver.solution import Answer
from solver.tiles.paths import TILES_METRIC


def duration(seconds: float) -> str:
    if seconds < 0.00995:
        return tr("{number} ms", number=format(seconds * 1000, ".1f"))
    if seconds < 0.9995:
        return tr("{number} ms", number=format(seconds * 1000, ".0f"))
    return tr("{number} s", number=format(seconds, ".1f"))


def memory(size: int) -> str:
    if size < 999_500:
        return f"{math.ceil(size / 1000)} kB"
    return f"{size / 1e6:.0f} MB" if size < 1e9 else f"{size / 1e9:.1f} GB"


def length(count: int, metric: str = TILES_METRIC) -> str:
    """A figure with its unit."""
    if metric == TILES_METRIC:
        return plural("{n} move", "{n} moves", count)
    return plural("{n} slide", "{n} slides", count)


def distance(count: int, proved: bool, metric: str = TILES_METRIC) -> str:
    if proved:
        return tr("{length} from solved", length=length(count, metric))
    return tr("at most {length} from solved", length=length(count, metric))


def par(count: int, proved: bool = True) -> str:
    if proved:
        return tr("Par {moves}", moves=count)
    return tr("Par at most {moves}", moves=count)


def best_so_far(count: int, bound: int, metric: str) -> str:
    return tr("Best so far {length}, at least {bound}", length=length(count, metric), bound=bound)


def verdict(answer: Answer) -> str:
    moves = answer.length
    bound = answer.lower_bound
    if answer.metric != TILES_METRIC:
        if answer.shortest:
            return plural("Shortest: {n} slide", "Shortest: {n} slides", moves)
        return plural(
            "Not proved shortest: {n} slide, at least {bound}",
            "Not proved shortest: {n} slides, at least {bound}",
            moves,
            bound=bound,
        )
    if answer.shortest:
        return plural("Shortest: {n} move", "Shortest: {n} moves", moves)
    if bound >= moves:
        return plural("Not proved shortest: {n} move", "Not proved shortest: {n} moves", moves)
    return tr("Not proved shortest: {moves:,} moves, at least {bound}", moves=moves, bound=bound)


def summary(answer: Answer, title: str = "") -> str:
    if answer.steps is not None:
        steps = len(answer.steps)
        work = plural("row by row, in {n} step", "row by row, in {n} steps", steps)
    elif answer.finished_by:
        work = plural(
            "{method}, finished by {other}, examined {n} board in {time}",
            "{method}, finished by {other}, examined {n} boards in {time}",
            answer.expanded,
            method=title or answer.method,
            other=answer.finished_by,
            time=duration(answer.seconds),
        )
    else:
        work = plural(
            "{method} examined {n} board in {time}",
            "{method} examined {n} boards in {time}",
            answer.expanded,
            method=title or answer.method,
            time=duration(answer.seconds),
        )
    return f"{verdict(answer)} · {work}"
