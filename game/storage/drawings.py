"""The trays that the player has drawn in the editor, finished or not. Each has a file."""

from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from game.storage.disk import DiskThread, newest_first
from game.storage.json_file import Format, JsonFile, typed
from solver.trays.text import from_line, one_line
from solver.trays.tray import Tray

_FORMAT = Format(lambda fields: from_line(typed(fields, "tray", str)))


class Drawing(NamedTuple):
    id: str
    tray: Tray


class Drawings:
    def __init__(self, disk: DiskThread) -> None:
        self._disk = disk
        self._folder = disk.folder / "drawings"

    def save(self, drawing: Drawing) -> None:
        """Store a drawing, or delete its file if it has been cleared."""
        path = self._folder / f"{drawing.id}.json"
        if drawing.tray.pieces or drawing.tray.walls:
            fields = {"tray": one_line(drawing.tray)}
            self._disk.write(path, lambda: self._file(path).write(fields))
        else:
            self._disk.write(path, lambda: path.unlink(missing_ok=True))

    def all(self) -> Future[list[Drawing]]:
        """Every drawing, the most recently changed first."""

        def read() -> list[Drawing]:
            paths = newest_first(self._folder, "*.json")
            return [Drawing(path.stem, tray) for path in paths if (tray := self._file(path).read())]

        return self._disk.do(read)

    def _file(self, path: Path) -> JsonFile[Tray]:
        return JsonFile(self._disk, path, _FORMAT)
