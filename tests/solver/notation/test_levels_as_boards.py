"""The boards that `levels --json` prints get their level's par, or a refusal with the cause."""

import json
import re

import pytest

import solver
from tests.checks import objects, run

LEVELS = objects(run("levels", "--json"))


def in_rows(level, name):
    tiles, width = level[name], level["width"]
    return [tiles[cell : cell + width] for cell in range(0, len(tiles), width)]


def written(level, name, between="/"):
    return between.join(" ".join(map(str, row)) for row in in_rows(level, name))


def cause(level):
    """A pattern for the message. It is empty for an ordinary board."""
    if -1 in level["start"]:
        return "block"
    return "" if len(set(level["start"])) == len(level["start"]) else "alike tiles|is repeated"


def as_object(level):
    return json.dumps({name: level[name] for name in ("width", "height", "start", "goal")})


def labelled(level):
    return f"Start: {written(level, 'start')} Goal: {written(level, 'goal')}"


def stacked(level):
    return "\n\n".join(written(level, name, "\n") for name in ("start", "goal"))


def size_of(level):
    return f"{level['width']}x{level['height']}"


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level["id"])
@pytest.mark.exhaustive
def test_the_library(level):
    ways = [
        (level["start"], level["goal"]),
        (in_rows(level, "start"), in_rows(level, "goal")),
        *((form(level), None) for form in (json.dumps, as_object, labelled, stacked)),
    ]
    for start, goal in ways:
        if cause(level):
            for size in (None, size_of(level)):
                with pytest.raises(solver.InvalidBoardError, match=cause(level)):
                    solver.solve(start, goal, size=size)
        else:
            assert solver.solve(start, goal, size=size_of(level)).moves == level["par"]


def check(answer, level):
    if cause(level):
        assert answer["error"] == "invalid"
        assert re.search(cause(level), answer["message"]), level
    else:
        assert answer["moves"] == level["par"]


def test_the_command_line(tmp_path):
    assert len(LEVELS) >= 96
    path = tmp_path / "boards.txt"
    for form in (json.dumps, as_object, labelled):
        path.write_text("\n".join(map(form, LEVELS)))
        answers = objects(run("solve", "--batch", path, "--json"))
        for answer, level in zip(answers, LEVELS, strict=True):
            check(answer, level)
    for level in filter(cause, LEVELS):
        path.write_text(json.dumps(in_rows(level, "start")))
        goal = f"--goal={written(level, 'goal')}"
        for words in ([path], ["--batch", path]):
            check(*objects(run("solve", *words, goal, "--json")), level)


def test_a_paste_leaves_the_game_as_it_was(launch):
    player = launch()
    before = player.game
    for level in filter(cause, LEVELS):
        for form in (as_object, stacked):
            player.paste(form(level))
            assert player.game is before
            assert re.search(cause(level), player.session.notices.current)
            player.session.notices.dismiss()


@pytest.mark.parametrize(
    ("start", "goal", "moves"),
    [
        ("0 1 2/3 4 5/-1 6 7", None, 2),
        ("0 1 2/3 7 4/6 5 -1", "0 1 2/3 4 5/6 7 -1", 4),
        ("1 -1 2/3 4 5/6 7 0", "-1 1 2/3 4 5/6 7 0", 1),
        ("-1 7 4/3 1 2/6 5 0", "0 2 3/4 5 6/7 8 1", 16),
        ("0 8 5/4 2 3/7 6 1", "0-2-3-4-5-6-7-8-1", 16),
    ],
)
def test_minus_one_is_otherwise_the_blank(start, goal, moves):
    assert solver.solve(start, goal).moves == moves


@pytest.mark.parametrize(
    ("start", "words"), [("1 2 2/4 5 6/7 0 8", "2 is repeated"), ("1 2/4 5 6/7 0 8", "2 numbers")]
)
def test_a_goal_is_not_solved_in_place_of_a_bad_start_on_its_line(start, words):
    with pytest.raises(solver.InvalidBoardError, match=words):
        solver.solve(f"Start: {start} Goal: 1 2 3/4 5 6/7 8 0")
