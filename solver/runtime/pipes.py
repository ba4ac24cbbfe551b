"""Standard input and output when they are pipes, which have two traps on Windows."""

import errno
import os
import sys
from typing import BinaryIO


def take_standard_input() -> BinaryIO:
    """Standard input, moved out of reach of everything but the caller.

    Libraries such as numpy look at standard input as they load. On Windows that hangs for as long
    as another thread is waiting to read from it.
    """
    private = os.dup(0)
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return os.fdopen(private, "rb")


def reader_has_left(error: Exception) -> bool:
    """Whether this comes of writing to a closed pipe, which Windows calls an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and not sys.stdout.isatty()
    return isinstance(error, BrokenPipeError)
