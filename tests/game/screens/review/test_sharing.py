"""One copy of a solve, and its replay at a friend's."""

import re
import unicodedata
from random import Random
from textwrap import fill, indent
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules.game import Mark, shuffled_game
from game.rules.modes import MODES
from game.rules.sharing import shared_game, shared_text
from solver.board import Size
from solver.engines import Request
from solver.errors import InvalidBoardError
from solver.language import use_language
from solver.runner import run as solve
from solver.tiles.goals import PRESETS, preset
from tests.checks import objects, run

SOLVE = """Slidewise · Random 3×3 · 5.700 · 3 moves · 0.53 tiles/s
Scramble: 1 2 3/4 8 5/7 0 6
Solution: DLU
Move times (ms): 0 4000 1700"""
RELAY = (
    SOLVE.replace("5.700 · 3", "6.000 · 4")
    + """
Scramble: 1 2/0 3
Solution: L
Move times (ms): 300"""
)
CHATS = [
    str,
    lambda text: text.replace("\n", " "),
    lambda text: "> " + text.replace("\n", "\r\n> "),
    lambda text: indent("\n".join(fill(line, 47) for line in text.splitlines()), "> "),
    lambda text: f"Look:\n```\n{text}\n```\nDo you like it? LOL",
]


def half_a_second(player):
    for _ in range(10):
        player.frame(0.05)


def clock(player):
    return re.search(r"\d\.\d{3}", player.text)[0]


def test_a_win_is_copied_with_all_its_figures(launch):
    player = launch("--board", "1 2 3/4 8 5/7 0 6")
    for key, seconds in (("down", 4), ("left", 1.7), ("up", 0)):
        player.queue_key(key)
        player.frame(0)
        player.frame(seconds)
    player.click("Copy solve")
    expected = SOLVE.replace("Random", "Your").replace("/s", "/s · unranked")
    assert player.clipboard == expected
    for way in (["t", "Game 1"], ["v"], []):
        player.clipboard = ""
        player.press(*way[:1])
        player.settle()
        player.click(*way[1:], "Copy solve") if way else player.press("ctrl+shift+c")
        assert player.clipboard == expected
        player.press("escape")


def test_a_friend_watches_it_with_its_clock_running_and_loses_nothing(launch):
    player = launch("--size", "4")
    player.press("left", "right", "up", "down")
    own = player.game
    player.paste(SOLVE)
    assert "A shared solve" in player.text and "3 moves in 5.700 · 0.53 tiles/s" in player.text
    seen = []
    player.frame(0.25)
    for _ in range(14):
        half_a_second(player)
        seen.append((re.search(r"(\d) / 3", player.text)[1], float(clock(player))))
    assert [step for step, _ in seen] == [*"01111111122233"]
    assert [seconds for _, seconds in seen] == pytest.approx(
        [0, *(0.25 + n / 2 for n in range(11)), 5.7, 5.7], abs=0.06
    )
    player.click("By stage")
    assert re.search(r"The last three tiles 5\.70 ", player.text)
    player.press("escape")
    assert player.game is own
    assert player.session.storage.records.everything().result() == []


@given(
    st.sampled_from(list(MODES.values())),
    st.sampled_from([Size(2, 2), Size(3, 3), Size(5, 2)]),
    st.sampled_from(PRESETS),
    st.sampled_from(["en", "ja"]),
    st.sampled_from(CHATS),
    st.integers(),
)
def test_any_solve_comes_through_a_chat_whole(mode, size, goal, code, chat, seed):
    random = Random(seed)
    game = shuffled_game(preset(size, goal), mode, random, boards=3)
    now = 0
    while not (game.solved or game.outcome):
        for cell in solve(Request(game.remaining, "human")).path[1:]:
            game.make_moves([cell], now := now + random.choice([0, 0.07, 3.1]))
    game.declare(now + 1)
    use_language(code)
    theirs = shared_game(chat(shared_text(game)))
    assert theirs.clock.banked == pytest.approx(game.clock.banked * mode.has_clock)
    for sent, got in zip(game.legs, theirs.legs, strict=True):
        assert (got.puzzle, got.full_path) == (sent.puzzle, sent.full_path)
        assert got.times == sent.times or not game.clock.banked


def test_without_its_times_it_is_replayed_evenly(launch):
    player = launch()
    player.paste(SOLVE.removesuffix(" 1700"))
    assert "Some move times are missing" in player.text
    for _ in range(9):
        half_a_second(player)
    assert ("2 / 3" in player.text, float(clock(player))) == (True, pytest.approx(3.5, abs=0.06))


@pytest.mark.parametrize(
    "text",
    [
        SOLVE.replace("DLU", "DL"),
        SOLVE.replace("DLU", "LDU"),
        SOLVE.split("Solution")[0],
        *("\n".join(RELAY.splitlines()[:lines]) for lines in (4, 6)),
    ],
)
def test_one_that_was_cut_short_or_changed_is_refused(text):
    with pytest.raises(InvalidBoardError, match="does not add up"):
        shared_game(text)


@pytest.mark.parametrize("text", [SOLVE, SOLVE.replace("Scramble: ", "スクランブル：")])
def test_the_command_line_reads_its_scramble(text):
    assert objects(run("solve", text, "--json"))[0]["start"] == [1, 2, 3, 4, 8, 5, 7, 0, 6]


def test_a_run_shows_its_totals_and_which_board_is_playing(launch):
    player = launch()
    player.paste(RELAY)
    player.settle()
    assert "4 moves in 6.000" in player.text and "Board 1 of 2" in player.text


def test_its_heading_may_be_left_out():
    assert shared_game(SOLVE.partition("\n")[2]).clock.banked == 5.7


@pytest.mark.parametrize(
    ("text", "time", "added"),
    [
        (SOLVE.replace("5.700", "0.570"), "0.570", "5.700"),
        (SOLVE.replace("5.700", "1:05.700"), "1:05.700", "5.700"),
        (SOLVE.removesuffix("00"), "5.700", "4.017"),
        (SOLVE.replace("5.700", "0.570").removesuffix(" 1700"), "0.570", "4.000"),
        (SOLVE.replace("Random 3×3 · 5", "Blind 3×3 · 4"), "4.700", "5.700"),
        ("Blind luck! " + SOLVE.replace("5.700", "9.000"), "9.000", "5.700"),
        (RELAY.replace("6.000", "7.000"), "7.000", "6.000"),
    ],
)
def test_a_time_that_contradicts_the_move_times_is_refused(text, time, added):
    with pytest.raises(InvalidBoardError, match=f"time is {time}, but .* add up to {added}"):
        shared_game(text)


@pytest.mark.parametrize("time", ["5.699", "5.701"])
def test_the_time_may_be_rounded_the_other_way(time):
    assert shared_game(SOLVE.replace("5.700", time)).history.times == [0, 4000, 5700]


@pytest.mark.parametrize("code", ["en", "ja"])
def test_a_blind_solve_keeps_its_clock_and_its_help(launch, code):
    player = launch("--board", "1 2 3/4 8 5/7 0 6", "--mode", "blind")
    player.game.mark(Mark.HINT)
    player.win()
    player.frame(2)
    player.press("return")
    use_language(code)
    text = shared_text(player.game)
    use_language("en")
    player.paste(text)
    assert "A shared solve, with help" in player.text
    assert f"3 moves in {player.game.clock.banked:.3f}" in player.text
    assert shared_game(text).history.times == [0, 100, 200]


@pytest.mark.parametrize("note", ["", " · unranked"])
def test_a_solve_without_help_is_not_said_to_have_had_any(launch, note):
    player = launch()
    text = SOLVE.replace("tiles/s", f"tiles/s{note}")
    player.paste(f"I did the last one with help.\n{text}")
    assert ("A shared solve" in player.text, "with help" in player.text) == (True, False)


def test_a_huge_text_is_judged_by_its_beginning():
    with mock.patch("unicodedata.normalize", wraps=unicodedata.normalize) as normalize:
        with pytest.raises(InvalidBoardError, match="limited to 200,000 characters"):
            shared_game(SOLVE + " 1" * 500_000)
        assert shared_game("あ" * 1_000_000) is None
    assert max(len(call.args[1]) for call in normalize.call_args_list) <= 200_000
