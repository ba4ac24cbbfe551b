"""Child processes, for work that would stall this one. Each ends when its parent does."""

import logging
import os
import subprocess
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from queue import SimpleQueue

from solver.language import tr
from solver.runtime.pipes import take_standard_input
from solver.runtime.threads import finished_within, in_background

FLAG = "--child"  # `main.py` knows it too, since a frozen program can only start itself
_ANSWER_BEGINS = b"\0answer\0"  # whatever a library prints comes before it
REQUESTS: SimpleQueue[str] = SimpleQueue()  # in a child: the lines that its parent writes to it


def restore_library_path() -> None:
    """PyInstaller points it at the download's libraries, which can break the system's programs.

    This process still finds those libraries, since the path was read when it started.
    """
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


def start(function: Callable[..., object], *words: str, output: int) -> subprocess.Popen[bytes]:
    program = [sys.executable]
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # the child sets its own library path
    else:
        program += ["-B", "-P", "-c", f"import {__name__} as child; child.serve()"]
        search_path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH"), *sys.path]
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
    return subprocess.Popen(
        [*program, FLAG, f"{function.__module__}:{function.__name__}", *words],
        env=environment,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def ask(
    function: Callable[..., bytes], *words: str, meanwhile: Callable[[], None] = lambda: None
) -> bytes:
    """What the function returns in a child. A failure raises ChildProcessError with its cause."""
    with start(function, *words, output=subprocess.PIPE) as child:
        assert child.stdout and child.stderr
        output = in_background(child.stdout.read)
        complaint = in_background(child.stderr.read)
        while not finished_within(output, 0.03):
            meanwhile()
        if written := complaint.result().decode(errors="replace").strip():
            logging.getLogger(__name__).info("A child process wrote:\n%s", written)
        _, answered, answer = output.result().partition(_ANSWER_BEGINS)
        if child.wait() or not answered:
            last_line = written.rpartition("\n")[2]
            raise ChildProcessError(last_line or tr("exit status {status}", status=child.wait()))
    return answer


def serve() -> None:
    def listen() -> None:
        for line in parent:  # the pipe closes however the parent ends, even if it is killed
            REQUESTS.put(line.decode())
        os._exit(1)

    parent = take_standard_input()
    function, *words = sys.argv[2:]
    in_background(listen)
    try:
        answer = resolve_name(function)(*words) or b""
        sys.stdout.flush()
        sys.stdout.buffer.write(_ANSWER_BEGINS + answer)
        sys.stdout.flush()
    except Exception as error:  # left uncaught, it would open a dialogue in the Windows download
        traceback.print_exc()
        print(str(error).partition("\n")[0] or type(error).__name__, file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(0)
