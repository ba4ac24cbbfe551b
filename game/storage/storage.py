"""The data folder, and the parts that read and write it."""

import os
from pathlib import Path

import platformdirs

from game.notices import Notices
from game.storage.disk import DiskThread
from game.storage.finished import FinishedPictures
from game.storage.own_puzzles import OwnPuzzleFiles
from game.storage.preferences import Preferences
from game.storage.records.records import Records
from game.storage.saves import Saves
from solver.runtime.files import sweep_partial_files


def default_folder() -> Path:
    if chosen := os.environ.get("SLIDEWISE_DATA_HOME"):
        return Path(chosen) / "slidewise"
    return platformdirs.user_data_path("slidewise", appauthor=False)


class Storage:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or default_folder()
        self.notices = Notices()
        self._disk = DiskThread(self.folder, self.notices)
        self.settings = Preferences(self._disk)
        self.finished = FinishedPictures(self._disk)
        self.own_puzzles = OwnPuzzleFiles(self._disk)
        self.saves = Saves(self._disk)
        self.records = Records(self._disk)
        self._disk.do(self._sweep)

    def _sweep(self) -> None:
        for folder in (self.folder, *self.folder.glob("*/")):
            sweep_partial_files(folder)

    def close(self) -> bool:
        """Finish writing, and say whether everything is on the disk."""
        self.records.close()
        # A win that the database has not taken is safe in a file of its own, if that was written.
        return self._disk.close()
