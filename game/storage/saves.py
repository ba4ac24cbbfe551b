"""The game in progress, and the shelf of unfinished ones that it replaced."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from itertools import islice
from pathlib import Path

from game.rules.game import Game, Mark, new_id
from game.storage import codec
from game.storage.disk import DiskThread, newest_first
from game.storage.json_file import Fields, JsonFile

_BARELY_BEGUN = 5  # moves
_TICK = 2 * 10**9  # nanoseconds: the coarsest that a disk's file times are


class Saves:
    def __init__(self, disk: DiskThread) -> None:
        self._disk = disk
        self._shelf = disk.folder / "earlier"
        self._current = self._file(disk.folder / "game.json")
        self._written_id = ""
        self._dropped_id = ""  # of this window's game in game.json, once it is not worth keeping
        self._listed: set[str] = set()  # games that have been on the shelf, and so go back there

    def load(self) -> Game | None:
        game = self._current.read()
        if game and not game.outcome:
            game.id = new_id()  # another window may resume it too, and play it differently
        return game

    def save(self, game: Game, now: float) -> Future[bool | None]:
        fields = codec.encode(game, now)
        return self._disk.write(self._current.path, lambda: self._write(fields))

    def put_away(self, game: Game, now: float) -> Future[bool | None] | None:
        """Shelve a game that is being replaced, if it is worth keeping."""
        if game.outcome or not (_is_worth_keeping(game) or self.has_listed(game)):
            self.drop(game)
            return None
        fields = codec.encode(game, now)
        return self._disk.write(game.id, lambda: self._shelve(fields))

    def has_listed(self, game: Game) -> bool:
        return game.id in self._listed

    def drop(self, game: Game) -> None:
        """Let the next game be written over this one."""
        self._disk.do(lambda: self._note_dropped(game.id))

    def _note_dropped(self, id: str) -> None:
        self._dropped_id = id

    def earlier(self, most: int) -> Future[list[Game]]:
        """The games on the shelf, the most recently left first."""

        def read() -> list[Game]:
            games = (self._file(path).read() for path in newest_first(self._shelf, "*.json"))
            found = list(islice((g for g in games if g and g.id != self._written_id), most))
            self._listed.update(game.id for game in found)
            return found

        return self._disk.do(read)

    def delete(self, game: Game) -> None:
        self._disk.write(game.id, lambda: self._place_of(game.id).unlink(missing_ok=True))

    def delete_all(self, which: Callable[[Game], bool] = lambda game: True) -> Future[None]:
        def delete() -> None:
            for path in newest_first(self._shelf, "*.json"):
                game = self._file(path).read()
                if game and which(game):  # never one that cannot be understood
                    path.unlink(missing_ok=True)

        return self._disk.do(delete)

    def _file(self, path: Path) -> JsonFile[Game]:
        return JsonFile(self._disk, path, codec.FORMAT)

    def _place_of(self, id: str) -> Path:
        return self._shelf / f"{id}.json"

    def _shelve(self, fields: Fields) -> bool:
        path = self._place_of(fields["id"])
        latest = next(iter(newest_first(self._shelf, "*.json").values()), 0)
        self._file(path).write(fields)
        if path.stat().st_mtime_ns <= latest:  # the system's clock has gone back
            os.utime(path, ns=(latest + _TICK, latest + _TICK))
        return True

    def _write(self, fields: Fields) -> bool:
        """Any other game in the file, this window's or another's, is on the shelf first."""
        ours = self._current.holds_last_write()
        previous_game_handled = self._written_id in (fields["id"], self._dropped_id)
        if not (ours and (previous_game_handled or self._place_of(self._written_id).exists())):
            old = self._current.inspect()
            if old and old.id != fields["id"] and _in_progress(old):
                kept = codec.encode(old, 0)
                if not _carries_on(fields, kept):
                    self._shelve(kept)
        self._current.write(fields)
        self._written_id = fields["id"]
        self._dropped_id = ""  # Undo may bring that game back
        self._place_of(self._written_id).unlink(missing_ok=True)
        return True


def _is_worth_keeping(game: Game) -> bool:
    """Only a shuffle that is barely begun is as good as the next one."""
    if Mark.TYPED in game.marks:
        return True
    if game.origin.is_always_kept:
        return game.under_way
    return game.run.moves + game.history.total_moves > _BARELY_BEGUN


def _carries_on(new: Fields, old: Fields) -> bool:
    """Whether the new game is the old one, played on."""
    same_puzzle = all(old[name] == new[name] for name in ("start", "goal"))
    return same_puzzle and new["slides"].startswith(old["slides"])


def _in_progress(game: Game) -> bool:
    return game.under_way or (Mark.TYPED in game.marks and not game.outcome)
