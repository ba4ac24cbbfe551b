import contextlib
import csv
import json
import subprocess
import sys
from itertools import permutations
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from solver.board import Size, in_order_with_blank_at, swapped
from solver.errors import InvalidBoardError
from solver.pictures.assembling import assemble
from solver.pictures.files import from_file
from solver.pictures.frame import Frame, box_corners
from solver.pictures.look_alikes import is_other_plain_grid
from solver.pictures.numbers import Numbers
from solver.pictures.pieces import cut, seam_clarity
from solver.pictures.reading import NumberReading, is_sure, read, read_within
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled
from tests.checks import ROOT, SHARED, examples, exhaustive, needs_shared, numbered_screenshot, run
from tools.benchmark.pictures import screenshot

THREE, FOUR = Size(3, 3), Size(4, 4)
BUILT_IN = sorted(ROOT.glob("assets/pictures/*.jpg"))


def noise(side, seed=0):
    return Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side * side))


PICTURE = noise(14).resize((600, 600), Image.Resampling.BICUBIC)


def dealt(size, goal="blank-last", seed=1, gap=0.02, picture=PICTURE):
    goal, random = preset(size, goal), Random(seed)
    puzzle = TilePuzzle(shuffled(goal, random), goal)
    return puzzle, screenshot(picture, puzzle, gap, random)


def solve(*words):
    return run("solve", "--method", "guided", *words)


@examples(5)
@given(st.integers(3, 5), st.integers(3, 5), st.sampled_from(["blank-last", "blank-first"]))
def test_a_shuffled_picture_is_read(width, height, goal):
    puzzle, image = dealt(Size(width, height), goal)
    assert read(image).puzzle == puzzle


@pytest.mark.parametrize("gap", [0, exhaustive(0.02), exhaustive(0.05), exhaustive(0.1)])
def test_the_gap_and_the_blank_are_found(gap):
    puzzle, image = dealt(FOUR, gap=gap)
    reading = read(image, FOUR)
    assert reading.pieces[0].width == pytest.approx(150 * (1 - 2 * gap), abs=7)
    assert reading.arrangement.blank == puzzle.start.blank


@pytest.mark.exhaustive
def test_a_finished_picture_places_tiles_whose_edges_are_lost():
    picture = noise(40).resize((600, 600), Image.Resampling.BICUBIC)
    puzzle, image = dealt(FOUR, "blank-first", gap=0.1, picture=picture)
    finished = picture.resize((200, 200)).point(lambda level: 30 + level * 0.7)
    finished.paste("black", (0, 0, 50, 50))
    alone = read(image, FOUR)
    helped = alone.again(finished=finished)
    assert (alone.puzzle != puzzle, is_sure(alone)) == (True, False)
    assert (helped.puzzle, helped.doubtful) == (puzzle, set())


def test_a_puzzle_is_found_in_a_screenshot():
    puzzle, image = dealt(FOUR)
    screen = Image.new("RGB", (1200, 900), "white")
    screen.paste("navy", (0, 0, 1200, 70))
    screen.paste(ImageOps.expand(image, 30, "brown"), (370, 170))
    reading = read(screen)
    assert np.abs(np.subtract(reading.frame.corners, box_corners(400, 200, 1000, 800))).max() < 3
    assert (reading.puzzle, is_sure(reading)) == (puzzle, True)


@pytest.mark.exhaustive
def test_a_slanted_puzzle_is_found_on_a_mottled_table():
    puzzle, image = dealt(FOUR)
    table = noise(9).convert("L").resize((1000, 900), Image.Resampling.BICUBIC).convert("RGB")
    slant = (1.1, 0.15, -260, -0.08, 1.15, -130, 0, 0.0002)
    toy = ImageOps.expand(image, 20, "red").convert("RGBA")
    toy = toy.transform(table.size, Image.Transform.PERSPECTIVE, slant, Image.Resampling.BILINEAR)
    table.paste(toy, mask=toy)
    assert read(table).puzzle == puzzle


def built_in(path):
    """The dunes, with their even ridges, look most like a puzzle."""
    image = Image.open(path).convert("RGB")
    return image if path.stem == "dunes" else exhaustive(image)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "image",
    [Image.new("RGB", (300, 200), "grey"), Image.new("RGB", (1, 1)), noise(300), PICTURE]
    + [built_in(path) for path in BUILT_IN],
)
def test_where_there_is_no_puzzle_it_says_so(image):
    with pytest.raises(InvalidBoardError, match="No puzzle was found"):
        read(image)


@pytest.mark.exhaustive
@pytest.mark.parametrize("path", BUILT_IN, ids=lambda path: path.stem)
def test_an_ordinary_picture_is_refused_however_it_was_scaled_or_cut(path):
    picture = Image.open(path).convert("RGB")
    side = picture.width
    for image in (
        picture.resize((517, 517), Image.Resampling.NEAREST),
        ImageOps.mirror(picture),
        picture.crop((0, side // 6, side, side * 5 // 6)),
    ):
        with pytest.raises(InvalidBoardError, match="No puzzle was found"):
            read(image)


@pytest.mark.parametrize("path", BUILT_IN, ids=lambda path: path.stem)
def test_a_shuffled_picture_has_far_clearer_seams_than_the_whole_one(path):
    picture = Image.open(path).convert("RGB")
    _, puzzle = dealt(FOUR, gap=0, picture=picture)
    assert seam_clarity(picture, Frame.whole(picture, FOUR)) < 1.5
    assert seam_clarity(puzzle, Frame.whole(puzzle, FOUR)) > 3


@pytest.mark.parametrize(
    ("size", "turn"),
    [((3, 3), 0), ((4, 4), 90), ((5, 3), 270), exhaustive((6, 6), 188), exhaustive((10, 10), 0)],
)
def test_numbers_are_read_among_clutter_and_any_way_up(size, turn):
    board = shuffled(preset(Size(*size)), Random(turn))
    image = numbered_screenshot(board).rotate(turn, Image.Resampling.BICUBIC, expand=True)
    reading = read(image)
    assert (reading.puzzle, is_sure(reading)) == (TilePuzzle(board, preset(board.size)), True)


def test_marked_corners_give_the_size_and_crossed_ones_are_refused():
    board = shuffled(preset(Size(5, 4)), Random(0))
    image = numbered_screenshot(board)
    assert read_within(image, box_corners(45, 296, 534, 705)).puzzle.start == board
    assert read_within(image, box_corners(40, 740, 540, 930)) is None
    title = read_within(image, box_corners(40, 20, 540, 200))
    assert title is None or not is_sure(title)
    with pytest.raises(InvalidBoardError, match="corners cross"):
        read_within(image, ((0, 0), (99, 99), (99, 0), (0, 99)))


@given(st.integers(0, 10**6))
def test_the_tiles_are_given_the_cheapest_numbers_and_each_its_true_margin(seed):
    costs = np.random.default_rng(seed).uniform(0, 9, (6, 6))
    numbers = Numbers(Size(3, 2), costs)
    totals = {order: costs[range(6), order].sum() for order in permutations(range(6))}
    best = min(totals, key=totals.get)
    assert numbers.board.tiles == best
    for cell in range(6):
        rival = min((order for order in totals if order[cell] != best[cell]), key=totals.get)
        assert numbers.margins[cell] == pytest.approx(totals[rival] - totals[best])
        assert numbers.choices(cell)[:2] == [best[cell], rival[cell]]
        assert numbers.corrected(cell, 3).corrected(5 - cell, 3).board.tiles[5 - cell] == 3


def test_two_hidden_numbers_are_marked_and_corrections_settle_them():
    board = shuffled(preset(FOUR), Random(3))
    hidden = [board.tiles.index(tile) for tile in (6, 11)]
    reading = read(numbered_screenshot(board, smudged=hidden))
    assert isinstance(reading, NumberReading)
    assert (reading.doubtful >= set(hidden), is_sure(reading)) == (True, False)
    assert reading.numbers.corrected(hidden[0], 6).corrected(hidden[1], 11).board == board


def test_a_board_that_cannot_be_solved_is_never_changed(tmp_path):
    for size, goal in ((FOUR, "blank-first"), (THREE, None)):
        board = swapped(preset(size), 0, 4)
        numbered_screenshot(board).save(tmp_path / "a.png")
        answer = json.loads(solve("--image", tmp_path / "a.png", "--json").stdout)
        assert (answer["start"], answer["sure"]) == ([*board.tiles], False)
        assert answer.get("goal") == (goal and [*preset(size, goal).tiles])
        assert answer.get("error") == (None if goal else "unsolvable")


def pieces_of(image):
    return cut(image, Frame.whole(image, FOUR))


def test_a_mix_up_is_unsolvable_and_its_tiles_are_the_suspects():
    puzzle, image = dealt(FOUR)
    right = assemble(pieces_of(image), FOUR, puzzle.start.blank)
    assert right.solvable() is right
    assert right.swapped(2, 9).solvable() is None
    assert right.swapped(2, 9).suspects() == (2, 9)
    assert right.swapped(0, 15).puzzle.goal == preset(FOUR, "blank-first")


def test_look_alikes_are_exchanged_to_make_it_solvable():
    picture = PICTURE.copy()
    picture.paste("skyblue", (0, 0, 300, 150))
    puzzle, image = dealt(FOUR, picture=picture)
    right = assemble(pieces_of(image), FOUR, puzzle.start.blank, picture)
    assert right.puzzle == puzzle
    assert right.swapped(0, 1).solvable() == right


@pytest.mark.exhaustive
def test_the_command_names_tiles_by_the_goal(tmp_path):
    puzzle, image = dealt(THREE, "spiral")
    image.save(tmp_path / "a.png")
    result = solve("--image", tmp_path / "a.png", "--goal", "spiral", "--json")
    answer = json.loads(result.stdout)
    assert (answer["start"], answer["goal"]) == ([*puzzle.start.tiles], [*puzzle.goal.tiles])
    assert answer["sure"] == ("unsure" not in result.stderr)


def test_a_picture_given_as_a_board_is_named_as_one(tmp_path):
    PICTURE.save(tmp_path / "a.png")
    result = solve(tmp_path / "a.png")
    assert (result.returncode, "use solve --image" in result.stderr) == (2, True)


@pytest.mark.exhaustive
def test_the_command_says_when_it_is_unsure(tmp_path):
    goal = preset(FOUR)
    impossible = TilePuzzle(swapped(goal, 5, 10), goal)
    image = screenshot(PICTURE, impossible, 0.02, Random(1))
    assert not read(image, FOUR).again(finished=PICTURE).as_expected
    image.save(tmp_path / "a.png")
    result = solve("--image", tmp_path / "a.png", "--size", 4, "--json")
    answer = json.loads(result.stdout)
    assert "the game is unsolvable" in result.stderr
    assert (answer["error"], answer["start"]) == ("unsolvable", [*impossible.start.tiles])


@pytest.mark.parametrize("missing", [1, 5, exhaustive(8)])
def test_any_one_number_may_be_the_missing_one(missing):
    goal = in_order_with_blank_at(missing - 1, THREE)
    board = shuffled(goal, Random(missing))
    names = [str(tile + (tile >= missing)) if tile else "" for tile in board.tiles]
    reading = read(numbered_screenshot(board, names=names))
    assert (reading.puzzle, is_sure(reading)) == (TilePuzzle(board, goal), missing == 1)
    renumbered = reading.numbers.corrected(names.index("9"), missing)
    assert (renumbered.missing, renumbered.board.tiles[names.index("9")]) == (0, missing)


def test_wide_seamless_tiles_with_a_white_gap_are_found():
    picture = Image.open(ROOT / "assets" / "pictures" / "peaks.jpg").resize((600, 270))
    board = shuffled(preset(THREE), Random(2))
    page = Image.new("RGB", (800, 500), "white")
    for cell, tile in enumerate(board.tiles):
        if tile:
            x, y = (tile - 1) % 3 * 200, (tile - 1) // 3 * 90
            page.paste(
                picture.crop((x, y, x + 200, y + 90)), (100 + cell % 3 * 200, 120 + cell // 3 * 90)
            )
    assert read(page).puzzle.start == board


def test_small_numbers_settle_a_picture_that_says_nothing():
    board = shuffled(preset(FOUR), Random(5))
    image = ImageOps.expand(
        screenshot(noise(40).resize((600, 600)), TilePuzzle(board, preset(FOUR)), 0.03, Random(1)),
        40,
        "grey",
    )
    draw = ImageDraw.Draw(image)
    for cell, tile in enumerate(board.tiles):
        x, y = 166 + cell % 4 * 150, 166 + cell // 4 * 150
        if tile:
            draw.rectangle((x - 13, y - 13, x + 13, y + 13), "white")
            draw.text((x, y), str(tile), "black", anchor="mm", font_size=17)
    reading = read(image)
    assert isinstance(reading, NumberReading) and reading.puzzle.start == board


def test_a_memory_game_is_no_puzzle():
    image = Image.new("RGB", (600, 600), "white")
    for cell, card in enumerate(Random(1).sample([*range(8)] * 2, 16)):
        face = noise(4, card).resize((120, 120), Image.Resampling.BICUBIC)
        image.paste(face, (42 + cell % 4 * 132, 42 + cell // 4 * 132))
    assert is_other_plain_grid(cut(image, Frame.of(box_corners(36, 36, 564, 564), FOUR)))
    with pytest.raises(InvalidBoardError, match="No puzzle"):
        read(image)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (Image.new("RGB", (300, 300), "teal"), "all look the same"),
        (noise(300), "noise"),
        (PICTURE, "no piece is missing"),
        (noise(30), "too small"),
    ],
)
def test_what_is_no_puzzle_is_refused(image, cause):
    with pytest.raises(InvalidBoardError, match=cause):
        read(image, FOUR)


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--size", 3], "not a picture"), (["--batch", "-"], "neither")],
)
def test_the_command_refuses_bad_input(words, cause):
    result = solve("--image", ROOT / "README.md", *words)
    assert result.returncode == 2
    assert cause in result.stderr


def test_the_command_line_loads_pillow_only_for_an_image():
    code = "import sys, solver, solver.cli.solve; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.parametrize(
    ("size", "names"),
    [
        ((4, 4), "3 11 1 15 7 6 4 9 8 12 16 2 13 14 10 5"),  # no gap
        ((4, 4), "7 8 9 ÷ 4 5 6 × 1 2 3 − 0 . = +"),
        ((3, 4), "1 2 3 4 5 6 7 8 9 * 0 #"),
        ((4, 4), "2 4 8 2 16 32 4 2 64 2 8 4 2 4 16 8"),
        exhaustive((7, 5), " ".join(["_", "_", *map(str, range(1, 32)), "_", "_"])),
        exhaustive((9, 9), " ".join(str((n * 4 + n // 9) % 9 + 1) for n in range(81))),
    ],
)
def test_other_grids_of_numbers_are_no_puzzle(size, names):
    cells = [name.strip("_") for name in names.split()]
    with pytest.raises(InvalidBoardError, match=r"No puzzle|no gap"):
        read(numbered_screenshot(preset(Size(*size)), names=cells))


def test_a_tray_of_big_pieces_is_no_puzzle():
    image = Image.new("RGB", (520, 620), "#432")
    pieces = [(0, 0, 1, 2), (1, 0, 2, 2), (3, 0, 1, 2), (0, 2, 1, 2), (1, 2, 2, 1), (3, 2, 1, 2)]
    for x, y, w, h in [*pieces, (1, 3, 1, 1), (2, 3, 1, 1), (0, 4, 1, 1), (3, 4, 1, 1)]:
        box = 63 + 100 * x, 63 + 100 * y, 57 + 100 * (x + w), 57 + 100 * (y + h)
        image.paste("#c33" if w == h == 2 else "#da6", box)
    with pytest.raises(InvalidBoardError, match="No puzzle"):
        read(image)


@pytest.mark.exhaustive
def test_a_picture_with_no_gap_is_never_sure():
    image = Image.new("RGB", (600, 600))
    for cell, home in enumerate(Random(1).sample(range(16), 16)):
        x, y = home % 4 * 150, home // 4 * 150
        image.paste(
            PICTURE.crop((x + 3, y + 3, x + 147, y + 147)),
            (cell % 4 * 150 + 3, cell // 4 * 150 + 3),
        )
    with contextlib.suppress(InvalidBoardError):
        assert not is_sure(read(image))


@pytest.mark.exhaustive
@pytest.mark.parametrize("is_saved", [False, True])
def test_small_tiles_are_found_on_a_large_screen(tmp_path, is_saved):
    board = shuffled(preset(FOUR), Random(4))
    screen = Image.open(BUILT_IN[0]).convert("RGB").resize((3840, 2160))
    screen.paste(numbered_screenshot(board).resize((325, 616)), (2900, 1300))  # 70 pixels a tile
    if is_saved:
        screen.save(tmp_path / "a.png", compress_level=1)
        screen = from_file(tmp_path / "a.png").as_image()
    assert read(screen).puzzle.start == board


@needs_shared
@pytest.mark.exhaustive
@pytest.mark.parametrize("folder", ["pictures", "more-pictures"])
def test_no_real_picture_is_both_sure_and_wrong(folder):
    with (SHARED / folder / "labels.tsv").open(encoding="utf-8") as file:
        labels = list(csv.DictReader(file, delimiter="\t"))
    sure = {}
    for label in labels:
        with contextlib.suppress(InvalidBoardError):
            reading = read(from_file(SHARED / folder / label["file"]).as_image())
            if is_sure(reading):
                sure[label["file"]] = str(reading.puzzle.start) == label["board"]
    assert set(sure.values()) == {True}, sure
