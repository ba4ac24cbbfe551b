"""`compare` over a batch."""

import csv
import io

import pytest

import solver
from tests.checks import DEPTH_80, exhaustive, objects, run

BOARDS = ["1 2 3/4 8 5/7 0 6", "4 1 3/7 2 5/8 0 6", "1 2/0 3"]  # of 3, 7 and 1 moves
METHODS = ["bfs", "plain", "guided", "astar", "idastar"]


@pytest.fixture
def compare(tmp_path):
    def compare(boards, *words):
        (tmp_path / "boards.txt").write_text("\n".join(boards))
        return run("compare", "--batch", tmp_path / "boards.txt", *words)

    return compare


def table(done):
    return {line.split()[0]: line.split()[1:] for line in done.stdout.splitlines()[2:7]}


def test_the_table_has_each_methods_means(compare):
    done = compare(BOARDS)
    rows = table(done)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "Means over 3 boards")
    assert list(rows) == METHODS
    for method in ("plain", "astar"):
        examined = sum(solver.solve(board, method=method).expanded for board in BOARDS)
        assert rows[method][:4] == ["3", "3", "3.67", f"{examined / 3:.0f}"]
    assert rows["guided"][:2] == ["3", "0"]


MINE = """
from helper import differs
print("loaded")

def mine(tiles, goal):
    print("called")
    return sum(differs(a, b) for a, b in zip(tiles, goal) if a)

def broken(tiles, goal):
    return tiles[99]

def silent(tiles, goal):
    pass
"""


@pytest.fixture
def homework(tmp_path):
    (tmp_path / "helper.py").write_text("from operator import ne as differs")
    (path := tmp_path / "my work.py").write_text(MINE)
    return path


def test_a_students_function_has_its_row(compare, homework):
    mine = "--heuristic", f"{homework}:mine"
    rows = list(csv.DictReader(io.StringIO(compare(BOARDS, "--csv", *mine).stdout)))
    assert [row["method"] for row in rows] == [*METHODS, "mine"] * 3
    alike = [solver.solve(board, method="astar", heuristic="misplaced") for board in BOARDS]
    assert [(row["moves"], row["expanded"], row["shortest"]) for row in rows[5::6]] == [
        (str(each.moves), str(each.expanded), "0") for each in alike
    ]
    assert compare(BOARDS, *mine).stdout.splitlines()[7].split()[:4] == ["mine", "3", "0", "3.67"]
    assert objects(run("compare", BOARDS[0], "--json", *mine))[-1]["method"] == "mine"


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        (":broken", "my work.py:10: IndexError"),
        (":silent", "it returned None"),
        (":other", "no function called other"),
        exhaustive(":astar", "Rename"),
        exhaustive("x:mine", "There is no file"),
        exhaustive("", "homework.py:mine"),
    ],
)
def test_a_fault_in_the_students_function_is_named(homework, ending, cause):
    done = run("compare", BOARDS[0], "--heuristic", f"{homework}{ending}")
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_the_csv_and_the_json_have_a_row_for_each_board_and_method(compare):
    rows = list(csv.DictReader(io.StringIO(compare(BOARDS, "--csv").stdout)))
    expected = [(line, method) for line in (1, 2, 3) for method in METHODS]
    assert [(int(row["line"]), row["method"]) for row in rows] == expected
    assert [(row["board"], row["moves"]) for row in rows[::5]] == [*zip(BOARDS, "371", strict=True)]
    answers = objects(compare(BOARDS, "--json"))
    assert [(each["line"], each["method"]) for each in answers] == expected
    assert [int(row["expanded"]) for row in rows] == [each["expanded"] for each in answers]
    assert len(run("compare", BOARDS[0], "--csv").stdout.splitlines()) == 6


@pytest.mark.parametrize(("bad", "status"), [("2 1/3 0", 1), ("=1+1 2/2 0", 2)])
def test_a_bad_line_is_named_and_left_out(compare, bad, status):
    done = compare([BOARDS[0], bad, BOARDS[1]])
    assert (done.returncode, table(done)["bfs"][:3]) == (status, ["2", "2", "5.00"])
    assert done.stderr.startswith("Line 2")
    assert len(compare([BOARDS[0], bad], "--csv").stdout.splitlines()) == 6


def test_a_board_that_a_method_cannot_finish_is_left_out_of_its_means_only(compare):
    easy = "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15"
    done = compare([easy, DEPTH_80], "--time-limit", 0.3)
    assert table(done)["plain"][:3] == ["1", "1", "2.00"]
    assert "leave out the boards on which it met a limit" in done.stdout


def test_no_boards_and_two_sources_are_said(compare):
    assert "no boards" in compare(["# nothing"]).stderr
    assert compare(BOARDS, BOARDS[0]).returncode == 2
