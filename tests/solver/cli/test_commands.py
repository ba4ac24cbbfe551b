import json
import signal
import subprocess
import sys

import pytest

import solver
from tests.checks import HARDEST_3X3, KORF_1, command, exhaustive, objects, run


def test_json_has_the_documented_fields():
    (answer,) = objects(run("solve", "1 2 3 4 5 6 0 7 8", "--json"))
    assert answer.pop("seconds") >= 0
    assert answer == {
        **{"width": 3, "height": 3, "start": [1, 2, 3, 4, 5, 6, 0, 7, 8], "method": "bfs"},
        **{"goal": [1, 2, 3, 4, 5, 6, 7, 8, 0], "moves": 2, "blank_path": [6, 7, 8]},
        **{"directions": "LL", "shortest": True, "lower_bound": 2, "expanded": 3},
        **{"by_depth": [1, 2], "metric": "stm", "length": 2},
    }


@pytest.mark.parametrize(
    ("words", "status", "kind", "message"),
    [
        (["2 1 3 0"], 1, "unsolvable", "Swap tiles 1 and 2"),
        (["1 1 3 0"], 2, "invalid", "repeated"),
        (["boards/absent.txt"], 2, "invalid", "no file boards/absent.txt"),
        (["1 2 3 0", "--goal", "snail"], 2, "invalid", "no goal 'snail'"),
        (["1 2 3 0", "--size", "12"], 2, "invalid", "10×10"),
        (["1 2 3 0", "--time-limit", "nan"], 2, "invalid", "--time-limit"),
        (["--batch", "absent"], 2, "invalid", "Cannot read absent"),
        ([], 2, "invalid", "Give a board"),
        ([KORF_1, "--method", "plain", "--time-limit", "0.01"], 3, "limit", "time limit"),
    ],
)
def test_failures(words, status, kind, message):
    done = run("solve", *words)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr
    done = run("solve", *words, "--json")
    (answer,) = objects(done)
    assert (done.returncode, answer["error"]) == (status, kind)
    assert message in answer["message"]


@pytest.mark.parametrize(
    "words", [["solve", "-"], exhaustive(["compare", "-"]), exhaustive(["solve", "--batch", "-"])]
)
def test_a_scramble_that_is_read_as_the_blanks_way_says_so(words):
    assert "the blank moves" in run(*words, "--size", 2, stdin=b"UL").stderr
    assert "the blank moves" not in run(*words, "--size", 2, stdin=b"DR").stderr


def test_a_board_comes_as_text_a_file_or_standard_input(tmp_path):
    (tmp_path / "board").write_text("- 2\n1 3", encoding="utf-16")
    for words in (["-,2/1,3"], [tmp_path / "board"], ["-"], ["0", "2", "1", "3"]):
        assert "Directions: UL\n" in run("solve", *words, stdin=b"0 2\n1 3").stdout


@pytest.mark.parametrize("encoding", ["utf-8", exhaustive("utf-16")])
def test_a_batch_answers_in_order_and_goes_on_past_bad_lines(encoding):
    lines = ["# boards", KORF_1, "", "1 2 0 3  # easy", "1 2 x x", "2 1 3 0", "1 " * 600_000]
    text = "\r\n".join(lines + [HARDEST_3X3, "1 2 3 0"] * 5).encode(encoding)
    done = run("solve", "--batch", "-", "--json", "--threads", 3, stdin=text)
    answers = [(a["line"], a.get("moves", a.get("error"))) for a in objects(done)]
    assert answers[:5] == [(2, 57), (4, 1), (5, "invalid"), (6, "unsolvable"), (7, "invalid")]
    assert answers[5:] == list(enumerate([31, 0] * 5, 8))
    assert done.returncode == 2


def start_batch():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen(command("solve", "--batch", "-", "--json"), bufsize=0, **pipes)
    process.stdin.write(b"1 2 0 3\n")
    assert json.loads(process.stdout.readline())["moves"] == 1  # before its input has ended
    return process


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c(request):
    # A shell's background job ignores SIGINT, and the child would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    with start_batch() as process:
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")


def test_a_closed_pipe_is_quiet():
    with start_batch() as process:
        process.stdout.close()
        process.stdin.write(b"1 2 0 3\n")
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_watch_shows_every_board():
    assert run("solve", "0 2/1 3", "--watch").stdout.startswith(
        "Start\n. 2\n1 3\n\nMove 1 of 2: 1 U\n1 2\n. 3\n\nMove 2 of 2: 3 L\n1 2\n3 .\n"
    )


@pytest.mark.exhaustive
def test_compare_goes_on_past_a_limit():
    done = run("compare", KORF_1, "--json", "--time-limit", 1)
    answers = {answer["method"]: answer for answer in objects(done)}
    assert list(answers) == ["bfs", "plain", "guided", "astar", "idastar"]
    assert (done.returncode, answers["bfs"]["moves"], answers["plain"]["error"]) == (0, 57, "limit")
    assert all(answer["peak_bytes"] > 0 for answer in answers.values())


def test_a_console_without_unicode():
    assert "Shortest: 1 move" in run("solve", "1 2 0 3", PYTHONIOENCODING="ascii").stdout


def test_with_no_display_the_game_points_to_solve():
    done = run(SDL_VIDEODRIVER="no-such-driver")
    assert (done.returncode, "main.py solve" in done.stderr) == (4, True)


def test_version_and_debug():
    assert run("--version").stdout == f"Slidewise {solver.__version__}\n"
    done = subprocess.run(command("solve", "1 1 3 0", "--debug"), capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (2, True)


def test_a_batch_names_the_line_of_each_bad_object(tmp_path):
    lines = [
        '{"start": [1, 2, 0, 3]}',
        '{"start": [1, 2, 2, 0]}',
        '{"start": "1 2\\n2 0"}',
        '{"start": [1, 2, 0, 3], "goal": [1, 2, 9, 0]}',
        '{"start": [1, 2, 0, 3, 4]}',
    ]
    (path := tmp_path / "boards.jsonl").write_text("\n".join(lines))
    said = run("solve", "--batch", path).stderr.splitlines()
    in_json = [each["message"] for each in objects(run("solve", "--batch", path, "--json"))[1:]]
    for messages in (said, in_json):
        assert [each.partition(":")[0] for each in messages] == [f"Line {n}" for n in (2, 3, 4, 5)]
