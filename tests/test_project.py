"""The manual's examples, and the rules that hold the project's parts apart."""

import ast
import doctest
import json
import os
import re
import shlex
import subprocess
import sys

import pytest
from packaging.requirements import Requirement

import solver
from setup import game_requirements
from solver.notation import read_board
from tests.checks import KORF_1, ROOT, exhaustive, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    texts = (page.read_text(encoding="utf-8") for page in PAGES)
    return [block for text in texts for block in re.findall(f"```{language}\n(.*?)```", text, re.S)]


@pytest.mark.parametrize("example", "".join(blocks("console")).split("$ python main.py ")[1:])
def test_console_examples(example):
    words, expected = example.split("\n", 1)
    printed, flags = (
        run(*shlex.split(words)).stdout,
        doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE,
    )
    assert doctest.OutputChecker().check_output(expected, printed, flags), printed


@pytest.mark.parametrize("example", blocks("pycon"))
def test_library_examples(example, monkeypatch):
    monkeypatch.chdir(ROOT)
    test = doctest.DocTestParser().get_doctest(example, {}, "example", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted > results.failed == 0


def examples_on(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


@pytest.mark.parametrize(
    ("page", "count"), [("class.md", 3), exhaustive("class.md", 100), exhaustive("class.ja.md", 3)]
)
def test_the_homework_from_the_function_to_the_tables(page, count, tmp_path):
    (tmp_path / "homework.py").write_text(examples_on(page, "python")[0], "utf-8")
    for line in examples_on(page, "sh")[0].replace("100", str(count)).splitlines():
        words, _, file = line.removeprefix("python main.py ").partition(" > ")
        paths = (str(tmp_path / word) if "." in word else word for word in words.split())
        (tmp_path / (file or "table")).write_text(run(*paths).stdout, "utf-8")
    table = [row.split() for row in (tmp_path / "table").read_text("utf-8").splitlines()]
    assert table[7][:4] == ["mine", str(count), "0", table[2][3]]
    assert len((tmp_path / "rows.csv").read_text("utf-8").splitlines()) == 1 + count * 6


@pytest.mark.parametrize("page", ["class.md", "class.ja.md"])
def test_the_bfs_to_copy(page, capsys):
    _, bfs = examples_on(page, "python")
    exec(bfs, names := {})
    assert capsys.readouterr().out == examples_on(page, "text")[0]
    start, goal = [0, 5, 2, 1, 8, 3, 4, 7, 6], [*range(1, 9), 0]
    assert len(names["bfs"](start, goal)) - 1 == solver.solve(start).moves


def test_every_link_in_the_manual_leads_somewhere():
    for page in [*PAGES, ROOT / "README.ja.md", ROOT / "CHANGELOG.md"]:
        for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                anchors = [
                    re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
                ]
                assert anchor in anchors, (page.name, name, anchor)


def test_notation_examples():
    page = (ROOT / "docs" / "solving.md").read_text(encoding="utf-8")
    examples = re.findall(r"`(.+)` \|$", page.partition("## Writing a board")[2], re.M)
    assert [str(read_board(example)) for example in examples] == ["8 6 7/2 5 4/3 0 1"] * 8


FOLLOW_SPACE = """
import json, sys, threading
from pathlib import Path
from tests.player import Player

player, ran = Player(Path(sys.argv[1]), "--board", sys.argv[2]), set()
threading.setprofile(note := lambda frame, *_: ran.add(frame.f_code))
sys.setprofile(note)
player.press("space")
player.until(lambda: player.game.history.moves, 0.01)
sys.setprofile(None)
calls = [(Path(code.co_filename).as_posix(), code.co_name) for code in list(ran)]
print(json.dumps(calls))
"""


@pytest.mark.parametrize(
    ("size", "board"), [("3×3", "1 2 3/4 8 5/7 0 6"), exhaustive("4×4", KORF_1)]
)
def test_each_step_that_the_architecture_page_gives_for_space_really_runs(size, board, data):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    steps = re.findall(r"^\| \d(?:, on a (\S+))? \| `(\S+)` \| `(\w+)`", page, re.M)
    words = [sys.executable, "-c", FOLLOW_SPACE, data, board]
    first_launch = {**os.environ, "SLIDEWISE_CACHE_HOME": str(data)}
    calls = json.loads(subprocess.check_output(words, cwd=ROOT, env=first_launch))
    assert len(steps) >= 9
    for only_on, file, function in steps:
        ran = any(path.endswith(f"/{file}") and name == function for path, name in calls)
        assert ran == (only_on in ("", size)), (file, function)


def changes_past_the_session(source):
    """Each use of a method that changes a game, unless it is the session's own of that name."""
    changes = {"make_moves", "go_to", "follow_path", "declare", "give_up", "continue_to"}
    nodes = ast.walk(ast.parse(source))
    uses = [ast.unparse(node) for node in nodes if getattr(node, "attr", "") in changes]
    return [use for use in uses if not re.search(r"\b_?session\.\w+$", use)]


def test_only_the_session_changes_a_board():
    for path in ROOT.glob("game/**/*.py"):
        if path.parent.name != "rules" and not path.name.endswith("session.py"):
            assert not changes_past_the_session(path.read_bytes()), path


@pytest.mark.parametrize(
    ("source", "allowed"),
    [
        ("self.session.game.make_moves([1], 0)", False),
        ("partial(session.game.history.go_to, 0)", False),
        ("game.declare(0)", False),
        ("self._session.declare()", True),
    ],
)
def test_a_screen_that_reaches_through_the_session_is_caught(source, allowed):
    assert (not changes_past_the_session(source)) == allowed


def test_an_install_gets_the_games_packages_and_not_the_tests():
    names = {Requirement(line).name for line in game_requirements()}
    assert {"pygame", "numpy", "rich"} <= names
    assert not {"pytest", "hypothesis"} & names


@pytest.mark.parametrize(
    ("system", "machine", "python", "wanted"),
    [
        ("linux", "x86_64", "3.11", ["pygame", "numba", "pillow-heif"]),
        ("linux", "aarch64", "3.14", ["pygame-ce", "numba", "pillow-heif"]),
        ("linux", "armv7l", "3.11", ["pygame"]),
        ("win32", "AMD64", "3.13", ["pygame", "numba", "pillow-heif"]),
        ("win32", "AMD64", "3.16", ["pygame-ce", "pillow-heif"]),
        ("win32", "x86", "3.12", ["pygame"]),
        ("win32", "ARM64", "3.11", ["pygame-ce"]),
        ("win32", "ARM64", "3.12", ["pygame-ce", "numba", "pillow-heif"]),
        ("darwin", "arm64", "3.11", ["pygame-ce", "numba", "pillow-heif"]),
        ("darwin", "x86_64", "3.13", ["pygame-ce", "numba", "pillow-heif"]),
        ("darwin", "x86_64", "3.14", ["pygame-ce", "pillow-heif"]),
    ],
)
def test_one_pygame_and_the_others_only_where_they_have_wheels(system, machine, python, wanted):
    place = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    needs = map(Requirement, game_requirements())
    assert [need.name for need in needs if need.marker and need.marker.evaluate(place)] == wanted
