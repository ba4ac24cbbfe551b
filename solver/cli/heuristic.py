"""`compare --heuristic`: a function from the user's own file."""

import runpy
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path

from solver.cli.arguments import UsageError
from solver.engines import METHODS
from solver.language import tr
from solver.methods.own_heuristic import Heuristic, checked_estimate


def load_heuristic(argument: str) -> dict[str, Heuristic]:
    """The function that `FILE.py:NAME` names, by its name. Its errors become the user's."""
    file, _, name = argument.rpartition(":")
    if not (file and name.isidentifier()):
        raise UsageError(tr("Give the heuristic as a file and a function, as in homework.py:mine."))
    if name in METHODS:
        raise UsageError(tr("A method is called {name} already. Rename your function.", name=name))
    path = Path(file)
    if not path.is_file():
        raise UsageError(tr("There is no file {argument}.", argument=file))
    sys.path.append(str(path.resolve().parent))  # for the files that it imports
    try:
        with redirect_stdout(sys.stderr):  # what it prints must not get into a CSV
            function = runpy.run_path(file).get(name)
    except (Exception, SystemExit) as error:
        raise _blamed(file, error) from error
    if not callable(function):
        raise UsageError(tr("{file} has no function called {name}.", file=file, name=name))

    def heuristic(tiles: tuple[int, ...], goal: tuple[int, ...]) -> float:
        try:
            return checked_estimate(function(tiles, goal))
        except (Exception, SystemExit) as error:
            raise _blamed(file, error) from error

    return {name: heuristic}


def _blamed(file: str, error: BaseException) -> UsageError:
    """An error that names the last line of that file which it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    place = f"{file}:{lines[-1]}" if lines else file
    return UsageError(f"{place}: {type(error).__name__}: {error}")
