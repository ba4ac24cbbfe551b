"""The settings, and the copy of the player's own picture."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from game.settings import Settings, is_valid
from game.storage.disk import DiskThread
from game.storage.document import Document, Format
from solver.runtime.files import replacing

# Each setting is judged alone, so one odd value spoils no other. Version 2 only adds to version 1,
# whose release would take the additions for damage.
FORMAT = Format(dict, [dict])


class Preferences:
    def __init__(self, disk: DiskThread) -> None:
        self.picture_path = disk.folder / "picture.png"
        self._disk = disk
        self._asked_for = Counter[Path]()  # how often each picture has been replaced
        self._document = Document(disk, disk.folder / "settings.json", FORMAT)

    def load(self) -> Settings:
        settings, fields = Settings(), self._document.read() or {}
        for name in sorted(fields.keys() & vars(settings).keys()):
            if is_valid(name, fields[name]):
                setattr(settings, name, fields[name])
            else:
                self._disk.notices.warn_once(
                    f"settings.json has a value for {name} that is not known, "
                    "so the usual one is used. Your other settings stand."
                )
        return settings

    def save(self, name: str, value: object) -> None:
        """Change this one setting in the file, since another window may have changed others."""
        document = self._document
        self._disk.write(name, lambda: document.write((document.inspect() or {}) | {name: value}))

    def game_picture_path(self, name: str) -> Path:
        return self._disk.folder / "pictures" / f"{name}.png"

    def save_picture(self, png: Callable[[], bytes], path: Path) -> None:
        """One that has been replaced before its turn comes is not written."""

        def write() -> None:
            if self._asked_for[path] == number:  # it is slow, and other saves wait behind it
                with replacing(path) as file:
                    file.write(png())

        number = self._asked_for[path] = self._asked_for[path] + 1
        self._disk.write(path, write)

    def set_picture_aside(self) -> None:
        self._disk.do(lambda: self._disk.set_aside(self.picture_path))
