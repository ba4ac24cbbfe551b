import json
import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver.engines import Request
from solver.errors import InvalidBoardError, LimitError, UnsolvableError
from solver.layers import LayeredSearch
from solver.runner import run as search
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop
from solver.trays import bfs
from solver.trays.moves import position_of, read_moves
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import is_a_tray, read_tray
from solver.trays.rules import rules_of
from solver.trays.text import one_line
from tests.checks import objects, run
from tests.trays import (
    HARD,
    HARD_LINE,
    KLOTSKI,
    fewest_tray_moves,
    largest_tray,
    random_trays,
    replayed,
    with_little_memory,
)

KLOTSKI_GOAL = "..../..../..../.BB./.BB."
JAM = "BCDDE./BCF.EG/B.FAAG/HHHI.G/..JIKK/LLJMM."
PUBLISHED = [
    (KLOTSKI, KLOTSKI_GOAL, False, 81, 25_955),
    ("GHIB/AACB/AACD/.EED/.JFF", "..../..../..../.AA./.AA.", False, 138, 81_340),
    ("AABB/AACC/DE../FGHH/FGII", "..../..../..../AA../AA..", False, 59, 1_398),
    (JAM, "....../....../....AA/....../....../......", True, 51, 4_780),
]


def solved(tray):
    return search(Request(TrayPuzzle(tray))).path


@pytest.mark.parametrize(("rows", "goal", "rails", "moves", "positions"), PUBLISHED)
def test_published_lengths_and_counts(rows, goal, rails, moves, positions):
    words = ["--rails"] if rails else []
    answer = json.loads(run("solve", "--tray", rows, "--goal", goal, "--json", *words).stdout)
    assert (answer["moves"], len(answer["path"]), answer["shortest"]) == (moves, moves, True)
    assert replayed(rows, goal, rails, answer["path"])
    tray = read_tray(rows, goal, rails)
    everywhere = LayeredSearch(rules_of(tray).neighbours, [position_of(tray)]).examine()
    assert sum(1 for _ in everywhere) == positions


@given(random_trays())
def test_the_search_agrees_with_one_that_shares_nothing_with_it(case):
    tray = read_tray(*case)
    assert read_tray(one_line(tray)) == tray
    if (fewest := fewest_tray_moves(*case)) is None:
        with pytest.raises(UnsolvableError):
            solved(tray)
        return
    path = solved(tray)
    written = TrayPuzzle(tray).directions(path)
    assert len(path) - 1 == fewest
    assert read_moves(tray, written) == list(path[1:])
    assert replayed(*case, [move.split(":") for move in written.split()])


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["A.A/...", "--goal", "A../..."], 2, "Piece A is in two or more parts"),
        (["AA./...", "--goal", "A../A.."], 2, "another shape in the goal"),
        (["A" + "." * 12 + "/" + "." * 13], 2, "13×2, which is over the limit of 12×12"),
        (["A../..", "--goal", "..A/..."], 2, "Row 2 has a length of 2"),
        (["A.?/..."], 2, "'?' cannot be in a tray"),
        (["A../...", "--goal", "..B/..."], 2, "piece B, which is not in the tray"),
        (["A.#/...", "--goal", "..A/..."], 2, "on a wall"),
        (["A./..", "--goal", "../.."], 2, "names no piece"),
        (["A./..", "--goal", "..A/..."], 2, "must be the same size"),
        (["A../..."], 2, "needs a goal"),
        (["あ" * 120], 2, "120×1, which is over the limit"),
        ([KLOTSKI, "--goal", "あ" * 120], 2, "must be the same size"),
        (["missing.txt"], 2, "There is no file"),
        ([KLOTSKI, "--method", "astar"], 2, "A tray is solved by BFS"),
        ([largest_tray()[0].replace("#", "う", 1), "--goal", largest_tray()[1]], 2, "64"),
        (["AA./...", "--goal", ".../AA.", "--rails"], 1, "cannot be solved"),
        ([KLOTSKI, "--time-limit", "0.000001"], 3, "time limit"),
    ],
)
def test_each_refusal_names_its_cause(words, status, cause):
    result = run("solve", "--tray", *words)
    assert (result.returncode, cause in result.stderr) == (status, True), result.stderr


def test_a_time_limit_holds_between_two_ticks_of_a_coarse_clock(monkeypatch):
    """Windows' `time.monotonic` stands still for 16 ms, which is long enough to solve this."""
    solver.solve_tray(KLOTSKI, time_limit=120)
    tick = time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: tick)
    with pytest.raises(LimitError, match="time limit"):
        solver.solve_tray(KLOTSKI, time_limit=0.000001)


def test_the_plain_search_stops_at_its_memory_limit(monkeypatch):
    monkeypatch.setattr(bfs, "MEMORY_LIMIT", 200_000)
    with pytest.raises(LimitError, match="200 kB"):
        bfs.search(TrayPuzzle(read_tray(KLOTSKI)), Stop(), Progress(), 1)


def test_a_search_that_finds_nothing_within_its_memory_says_so(monkeypatch):
    with_little_memory(monkeypatch, 200_000)
    with pytest.raises(LimitError, match=r"memory limit of 200 kB.*If this tray has a solution"):
        solved(read_tray(*HARD))


@pytest.mark.parametrize(("metric", "length"), [("stm", 81), ("mtm", 90), ("step", 116)])
def test_klotski_in_each_way_of_counting(metric, length):
    solution = solver.solve_tray(KLOTSKI, metric=metric)
    (printed,) = objects(run("solve", "--tray", KLOTSKI, "--metric", metric, "--json"))
    assert (solution.length, solution.lower_bound, solution.shortest) == (length, length, True)
    assert (printed["length"], printed["metric"]) == (length, metric)
    assert printed["path"] == solution.path
    assert replayed(KLOTSKI, KLOTSKI_GOAL, False, solution.path)


@pytest.mark.parametrize("threads", [1, 2, 4])
def test_a_tray_that_is_too_big_to_prove_gets_a_solution_and_a_bound(monkeypatch, threads):
    shortest = solver.solve_tray(*HARD[:2], time_limit=120)
    with_little_memory(monkeypatch)
    solution = solver.solve_tray(*HARD[:2], time_limit=120, threads=threads)
    assert (shortest.shortest, solution.shortest) == (True, False)
    assert 1 < solution.lower_bound < shortest.length <= solution.length
    assert replayed(*HARD, solution.path)


def test_an_unproved_solution_is_not_called_shortest(monkeypatch):
    with_little_memory(monkeypatch)
    printed = run("solve", "--tray", HARD_LINE, "--time-limit", 120).stdout
    assert re.match(r"Not proved shortest: \d+ moves, at least \d+", printed)


def test_plain_pieces_are_cleared_off_the_homes_of_an_open_tray(monkeypatch):
    with_little_memory(monkeypatch, 3_000_000)
    rows, goal = "ABCDEF/....../....../....../....../.a..b.", "....../" * 5 + "FEDCBA"
    solution = solver.solve_tray(rows, goal, time_limit=120, threads=1)
    assert solution.length == 8  # each piece must move once
    assert replayed(rows, goal, False, solution.path)


def test_the_largest_tray_is_solved():
    solution = solver.solve_tray(*largest_tray())
    assert (solution.path, solution.shortest) == ([["a", "D" + "R" * 11]], True)


def test_the_library_takes_a_file_and_raises_the_errors_of_solve(tmp_path):
    (tmp_path / "tray.txt").write_text(KLOTSKI.replace("/", "\n"))
    assert "No goal was given" in solver.solve_tray(tmp_path / "tray.txt").note
    assert solver.solve_tray(KLOTSKI.split("/"), KLOTSKI_GOAL).moves == 81
    with pytest.raises(solver.UnsolvableError):
        solver.solve_tray("AA./...", ".../AA.", rails=True)
    with pytest.raises(solver.InvalidBoardError, match="two or more parts"):
        solver.solve_tray("A.A/...", "A../...")
    with pytest.raises(ValueError, match="Choose from stm, mtm, step"):
        solver.solve_tray(KLOTSKI, metric="cells")


def test_a_tray_that_is_given_as_a_board_is_pointed_to_its_own_way():
    with pytest.raises(InvalidBoardError, match=r"solver\.solve_tray"):
        solver.solve(KLOTSKI)
    assert "solve --tray" in run("solve", KLOTSKI).stderr


def test_a_batch_takes_trays_among_boards_and_goes_on_past_a_bad_one(tmp_path):
    lines = [
        "# a class's puzzles",
        f"tray {KLOTSKI} goal {KLOTSKI_GOAL} # the classic",
        "1 2 3/4 5 6/0 7 8",
        "tray A.A/... goal A../...",
        "tray AA./... goal .../AA. rails",
        JAM.replace("/", "").replace(".", "o"),
    ]
    (tmp_path / "batch.txt").write_text("\n".join(lines))
    done = run("solve", "--batch", tmp_path / "batch.txt", "--json")
    answers = [(each["line"], each.get("error") or each["moves"]) for each in objects(done)]
    assert answers == [(2, 81), (3, 2), (4, "invalid"), (5, "unsolvable"), (6, 51)]
    assert done.returncode == 2


def test_without_a_compiler_the_plain_search_answers(tmp_path):
    (tmp_path / "numba.py").write_text("raise OSError('broken on purpose')")
    done = run(
        "solve", "--tray", KLOTSKI, "--json", SLIDEWISE_CACHE_HOME=tmp_path, PYTHONPATH=tmp_path
    )
    assert [(each["moves"], each["shortest"]) for each in objects(done)] == [(81, True)]


@pytest.mark.parametrize(
    "text",
    [
        KLOTSKI,
        "ABBC ABBC DEEF DGHF I..J",
        "\ufeffA B B C\r\nA B B C\r\nD E E F\r\nD G H F\r\nI . . J\r\n",
        "ＡＢＢＣ・ＡＢＢＣ・ＤＥＥＦ・ＤＧＨＦ・Ｉ。。Ｊ",
        f"{KLOTSKI}/ /{KLOTSKI_GOAL}".replace("/", "\n"),
        f"Start:/{KLOTSKI}/Goal:/{KLOTSKI_GOAL}".replace("/", "\n"),
        f"--tray '{KLOTSKI}' --goal '{KLOTSKI_GOAL}'",
        f"Try this one! tray {KLOTSKI} goal {KLOTSKI_GOAL} and tell me how it went",
        json.dumps({"id": "x", "tray": KLOTSKI, "goal": KLOTSKI_GOAL, "rails": False}),
    ],
)
def test_a_tray_reads_alike_however_it_is_written(text):
    assert is_a_tray(text)
    assert read_tray(text) == read_tray(KLOTSKI, KLOTSKI_GOAL)


@pytest.mark.parametrize("text", ["1 2 3/4 5 6/7 8 .", "ABC/DEF/GH.", "10 11/12 .", "UURR DD."])
def test_a_board_is_not_taken_for_a_tray(text):
    assert not is_a_tray(text)


def test_what_solve_prints_reads_back_from_a_file(tmp_path):
    first = run("solve", "--tray", JAM, "--rails")
    assert "No goal was given, so it is taken to be ....../....../....AA/" in first.stderr
    (tmp_path / "jam.txt").write_text(first.stdout, encoding="utf-16")
    assert run("solve", "--tray", tmp_path / "jam.txt").stdout.startswith("Shortest: 51 moves")


def test_pieces_with_one_face_are_alike():
    assert len(solved(read_tray("tray AB/.. goal BA/.. faces NN/.."))) == 1
    assert len(solved(read_tray("tray AB/.. goal BA/.. faces NO/.."))) == 4


@given(st.text('AB.#/ \ntraygol{}":', max_size=30))
def test_any_text_is_a_tray_or_is_refused(text):
    try:
        assert read_tray(text).named
    except InvalidBoardError as error:
        assert str(error)


def test_a_traffic_jam_in_one_row_is_on_rails():
    assert read_tray(JAM.replace("/", "").replace(".", "o")) == read_tray(JAM, rails=True)


def test_the_json_of_a_tray_with_faces_reads_back_as_that_tray():
    (first,) = objects(run("solve", "--tray", "tray AB/.C goal BA/C. faces rr/.g", "--json"))
    (again,) = objects(run("solve", "--tray", json.dumps(first), "--json"))
    assert (again["moves"], again["faces"]) == (1, "rr/.g")
