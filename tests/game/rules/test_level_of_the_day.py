"""A date gives the level and the start that it gave in release 1.3, whatever levels are added."""

from datetime import date, timedelta
from hashlib import sha256

import pytest

from game.rules.journey import chapters, levels
from game.rules.levels import daily_level_game, level_of_the_day
from game.storage import codec
from tests.checks import ROOT

RELEASED = (ROOT / "tests" / "samples" / "levels-of-the-day.txt").read_text().splitlines()


@pytest.mark.parametrize("line", RELEASED, ids=lambda line: line[:10])
def test_its_level_and_start(line):
    day, level, start = line.split(" ", 2)
    fields = codec.encode(daily_level_game(date.fromisoformat(day)), 0)
    assert (fields["level"], fields["start"]) == (level, start)


def test_a_new_level_in_each_chapter_changes_no_day_in_ten_years(monkeypatch):
    for chapter in chapters():
        new = chapter.levels[0]._replace(id=f"new-in-{chapter.id}", par=99)
        monkeypatch.setitem(levels(), new.id, new)
    ids = (level_of_the_day(date(2026, 1, 1) + timedelta(n)).id for n in range(3650))
    assert sha256(" ".join(ids).encode()).hexdigest().startswith("0e26dc4b2c63f3f0")
