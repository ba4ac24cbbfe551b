"""The player's own trays, and packs."""

import json
import shutil

import pygame
import pytest

from tests.checks import ROOT
from tests.game.screens.common import CORNER, carry, pasted
from tests.trays import KLOTSKI

JAMS = [
    "02 oooooooooBooAAoBoooooooooooooooooooo 20",
    "03 ooooooooCBooAACBoooooooooooooooooooo 70",
    "02 ooooooooooBoAAooBoooxooooooooooooooo 20",
]


def shelf(player):
    player.app.screens.open("my-puzzles")
    player.frame()
    player.settle()
    player.settle()
    return player.session.my_puzzles.entries


def unfinished(player):
    player.settle()
    return player.session.storage.saves.earlier(50).result(60)


def test_a_tray_that_is_pasted_twice_is_there_once_with_its_par_and_best(launch):
    player = pasted(launch, CORNER)
    player.paste(CORNER)
    player.press("n")
    player.paste(CORNER)
    player.settle()
    player.win()
    moves = player.game.history.moves
    assert (len(shelf(player)), unfinished(player)) == (1, [])
    assert f"Puzzle 1 Par {moves} Your best {moves} ★★★" in player.text


def test_an_attempt_goes_on_from_the_shelf(launch):
    player = pasted(launch, "tray AB./C.. goal ..A/...")
    carry(player, 1, 5)
    player.press("n")
    shelf(player)
    player.click("Puzzle 1")
    player.settle()
    assert (player.game.history.moves, unfinished(player)) == (1, [])


def test_renaming_and_deleting_are_kept_and_can_be_undone(launch):
    player = pasted(launch, CORNER)
    shelf(player)
    player.click("More for Puzzle 1", "Rename")
    for letter in "N{x} 花x":
        player.queue_key(letter.lower() if letter in "Nx" else "space")  # these are no commands
        player.post(pygame.TEXTINPUT, text=letter)
    player.press("backspace", "return")
    player.click("More for N{x} 花", "Copy for a friend")
    assert player.clipboard == CORNER
    player.click("More for N{x} 花", "Delete")
    assert shelf(player) == []
    player.click("Home", "My puzzles", "Undo deleting")
    player.quit()
    player = launch()
    player.settle()
    assert "N{x} 花" in player.text
    shelf(player)
    player.click("More for N{x} 花", "Delete")
    player.quit()
    assert shelf(launch()) == []


def test_editing_changes_that_puzzle_and_keeps_its_name(launch):
    player = pasted(launch, CORNER)
    (before,) = shelf(player)
    player.click("More for Puzzle 1", "Edit", "Rails")
    (after,) = shelf(player)
    assert after == before._replace(lines=(f"{CORNER} rails",))


def test_the_own_trays_of_release_1_3_are_there_until_they_are_deleted(launch, data):
    shutil.copytree(ROOT / "tests" / "samples" / "v4", data)
    games = (json.loads(path.read_text()) for path in data.glob("earlier/*"))
    own = {game["start"] for game in games if game["level"] == "own"}
    player = launch()
    records = player.session.storage.records.levels().result()
    own |= {record.start for record in records if record.level == "own"}
    assert sorted(entry.lines[0] for entry in shelf(player)) == sorted(own) and len(own) > 1
    player.session.my_puzzles.delete(shelf(player)[0])
    player.quit()
    assert len(shelf(launch())) == len(own) - 1


def test_a_drawing_of_release_1_4_is_there(launch, data):
    (data / "drawings").mkdir(parents=True)
    (data / "drawings" / "a.json").write_text(json.dumps({"tray": CORNER, "version": 1}))
    assert [(each.lines, each.number) for each in shelf(launch())] == [((CORNER,), 1)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dropped_file_is_a_pack_to_play_through(launch, tmp_path, encoding):
    lines = ["# three jams", *JAMS[:2], "", "AAB/oops", JAMS[0], JAMS[2]]
    (path := tmp_path / "Rush.txt").write_bytes("\r\n".join(lines).encode(encoding))
    player = launch()
    player.drop(path)
    player.settle()
    assert (
        "3 puzzles. Left out 1 that came twice. Left out 1 that did not check. Line 5:"
        in player.text
    )
    player.click("Play")
    player.settle()
    player.win()
    player.press("return")
    player.settle()
    assert "Rush 2 / 3" in player.text and player.level.par == 3
    player.quit()
    player = launch()
    player.drop(path)
    assert len(shelf(player)) == 1
    shelf(player)
    assert "Rush 3 puzzles 1 solved" in player.text


def test_a_pack_over_the_limit_is_refused(launch, tmp_path):
    (path := tmp_path / "all.txt").write_text("\n".join(JAMS * 40_000))
    player = launch()
    player.drop(path)
    assert "up to 5,000 puzzles" in player.text and not player.session.my_puzzles.entries


def test_a_tray_with_its_goal_on_the_next_line_is_no_pack(launch):
    player = pasted(launch, f"tray {KLOTSKI}\ngoal ..../..../..../.BB./.BB.")
    assert (player.screen, player.level.par) == ("play", 81)


def test_a_damaged_line_is_named(launch, data):
    (data / "drawings").mkdir(parents=True)
    fields = {"trays": ["tray A goal"], "name": "Mine", "number": 1, "version": 2}
    (data / "drawings" / "a.json").write_text(json.dumps(fields))
    player = launch()
    shelf(player)
    player.click("Mine")
    assert "Damaged" in player.text and "cannot be played" in player.text
