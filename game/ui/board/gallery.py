"""The picture on the tiles, loaded in the background."""

from pathlib import Path

import pygame

from game.session import Session
from game.ui.board import pictures
from game.ui.board.pictures import Picture, PictureError, UnreadableError


class Gallery:
    def __init__(self, session: Session) -> None:
        self._session, self._store = session, session.storage.settings
        self._surfaces: dict[str, pygame.Surface | None] = {"none": None}

    @property
    def current(self) -> pygame.Surface | None:
        return self.get(self._session.settings.picture)

    @property
    def has_own(self) -> bool:
        return self._surfaces.get("own") is not None or self._store.picture_path.exists()

    def get(self, name: str) -> pygame.Surface | None:
        """None until it has been read."""
        if name not in self._surfaces:
            self._surfaces[name] = None
            self._session.tasks.start(lambda: self._read(name), lambda p: self._arrived(name, p))
        return self._surfaces[name]

    def take_file(self, path: Path) -> None:
        self._session.tasks.start(lambda: pictures.from_file(path), self.take)

    def take(self, picture: Picture) -> None:
        self._surfaces["own"] = _surface(picture)
        self._store.save_picture(picture.as_png)
        self._session.choose("picture", "own")

    def _read(self, name: str) -> Picture | None:
        if name != "own":
            return pictures.built_in(name)
        try:
            path = self._store.picture_path
            return pictures.from_file(path) if path.exists() else None
        except UnreadableError:
            raise
        except PictureError:
            self._store.set_picture_aside()
            return None

    def _arrived(self, name: str, picture: Picture | None) -> None:
        if picture and not self._surfaces[name]:
            self._surfaces[name] = _surface(picture)


def _surface(picture: Picture) -> pygame.Surface:
    return pygame.image.frombytes(picture.rgb, picture.size, "RGB").convert()
