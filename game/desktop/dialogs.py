"""The system's file chooser. Tk and SDL cannot share a process, so a child shows it."""

import os
import sys
import threading
from pathlib import Path
from typing import Literal

import platformdirs

from solver.language import language, phrase, tr, use_language
from solver.runtime import children

FileType = Literal["picture", "csv"]

_KINDS = {
    "picture": (phrase("Pictures"), "png jpg jpeg gif bmp webp tif tiff avif heic heif"),
    "csv": (phrase("CSV files"), "csv"),
}
# Loading the chooser sets its variables, so that comes first.
_HIDE_HIDDEN_FILES = """
auto_load ::tk::dialog::file::
set ::tk::dialog::file::showHiddenVar 0
"""
_open = threading.Lock()


class DialogError(RuntimeError):
    """The file chooser cannot be shown. The message is for the player."""


def usual_folder(file_type: str) -> Path:
    """Downloads or Pictures, or the home folder if there is none."""
    find = (
        platformdirs.user_downloads_path if file_type == "csv" else platformdirs.user_pictures_path
    )
    folder = find()
    return folder if folder.is_dir() else Path.home()


def choose_file(title: str, file_type: FileType) -> Path | None:
    """The file that the player chooses, or None if they cancel. It waits, so call it in a task."""
    if not _open.acquire(blocking=False):
        raise DialogError(tr("A file chooser is open already. It may be behind this window."))
    try:
        answer = children.ask(_ask, title, file_type, language())
    except OSError as error:
        raise DialogError(
            tr(
                "The file chooser needs Python's tkinter, which could not be started. "
                "Drop the file on the window instead."
            )
        ) from error
    finally:
        _open.release()
    return Path(os.fsdecode(answer)) if answer else None


def _ask(title: str, file_type: str, code: str) -> bytes:
    import tkinter
    from tkinter import filedialog

    use_language(code)
    root = tkinter.Tk(className="Slidewise")
    root.withdraw()
    root.attributes("-topmost", True)
    label, suffixes = _KINDS[file_type]
    if sys.platform not in ("win32", "darwin"):  # Tk shows a chooser of its own
        suffixes += f" {suffixes.upper()}"  # it minds the case of a name
        root.eval(_HIDE_HIDDEN_FILES)
    types = [(tr(label), [f".{suffix}" for suffix in suffixes.split()]), (tr("All files"), ["*"])]
    answer = filedialog.askopenfilename(
        title=title, filetypes=types, initialdir=usual_folder(file_type)
    )
    return os.fsencode(answer or "")
