"""How often a whole screenshot or photo is read wholly right, with no help."""

import csv
import time
from argparse import Namespace
from collections import defaultdict

from solver.errors import InvalidBoardError
from solver.pictures.files import from_file
from solver.pictures.reading import is_sure, read
from tools.benchmark.common import report


def measure(options: Namespace) -> None:
    """Each folder has a `labels.tsv`, with the columns file, kind, medium and board.
    A picture of the kind `none` has no puzzle, and is right if it is refused."""
    for folder in options.screenshots:
        with (folder / "labels.tsv").open(encoding="utf-8") as file:
            labels = list(csv.DictReader(file, delimiter="\t"))
        results = defaultdict(list)
        for label in labels:
            began = time.perf_counter()
            try:
                reading = read(from_file(folder / label["file"]).as_image())
                right = str(reading.puzzle.start) == label["board"]
                sure = is_sure(reading)
            except InvalidBoardError:
                right = label["kind"] == "none"
                sure = False
            seconds = time.perf_counter() - began
            results[label["kind"], label["medium"]].append((label["file"], right, sure, seconds))
        for (kind, medium), rows in sorted(results.items()):
            wrong = [name for name, right, _, _ in rows if not right]
            report(
                f"{folder.name}: {len(rows)} {kind}, {medium}",
                f"{len(rows) - len(wrong)} wholly right",
                f"{sum(right and sure for _, right, sure, _ in rows)} of them sure",
                f"{sum(sure and not right for _, right, sure, _ in rows)} wrong and sure",
                f"slowest {max(seconds for *_, seconds in rows):.2f} s",
                f"wrong: {' '.join(wrong) or 'none'}",
            )
