"""The records as a CSV file."""

import csv
import io
from collections.abc import Sequence
from datetime import date
from itertools import count
from pathlib import Path

import platformdirs

from game.storage.records import NAMES, Record
from solver.runtime.files import replacing


def export(records: Sequence[Record]) -> Path:
    """Write a new file in the Downloads folder, or the home folder if there is none."""
    downloads = platformdirs.user_downloads_path()
    folder = downloads if downloads.is_dir() else Path.home()
    names = (f"slidewise-{date.today()}{f'-{n}' if n > 1 else ''}.csv" for n in count(1))
    path = next(folder / name for name in names if not (folder / name).exists())
    try:
        with replacing(path) as file:
            text = io.TextIOWrapper(file, "utf-8", newline="")
            writer = csv.writer(text)
            writer.writerow((*NAMES, "tiles_per_second"))
            writer.writerows((*record, round(record.pace, 2)) for record in records)
            text.detach()
    except OSError as error:
        raise OSError(f"Cannot write {path}: {error.strerror}.") from None
    return path
