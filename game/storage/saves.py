"""The game in progress, and the unfinished ones that it replaced."""

from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from pathlib import Path

from game.rules.game import Game, Mark, new_id
from game.storage import codec
from game.storage.disk import DiskThread
from game.storage.document import Document, Fields


class Saves:
    def __init__(self, disk: DiskThread) -> None:
        self._disk, self._shelf = disk, disk.folder / "earlier"
        self._current = Document(disk, disk.folder / "game.json", codec.decode)
        self._written_id = ""

    def load(self) -> Game | None:
        game = self._current.read()
        if game and not game.finished:
            game.id = new_id()  # another window may resume it too, and play it differently
        return game

    def save(self, game: Game, now: float) -> None:
        fields = codec.encode(game, now)
        self._disk.write(lambda: self._write(fields))

    def earlier(self, most: int) -> Future[list[Game]]:
        """The games on the shelf, the most recently left first."""

        def read() -> list[Game]:
            games = (Document(self._disk, path, codec.decode).read() for path in self._shelved())
            return list(islice((g for g in games if g and g.id != self._written_id), most))

        return self._disk.do(read)

    def _shelved(self) -> list[Path]:
        times = {}
        for path in self._shelf.glob("*.json"):
            with suppress(OSError):  # another window may have just taken it
                times[path] = path.stat().st_mtime_ns
        return sorted(times, key=times.__getitem__, reverse=True)

    def _write(self, fields: Fields) -> None:
        """Any other game in the file, this window's or another's, goes on the shelf first."""
        if fields["id"] != self._written_id or not self._current.holds_last_write():
            old = self._current.read()
            if old and old.id != fields["id"] and _worth_keeping(old):
                kept = codec.encode(old, 0)
                if not _carries_on(fields, kept):
                    Document(self._disk, self._shelf / f"{old.id}.json", codec.decode).write(kept)
        if self._current.write(fields):
            self._written_id = fields["id"]
            (self._shelf / f"{self._written_id}.json").unlink(missing_ok=True)


def _carries_on(new: Fields, old: Fields) -> bool:
    """Whether the new game is the old one, played on."""
    same_puzzle = all(old[name] == new[name] for name in ("start", "goal"))
    return same_puzzle and new["slides"].startswith(old["slides"])


def _worth_keeping(game: Game) -> bool:
    return game.under_way or (Mark.TYPED in game.marks and not game.finished)
