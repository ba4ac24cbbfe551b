"""Exporting and importing on the Records screen."""

import csv
import shutil

from tests.checks import ROOT, objects, run
from tests.game.screens.common import BEGUN, CORNER, pasted, stored


def test_an_export_is_imported_once_and_checked_by_replay(launch, data, tmp_path):
    shutil.copytree(ROOT / "tests" / "samples" / "v1", data)
    player = launch("--mode", "relay", "--size", "3")
    player.win()
    player.win()
    player.press("k", "n", *BEGUN, "n", "k", "t", "x")
    games = stored(player)
    player.quit()
    assert objects(run("records", "--json")) == games
    (exported,) = tmp_path.glob("slidewise-*.csv")
    rows = list(csv.reader(exported.read_text().splitlines()))
    forged = [*rows[1][:10], "LD", *rows[1][11:]]
    with exported.open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *rows[:0:-1], ["f" * 32, *forged[1:]]])
    shutil.rmtree(data)
    player = launch()
    player.press("t")
    for said in ("Imported 4 games.", "Imported 0 games. You already had 4, or had deleted them."):
        player.drop(exported)
        assert f"{said} Left out 1 that did not check. Line 6: its moves do not" in player.text
    assert sorted(stored(player), key=str) == sorted(games, key=str)
    assert stored(player)[2:] == games[2:]
    exported.write_text("a;b\n1;2")
    player.drop(exported)
    assert "has no column id" in player.text


def test_trays_move_with_the_export(launch, tmp_path):
    player = pasted(launch, CORNER)
    player.win()
    player.quit()
    player = launch("--level", "the-lift")
    player.win()
    export = player.exported(tmp_path / "all.csv")
    player = launch()
    player.press("t")
    player.drop(export)
    assert "0 games, 1 Journey result and 1 other puzzle." in player.text
    player.press("escape", "m")
    player.settle()
    assert player.session.keeper.progress == {"the-lift": (3, False, 7)}
