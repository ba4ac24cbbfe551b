"""The settings, and the copy of the player's own picture."""

from dataclasses import asdict

from game.settings import CHOICES, Settings
from game.storage.disk import DiskThread
from game.storage.document import Document, Fields
from game.ui.board.pictures import Picture
from solver.runtime.files import replacing


def decode(fields: Fields) -> Settings:
    chosen = {name: fields[name] for name in CHOICES if name in fields}
    for name, value in chosen.items():
        if value not in CHOICES[name]:
            raise ValueError(f"{name} cannot be {value!r}")
    return Settings(**chosen)


class Preferences:
    def __init__(self, disk: DiskThread) -> None:
        self.picture_path = disk.folder / "picture.png"
        self._disk = disk
        self._document = Document(disk, disk.folder / "settings.json", decode)

    def load(self) -> Settings:
        return self._document.read() or Settings()

    def save(self, settings: Settings) -> None:
        fields = asdict(settings)
        self._disk.write(lambda: self._document.write(fields))

    def save_picture(self, picture: Picture) -> None:
        def write() -> None:
            with replacing(self.picture_path) as file:
                file.write(picture.as_png())

        self._disk.write(write)

    def set_picture_aside(self) -> None:
        if self.picture_path.exists():
            self._disk.write(lambda: self._disk.set_aside(self.picture_path))
