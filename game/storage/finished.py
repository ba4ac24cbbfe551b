"""The finished pictures of puzzles from elsewhere, which the player has chosen to keep."""

import re
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING

from game.rules.game import new_id
from game.storage.disk import DiskThread, newest_first
from solver.board import SIDES, Size
from solver.pictures.files import PictureError, from_file
from solver.runtime.files import replacing

if TYPE_CHECKING:
    from solver.pictures.finished import Finished

_NAME = re.compile(r"(\d+)x(\d+)-(\d+)-\w+")  # its width, its height and the home of its gap


class FinishedPictures:
    def __init__(self, disk: DiskThread) -> None:
        self._disk = disk
        self._folder = disk.folder / "finished"

    def keep(self, finished: "Finished") -> Future[bool | None]:
        width, height = finished.size
        path = self._folder / f"{width}x{height}-{finished.home}-{new_id()}.png"

        def write() -> bool:
            with replacing(path) as file:
                finished.image.save(file, "PNG")
            return True

        return self._disk.write(path, write)

    def all(self) -> list["Finished"]:
        """The kept pictures, newest first as one may correct another. Slow: call it in a task."""
        from solver.pictures.finished import Finished  # kept off the way to the first frame

        found = []
        for path in newest_first(self._folder, "*.png"):
            if name := _NAME.fullmatch(path.stem):
                width, height, home = map(int, name.groups())
                with suppress(PictureError, OSError):
                    if width in SIDES and height in SIDES and home < width * height:
                        image = from_file(path).as_image()
                        found.append(Finished(image, Size(width, height), home))
        return found
