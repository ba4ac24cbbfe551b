from random import Random

from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageEnhance

from solver.board import Size, follow, neighbours
from solver.pictures.tracking import Tracker, fewest_moves
from solver.tiles.goals import preset
from solver.tiles.shuffles import shuffled
from tests.checks import examples, numbered_screenshot

GOAL = preset(Size(4, 4))
SIDE = 125


def cells(board):
    return numbered_screenshot(board).crop((40, 300, 540, 800))


def box(cell):
    x, y = cell % 4 * SIDE, cell // 4 * SIDE
    return x, y, x + SIDE, y + SIDE


def walk(board, moves, random):
    path = [board.blank]
    for _ in range(moves):
        path.append(
            random.choice([c for c in neighbours(board.size)[path[-1]] if [c] != path[-2:-1]])
        )
    return path[1:]


@given(st.integers(0, 999), st.integers(0, 5), st.sets(st.integers(0, 15), max_size=3))
def test_the_moves_agree_with_every_clear_cell_and_are_fewest(seed, count, hidden):
    board = shuffled(GOAL, Random(seed))
    path = walk(board, count, Random(seed))
    tiles = follow(board, path).tiles
    seen = [frozenset([] if cell in hidden else [tile]) for cell, tile in enumerate(tiles)]
    moves = fewest_moves(board, seen)
    found = follow(board, moves).tiles
    assert all(found[cell] == tiles[cell] for cell in range(16) if cell not in hidden)
    assert len(moves) <= count
    assert hidden or moves == path


@given(st.integers(0, 999), st.floats(0.05, 0.95))
def test_a_sliding_tile_a_highlight_and_the_pointer_never_mislead_it(seed, share):
    random = Random(seed)
    board = shuffled(GOAL, random)
    (cell,) = walk(board, 1, random)
    after = follow(board, [cell])
    tracker = Tracker(cells(board), board)
    sliding = cells(board)
    tile = sliding.crop(box(cell))
    sliding.paste(sliding.crop(box(board.blank)), box(cell))
    ends = zip(box(cell)[:2], box(board.blank)[:2], strict=True)
    sliding.paste(tile, tuple(round(a + (b - a) * share) for a, b in ends))
    tracker.look(sliding)
    assert tracker.board in (board, after)
    arrived = cells(after)
    arrived.paste(ImageEnhance.Brightness(tile).enhance(1.4), box(board.blank))
    x, y = box(cell)[:2]
    ImageDraw.Draw(arrived).polygon([(x + 50, y + 50), (x + 50, y + 80), (x + 70, y + 70)], "white")
    tracker.look(arrived)
    assert tracker.board == after


def test_a_new_shuffle_is_read_and_a_covered_board_is_not():
    first, second = (shuffled(GOAL, Random(seed)) for seed in (1, 2))
    tracker = Tracker(cells(first), first)
    covered = cells(second)
    covered.paste("white", (0, 0, 300, 500))
    for image, board in ((covered, None), (cells(second), second)):
        moves, seen = tracker.look(image)
        assert (moves, tracker.shuffled(seen, GOAL), tracker.board) == (None, board, first)


@examples(12)
@given(st.integers(0, 700), st.integers(0, 300))
def test_a_moved_window_is_found_to_the_pixel_though_a_tile_has_moved(left, top):
    board = shuffled(GOAL, Random(1))
    screen = Image.new("RGB", (1200, 800), "grey")
    screen.paste(cells(follow(board, walk(board, 1, Random(1)))), (left, top))
    assert Tracker(cells(board), board).find(screen, cells(board)) == (left, top)
