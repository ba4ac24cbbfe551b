from datetime import date, timedelta
from hashlib import sha256
from statistics import mean

import pytest

import solver
from solver.tiles.daily import daily_puzzle
from tests.checks import beside, run

MONDAY = date(2027, 1, 4)


def test_a_monday_follows_the_documented_rule():
    tiles, came_from = [*range(1, 16), 0], None
    for k in range(14):
        blank = tiles.index(0)
        cells = [cell for cell in beside(blank, 4, 16) if cell != came_from]
        cell = cells[int(sha256(b"slidewise 2027-01-04 %d" % k).hexdigest(), 16) % len(cells)]
        tiles[blank], tiles[cell], came_from = tiles[cell], 0, blank
    assert list(daily_puzzle(MONDAY).start.tiles) == tiles


def test_no_days_board_ever_changes():
    year = "".join(str(daily_puzzle(MONDAY + timedelta(n)).start) for n in range(365))
    assert sha256(year.encode()).hexdigest()[:16] == "72a38ac0676c14e0"


def test_the_week_grows_harder():
    def par(day):
        return solver.solve(daily_puzzle(MONDAY + timedelta(day)).start).moves

    means = [mean(par(day + 7 * week) for week in range(12)) for day in range(7)]
    assert means == sorted(means)
    assert means[0] <= 14 < 48 < means[6]


def test_shuffle_prints_the_games_boards(launch):
    first, *rest = run("shuffle", "--size", "5x3", "--seed", 7, "--count", 3).stdout.splitlines()
    assert (first, len(set(rest))) == (str(launch("--size", "5x3", "--seed", "7").game.board), 2)
    assert run("shuffle", "--daily", "today").stdout == f"{launch('--daily').game.board}\n"
    easy = run("shuffle", "--size", 3, "--goal", "spiral", "--difficulty", "easy").stdout
    assert 6 <= solver.solve(easy, "spiral").moves <= 10


@pytest.mark.parametrize("words", ["--daily 2027-02-30", "--daily today --size 3", "--count 0"])
def test_bad_shuffles(words):
    done = run("shuffle", *words.split())
    assert (done.returncode, words.split()[0] in done.stderr) == (2, True)
