"""The settings, and the copy of the player's own picture."""

from dataclasses import asdict

from game.pictures import Picture
from game.settings import CHOICES, Settings
from game.storage.clerk import Clerk
from game.storage.document import Document, Fields
from solver.runtime.files import replacing


def decode(fields: Fields) -> Settings:
    chosen = {name: fields[name] for name in CHOICES if name in fields}
    for name, value in chosen.items():
        if value not in CHOICES[name]:
            raise ValueError(f"{name} cannot be {value!r}")
    return Settings(**chosen)


class Preferences:
    def __init__(self, clerk: Clerk) -> None:
        self.picture_path = clerk.folder / "picture.png"
        self._clerk = clerk
        self._document = Document(clerk, clerk.folder / "settings.json", decode)

    def load(self) -> Settings:
        return self._document.read() or Settings()

    def save(self, settings: Settings) -> None:
        fields = asdict(settings)
        self._clerk.write(lambda: self._document.write(fields))

    def save_picture(self, picture: Picture) -> None:
        def write() -> None:
            with replacing(self.picture_path) as file:
                file.write(picture.as_png())

        self._clerk.write(write)

    def set_picture_aside(self) -> None:
        if self.picture_path.exists():
            self._clerk.write(lambda: self._clerk.set_aside(self.picture_path))
