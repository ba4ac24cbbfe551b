"""Runs one command as a well-mannered program: no traceback, and the right exit status."""

import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pkgutil import resolve_name
from typing import NoReturn

from solver.cli.arguments import Declare, language_for, parse
from solver.cli.output import INTERRUPTED, fail
from solver.language import use_language
from solver.runtime.files import discard_unfinished
from solver.runtime.pipes import reader_has_left


def run(words: Sequence[str], declare_game: Declare) -> int:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # on Windows, the download has no console
            setattr(sys, name, io.StringIO())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every console has × and ·
    # Its threads spin while they wait for each other, which is very slow on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # importing and searching make many objects, and hardly any garbage
    try:
        use_language(language_for(words))
        arguments = parse(words, declare_game)
        _set_up_logging(debug="debug" in arguments)
        # With no command this is `game.cli.launch:launch`, which opens the window.
        status = int(resolve_name(arguments.run)(arguments))
        print(end="", flush=True)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if reader_has_left(error):
            return 0  # it has all that it wanted
        with suppress(OSError):
            return fail(error, in_json="--json" in words)
        return 4
    return status


def _set_up_logging(debug: bool) -> None:
    for package in ("solver", "game"):
        logger = logging.getLogger(package)
        logger.addHandler(logging.StreamHandler() if debug else logging.NullHandler())
        logger.setLevel(logging.DEBUG if debug else logging.WARNING)


def leave(status: int) -> NoReturn:
    """Exit once all is written, without tearing the interpreter down. That would take longer than
    most solves, and another thread may still be in compiled code."""
    discard_unfinished()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):  # a closed pipe, which a normal exit would complain about
            stream.flush()
    os._exit(status)
