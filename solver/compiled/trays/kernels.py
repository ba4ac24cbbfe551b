"""The kernels for trays. `packing.py` makes their tables.

A *node* is a position's key, which is a few words, and then a link: the index of its parent, and
the places that a piece left and reached. Most trays are *small*, with a key of one word and under
64 cells. Each routine takes that as a constant, so that the compiler makes a copy for them.
"""

import math
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from solver.compiled import jit
from solver.compiled.jit import Int32s, Int64s, Record, Records

PLACE = jit.record(
    bits=np.int64,  # what it adds to its word of a key
    mirror_bits=np.int64,  # and what its mirror image adds
    cells0=np.int64,
    cells1=np.int64,
    cells2=np.int64,
    lane=np.int64,  # in a small jam, the cells that its car can ever cover
    steps=np.int64,  # the place that each way leads to, at 16 bits each. Itself, if none.
    word=np.int32,
    mirror_word=np.int32,
    mirror=np.int32,
    cell=np.int32,  # its first
)
# Part of a key: the number of one piece's place, or else a bit for each place that alike ones have.
FIELD = jit.record(mask=np.int64, word=np.int16, shift=np.int16, first=np.int16, is_set=np.int16)
Floats = Annotated[NDArray[np.float32], jit.Array(np.float32)]

PARENT_SHIFT, FROM_SHIFT, TO_SHIFT, PLACE_MASK = 30, 16, 1, 0x3FFF  # bit 0 says that it is mirrored
ROOT = -1  # the link of a node with no parent
COUNT, HEAD, LAYER_END, DEPTH = range(4)  # of a store's state
MOST_NODES = (1 << 24) - 2  # a slot of the hash table has an index, and seven bits of the hash
BATCH = 32  # children that are made before any is looked up, so that their slots can be fetched
# A scratch array has a counter, each piece's place, those that can move, a stack, each place's last
# visit, and then a key.
_STANDING, _MOVABLE, _STACK, _VISITS = 1, 66, 132, 300
SCRATCH = _VISITS
_CACHED_SLOTS = 1 << 16
_MIX = 0x9E3779B97F4A7C15 - (1 << 64)
_TOP_BIT = -(1 << 63)
_u = cast(Callable[[Any], int], np.uint64)  # as an index, it needs no test for being negative


class Tables(NamedTuple):
    places: Annotated[Records, jit.Array(PLACE)]
    # On a small tray, for each place and way: the cells that a step needs, or all if there is none.
    needs: Int64s
    fields: Annotated[Records, jit.Array(FIELD)]
    goal: Int64s  # for each word of a key, a mask and what it must leave
    words: int
    is_small: bool
    is_symmetric: bool  # a position and its mirror image are then one node
    onward: int  # for each way, at 4 bits each: the ways that the same move may go on
    rests: bool  # whether the piece that has just moved can be left out
    is_jam: bool  # every piece has a straight lane, so moves that never meet are made in one order
    most_children: int


class Store(NamedTuple):
    nodes: Int64s
    slots: Int32s
    state: Int64s
    by_depth: Int64s  # how many nodes were examined


class Ranking(NamedTuple):
    """A position costs the sum over its pieces of a fixed cost, less what is novel in it."""

    fixed: Floats  # by place
    worth: Floats  # by place: the novelty of a piece there, when that has never been seen
    counts: Int32s  # by the leader's cell and a place: how often the two have been kept together
    novelty: Floats  # by the same
    leader: int  # which piece, in the order of the fields


@jit.inlined
def _hash(nodes: Int64s, at: int, words: int) -> int:
    mixed = nodes[_u(at)] * _MIX
    for word in range(1, words):
        mixed = (mixed ^ (mixed >> 29) ^ nodes[_u(at + word)]) * _MIX
    return int(mixed)


@jit.inlined
def _spread(mixed: int, slots: int) -> int:
    """The slot for a hash. It comes from the highest bits, which are the best mixed."""
    return (((mixed >> 32) & 0xFFFFFFFF) * slots) >> 32


@jit.inlined
def _tag(mixed: int) -> int:
    return (mixed >> 32) & 127


@jit.inlined
def _is_solved(tables: Tables, nodes: Int64s, at: int, words: int) -> bool:
    wrong = 0
    for word in range(words):
        wrong |= (nodes[_u(at + word)] & tables.goal[2 * word]) ^ tables.goal[2 * word + 1]
    return wrong == 0


@jit.inlined
def _slot_of(store: Store, nodes: Int64s, at: int, words: int, mixed: int) -> int:
    """The slot that has that key, or else the empty one where it belongs."""
    slot = _spread(mixed, len(store.slots))
    while store.slots[_u(slot)] != 0:
        entry = store.slots[_u(slot)]
        if (entry >> 24) == _tag(mixed):
            other = ((entry & 0xFFFFFF) - 1) * (words + 1)
            differs = 0
            for word in range(words):
                differs |= store.nodes[_u(other + word)] ^ nodes[_u(at + word)]
            if differs == 0:
                break
        slot = (slot + 1) & (len(store.slots) - 1)
    return slot


@jit.inlined
def _add(store: Store, at: int, count: int, words: int) -> bool:
    """Make the node at `at` the next of the store, unless it is there already."""
    mixed = _hash(store.nodes, at, words)
    slot = _slot_of(store, store.nodes, at, words, mixed)
    if store.slots[_u(slot)]:
        return False
    store.slots[_u(slot)] = (_tag(mixed) << 24) | (count + 1)
    for word in range(words + 1):
        store.nodes[_u(count * (words + 1) + word)] = store.nodes[_u(at + word)]
    return True


@jit.inlined
def _unpack(tables: Tables, nodes: Int64s, at: int, scratch: Int64s, small: bool) -> int:
    """Write the place of each piece into the scratch array. Returns how many there are."""
    pieces = 0
    key = nodes[_u(at)]
    for number in range(len(tables.fields)):
        field = tables.fields[number]
        key = key if small else nodes[_u(at + field["word"])]
        value = (key >> (field["shift"] & 63)) & field["mask"]
        first = field["first"]
        if not field["is_set"]:
            scratch[_u(_STANDING + pieces)] = first + value
            pieces += 1
            continue
        while value:
            scratch[_u(_STANDING + pieces)] = first + jit.lowest_bit(value)
            pieces += 1
            value &= value - 1
    return pieces


@jit.instruction
def _disjoint(builder: Any, masks: Any, first: Any, cells: Any) -> Any:
    """A bit for each of four masks in a row that has none of those cells, all tested at once."""
    from llvmlite import ir

    four = ir.VectorType(ir.IntType(64), 4)
    loaded = builder.load(builder.bitcast(builder.gep(masks, [first]), four.as_pointer()), align=8)
    copies = ir.Constant(four, [0] * 4)
    for lane in range(4):
        copies = builder.insert_element(copies, cells, ir.IntType(32)(lane))
    are_clear = builder.icmp_unsigned(
        "==", builder.and_(loaded, copies), ir.Constant(four, [0] * 4)
    )
    return builder.zext(builder.bitcast(are_clear, ir.IntType(4)), ir.IntType(64))


@jit.inlined
def _free_ways(tables: Tables, number: int, others: tuple[int, int, int], small: bool) -> int:
    """A bit for each way that a piece can step from that place."""
    if small:
        return _disjoint(tables.needs, 4 * number, others[0])
    steps = tables.places[_u(number)]["steps"]
    ways = 0
    for way in range(4):
        to = (steps >> (16 * way)) & PLACE_MASK
        there = tables.places[to]
        hit = (there["cells0"] & others[0]) | (there["cells1"] & others[1])
        ways |= (((hit | (there["cells2"] & others[2])) == 0) & (to != number)) << way
    return ways


@jit.inlined
def _without(covered: tuple[int, int, int], place: Record) -> tuple[int, int, int]:
    return covered[0] ^ place["cells0"], covered[1] ^ place["cells1"], covered[2] ^ place["cells2"]


@jit.inlined
def _swept(tables: Tables, link: int) -> int:
    """The cells that a car passed over in the move of that link."""
    left = tables.places[(link >> FROM_SHIFT) & PLACE_MASK]
    reached = tables.places[(link >> TO_SHIFT) & PLACE_MASK]
    low, high = min(left["cells0"], reached["cells0"]), max(left["cells0"], reached["cells0"])
    return int(((high - (low & -low)) | high) & left["lane"])


@jit.inlined
def _children(
    tables: Tables, parents: Int64s, index: int, out: Int64s, end: int, scratch: Int64s, small: bool
) -> int:
    """Write a node's children into `out`, from the node `end` on. Returns their new end."""
    words = 1 if small else tables.words
    places = tables.places
    at = index * (words + 1)
    pieces = _unpack(tables, parents, at, scratch, small)
    covered = (_TOP_BIT if small else 0), 0, 0  # so that "all cells" always meets something
    key = parents[_u(at)]
    image = 0
    for piece in range(pieces):
        place = places[_u(scratch[_STANDING + piece])]
        covered = _without(covered, place)
        image ^= place["mirror_bits"]
    if tables.is_symmetric and not small:
        mirrored = _VISITS + len(places)
        for word in range(words):
            scratch[_u(mirrored + word)] = 0
        for piece in range(pieces):
            place = places[_u(scratch[_STANDING + piece])]
            scratch[_u(mirrored + place["mirror_word"])] ^= place["mirror_bits"]

    link = parents[_u(at + words)]
    resting = -1
    if link != ROOT and tables.rests:
        resting = (link >> TO_SHIFT) & PLACE_MASK
        resting = places[resting]["mirror"] if link & 1 else resting
    swept = _swept(tables, link) if small and tables.is_jam and link != ROOT else -1
    movable = 0
    for piece in range(pieces):
        start = scratch[_STANDING + piece]
        others = covered if small else _without(covered, places[_u(start)])
        ways = _free_ways(tables, start, others, small)
        scratch[_u(_MOVABLE + movable)] = (start << 4) | ways
        # A car that comes earlier, and that the last move never met, had its turn before that move.
        had_its_turn = (start < resting) & ((places[_u(start)]["lane"] & swept) == 0)
        movable += (ways != 0) & (start != resting) & (not had_its_turn)

    for piece in range(movable):
        pending = scratch[_MOVABLE + piece]
        start = pending >> 4
        source = places[_u(start)]
        others = _without(covered, source)
        visit = scratch[0] = scratch[0] + 1
        scratch[_u(_VISITS + start)] = visit
        lifted = key ^ source["bits"]
        lifted_image = image ^ source["mirror_bits"]
        height = 0
        while True:
            way = jit.lowest_bit(pending)
            to = (places[_u(pending >> 4)]["steps"] >> (16 * way)) & PLACE_MASK
            pending &= pending - 1
            scratch[_u(_STACK + height)] = pending
            height += (pending & 15) != 0
            if scratch[_VISITS + to] != visit:
                scratch[_VISITS + to] = visit
                ways = _free_ways(tables, to, others, small) & (tables.onward >> (4 * way))
                scratch[_u(_STACK + height)] = (to << 4) | ways
                height += ways != 0
                child = end * (words + 1)
                target = places[to]
                if small:
                    own = lifted ^ target["bits"]
                    its_image = lifted_image ^ target["mirror_bits"]
                    is_mirrored = tables.is_symmetric & (its_image < own)
                    out[_u(child)] = its_image if is_mirrored else own
                else:
                    is_mirrored = _write_key(
                        tables, parents, at, source, target, out, child, scratch
                    )
                moved = (start << FROM_SHIFT) | (to << TO_SHIFT) | is_mirrored
                out[_u(child + words)] = (index << PARENT_SHIFT) | moved
                end += 1
            if height == 0:
                break
            height -= 1
            pending = scratch[_u(_STACK + height)]
    return end


@jit.inlined
def _write_key(
    tables: Tables,
    parents: Int64s,
    at: int,
    source: Record,
    target: Record,
    out: Int64s,
    child: int,
    scratch: Int64s,
) -> bool:
    """Write a child's key of several words, or its mirror image's if that is less. Says which."""
    mirrored = _VISITS + len(tables.places)
    order = 0
    for is_image in range(1 + tables.is_symmetric):
        for word in range(tables.words):
            if is_image:
                key = scratch[mirrored + word]
                key ^= source["mirror_bits"] if word == source["mirror_word"] else 0
                key ^= target["mirror_bits"] if word == target["mirror_word"] else 0
                order = order if order else key - out[child + word]
                if order >= 0:
                    continue
            else:
                key = parents[_u(at + word)]
                key ^= source["bits"] if word == source["word"] else 0
                key ^= target["bits"] if word == target["word"] else 0
            out[child + word] = key
    return order < 0


@jit.inlined
def _advance(
    tables: Tables,
    store: Store,
    within: Store,
    scratch: Int64s,
    most: int,
    work: int,
    seeks: bool,
    small: bool,
) -> int:
    words = 1 if small else tables.words
    state = store.state
    count, head, layer_end, depth = state[COUNT], state[HEAD], state[LAYER_END], state[DEPTH]
    found = -1
    is_kept_within = within.state[COUNT] > 0
    is_large = is_kept_within or len(store.slots) > _CACHED_SLOTS
    while head < count < most and work > 0 and found < 0:
        if head == layer_end:
            if depth + 1 == len(store.by_depth):
                break
            depth += 1
            layer_end = count
        end = first = count
        before = head
        while head < layer_end and end - first < BATCH:
            end = _children(tables, store.nodes, head, store.nodes, end, scratch, small)
            head += 1
        store.by_depth[_u(depth)] += head - before
        work -= end - first + head - before
        for child in range(first, end if is_large else first):
            mixed = _hash(store.nodes, child * (words + 1), words)
            jit.prefetch(store.slots, _spread(mixed, len(store.slots)))
            jit.prefetch(within.slots, _spread(mixed, len(within.slots)))
        for child in range(first, end):
            at = child * (words + 1)
            if is_kept_within:
                slot = _slot_of(within, store.nodes, at, words, _hash(store.nodes, at, words))
                if not within.slots[_u(slot)]:
                    continue
            if _add(store, at, count, words):
                count += 1
                if seeks and _is_solved(tables, store.nodes, (count - 1) * (words + 1), words):
                    found = count - 1
                    break
    state[COUNT], state[HEAD], state[LAYER_END], state[DEPTH] = count, head, layer_end, depth
    return found


@jit.kernel
def advance(
    tables: Tables, store: Store, within: Store, scratch: Int64s, most: int, work: int, seeks: bool
) -> int:
    """Go on with a breadth-first search, until it has `most` nodes or has made `work` children.

    It keeps to the positions of `within`, unless that is empty. If it `seeks` the goal, it returns
    the index of the first solved node. Otherwise it returns -1.
    """
    if tables.is_small:
        return _advance(tables, store, within, scratch, most, work, seeks, True)
    return _advance(tables, store, within, scratch, most, work, seeks, False)


@jit.kernel
def enter(store: Store, words: int, first: int, last: int, count: int) -> int:
    """Enter those nodes in the hash table, after `count` others. Returns how many it then has."""
    for index in range(first, last):
        ahead = _hash(store.nodes, min(index + 16, last - 1) * (words + 1), words)
        jit.prefetch(store.slots, _spread(ahead, len(store.slots)))
        count += _add(store, index * (words + 1), count, words)
    return count


@jit.kernel
def places_in(tables: Tables, nodes: Int64s, scratch: Int64s, out: Int64s) -> None:
    """Write the place of each piece of each node."""
    for index in range(len(nodes) // (tables.words + 1)):
        pieces = _unpack(tables, nodes, index * (tables.words + 1), scratch, False)
        for piece in range(pieces):
            out[index * pieces + piece] = scratch[_STANDING + piece]


# The beam. It proves nothing, so it knows a position by its hash alone.


@jit.instruction
def _scaled_root(builder: Any, number: Any) -> Any:
    """1024 times a square root. `math.sqrt` would call the C library, which is not linked."""
    from llvmlite import ir

    real = ir.DoubleType()
    root = builder.module.declare_intrinsic("llvm.sqrt", [real])
    scaled = builder.fmul(builder.call(root, [builder.sitofp(number, real)]), real(1024))
    return builder.fptosi(scaled, ir.IntType(64))


@jit.inlined
def _fingerprint(mixed: int) -> int:
    return ((mixed ^ (mixed >> 33)) & 0x7FFFFFFF) | 1


@jit.inlined
def _row(tables: Tables, place: int) -> int:
    """Where the leader's cell begins in the tables of a ranking."""
    return int(tables.places[_u(place)]["cell"] * len(tables.places))


@jit.kernel
def keep(tables: Tables, ranking: Ranking, layer: Int64s, seen: Int32s, scratch: Int64s) -> None:
    """Note that those nodes have been kept, so that they and their like count as less novel."""
    for index in range(len(layer) // (tables.words + 1)):
        at = index * (tables.words + 1)
        mixed = _hash(layer, at, tables.words)
        seen[_u(_spread(mixed, len(seen)))] = _fingerprint(mixed)
        if ranking.leader >= 0:
            pieces = _unpack(tables, layer, at, scratch, False)
            row = _row(tables, scratch[_STANDING + ranking.leader])
            for piece in range(pieces):
                place = scratch[_STANDING + piece]
                count = ranking.counts[_u(row + place)] + 1
                ranking.counts[_u(row + place)] = count
                ranking.novelty[_u(row + place)] = (
                    ranking.worth[place] * 1024 / _scaled_root(1 + count)
                )


@jit.inlined
def _cost(ranking: Ranking, row: int, scratch: Int64s, pieces: int) -> float:
    cost = np.float32(0)
    for piece in range(pieces):
        place = scratch[_STANDING + piece]
        cost += ranking.fixed[place] - ranking.novelty[_u(row + place)]
    return float(cost)


@jit.kernel
def rank(
    tables: Tables,
    ranking: Ranking,
    layer: Int64s,
    seen: Int32s,
    made: Int64s,
    out: Int64s,
    costs: Floats,
    scratch: Int64s,
    head: int,
    count: int,
    cutoff: float,
    work: int,
) -> tuple[int, int]:
    """Add to `out` the new children of a layer that cost less than `cutoff`, from its node `head`
    on, until `out` is full or `work` is done. Returns the new head and count.

    `seen` has the hashes of positions that were kept, and `made` those of this layer's children.
    """
    words = tables.words
    stride = words + 1
    pieces = 0
    while head * stride < len(layer) and count + tables.most_children <= len(costs) and work > 0:
        first = count
        end = _children(tables, layer, head, out, first, scratch, False)
        for child in range(first, end):
            jit.prefetch(seen, _spread(_hash(out, child * stride, words), len(seen)))
        pieces = pieces if pieces else _unpack(tables, layer, head * stride, scratch, False)
        leader = scratch[_STANDING + ranking.leader] if ranking.leader >= 0 else -1
        row = _row(tables, leader) if leader >= 0 else 0
        parents_cost = _cost(ranking, row, scratch, pieces)
        head += 1
        work -= end - first + pieces // 4
        for child in range(first, end):
            at = child * stride
            start = (out[at + words] >> FROM_SHIFT) & PLACE_MASK
            to = (out[at + words] >> TO_SHIFT) & PLACE_MASK
            its_row = _row(tables, to) if start == leader else row
            cost = _cost(ranking, its_row, scratch, pieces) if start == leader else parents_cost
            cost += ranking.fixed[to] - ranking.novelty[_u(its_row + to)]
            cost -= ranking.fixed[start] - ranking.novelty[_u(its_row + start)]
            if _is_solved(tables, out, at, words):
                cost = -math.inf
            if cost >= cutoff:
                continue
            mixed = _hash(out, at, words)
            is_old = seen[_u(_spread(mixed, len(seen)))] == _fingerprint(mixed)
            if is_old or made[_u(_spread(mixed, len(made)))] == mixed:
                continue
            made[_u(_spread(mixed, len(made)))] = mixed
            for word in range(stride):
                out[_u(count * stride + word)] = out[_u(at + word)]
            costs[count] = cost
            count += 1
    return head, count
