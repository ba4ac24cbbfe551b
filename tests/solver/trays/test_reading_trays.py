"""Trays as people write them: each reads as the clean one does, or is refused with its cause."""

import csv
import json
import textwrap
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import InvalidBoardError, LimitError
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop
from solver.trays import bfs, rules
from solver.trays.conventions import GoalNeededError
from solver.trays.moves import read_moves
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import is_a_tray, read_tray
from solver.trays.text import EXAMPLE, from_line, one_line
from tests.checks import SHARED, needs_shared, objects, run
from tests.trays import KLOTSKI

WALLED = "IBB#../I..LDD/JAAL../J.KEEM/FFK..M/GGHHHM"
WALLED_LINE = f"tray {WALLED} goal ....../....../....AA/....../....../...... rails"
PAINTED = "tray AAB./.CC./.DEE goal ..../..AA/.... faces rrN./.gg./.Obb rails"


def moves(*words):
    return objects(run("solve", "--tray", *words, "--json"))[0]["moves"]


def remarks_on(text):
    remarks = []
    read_tray(text, remark=remarks.append)
    return " ".join(remarks)


def test_an_x_in_a_jam_is_a_wall():
    assert moves(WALLED.replace("#", "x"), "--rails") == 60


@pytest.mark.parametrize("gap", [*"o0O空一口〇○@-_□"])
@pytest.mark.parametrize("between", ["/", "\n"])
def test_each_usual_sign_is_a_gap(gap, between):
    text = KLOTSKI.replace(".", gap).replace("/", between)
    assert is_a_tray(text)
    assert read_tray(text) == read_tray(KLOTSKI)
    goal = "..../..../..../.BB./.BB."
    assert read_tray(text, goal) == read_tray(text, goal.replace(".", gap)) == read_tray(KLOTSKI)


@pytest.mark.parametrize("soldier", "卒兵")
def test_soldiers_are_single_pieces_even_where_they_touch(soldier):
    assert moves("张曹曹马/张曹曹马/黄关关赵/黄卒卒赵/卒空空卒".replace("卒", soldier)) == 81


def test_a_tray_may_begin_with_a_dash_on_the_command_line():
    assert moves("--B---/--B---/XXB---/------/------/------", "--rails") == 2


@pytest.mark.parametrize(
    "text",
    [
        "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332",
        "IBBx..I..LDDJAAL..J.KEEMFFK..MGGHHHM",
        WALLED.replace("#", "x"),
        WALLED.replace("#", "X").replace(".", "o").replace("/", "\n"),
        json.dumps(WALLED.replace(".", "-").split("/")),
        json.dumps([list(row) for row in WALLED.split("/")], indent=1).replace('",\n  ', '", '),
        "\n".join(",".join(row) for row in WALLED.split("/")),
        "# A hard one\n" + "\n".join("\t".join(row) for row in WALLED.split("/")),
        f"```\n{WALLED_LINE}\n```",
        WALLED_LINE.replace("...", "…").upper(),
        WALLED_LINE.replace("rails", "on rails"),
        WALLED_LINE.replace("rails", "\nrails: true"),
        "Try this one!\n" + WALLED.replace("/", "\n") + "\nThanks, Bob",
        "横刀立马\n\n" + WALLED.replace("/", "\n"),
        "> IBBxooIooLDDJAAL\n> ooJoKEEMFFKooMGGHHHM",
        f"--rails --tray '{WALLED}'",
    ],
)
def test_a_jam_reads_alike_however_it_is_written(text):
    assert is_a_tray(text)
    assert read_tray(text) == from_line(WALLED_LINE)


@pytest.mark.parametrize("red", ["XX", "xx"])
def test_the_red_car_may_be_called_x(red):
    rows = "AA..../....../XXB.../..B.../....../......"
    rows = rows.lower() if red == "xx" else rows
    for text in (rows, rows.replace("/", "")):
        assert [piece.name for piece in read_tray(text).named] == [red[0]]


@given(st.integers(4, 90), st.booleans(), st.sampled_from(["", "> "]))
def test_a_shared_line_is_the_same_puzzle_however_a_chat_wraps_it(width, anywhere, quote):
    lines = textwrap.wrap(PAINTED, width)
    if anywhere:
        lines = [PAINTED[start : start + width] for start in range(0, len(PAINTED), width)]
    text = "\r\n".join(quote + line for line in lines)
    assert is_a_tray(text)
    assert (read_tray(text), remarks_on(text)) == (from_line(PAINTED), "")


@pytest.mark.parametrize("words", ["rails: false", "rails=no", "Rails off", "no rails", "rails: 0"])
def test_rails_can_be_denied(words):
    assert not read_tray(PAINTED.replace("rails", words)).rails


def test_rails_are_denied_in_json_by_a_word_too():
    assert not read_tray(json.dumps({"tray": KLOTSKI, "rails": "false"})).rails


@pytest.mark.parametrize(
    "line",
    [
        "tray Ao./0x. goal ..A/...",
        "tray Ax./... goal ..A/... rails",
        "tray 卒卒./一空A goal .../A..",
        "tray AB/C. goal BA/.. faces ーー/空.",
        "tray ABC/DE. goal BA./... faces ゴール/目標.",
    ],
)
def test_our_own_notation_with_a_goal_has_no_other_meaning(line):
    assert one_line(read_tray(line)) == line


@pytest.mark.parametrize(
    ("text", "left_out"),
    [(f"Try this tray: {PAINTED}", "Try this"), (f"{WALLED_LINE} # 60", "# 60")],
)
def test_text_that_is_left_out_is_named(text, left_out):
    assert remarks_on(text.replace("tray: tray", "tray")) == f"This text was left out: {left_out}"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("..HIDD/..HI.J/.rrG.J/BB.GEE/CCLL../FFAA..", "Which car must get out, r or A?"),
        ("AA..../....../PPB.../..B.../....../......", "Which car must get out, P or A?"),
        ("....../....../PPB.../..B.../....../......", "Which car must get out?"),
        ("....../....../.B..AA/.B..../....../......", "Where must car A get out?"),
        ("0044/1153/1153/7777/6622", "Is 7 one piece, or 4 single ones"),
        ("I..J/DGHF/DEEF/ABBC/ABBC", "Where must the 2×2 piece get to?"),
    ],
)
def test_a_doubtful_goal_is_asked_about(text, question):
    assert is_a_tray(text)
    with pytest.raises(GoalNeededError) as raised:
        read_tray(text)
    assert str(raised.value).startswith(question)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("car,orientation,col,row,length\nX,H,2,3,2", EXAMPLE),
        ("2112/2112/2332/2442/4004", EXAMPLE),
        ("1,10,10\n0,2,3", "Row 1 has '10'"),
        ("ABBC/ABBC/DEEF/DG0F/IooJ", "Is the gap o or 0?"),
        (f"{PAINTED}\n{WALLED_LINE}", "more than one tray"),
        ("60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\n" * 2, "more than one tray"),
        (PAINTED.replace("rails", "but is not on rails"), "Is this tray on rails?"),
        (PAINTED.replace("rails", "rails: maybe"), "Is this tray on rails?"),
        (PAINTED.partition("rrN")[0], EXAMPLE),
        (f"{KLOTSKI} BB../BB../..../..../....", "no part of a tray: BB../"),
    ],
)
def test_what_cannot_be_read_is_refused(text, cause):
    with pytest.raises(InvalidBoardError) as raised:
        read_tray(text)
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("横刀立马/张曹曹马/张曹曹马/黄关关赵/黄卒卒赵/卒空空卒", "Is row 1 a title?"),
        (f"{KLOTSKI}/exit", "Is row 6 a title?"),
        (f"{WALLED}/thanks", "Is row 7 a title?"),
        (f"Bob: {KLOTSKI}", "Row 1 has 'Bob:'"),
        (WALLED.replace("JAAL..", "JAAL.. <- exit"), "Row 3 has"),
        (KLOTSKI.replace(".", "x"), "has no gap"),
    ],
)
def test_words_are_never_taken_for_a_row_and_the_window_names_the_same_cause(rows, cause):
    text = rows.replace("/", "\n")
    assert is_a_tray(text)
    with pytest.raises(InvalidBoardError) as raised:
        read_tray(text)
    assert cause in str(raised.value)


@pytest.mark.parametrize("text", ["I:R J:X I:L", "I:R\nR J:L", "I:R j:l", "i:r J:L"])
def test_a_word_among_moves_is_never_skipped(text):
    with pytest.raises(InvalidBoardError, match="is not a move"):
        read_moves(read_tray(KLOTSKI), text)


def test_running_out_of_memory_is_a_limit():
    with mock.patch("solver.compiled.trays.kernels.advance", side_effect=MemoryError):
        assert run("solve", "--tray", KLOTSKI).returncode == 3
    with mock.patch("solver.compiled.trays.packing.routes", side_effect=MemoryError):
        assert run("solve", "--tray", "AB.#/.... goal ..A./....").returncode == 3
    no_memory = mock.patch.object(rules.Rules, "neighbours", side_effect=MemoryError)
    with no_memory, pytest.raises(LimitError):
        bfs.search(TrayPuzzle(read_tray(KLOTSKI)), Stop(), Progress(), 1)


@needs_shared
def test_published_files_are_read_rightly_or_refused():
    folder = SHARED / "files" / "trays"
    for row in csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        words = [folder / row["file"] if w == "FILE" else w for w in row["options"].split()]
        answers = objects(run("solve", *words, "--json"))
        is_refused = answers[0].get("error") == "invalid" and row["may be refused"] == "yes"
        assert is_refused or ",".join(str(each["moves"]) for each in answers) == row["moves"], row
