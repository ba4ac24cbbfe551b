"""The trays that the player has drawn or pasted, and their packs. Each entry has a file."""

from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from game.storage.disk import DiskThread, newest_first
from game.storage.json_file import Fields, Format, JsonFile, typed


class Entry(NamedTuple):
    """A puzzle, or a pack of several."""

    id: str
    lines: tuple[str, ...]  # one for each tray. They are read only when they are shown.
    name: str = ""  # that the player gave it
    number: int = 0  # in the order that they came, from 1. It is 0 until it has been listed.

    @property
    def is_pack(self) -> bool:
        return len(self.lines) > 1


def _decode(fields: Fields) -> Entry:
    lines = tuple(typed(fields, "trays", list))
    if set(map(type, lines)) != {str}:
        raise ValueError("its trays are not lines of text")
    return Entry("", lines, typed(fields, "name", str), typed(fields, "number", int))


_FORMAT = Format(_decode, [lambda first: {"trays": [first["tray"]], "name": "", "number": 0}])


class OwnPuzzleFiles:
    def __init__(self, disk: DiskThread) -> None:
        self._disk = disk
        self._folder = disk.folder / "drawings"
        self._gathered = self._folder / "gathered"

    def save(self, entry: Entry) -> None:
        fields = {"trays": entry.lines, "name": entry.name, "number": entry.number}
        path = self._path(entry)
        self._disk.write(path, lambda: self._file(path).write(fields))

    def delete(self, entry: Entry) -> None:
        path = self._path(entry)
        self._disk.write(path, lambda: path.unlink(missing_ok=True))

    def all(self) -> Future[list[Entry]]:
        """Every entry, the least recently changed first."""

        def read() -> list[Entry]:
            paths = reversed(newest_first(self._folder, "*.json"))
            return [e._replace(id=path.stem) for path in paths if (e := self._file(path).read())]

        return self._disk.do(read)

    def has_gathered(self) -> Future[bool]:
        """Whether the trays that earlier releases kept only as games have been given entries."""
        return self._disk.do(self._gathered.exists)

    def is_stored(self, entry: Entry) -> Future[bool]:
        return self._disk.do(self._path(entry).exists)

    def note_gathered(self, entries: list[Entry]) -> None:
        """Note it, if those entries have reached the disk."""

        def write() -> None:
            if all(self._path(entry).exists() for entry in entries):
                self._folder.mkdir(parents=True, exist_ok=True)
                self._gathered.touch()

        self._disk.write(self._gathered, write)

    def _path(self, entry: Entry) -> Path:
        return self._folder / f"{entry.id}.json"

    def _file(self, path: Path) -> JsonFile[Entry]:
        return JsonFile(self._disk, path, _FORMAT)
