"""All that the commands print, and all that the window copies, can be pasted back."""

import json
from datetime import date

import pytest

from game.rules.journey import levels
from solver import InvalidBoardError
from solver.language import languages
from solver.notation import read_puzzle
from tests.checks import run

START = "2 8 3/1 6 4/7 0 5"
USUAL = "4 1 3/7 2 5/8 0 6"


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("options", [[], ["--watch"], ["--method", "human"]])
def test_a_whole_solution_is_replayed_to_its_goal(launch, language, options):
    printed = run("solve", START, "--goal", "spiral", "--language", language, *options).stdout
    assert read_puzzle(printed) == read_puzzle(START, "spiral")
    player = launch()
    player.press(*["left", "right", "up", "down"] * 3)
    player.paste(printed)
    player.settle()
    assert ("is kept" in player.text, "is back" in player.text) == (True, False)
    assert str(player.game.puzzle.start) == START
    player.until(lambda: player.game.solved, 0.5)


@pytest.mark.parametrize("language", languages())
def test_each_line_of_a_solution(launch, language):
    _, board, *moves = run("solve", USUAL, "--language", language).stdout.splitlines()
    in_a_batch = run("solve", "--batch", "-", "--language", language, stdin=USUAL.encode()).stdout
    player = launch()
    for text in [*moves, "\n".join(moves), in_a_batch]:
        player.paste(board)
        assert (str(player.game.board), player.playback) == (USUAL, None)
        player.paste(text)
        player.until(lambda: player.game.solved, 0.5)
    for line in moves[1:]:
        with pytest.raises(InvalidBoardError, match="where a board is wanted"):
            read_puzzle(line)


@pytest.mark.parametrize("board", ["1 2 3/4 0 5/7 8 6", "1 2 3\n4 _ 5\n7 8 6"])
@pytest.mark.parametrize(
    "moves", ["LU", "ＬＵ", "left, up", "5 6", "動かすタイル： ５、６", "Moves: L U"]
)
def test_a_board_with_its_moves_on_the_next_line(launch, board, moves):
    player = launch()
    player.paste(f"{board}\n{moves}\n")
    player.until(lambda: player.game.solved, 0.5)
    assert (str(player.game.puzzle.start), player.game.history.moves) == ("1 2 3/4 0 5/7 8 6", 2)


def test_a_blank_path_for_another_board_is_refused(launch):
    player = launch("--board", USUAL)
    player.paste("Blank path: 6 7 8")
    assert ("for another board" in player.text, player.playback) == (True, None)


def test_a_level_is_read_rightly_or_named(launch):
    player = launch()
    named = 0
    for line in run("levels", "--json").stdout.splitlines():
        level = levels()[json.loads(line)["id"]]
        try:
            puzzle = read_puzzle(line)
        except InvalidBoardError as error:
            named += f"--level {level.id}," in str(error)
            player.app.screens.screen.paste(line)
            assert player.level == level
        else:
            assert (puzzle.start, puzzle.goal) == (level.puzzle.start, level.puzzle.goal)
            assert len(set(level.puzzle.kinds_on(puzzle.start)) - {-1}) == puzzle.size.cells
    assert named > 20


def test_a_shared_daily_and_a_line_of_an_average(launch):
    player = launch()
    player.paste("Slidewise daily 2025-03-04 · 30 moves (par 20) · 0:41 · ★★★")
    assert player.game.origin.day == date(2025, 3, 4)
    player.paste(f"3. (1:05.250)  {USUAL}")
    assert str(player.game.board) == USUAL


@pytest.mark.parametrize("count", [3, 40, 500])
@pytest.mark.parametrize("between_rows", ["/", "\n"])
def test_many_boards_are_called_that(tmp_path, count, between_rows):
    boards = run("shuffle", "--count", count, "--seed", 1).stdout.splitlines()
    path = tmp_path / "boards.txt"
    path.write_text("\n\n".join(boards).replace("/", between_rows))
    assert "These are several boards" in run("compare", path).stderr
