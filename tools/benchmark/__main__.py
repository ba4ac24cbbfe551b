"""Runs the chosen sections in scratch folders, so the user's cache and records are untouched."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from solver.cli.program import leave
from solver.compiled.patterns.resources import build_large
from solver.runtime.threads import usable_cores
from tools.benchmark import pictures, processes, screenshots, searching, trays, watching, window

# A child process inherits this one's peak memory, so those that start children come first.
SECTIONS = {
    "start": processes.start,
    "batch": processes.batch,
    "window": window.measure,
    "watching": watching.measure,
    "uncompiled": searching.uncompiled,
    "fifteen": searching.fifteen,
    "slides": searching.slides,
    "rival": searching.rival,
    "sizes": searching.sizes,
    "trays": trays.measure,
    "fresh": trays.fresh,
    "human": searching.human,
    "pictures": pictures.measure,
    "screenshots": screenshots.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.benchmark", description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)} (default: all)")
    add("--file", type=Path, action="append", default=[], help="boards, with lengths after #")
    add("--trays", type=Path, action="append", default=[], help="trays, with lengths after #")
    add("--time-limit", type=float, metavar="SECONDS", help="for each tray (default: 10)")
    add("--pictures", type=Path, metavar="FOLDER", help="default: the built-in pictures")
    add("--screenshots", type=Path, action="append", default=[], metavar="FOLDER", help="labelled")
    add("--seed", type=int, default=2026, help="for the boards made when there is no file")
    add("--threads", type=int, default=1, help="for each 4×4 board or tray (default: 1)")
    add("--rounds", type=int, default=3, help="to take the median of (default: 3)")
    add("--large", action="store_true", help="use the large tables")
    add(
        "--against",
        metavar="COMMAND",
        help="another solver to alternate with. It gets the boards on its input, and as a file at "
        '{}. It prints JSON with "seconds", or for trays its seconds on its last line',
    )
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    print(f"Python {platform.python_version()}, {platform.system()}, {usable_cores()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        options.scratch = Path(scratch)
        os.environ["SLIDEWISE_CACHE_HOME"] = os.environ["SLIDEWISE_DATA_HOME"] = scratch
        if options.large:
            build_large()
        for name in sorted(options.sections or SECTIONS, key=list(SECTIONS).index):
            SECTIONS[name](options)
    leave(0)


main()
