"""Traffic jams and Klotskis without end."""

import json

import pytest

from game.rules.journey import levels
from game.rules.levels import another_like
from solver.analysis.starts import starts_alike
from solver.compiled import TRAY_CODE
from solver.trays.puzzle import TrayPuzzle
from solver.trays.text import from_rows
from tests.checks import run
from tests.game.screens.common import distance


def test_three_wins_offer_the_next_difficulty_and_move_to_another_computer(launch, tmp_path):
    player = launch()
    player.click("Home", "Klotski")
    played = set()
    for _ in range(3):
        player.settle()
        assert 8 <= player.level.par == distance(player.game.puzzle) <= 15
        assert "Ready for" not in player.text
        played.add(player.game.puzzle)
        player.win()
        player.frame(3)
        if len(played) < 3:
            player.press("return")
    assert "3 solved" in player.text and "in a row: 3" in player.text
    player.click("Ready for Medium?")
    player.settle()
    assert 20 <= player.level.par <= 40
    player.exported(path := tmp_path / "records.csv")
    player = launch()
    player.press("t")
    player.drop(path)
    player.settle()
    assert "3 other puzzles" in player.text
    assert player.session.keeper.tallies.of("klotski", "easy") == (3, 3)


def test_the_solver_ends_a_run_and_a_retry_counts_once(launch):
    player = launch("--kind", "klotski")
    tally = player.session.keeper.tallies.of
    player.win()
    player.press("n")
    player.until(lambda: not player.game.outcome)
    player.press("space")
    player.until(lambda: player.game.solved, 0.5)
    assert tally("klotski", "easy") == (1, 0)
    for _ in range(2):
        player.press("r")
        player.win()
    assert tally("klotski", "easy") == (2, 2)


def test_a_fresh_tray_and_its_difficulty_outlast_quitting(launch, data):
    player = launch()
    player.press("g")
    player.click("Traffic", "traffic medium", "Start")
    player.settle()
    player.press("h", "h")
    player.until(lambda: player.game.history.moves)
    before = player.game
    player.quit()
    assert json.loads((data / "game.json").read_text())["version"] == 5
    player = launch()
    assert (player.game.origin, player.game.remaining) == (before.origin, before.remaining)
    player.quit()
    assert 12 <= launch("--kind", "traffic").level.par <= 20


def test_without_compiled_code_an_easier_one_comes_and_says_so(launch, monkeypatch):
    for name in ("is_ready", "is_at_hand"):
        monkeypatch.setattr(TRAY_CODE, name, lambda *_: False)
    monkeypatch.setattr("game.supply._PATIENCE", 0)
    player = launch()
    player.session.play_endless("klotski", "hard")
    player.settle()
    assert player.level.par == distance(player.game.puzzle) < 60
    assert "easier than you asked for" in player.text


def test_a_row_that_beats_its_own_par_is_not_imported(launch, tmp_path):
    player = launch("--kind", "klotski")
    player.win()
    id = player.level.id
    path = player.exported(tmp_path / "records.csv")
    path.write_text(path.read_text().replace(id, "fresh-klotski-99"))
    player = launch()
    player.press("t")
    player.drop(path)
    assert "Left out 1" in player.text


def test_kind_goes_with_no_other_puzzle():
    refused = run("--kind", "traffic", "--size", "3")
    assert refused.returncode == 2 and "--kind" in refused.stderr


@pytest.mark.parametrize(
    ("rows", "alike"),
    [("CAAB/CAAD/.EF.", True), ("BAAC/DAAC/.FE.", True), ("CAAB/CAAD/EF..", False)],
)
def test_a_mirror_image_is_known_whatever_its_pieces_are_called(rows, alike):
    first, other = (TrayPuzzle(from_rows(r, "..../.AA./.AA.")) for r in ("BAAC/BAAD/.EF.", rows))
    assert starts_alike(first, other) == alike


def test_a_mirror_image_is_dealt_only_for_a_seed(launch):
    level = levels()["the-doorway"]
    seeded = another_like(level, 1).puzzle
    assert seeded != level.puzzle and starts_alike(seeded, level.puzzle)
    player = launch("--level", level.id)
    player.session.dealer.another_like(level)
    player.settle()
    assert player.game.puzzle == level.puzzle and "no other start" in player.text
