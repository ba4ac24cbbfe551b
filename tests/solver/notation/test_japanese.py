"""Boards as they are typed in Japanese, and captions in languages that we do not speak."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Board, InvalidBoardError
from solver.notation import read_board, read_puzzle
from tests.checks import SHARED, examples, needs_shared, objects, run

START, GOAL = "4 1 3/7 2 5/8 0 6", "1 2 3/4 5 6/7 8 0"
WIDE = str.maketrans("0123456789", "０１２３４５６７８９")
LABELS = [
    ("スタート", "ゴール"),
    ("初期状態", "目標状態"),
    ("【初期配置】", "【完成形】"),
    ("ｽﾀｰﾄ：", "ｺﾞｰﾙ："),
    ("■開始状態", "■最終状態"),
]


def boards(text, **options):
    puzzle = read_puzzle(text, **options)
    return str(puzzle.start), str(puzzle.goal)


def grid(board):
    return board.replace("/", "\n")


@pytest.mark.parametrize(("start", "goal"), LABELS)
@pytest.mark.parametrize("way", [1, -1])
def test_labels_count_in_either_order(start, goal, way):
    parts = [(start, START), (goal, "2 8 3/1 0 4/7 6 5")][::way]
    rows = zip(*(board.split("/") for _, board in parts), strict=True)
    beside = "\n".join(f"{left}     {right}" for left, right in rows)
    captions = "　　".join(label for label, _ in parts)
    for text in (
        "\n".join(f"{label}\n{grid(board)}" for label, board in parts),
        "\n".join(f"{label} {board}" for label, board in parts),
        f"{captions}\n{beside}",
        f"{beside}\n{captions}",
    ):
        assert boards(text) == (START, "2 8 3/1 0 4/7 6 5"), text


@pytest.mark.parametrize("captions", [("Ziel", "Anfang"), ("목표", "시작"), ("解答", "")])
def test_unknown_captions_do_not_decide(captions):
    text = f"{captions[0]}\n{grid(GOAL)}\n{captions[1]}\n{grid(START)}"
    with pytest.raises(InvalidBoardError, match=r"is the goal blank-last.*--goal"):
        read_puzzle(text)
    assert boards(text, goal="blank-last") == (START, GOAL)
    assert boards(text, goal=START) == (GOAL, START)
    with pytest.raises(InvalidBoardError, match="--goal"):
        read_puzzle(text, "spiral")


def test_the_order_stands_where_nothing_puts_it_in_doubt():
    assert boards(f"{grid(GOAL)}\n\n{grid(START)}") == (GOAL, START)
    assert boards(f"Start\n{grid(GOAL)}\nZiel\n{grid(START)}") == (GOAL, START)
    assert boards(f"Anfang\n{grid(START)}\nZiel\n{grid(GOAL)}") == (START, GOAL)


@pytest.mark.parametrize(
    "text",
    [
        "４　１　３・７　２　５・８　０　６",
        "「「４、１、３」、「７、２、５」、「８、０、６」」",
        "４、１、３；７、２、５；８、ー、６",
        "４、１、３\n７、２、５\n８、空、６",
        "４１３・７２５・８。６",
        "盤面：４　１　３／７　２　５／８　＿　６",
    ],
)
def test_keys_as_japanese_input_gives_them(text):
    assert str(read_board(text)) == START
    assert boards(text, size="３ｘ３") == (START, GOAL)


def drawn(tiles, width, wide, between, space, to_right):
    """As it lines up on the screen, where a full-width digit takes two columns."""
    digits = len(str(len(tiles) - 1))
    pad = space if wide else " "
    parts = [(str(t or ""), pad * (digits - len(str(t or "")))) for t in tiles]
    cells = [fill + text if to_right else text + fill for text, fill in parts]
    edge = between.strip()
    rows = (between.join(cells[k : k + width]) for k in range(0, len(cells), width))
    return [f"{edge}{row}{edge}".translate(WIDE if wide else {}) for row in rows]


@examples(300)
@given(st.data(), st.sampled_from([3, 4]), st.booleans(), st.sampled_from(["│", "|", " ", "　"]))
def test_boards_with_an_empty_cell_are_never_misread(data, side, wide, between):
    space = data.draw(st.sampled_from(["  ", "　"]))
    to_right = data.draw(st.booleans())
    pair = [tuple(data.draw(st.permutations(range(side * side)))) for _ in range(2)]
    left, right = (drawn(tiles, side, wide, between, space, to_right) for tiles in pair)
    beside = "\n".join(f"{a}      {b}" for a, b in zip(left, right, strict=True))
    may_refuse = () if between.strip() else InvalidBoardError  # only bars show every cell
    with contextlib.suppress(may_refuse):
        assert read_board("\n".join(left)) == Board(side, side, pair[0])
    with contextlib.suppress(may_refuse):
        puzzle = read_puzzle(beside)
        assert [puzzle.start.tiles, puzzle.goal.tiles] == pair


@needs_shared
@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("japanese_labels.txt", 7),
        ("typed_with_ime.txt", 3),
        ("boxes_side_by_side.txt", 4),
        ("shift_jis.csv", "Save it as UTF-8"),
        ("level_with_block.json", "the level a-missing-corner"),
    ],
)
def test_reported_files(name, outcome):
    (answer,) = objects(run("solve", SHARED / "files" / "more-reports" / name, "--json"))
    assert answer["moves"] == outcome if isinstance(outcome, int) else outcome in answer["message"]
