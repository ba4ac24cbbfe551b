import json
import re
from datetime import date
from string import Formatter
from unicodedata import east_asian_width

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from game.desktop import fonts, system
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.theme import THEMES
from solver.language import FOLDER, use_language, written_date
from tests.checks import ROOT, examples, run
from tools.messages import read, template

JAPANESE = [message for message in read(FOLDER / "ja.po") if message.id]


def forms(text):
    return [text] if isinstance(text, str) else text


def fields(text):
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.po")), ids=lambda path: path.stem)
def test_no_translation_is_missing_or_stale_and_the_fields_match(path):
    messages = [message for message in read(path) if message.id]
    assert {(m.context, m.id) for m in messages} == {(m.context, m.id) for m in template() if m.id}
    for message in messages:
        assert not message.fuzzy
        for form in forms(message.string):
            assert form and fields(form) == fields(forms(message.id)[-1]), message.id


@pytest.mark.parametrize("weight", ["Regular", "Bold"])
def test_the_font_has_every_letter(weight):
    font = pygame.font.Font(ROOT / "assets" / "fonts" / f"NotoSansJP-{weight}.otf", 40)
    use_language("ja")
    dates = [
        written_date(date(2027, 1, n), each) for n in range(1, 8) for each in ("EEEE", "yMMMd")
    ]
    letters = set("".join([*dates, *(form for m in JAPANESE for form in forms(m.string))])) - {"\n"}
    assert [letter for letter in letters if fonts.lacking(font, letter)] == []
    assert fonts.lacking(font, "鰯") == 1


@examples(150)
@given(st.sampled_from([forms(m.string)[0] for m in JAPANESE]), st.integers(140, 400))
def test_lines_wrap_without_spaces_and_none_begins_with_a_stop(text, width):
    canvas = Canvas(pygame.Surface((880, 640)), THEMES["light"])
    canvas.paragraph(text, Box(0, 0, width, 600))
    assert "".join(text.split()) == "".join("".join(line for line, _ in canvas.texts).split())
    assert not any(line[0] in "。、" or place.w > width + 1 for line, place in canvas.texts)


@given(
    st.sampled_from(
        ["最短は128手で、2.5ミリ秒と16マス、3か所です。", "It takes 128 moves, 35 MB and 2.5 ms."]
    ),
    st.integers(70, 260),
)
def test_a_line_never_breaks_between_a_number_and_its_unit(text, width):
    canvas = Canvas(pygame.Surface((880, 640)), THEMES["light"])
    canvas.paragraph(text, Box(0, 0, width, 600))
    assert not any(line[-1].isdigit() for line, _ in canvas.texts)


def test_a_goal_and_the_time_of_a_search_have_their_japanese_names():
    assert "渦巻き" in run("solve", "2 8 3/1 6 4/7 0 5", "--language", "ja").stderr
    assert "実行時間" in run("compare", "1 2/0 3", "--language", "ja").stdout


def test_the_window_follows_the_system_until_a_language_is_chosen(launch, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr:ja_JP.UTF-8")
    monkeypatch.setattr(system, "system_language", system.system_language.__wrapped__)
    player = launch("--board", "1 2/0 3")
    assert (player.title, "自動で解く" in player.text) == ("Slidewise 2×2 · 0手", True)
    with pytest.raises(solver.InvalidBoardError, match="is repeated"):
        solver.solve("1 2/2 0")
    player.press("o")
    player.click("English")
    assert "Settings" in player.text
    player.quit()
    assert launch().title == "Slidewise 2×2 · 0 moves"


def test_the_terminal_is_in_english_unless_it_is_asked(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja")
    assert "Shortest: 1 move" in run("solve", "1 2/0 3").stdout
    assert "最短手順：1手" in run("solve", "1 2/0 3", "--language", "ja").stdout
    assert "重複" in run("--language", "ja", "solve", "1 2/2 0").stderr
    answer = run("solve", "1 2/2 0", "--language", "ja", "--json").stdout
    assert "is repeated" in json.loads(answer)["message"]
    assert run("levels", "--language", "xx").returncode == 2


@pytest.mark.parametrize(
    "words",
    [
        "solve --method x",
        "solve --goal",
        "solve --json=1",
        "solve --t 1",
        "solve --watch --jso",
        "shuffle --seed x",
        "shuffle --count 0",
        "levels x",
        "x",
        "--help",
        "solve --help",
    ],
)
def test_argparse_speaks_japanese_too(words):
    printed = run("--language", "ja", *words.split())
    said = printed.stdout + printed.stderr
    english = r"argument|usage|option|invalid|choose|expected|default|show|allowed"
    assert (re.search("[ぁ-ん]", said) is not None, re.findall(english, said)) == (True, [])


def test_japanese_says_unsolvable_first_and_has_no_space_after_a_stop():
    said = run("solve", "1 2 3/4 5 6/8 7 0", "--language", "ja").stderr
    assert said.startswith("この盤面は解けません。7と8を")
    assert "spiral" in said and "。 " not in said


def test_the_columns_of_compare_line_up_in_japanese():
    lines = run("compare", "1 2/0 3", "--language", "ja").stdout.splitlines()
    widths = {sum(1 + (east_asian_width(letter) in "WF") for letter in line) for line in lines}
    assert (len(lines), len(widths)) == (6, 1)


def test_a_missing_file_and_a_mistyped_option_say_what_helps():
    assert "ファイルがありません" in run("solve", "--batch", "no.txt", "--language", "ja").stderr
    assert "compare --help" in run("compare", "--bacth", "boards.txt").stderr
