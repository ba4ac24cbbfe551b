"""Other alphabets, data frames, goals in the text, scrambles and batches."""

import io
import json
import os
import pickle
import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver import Board, InvalidBoardError
from solver.board import Size, cells_by_tile
from solver.notation import read_board, read_puzzle
from solver.notation.batches import boards_in
from solver.notation.faults import Fault, ReadError
from solver.tiles.goals import preset
from tests.checks import SHARED, needs_shared, objects, run

A, B = "8 6 7/2 5 4/3 0 1", "0 2 1/3 4 5/6 8 7"
C, D = "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12", "0 1 2 3/4 5 6 7/8 9 10 11/12 13 15 14"


def grid(board):
    return board.replace("/", "\n") + "\n"


def flat(board):
    return board.replace("/", " ") + "\n"


@st.composite
def boards(draw, longest=5):
    width, height = draw(st.integers(2, longest)), draw(st.integers(2, longest))
    return Board(width, height, draw(st.permutations(range(width * height))))


def written(board, name, between=" ", after="\n"):
    return after.join(between.join(map(name, row)) for row in board.rows)


ALPHABETS = {
    "hash": lambda tile: str(tile or "#"),
    "b": lambda tile: str(tile or "b"),
    "from zero": lambda tile: str(tile - 1),
    "minus one": lambda tile: str(tile or -1),
    "hexadecimal": lambda tile: "0123456789ABCDEFGHIJKLMNO"[tile],
    "letters": lambda tile: ".abcdefghijklmnopqrstuvwx"[tile],
    "capitals": lambda tile: "_ABCDEFGHIJKLMNOPQRSTUVWX"[tile],
}


@pytest.mark.parametrize("alphabet", ALPHABETS)
@given(boards(), st.sampled_from([" ", ",", "\t"]), st.sampled_from(["\n", "\r\n", "/"]))
def test_each_alphabet(alphabet, board, between, after):
    assert read_board(written(board, ALPHABETS[alphabet], between, after)) == board


@pytest.mark.parametrize("alphabet", ["hexadecimal", "letters", "capitals"])
@given(boards(), st.sampled_from(["", "\n", "/"]))
def test_characters_with_nothing_between_them(alphabet, board, after):
    assert read_board(written(board, ALPHABETS[alphabet], "", after), board.size) == board


@given(boards(10), st.sampled_from(["-", " - "]))
def test_dashes(board, dash):
    assert read_board(written(board, str, dash)) == board


@given(boards(10), st.sampled_from("<>"))
def test_a_gap_anywhere_in_an_aligned_grid(board, side):
    assert read_board(written(board, lambda tile: f"{tile or '':{side}2}")) == board


@given(boards(10), st.booleans(), st.sampled_from([",", ";", "\t"]))
def test_a_data_frame(board, index, between):
    rows = [[""] * index + list(range(board.width))]
    rows += [[k] * index + list(row) for k, row in enumerate(board.rows)]
    assert read_board("\n".join(between.join(map(str, row)) for row in rows)) == board


@pytest.mark.parametrize(
    "label", ["easy ", "easy,", "Puzzle 12: ", "12: ", "12) ", "12. ", "8-puzzle (hard): ", "No 1:"]
)
def test_a_label(label):
    assert str(read_board(label + flat(A))) == str(read_board(label + A)) == A


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3\n4 5 6\n# 7 7", "Line 3: tile 7 is repeated"),
        ("#DIV/0!,2,3\n4,8,5\n7,0,6", "Line 1: '#DIV/0!'"),
        ("#N/A,#N/A,3\n4,8,5\n7,0,6", "Line 1: '#N/A'"),
        ("one,two,3\n4,8,5\n7,0,6", "Line 1: 'one'"),
        ("0,1,2\n1,2,3\n4,5,6\n7,7,0", "Line 4: tile 7 is repeated"),
        (grid(A) + "\n1 2 3\n4 5 5\n7 8 0", "Line 6: tile 5 is repeated"),
        (f"Start: {A}\nGoal: 1 2 3/4 5 6/7 0", "Line 2: the row"),
        ("a b c\nd e e\ng h _", "Line 2: tile 5 is repeated"),
        ("D R2", "--size"),
        ('{"start": [1, 2, 3, 0]}\n{"start": [1, 2, 0, 3]}', "--batch"),
        ('{"error": "invalid", "message": "1 2 3 0"}', "no board"),
    ],
)
def test_an_error_names_what_is_really_at_fault(text, message):
    with pytest.raises(InvalidBoardError, match=message):
        read_puzzle(text)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1 2 3/4 0 6/7 8 0", Fault.REPEATED_BLANK),
        ("1 2 3/4 5 6/7 8 8", Fault.MISSING_BLANK),
        ("1,2,3/4,,6/7,8,0", Fault.EMPTY_CELL),
        ("1 1 1/4 4 6/7 8 0", Fault.WRONG_TILES),
        ("1-2-3\n4-5\n7-8-0", Fault.UNEVEN_ROW),  # although 1-2-3 is a stray word as well
        ("1;2;3\n4;5;5\n7;8;0", Fault.REPEATED_TILE),
        (f"Start: {A}\nGoal: 1 2 3/4 5 0", Fault.ROWS_AGAINST_SIZE),
    ],
)
def test_the_foremost_fault_is_reported_and_survives_a_pickle(text, fault):
    with pytest.raises(ReadError) as caught:
        read_puzzle(text)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.fault, str(copy)) == (fault, str(caught.value))


def test_a_batch_names_each_bad_line_once():
    text = f"1 2 3\n4 5 5\n7 8 0\n\n{A} -> {C}\n1 2 3/4 5 6/8 7 0\n"
    errors = run("solve", "--batch", "-", stdin=text.encode()).stderr.splitlines()
    assert [error.split(": ")[0] for error in errors] == ["Line 2", "Line 5", "Line 6"]
    assert [error.count("Line") for error in errors] == [1, 1, 1]


@pytest.mark.parametrize(
    "text",
    [
        *(grid(A) + grid(B), f"{grid(A)}\n{grid(B)}", flat(A) + flat(B), f"3\n{grid(A)}{grid(B)}"),
        *(f"Start:\n{grid(A)}Goal:\n{grid(B)}", f"GOAL STATE\n{grid(B)}\nInitial state\n{grid(A)}"),
        *(f"Start: {A} Goal: {B}", f"{A} -> {B}", f"start = {flat(A)}goal = {flat(B)}"),
        f"# start\n{grid(A)}# goal\n{grid(B)}".replace("0", "#"),
        json.dumps({"Board": A, "target": read_board(B).rows, "name": "7"}, indent=1),
    ],
)
def test_a_start_with_its_goal(text):
    puzzle = read_puzzle(text.encode())
    assert (str(puzzle.start), str(puzzle.goal)) == (A, B)
    assert read_puzzle(text, "snake").goal == read_board("1 2 3/6 5 4/7 8 0")


def positions(board, between=" "):
    return between.join(map(str, cells_by_tile(board)))


@st.composite
def puzzles(draw):
    start = draw(boards(6).filter(lambda board: board.height > 2))
    return start, Board(*start.size, draw(st.permutations(start.tiles)))


@given(puzzles(), st.sampled_from(["\n", " ", ", "]))
def test_lists_of_where_each_tile_is(puzzle, between):
    start, goal = puzzle
    read = read_puzzle(
        f"{start.height} {start.width}\nstarting positions for each tile:\n"
        f"{positions(start, between)}\ngoal positions:\n{positions(goal, between)}\n"
    )
    assert (read.start, read.goal) == puzzle


@pytest.mark.parametrize(
    "text",
    [
        *("Where each tile is (0 to 8): {}", "# the location of every tile\n{}"),
        *("tile_positions = [{}]", "Positions of the tiles\n{}"),
        "Goal positions: 8 0 1 2 3 4 5 6 7\nStarting position of each tile: {}",
        "position of each tile {} goal: 8 0 1 2 3 4 5 6 7",
        "positions for each tile:\n7 8 3\n6 5 4\n1 2 0\ngoal positions:\n8 0 1\n2 3 4\n5 6 7",
    ],
)
def test_the_ways_to_say_that_a_list_is_of_positions(text):
    assert read_puzzle(text.format("7 8 3 6 5 4 1 2 0")) == read_puzzle(A)


@pytest.mark.parametrize(
    "text",
    [
        *(f"Start position: {flat(A)}", f"Starting positions:\n{flat(A)}"),
        *(f"Tile positions:\n{grid(A)}", f"The tile at each position: {flat(A)}"),
        f"# steps from the position of each tile to its home: 21\n{flat(A)}",
    ],
)
def test_other_talk_of_positions_leaves_a_board_as_it_is(text):
    assert str(read_board(text)) == A


def matrix(board, blank="", kind="bmatrix", columns="", end=r" \\ "):
    body = written(board, lambda tile: str(tile or blank), " & ", end)
    return f"\\begin{{{kind}}}{columns} {body} \\end{{{kind}}}"


@given(
    boards(10),
    st.sampled_from(["", "0", r"\square", r"\phantom{00}", r"\_", "~", r"\text{ }"]),
    st.sampled_from([("pmatrix", ""), ("array", "{ccc}"), ("tabular", r"{|c|c|}\hline")]),
    st.sampled_from([r"\\", " \\\\\n", r"\\[2pt]", "\\\\ \\hline % a row\n"]),
    st.sampled_from(["{}", "$${}$$", "\\[\nS = \\left({}\\right)\n\\]"]),
)
def test_a_latex_matrix(board, blank, kind, end, around):
    assert read_board(around.format(matrix(board, blank, *kind, end))) == board


@given(puzzles(), st.sampled_from([r"{0} \to {1}", "Goal:\n${1}$\nStart:\n${0}$"]))
def test_two_latex_matrices(puzzle, text):
    read = read_puzzle(text.format(*map(matrix, puzzle)))
    assert (read.start, read.goal) == puzzle


@given(
    puzzles(),
    st.sampled_from([("0", " ", "   "), ("", " ", "    "), (".", " ", " -> "), ("", ",", ",,")]),
    st.sampled_from(["{}", "start  goal\n{}", "Final puzzle\n{}\nInitial State   Goal State"]),
    st.booleans(),
)
def test_start_and_goal_side_by_side(puzzle, style, captions, goal_first):
    blank, between, gutter = style
    grids = [written(board, lambda tile: f"{tile or blank:>2}", between) for board in puzzle]
    if goal_first:
        grids, captions = grids[::-1], "Goal:    Start:\n{}"
    rows = zip(*(each.split("\n") for each in grids), strict=True)
    read = read_puzzle(captions.format("\n".join(map(gutter.join, rows))))
    assert (read.start, read.goal) == puzzle


@given(boards(10), st.sampled_from([" ", ","]), st.sampled_from(["\n", "/"]), st.data())
def test_only_a_last_blank_may_be_left_out(board, between, after, data):
    tiles = [tile for tile in board.tiles if tile]
    board = Board(*board.size, (*tiles, 0))

    def without(gone):
        rows = ([str(tile) for tile in row if tile != gone] for row in board.rows)
        return after.join(map(between.join, rows))

    assert read_board(without(0)) == board
    if board.width > 2 and after == "/":  # in lines, a short row may line up as a gap
        with pytest.raises(InvalidBoardError):
            read_board(without(data.draw(st.sampled_from(tiles))))


@given(boards(10), st.sampled_from(["1\n", "1\r\n\r\n", "Tests\n1\nCase 1:\n", "1,,\n"]))
def test_one_board_after_a_count(board, count):
    assert read_board(count + written(board, str)) == board
    assert read_board(f"{count}{board.height} {board.width}\n{written(board, str)}") == board


@given(st.permutations(range(16)))
def test_0x_before_hexadecimal(tiles):
    board = Board(4, 4, tiles)
    rows = ["".join(f"{tile:x}" for tile in row) for row in board.rows]
    texts = ["0x" + "".join(rows), f"state = 0X{'_'.join(rows).upper()}ULL;", written(board, hex)]
    for text in [*texts, "\n".join(f"0x{row}" for row in rows)]:
        assert read_board(text) == board


@pytest.mark.parametrize(
    "moves",
    [
        *("↓→→", "↓ →2", "￬ ￫ ￫", "⬇️➡️➡️", "v>>", "↑←←", "down right right", "DownRight2"),
        *("Moves: Down, Right x2.", "['down', 'right', 'right']", "down → right → right"),
        *("1. down\n2. right\n3. right", "Step 1: down\nStep 2: right\nStep 3: right"),
    ],
)
def test_a_scramble_in_arrows_or_words(moves):
    assert str(read_puzzle(moves, size=3).start) == "1 2 3/0 4 5/7 8 6"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("position of each tile: 8 9 4 7 6 5 2 3 1", "counting the cells from 0"),
        (f"Position of each tile:\n{grid(A)}", "on one line"),
        ("\\begin{matrix}\n1&2&3\\\\\n4&4&6\\\\\n7&8&\\end{matrix}", "Line 3: tile 4 is repeated"),
        (r"\begin{matrix}1&2&3\\4&&6\\7&8&\end{matrix}", "tile 5 is missing"),
        ("start  goal\n1 2 3  1 2 3\n4 0 6  4 5 5\n7 5 8  7 8 0", "Line 3: tile 5 is repeated"),
        (f"{flat(A).strip()} {flat(B)}", "two boards"),
        *((f"1 2 3/4 5 6/{row}", "has 2 numbers") for row in ("7  8", " 7 8", "7 08", "7 9")),
        ("1 2 3/4 5 #/6 7", "Line 1: the row"),
        ('"1" "2" "3"/"" "4" "5"', "Line 1: the row"),
        (f"2\n{grid(A)}", "first line"),
        ("1\n2\n3\n4\n5\n5\n7\n8\n0", "Line 6: tile 5 is repeated"),
        ("state = 0x123456789abcdef;", "no 0 for the blank"),
        ("0x123456789abcdee0", "tile 14 is repeated"),
        ("down ↓ right →", "not a tile"),
        ("down sideways", "not a tile"),
        ("down, and after that: right", "not a tile"),
    ],
)
def test_a_doubtful_text_is_not_taken_for_another_board(text, message):
    with pytest.raises(InvalidBoardError, match=message):
        read_puzzle(text)


def test_our_own_output_is_read_again():
    first = run("solve", "1 2/0 3/5 4", "--goal", "0 2/1 3/5 4", "--json").stdout
    again = objects(run("solve", "--batch", "-", "--json", stdin=(first * 2).encode()))
    assert [(a["width"], a["moves"]) for a in again] == [(2, 1)] * 2
    assert solver.solve(first).goal == [0, 2, 1, 3, 5, 4]


def test_a_scramble_starts_from_the_goal():
    for moves in ("D R2", "drr", "Scramble: D, R, R", "ULL"):
        assert str(read_puzzle(moves, size=3).start) == "1 2 3/0 4 5/7 8 6"
    assert str(read_puzzle("L", "blank-first", "3x2").start) == "1 0 2/3 4 5"
    with pytest.raises(InvalidBoardError, match="Move 3"):
        read_puzzle("DDD", size=3)
    assert objects(run("solve", "DRR", "--size", 3, "--json"))[0]["moves"] == 3


def test_goals_by_name_by_letters_and_shaped_by_the_size():
    assert str(preset(Size(3, 2), "snake")) == "1 2 3/0 5 4"
    assert read_puzzle(A, "abcdefgh_").goal == preset(Size(3, 3))
    assert read_puzzle(f"Goal: spiral\n{A}").goal == preset(Size(3, 3), "spiral")
    assert read_puzzle(flat(C), flat(D), "8x2").goal.size == (8, 2)


def batch(text, size=None):
    def outcome(line):
        try:
            return str(read_puzzle(line, size=size and tuple(size)).start)
        except InvalidBoardError as error:
            return str(error).partition(":")[0]

    return [outcome(line) for line in boards_in(io.BytesIO(text.encode()), size)]


@given(
    st.lists(boards(10), min_size=1, max_size=4),
    st.sampled_from(["", "4\n", "Boards for Monday\n", "Set 2\n4\n\n", "# 1\n"]),
    st.sampled_from(["\n", "\r\n\r\n", "Case 2:\n", "# next\n"]),
    st.sampled_from("0#x"),
)
def test_a_batch_of_grids(several, head, between, blank):
    grids = (written(board, lambda tile: str(tile or blank)) + "\n" for board in several)
    assert batch(head + between.join(grids)) == list(map(str, several))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (grid(C) + grid(D) + grid(C), [C, D, C]),
        (f"3\n{grid(A)}4\n{grid(D)}", [A, D]),
        (f"3 3\n{grid(A)}3 3\n{grid(B)}", [A, B]),
        ("867\n254\n301\n\n021\n345\n687\n", [A, B]),
        (f"2\n\n{flat(A)}\n{flat(B)}".replace("0", "#"), [A, B]),
        (f"1 {flat(A)}2 {flat(B)}9 {flat(A)}", [A, B, A]),
        (f"1. {flat(C)}2. {flat(D)}", [C, D]),
        (f"id,board\n7,{flat(C)}8,{flat(D)}", [C, D]),
        (f",0,1,2,3,4,5,6,7,8\n0,{flat(A)}1,{flat(B)}".replace(" ", ","), [A, B]),
        ("1 2 3 4\n1 2 0 3\n", ["1 2/3 0", "1 2/0 3"]),
        (f"{flat(A)}oops\n1 2 3 4 5 6 7 8 0 1\n{grid(C)}", [A, "Line 2", "Line 3", C]),
        (f"1 2 3 4\n5 6 7 7\n9 10 11 12\n13 14 15 0\n{grid(D)}", ["Line 2", D]),
        ("1 867254301\n2 021345687\n", [A, B]),
        (f"Test 1\n{flat(A)}Test 2\n{flat(B)}", [A, B]),
        (f"Boards for Monday\nWeekly report,,\n,,\n{flat(A)}", [A]),
        ("nothing here\n", ["Line 1"]),
        ("Position of each tile:\n7 8 3 6 5 4 1 2 0\n0 2 1 3 4 5 6 8 7\n", [A, B]),
        (f"Left\n{flat(A)}{flat(B)}", [A, B]),
        ("2x2:((3, #),\n(1, 2))\n", ["3 0/1 2"]),
        ("0x867254301\n0x021345687\n", [A, B]),
        ("1 2 3\n4 5 6\n7 8\n\n" + grid(A), ["1 2 3/4 5 6/7 8 0", A]),
        ("\\begin{matrix}\n8&6&7\\\\\n2&5&4\\\\\n3&&1\n\\end{matrix}\n" * 2, [A, A]),
    ],
)
def test_batches(text, expected):
    assert batch(text) == expected


def test_the_size_settles_a_batch():
    assert batch("↓ →\nright down\n", Size(2, 2)) == ["0 1/3 2", "0 2/1 3"]
    assert batch("1 2 3\n4 5 0\n1 2 3\n4 0 5\n", Size(3, 2)) == ["1 2 3/4 5 0", "1 2 3/4 0 5"]
    assert batch("1 2 3 4\n5 6 7 0\n", Size(2, 2)) == ["1 2/3 0", "Line 2"]


@pytest.mark.parametrize("text", ["1 2 3 4\n", flat(A), f"2\n{flat(C)}", grid(C), grid(A)])
def test_a_pipe_gives_a_board_before_more_is_written(text):
    reading, writing = os.pipe()
    with (
        os.fdopen(reading, "rb") as pipe,
        ThreadPoolExecutor(1) as pool,
        os.fdopen(writing, "wb", buffering=0) as writer,
    ):
        writer.write(text.encode())
        line = pool.submit(next, boards_in(pipe)).result(timeout=30)
        assert line.text.split() == text.removeprefix("2\n").split()


@needs_shared
def test_reported_files():
    folder = SHARED / "files" / "reports"
    for row in (folder / "expected.tsv").read_text().splitlines()[1:]:
        name, options, expected = row.split("\t")
        answers = objects(run("solve", "--json", *shlex.split(options), folder / name))
        if expected.startswith("invalid"):
            assert expected.removeprefix("invalid: ") in answers[0]["message"].lower(), name
        else:
            assert ",".join(str(answer.get("moves")) for answer in answers) == expected, name
