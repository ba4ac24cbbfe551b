"""The picture on the tiles: where it comes from, and the part of it that the board shows."""

import hashlib
import threading
from collections.abc import Callable
from functools import lru_cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import pygame

from game.desktop import clipboard, dialogs
from game.main_session import MainSession
from game.rules.game import new_id
from game.settings import EARNED_PICTURES, PICTURES
from solver.errors import InvalidBoardError
from solver.language import tr
from solver.notation.printed import is_export
from solver.notation.text import LONGEST, decode, read_file
from solver.pictures import files
from solver.pictures.files import Picture, PictureError, UnreadableError

OnPicture = Callable[[Picture], object]
OnText = Callable[[str | bytes], object]
Shape = tuple[int, int]  # a width and a height

MOST_ZOOM = 4.0
BUILT_IN = (*PICTURES, *EARNED_PICTURES)
_SPARE = 3  # whole pictures in memory, besides those in use
_THUMBNAIL = 256  # pixels


class Crop(NamedTuple):
    """`x` and `y` run from 0, at the picture's left or top, to 1, as far as the crop can go."""

    x: float = 0.5
    y: float = 0.5
    zoom: float = 1.0

    def _sides(self, picture: Shape, board: Shape) -> tuple[float, float]:
        tile = min(picture[0] / board[0], picture[1] / board[1]) / self.zoom
        return tile * board[0], tile * board[1]

    def rect(self, picture: Shape, board: Shape) -> pygame.Rect:
        w, h = (max(round(side), 1) for side in self._sides(picture, board))
        return pygame.Rect(round(self.x * (picture[0] - w)), round(self.y * (picture[1] - h)), w, h)

    def moved(self, across: float, down: float, picture: Shape, board: Shape) -> "Crop":
        """The crop, moved by these fractions of its own width and height."""
        w, h = self._sides(picture, board)
        x, y = _along(self.x, across * w, picture[0] - w), _along(self.y, down * h, picture[1] - h)
        return Crop(x, y, self.zoom)

    def zoomed(self, zoom: float, picture: Shape, board: Shape) -> "Crop":
        """The crop, zoomed about its middle as far as the picture's edges allow."""
        new = Crop(zoom=min(max(zoom, 1.0), MOST_ZOOM))
        w, h = self._sides(picture, board)
        new_w, new_h = new._sides(picture, board)
        across, down = (self.x - 0.5) * (picture[0] - w), (self.y - 0.5) * (picture[1] - h)
        return new.moved(across / new_w, down / new_h, picture, board)


def _along(place: float, pixels: float, spare: float) -> float:
    return min(max(place + pixels / spare, 0.0), 1.0) if spare >= 0.5 else place


class Gallery:
    def __init__(self, session: MainSession, on_export: Callable[[Path], object]) -> None:
        self._session = session
        self._on_export = on_export
        self._store = session.storage.settings
        self._surfaces: dict[str, pygame.Surface | None] = {}  # the latest few
        self._thumbnails: dict[str, pygame.Surface | None] = {"none": None}
        self._loading = threading.Lock()  # one at a time, or an album would take every core
        self.album: list[str] = []  # the player's own, once `read_album` has them
        self.removed: dict[str, Picture] = {}  # until the game is closed, they can be put back

    @property
    def current(self) -> pygame.Surface | None:
        """The tiles' picture, cropped to the board. It is one object until something changes."""
        if own := self._session.game.origin.picture:
            return self.get(own)
        if self._session.game.origin.has_own_tiles:
            return None
        whole = self.get(self._session.settings.picture)
        return whole and _part(whole, self.crop, self._session.game.puzzle.size)

    @property
    def is_tall(self) -> bool:
        """Whether the chosen picture, uncropped, is higher than it is wide."""
        whole = self.get(self._session.settings.picture)
        return bool(whole and whole.get_height() > whole.get_width())

    @property
    def crop(self) -> Crop:
        settings = self._session.settings
        return Crop(*settings.picture_crops.get(settings.picture, ()))

    def keep_crop(self, crop: Crop) -> None:
        settings = self._session.settings
        self._session.choose("picture_crops", settings.picture_crops | {settings.picture: [*crop]})

    def get(self, name: str) -> pygame.Surface | None:
        """The whole picture of that name, or None until it has been read."""
        if name == "none":
            return None
        if name not in self._surfaces:
            self._cache(name, None)
            self._session.tasks.start(lambda: self._read(name), lambda p: self._arrived(name, p))
        return self._surfaces[name]

    def thumbnail(self, name: str) -> pygame.Surface | None:
        """A small copy of the picture of that name, or None until it has been read."""

        def read() -> Picture | None:
            with self._loading:
                picture = self._read(name)
            return picture and _small(picture)

        def arrived(small: Picture | None) -> None:
            self._thumbnails[name] = self._thumbnails[name] or (small and surface_of(small))

        if name not in self._thumbnails:
            self._thumbnails[name] = None
            self._session.tasks.start(read, arrived)
        return self._thumbnails[name]

    def sharp_enough(self, name: str, pixels: int) -> pygame.Surface | None:
        """A picture to draw `pixels` wide: its thumbnail if that will do, since it is quicker."""
        return self.thumbnail(name) if pixels <= 1.25 * _THUMBNAIL else self.get(name)

    def _cache(self, name: str, surface: pygame.Surface | None) -> None:
        in_use = self._session.game.origin.picture, self._session.settings.picture
        for old in [old for old in self._surfaces if old not in in_use][:-_SPARE]:
            del self._surfaces[old]
        self._surfaces[name] = surface

    def read_album(self) -> None:
        def arrived(names: list[str]) -> None:
            self.album = [n for n in dict.fromkeys(self.album + names) if n not in self.removed]

        self._session.tasks.expect(self._store.album(), arrived)

    def remove(self, name: str, whole: pygame.Surface) -> None:
        self.removed[name] = picture_of(whole)
        self.album = [other for other in self.album if other != name]
        self._store.remove_picture(self._store.album_path(name))
        self._session.choose("picture", self.album[0] if self.album else "none")

    def undo_removal(self) -> None:
        self._add(*self.removed.popitem())

    def read_file(self, path: Path, on_picture: OnPicture, on_text: OnText) -> None:
        self._fetch(lambda: _content(path), on_picture, on_text)

    def read_clipboard(self, on_picture: OnPicture, on_text: OnText) -> None:
        """Text is handed over at once, and a picture or a file when it has been read."""
        try:
            if not (text := clipboard.paste()):
                self._fetch(_copied, on_picture, on_text)
            elif path := clipboard.path_in(text):
                self.read_file(path, on_picture, on_text)
            elif clipboard.may_name_a_file(text):
                self._fetch(
                    lambda: _content(p) if (p := clipboard.copied_file()) else text,
                    on_picture,
                    on_text,
                )
            else:
                on_text(text)
        except InvalidBoardError as error:
            self._session.notices.post(str(error))

    def _fetch(
        self,
        read: Callable[[], Picture | Path | bytes | str],
        on_picture: OnPicture,
        on_text: OnText,
    ) -> None:
        def arrived(found: Picture | Path | bytes | str) -> None:
            if isinstance(found, Picture):
                on_picture(found)
            elif isinstance(found, Path):
                self._on_export(found)
            else:
                on_text(found)

        self._session.tasks.start(read, arrived)

    def browse(self, on_picture: OnPicture) -> None:
        """Ask for a picture with the system's file chooser."""

        def ask() -> Picture | None:
            path = dialogs.choose_file(tr("Choose a picture"), "picture")
            return files.from_file(path) if path else None

        self._session.tasks.start(ask, lambda picture: picture and on_picture(picture))

    def take(self, picture: Picture) -> None:
        """Add a picture to the album. It is named by its content, so it is never there twice."""
        name = hashlib.blake2b(
            picture.rgb + repr(picture.size).encode(), digest_size=16
        ).hexdigest()
        self.removed.pop(name, None)
        self._add(name, picture)

    def _add(self, name: str, picture: Picture) -> None:
        self._session.notices.clear_passing()
        self.album = list(dict.fromkeys([name, *self.album]))
        self._cache(name, surface_of(picture))
        self._thumbnails[name] = surface_of(_small(picture))
        self._store.save_picture(picture.as_png, self._store.album_path(name))
        self._session.choose("picture", name)

    def keep_for_game(self, picture: Picture) -> str:
        """Store a picture for one game, and give the name that the game knows it by."""
        name = new_id()
        self._cache(name, surface_of(picture))
        self._store.save_picture(picture.as_png, self._store.game_picture_path(name))
        return name

    def _read(self, name: str) -> Picture | None:
        if name in BUILT_IN:
            return built_in(name)
        if (path := self._store.game_picture_path(name)).exists():
            return files.from_file(path)
        try:
            path = self._store.album_path(name)
            return files.from_file(path) if path.exists() else None
        except UnreadableError:
            raise
        except PictureError:
            self._store.set_picture_aside(path)
            return None

    def _arrived(self, name: str, picture: Picture | None) -> None:
        if picture and not self._surfaces.get(name):
            self._surfaces[name] = surface_of(picture)


def built_in(name: str) -> Picture:
    with (resources.files("assets") / "pictures" / f"{name}.jpg").open("rb") as file:
        return files.read(file, name)


def _small(picture: Picture) -> Picture:
    return Picture.of(picture.as_image().reduce(max(min(picture.size) // _THUMBNAIL, 1)))


def _content(path: Path) -> Picture | Path | bytes:
    """An export of records stays a path, since it may be too long to hold."""
    content = read_file(path)
    if files.looks_like_picture(path, content):
        return files.from_file(path)
    return path if is_export(decode(content[:LONGEST])) else content


def _copied() -> Picture | Path | bytes:
    found = clipboard.grab()
    if found is None:
        raise PictureError(tr("There is no text or picture on the clipboard."))
    if isinstance(found, Path):
        return _content(found)
    return files.from_image(found, tr("What is on the clipboard"))


@lru_cache(maxsize=2)
def _part(whole: pygame.Surface, crop: Crop, board: Shape) -> pygame.Surface:
    return whole.subsurface(crop.rect(whole.get_size(), board))


def picture_of(surface: pygame.Surface) -> Picture:
    return Picture(surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def surface_of(picture: Picture) -> pygame.Surface:
    return pygame.image.frombytes(picture.rgb, picture.size, "RGB").convert()
