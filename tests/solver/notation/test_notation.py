import contextlib
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver import Board, InvalidBoardError
from solver.notation import read_board, read_puzzle
from tests.checks import SHARED, assert_solves, examples, needs_shared

BOARD = Board(3, 3, (8, 6, 7, 2, 5, 4, 3, 0, 1))
GRID = "8 6 7\n2 5 4\n3 0 1\n"
DRAWN = "+---+---+---+\n| 8 | 6 | 7 |\n+---+---+---+\n| 2 | 5 | 4 |\n| 3 |   | 1 |\n+---+---+---+"
FORMS = [
    *(GRID, DRAWN, DRAWN.replace("|", "│").replace("-", "─").replace("+", "┼")),
    *("8 6 7 2 5 4 3 0 1", "8,6,7,2,5,4,3,0,1,", "8 6 7/2 5 4/3 0 1/", "8,6,7;2,5,4;3,0,1"),
    *("8 6 7|2 5 4|3 0 1", "8\t6\t7\n2\t5\t4\n3\t\t1", "8;6;7\r\n2;5;4\r\n3;;1\r\n;;\r\n"),
    *("[8, 6, 7, 2, 5, 4, 3, 0, 1]", "((8,6,7),(2,5,4),(3,None,1))", "start = [8,6,7,2,5,4,3,0,1]"),
    *("3x3:8,6,7,2,5,4,3,0,1", "867254301", "867/254/3_1", "867\n254\n3x1", "8;6;7;2;5;4;3;0;1"),
    *(f"3\n{GRID}", f"3 3\n{GRID}", "3\n8 6 7 2 5 4 3 0 1", f"3x3\n{GRID}", f"# note\n\n{GRID}\n"),
    *(f"My puzzle, no. 12\n{GRID}", f"8-puzzle\n3\n{GRID}", f"Level: 7\n{GRID}", f"Start:\n{GRID}"),
    *("08 06 07\n02 05 04\n03 00 01", "８ ６ ７／２ ５ ４／３ ０ １", "8 6 7 # top\n2 5 4\n3 0 1"),
    *("A,B,C\n8,6,7\n2,5,4\n3,0,1", '"8","6","7"\n"2","5","4"\n"3","","1"', "8,6,7,2,5,4,3,,1"),
    *("3,,\n8,6,7\n2,5,4\n3,,1", ",8,6,7,,\n,2,5,4,,\n,3,,1,,", "8\n6\n7\n2\n5\n4\n3\n0\n1"),
    *(GRID.replace("0", blank) for blank in "_-xX.*9"),
    *(GRID.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    *(
        "8.0e+00 6.0e+00 7E0\n2 5 4\n3 0.000e+00 1",
        "8,,6,7\n2,,5,4\n3,,,1",
        "sep=;\n8;6;7\n2;5;4\n3;0;1",
    ),
    *(f"Date: 2026-12-25 10:30\n{GRID}", f"Start: {GRID}", "b = [[8,6,7],\n[2,5,4],\n[3,0,1]]"),
    *("| 8 6 7 |\n| 2 5 4 |\n| 3   1 |", "8 6 7\n2 5 4\n3   1", "867 254 301", "3 3\n867254301"),
    *(repr(GRID), r"8 6 7\n2 5 4\n3 x 1", r"8,6,7\r\n2,5,4\r\n3,0,1"),
    ["8 6 7", "2 5 4", "3 0 1"],
    f"Rätsel\n{GRID}".encode("cp1252"),
    *(BOARD, BOARD.rows, list(BOARD.tiles), np.array(BOARD.rows), np.array(BOARD.tiles)),
]


@pytest.mark.parametrize("form", FORMS, ids=range(len(FORMS)))
def test_every_form_gives_the_same_board(form):
    assert read_board(form) == BOARD


@st.composite
def boards(draw):
    width, height = draw(st.integers(2, 10) | st.just(2)), draw(st.integers(2, 10) | st.just(2))
    return Board(width, height, draw(st.permutations(range(width * height))))


@examples(400)
@given(
    boards(),
    st.sampled_from([" ", ",", "\t", ", ", ";", " | "]),
    st.sampled_from(["\n", "\r\n", "/", "\n\n"]),
    st.sampled_from(["0", "_", "-", "x", ".", "*", "", "highest"]),
    st.booleans(),
    st.booleans(),
)
def test_any_mix_of_conventions(board, between, after, blank, with_size, trailing):
    blank = (
        str(board.size.cells) if blank == "highest" else blank or ("0" if between == " " else "")
    )
    rows = [between.join(str(t or blank) for t in row) + between * trailing for row in board.rows]
    head = f"{board.height} {board.width}\n" * with_size
    assert read_board(head + after.join(rows)) == board


@given(boards())
def test_what_programs_print(board):
    array = np.array(board.rows)
    printed = [str(array), repr(array), repr(array.astype(np.int8)), str(array.astype(float))]
    printed += [json.dumps(board.rows, indent=2), str([list(row) for row in array]), str(board)]
    printed += [f"{board.width}x{board.height}:{','.join(map(str, board.tiles))}"]
    for text in printed:
        assert read_board(text) == board
    assert read_board(repr(array.ravel()), board.size) == board


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3/4 5 5/7 8 0", "tile 5 is repeated, and tile 6 is missing"),
        ("1 2 3\n4 5 6\n7 19 0", "Line 3: 19 is too large for a 3×3 board"),
        ("1 2 3 4 5 6 0", "7 numbers is the wrong count|7 numbers are the wrong count"),
        ("1 2 3 4 5 6 8 0", "8 numbers are the wrong count"),
        ("1 2 3 4 5 6 7 8", "8 numbers are the wrong count"),
        ("# a\n1 2 3\n4 five 6\n7 8 0", "Line 3: 'five' is not a tile"),
        ("1 2 O\n4 5 6\n7 8 3", "Line 1: 'O' is not a tile"),
        ("inf,7,8\n1,2,3\n4,5,0", "Line 1: 'inf' is not a tile"),
        ("#REF!,7,8\n1,2,3\n4,5,0", "Line 1: '#REF!' is not a tile"),
        ("| 1 | 2 | 3 |\n| 4 | 6 |\n| 7 | 5 | 8 |", "Line 2: the row '4 6' has 2 numbers"),
        ("1,2,3,\n4,6,\n7,5,8,", "Line 2: the row '4 6' has 2 numbers"),
        ("123\n456\n70", "Line 3: the row '7 0' has 2 numbers, not 3"),
        (f"{GRID}\n{GRID}", "two boards"),
        ("2 3\n1 2\n3 4\n0 5", "as rows then columns, says 3×2"),
        ("a 7 8\n1 2 3\n4 5 0", "Line 1: 'a' is not a tile"),
        ("1 2 3\n4 5\n7 8 0", "Line 2: the row '4 5' has 2 numbers, not 3"),
        ("1 2 3 4 5 6 7 -8 0", "'-8' is not a tile"),
        ("1 2 3 4 5 6 7 8.5 0", "'8.5' is not a tile"),
        ("1 2 3 4 5 6 7 8 9 10 11 0", r"could be 2×6 .* 3×4 .* 4×3 .* 6×2 .*--size"),
        ("4\n1 2 3\n4 5 6\n7 8 0", "3×3 board, but the first line.* says 4×4"),
        ("", "no board"),
        ("11\n" + " ".join(map(str, range(121))), "10×10"),
        (" ".join(map(str, range(900))), "10×10"),
        ("1 " * 600_000, "1 MB"),
    ],
    ids=lambda value: value[:24],
)
def test_each_mistake_gets_its_own_message(text, message):
    with pytest.raises(InvalidBoardError, match=message):
        read_board(text)


@given(boards(), st.sampled_from([" ", " | "]))
def test_a_drawn_grid_with_a_hole_for_the_blank(board, between):
    rows = ("| " + between.join(f"{t or '':>2}" for t in row) + " |" for row in board.rows)
    assert read_board("\n".join(["+----+", *rows, "+----+"])) == board


@given(st.permutations(range(9)), st.sampled_from("0_-x.*9"), st.sampled_from(["", "/", "\n"]))
@examples(300)
def test_bare_digits(tiles, blank, between):
    board = Board(3, 3, tiles)
    rows = ("".join(map(str, row)).replace("0", blank) for row in board.rows)
    assert read_board(between.join(rows)) == board


def test_a_size_or_the_other_board_settles_an_ambiguous_shape():
    flat = "1 2 3 4 0 5"
    assert read_puzzle(flat, size="2x3").size == (2, 3)
    assert read_puzzle(flat, "1 2 3/4 5 0").size == (3, 2)
    assert read_puzzle("1 2/3 4/0 5", flat).size == (2, 3)
    with pytest.raises(InvalidBoardError, match="goal is 2×2 but the board is 3×3"):
        read_puzzle(GRID, "1 2 3 0")


@examples(500)
@given(st.text("0123456789 ,;/|\n\t[]()x_-.#:=+²٣a") | st.text() | st.binary())
def test_no_text_raises_anything_else(text):
    with contextlib.suppress(InvalidBoardError):
        board = read_board(text)
        assert sorted(board.tiles) == list(range(board.width * board.height))


@needs_shared
@pytest.mark.exhaustive
def test_course_files():
    rows = (SHARED / "files" / "expected.tsv").read_text().splitlines()[1:]
    for name, goal, expected in (row.split("\t") for row in rows):
        if expected.isdigit():
            solution = solver.solve(SHARED / "files" / name, goal, time_limit=120)
            assert (solution.moves, solution.shortest) == (int(expected), True), name
            assert_solves(solution)
        else:
            with pytest.raises(
                InvalidBoardError if expected == "invalid" else solver.UnsolvableError
            ):
                solver.solve(SHARED / "files" / name, goal)
