"""The system's file chooser. Tk and SDL cannot share a process, so this file runs as a child."""

import logging
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import Literal

import platformdirs

Kind = Literal["picture", "csv"]

_KINDS = {
    "picture": ("Pictures", "png jpg jpeg gif bmp webp tif tiff avif"),
    "csv": ("CSV files", "csv"),
}
_open = threading.Lock()


class DialogError(RuntimeError):
    """The message is for the player."""


def usual_folder(kind: str) -> Path:
    """Downloads or Pictures, or the home folder if there is none."""
    find = platformdirs.user_downloads_path if kind == "csv" else platformdirs.user_pictures_path
    folder = find()
    return folder if folder.is_dir() else Path.home()


def choose_file(title: str, kind: Kind) -> Path | None:
    """None if the player cancels. It waits for the answer, so call it in a task."""
    if not _open.acquire(blocking=False):
        raise DialogError("A file chooser is open already. It may be behind this window.")
    try:
        pipe, command = subprocess.PIPE, [sys.executable, __file__, title, kind]
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child:
            # communicate would close the child's input, which is its signal to end.
            assert child.stdout
            assert child.stderr
            complaint, answer = child.stderr.read(), child.stdout.read()
            child.wait()
    finally:
        _open.release()
    if child.returncode:
        logging.getLogger(__name__).error("The file chooser failed: %r", complaint)
        raise DialogError(
            "The file chooser needs Python's tkinter, which could not be started. "
            "Drop the file on the window instead."
        )
    return Path(os.fsdecode(answer)) if answer else None


def _end_with_parent() -> None:
    os.read(0, 1)  # the pipe closes however the game ends, even if it is killed
    os._exit(0)


def _ask(title: str, kind: str) -> None:
    import tkinter
    from tkinter import filedialog

    root = tkinter.Tk(className="Slidewise")
    root.withdraw()
    root.attributes("-topmost", True)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    label, suffixes = _KINDS[kind]
    if sys.platform not in ("win32", "darwin"):  # Tk's own chooser minds the case of a name
        suffixes += f" {suffixes.upper()}"
    types = [(label, [f".{suffix}" for suffix in suffixes.split()]), ("All files", ["*"])]
    answer = filedialog.askopenfilename(title=title, filetypes=types, initialdir=usual_folder(kind))
    sys.stdout.buffer.write(os.fsencode(answer or ""))


if __name__ == "__main__":
    _ask(*sys.argv[1:])
