"""The settings, and the copies of the player's own pictures."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict
from pathlib import Path
from typing import Any

from game.rules.game import ID
from game.settings import FIRST_OWN, Settings, is_valid
from game.storage.disk import DiskThread, newest_first
from game.storage.json_file import Fields, Format, JsonFile
from solver.language import tr
from solver.runtime.files import replacing

_SIGNS_OF_PLAY = ("game.json", "records.sqlite", "earlier")
_USUAL_BEFORE_3 = {"theme": "light", "search_figures": True}
_COLLECTIONS = ("picture_crops", "keys", "learned")  # two windows may each change other entries


def _to_version_3(second: Fields) -> Fields:
    """Those who have played before keep the look that they know."""
    third = _USUAL_BEFORE_3 | second
    if "picture_crop" in third:
        third["picture_crops"] = {FIRST_OWN: third.pop("picture_crop")}
    return third


# Each setting is judged alone, so one odd value spoils no other. Versions 2 and 4 only add some,
# which an earlier release would take for damage.
FORMAT = Format(dict, [dict, _to_version_3, dict])


def _with_changes(stored: Any, old: Any, new: Any) -> object:
    """What is stored, with only the entries changed that differ between `old` and `new`."""
    if isinstance(stored, list):
        return list(dict.fromkeys([*stored, *new]))  # a lesson is never unlearned
    kept = {key: entry for key, entry in stored.items() if key in new or key not in old}
    return kept | {key: entry for key, entry in new.items() if key not in old or old[key] != entry}


class Preferences:
    def __init__(self, disk: DiskThread) -> None:
        self._disk = disk
        self._file = JsonFile(disk, disk.folder / "settings.json", FORMAT)
        self._known: Fields = {}  # each setting as this window last loaded or wrote it

    def load(self) -> Settings:
        settings = Settings()
        fields = self._file.read() or self._first_fields()
        if fields.get("pointer") == "drag":  # up to release 1.4 it was apart from clicking
            fields["pointer"] = "click"
        for name in sorted(fields.keys() & vars(settings).keys()):
            if is_valid(name, fields[name]):
                setattr(settings, name, fields[name])
            else:
                self._disk.notices.warn_once(
                    tr(
                        "settings.json has a value for {name} that is not known, so the usual "
                        "one is used. Your other settings stand.",
                        name=name,
                    )
                )
        self._known = asdict(settings)
        return settings

    def _first_fields(self) -> Fields:
        """The settings of a folder that has none. They are written while its age can be told."""
        has_played = any(os.path.lexists(self._disk.folder / name) for name in _SIGNS_OF_PLAY)
        fields: Fields = dict(_USUAL_BEFORE_3) if has_played else {"colours": "rows"}
        if not os.path.lexists(self._file.path):
            self._disk.write("settings", lambda: self._file.write(fields | self._stored()))
        return fields

    def _stored(self) -> Fields:
        return self._file.inspect() or {}

    def save(self, name: str, value: object) -> None:
        """Change this one setting in the file, since another window may have changed others."""

        def write() -> None:
            stored = self._stored()
            merged = value
            if name in _COLLECTIONS and is_valid(name, stored.get(name)):
                merged = _with_changes(stored[name], self._known.get(name, ()), value)
            self._file.write(stored | {name: merged})
            self._known[name] = value

        self._disk.write(name, write)

    def album(self) -> Future[list[str]]:
        """The names of the player's own pictures, the newest first."""

        def names() -> list[str]:
            files = newest_first(self._disk.folder / "album", "*.png")
            found = [path.stem for path in files if ID.fullmatch(path.stem)]
            return [*found, FIRST_OWN] if self.album_path(FIRST_OWN).exists() else found

        return self._disk.do(names)

    def album_path(self, name: str) -> Path:
        return self._disk.folder / ("picture.png" if name == FIRST_OWN else f"album/{name}.png")

    def remove_picture(self, path: Path) -> None:
        self._disk.write(path, lambda: path.unlink(missing_ok=True))

    def game_picture_path(self, name: str) -> Path:
        return self._disk.folder / "pictures" / f"{name}.png"

    def save_picture(self, png: Callable[[], bytes], path: Path) -> None:
        def write() -> None:
            with replacing(path) as file:
                file.write(png())

        self._disk.write(path, write)

    def set_picture_aside(self, path: Path) -> None:
        self._disk.do(lambda: self._disk.set_aside(path))
