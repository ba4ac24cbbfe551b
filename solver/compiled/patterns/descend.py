"""Depth-first search within a limit: one iteration of IDA*, in constant memory.

It goes down a batch of boards at a time, so that their table entries are fetched together.
"""

from typing import NamedTuple

from solver.compiled import jit
from solver.compiled.jit import Bytes, Int8s, Int32s, Int64s, int64
from solver.compiled.patterns.index import Tables
from solver.compiled.patterns.nodes import BATCH, Nodes, Probes, expand
from solver.compiled.sweeps import WAY_MASK

PER_DEPTH = 4 * BATCH + 1  # room for one batch's children


class Stack(NamedTuple):
    nodes: Nodes  # PER_DEPTH of them for each depth
    waiting: Int64s  # by depth: how many are still to be examined
    probes: Probes


@jit.inlined
def _trace(stack: Stack, top: int, depth: int, index: int, ways: Int8s) -> int:
    for earlier in range(depth, top, -1):
        link = stack.nodes[earlier * PER_DEPTH + index]["link"]
        ways[earlier - 1] = link & WAY_MASK
        index = stack.waiting[earlier - 1] + (link >> 2)
    return index


@jit.kernel
def descend(
    tables: Tables,
    automaton: Int32s,
    stack: Stack,
    roots: Nodes,
    top: int,
    limit: int,
    ways: Int8s,
    tally: Int64s,
    stop: Bytes,
) -> int:
    """Search below a batch of boards at depth `top`. Give the one that leads to the goal, with
    the steps from it in `ways[top:limit]`, or -1."""
    for k in range(len(roots)):
        stack.nodes[top * PER_DEPTH + k] = roots[k]
        stack.nodes[top * PER_DEPTH + k]["history"] = 0
    depth = top
    stack.waiting[top] = len(roots)
    while depth >= top and not jit.is_set(stop):
        last = stack.waiting[depth]
        if last == 0:
            depth -= 1
            continue
        first = stack.waiting[depth] = max(last - BATCH, 0)
        parents = stack.nodes[depth * PER_DEPTH + first : depth * PER_DEPTH + last]
        tally[depth] += last - first
        depth += 1
        children = stack.nodes[depth * PER_DEPTH :]
        stack.waiting[depth] = expand(tables, parents, limit - depth, stack.probes, children)
        for k in range(stack.waiting[depth]):
            child = children[k]
            if child["direct_bound"] == 0:
                return _trace(stack, top, depth, k, ways)
            link = int64(child["link"])
            step = automaton[4 * parents[link >> 2]["history"] + (link & WAY_MASK)]
            child["history"] = step >> 4
            child["ways"] &= step
    return -1
