"""A game's boards and moves as four columns of text, with `;` between the boards of a run.

The CSV export has this form, and so had the database before version 4. Nothing is replayed here.
"""

import json
from collections.abc import Mapping
from itertools import accumulate

from game.storage.codec import DEFAULTS
from game.storage.json_file import Fields

NAMES = ("start", "goal", "slides", "times")


def packed(fields: Fields) -> str:
    """A game's fields as JSON, in one form only, so that the same game gives the same text."""
    given = {name: value for name, value in fields.items() if value != DEFAULTS.get(name)}
    return json.dumps(given, sort_keys=True, separators=(",", ":"))


def to_columns(fields: Fields) -> dict[str, str]:
    played = [*fields.get("legs", []), fields]
    boards = [*played, *fields.get("upcoming", [])]

    def joined(name: str, of: list[Fields]) -> str:
        return ";".join(board.get(name, "") for board in of)

    return {
        "start": joined("start", boards),
        "goal": joined("goal", boards),
        "slides": joined("slides", boards),
        "times": joined("times", played).lstrip(";"),
    }


def from_columns(columns: Mapping[str, str], splits: list[float]) -> Fields:
    """A run has a split for each board that was solved. Raises `ValueError` if they do not fit."""
    parts = (columns[name].split(";") for name in ("start", "goal", "slides"))
    boards: list[Fields] = [
        {"start": start, "goal": goal, "slides": directions}
        for start, goal, directions in zip(*parts, strict=True)
    ]
    present = min(len(splits), len(boards) - 1)
    legs = boards[:present]
    upcoming = boards[present + 1 :]
    if any(board.pop("slides") for board in upcoming):
        raise ValueError("a board was played out of turn")
    # A run from version 2 has the times of its last board only.
    times = [""] * present + columns["times"].split(";")
    for board, its_times in zip(boards, times[-(present + 1) :], strict=False):
        board["times"] = its_times
    for leg, ended in zip(legs, accumulate(splits), strict=False):
        leg["ended"] = round(ended, 3)
    return boards[present] | {"legs": legs, "upcoming": upcoming}
