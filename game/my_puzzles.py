"""My puzzles: the player's own trays and packs, and the changes to them that can be undone."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Literal

from game.background import BackgroundTasks
from game.events import Began
from game.rules.game import Game, new_id
from game.rules.journey import OWN
from game.rules.levels import OwnTray
from game.storage.own_puzzles import Entry
from game.storage.storage import Storage
from solver.errors import InvalidBoardError, UnavailableError
from solver.language import tr
from solver.trays.text import from_line
from solver.trays.tray import Tray

_ALL = 100_000  # unfinished games


@lru_cache(maxsize=64)
def tray_in(line: str) -> Tray | None:
    """The tray of a stored line, unless that is damaged."""
    with suppress(InvalidBoardError):
        return from_line(line)
    return None


def title_of(entry: Entry) -> str:
    """The name that the player gave it, or the word that it spells, or else its number."""
    if entry.name:
        return entry.name
    if entry.is_pack:
        return tr("Pack {number}", number=entry.number)
    tray = tray_in(entry.lines[0])
    return (tray and _spelled_by(tray)) or tr("Puzzle {number}", number=entry.number)


def _spelled_by(tray: Tray) -> str:
    words = ""
    following = None
    for piece in sorted(tray.at_goal().pieces, key=lambda piece: piece.at):
        if piece.face and not piece.face.islower():  # a small letter is a paint
            words += piece.face if piece.at == following else f" {piece.face}"
            following = piece.at[0], piece.at[1] + 1
    return words.strip()


class MyPuzzles:
    def __init__(self, storage: Storage, tasks: BackgroundTasks) -> None:
        self.is_loaded = False
        self._storage = storage
        self._files = storage.own_puzzles
        self._tasks = tasks
        self._entries: dict[str, Entry] = {}  # by id
        self._changed: dict[str, Entry | None] = {}  # by this window, so no reading is newer
        self._to_restore: list[Entry] = []  # as each was before it was renamed or deleted
        self._open_id = ""  # of the entry that was last played from
        self._playing: Game | None = None
        self._waiting: list[Callable[[], object]] = []

    @cached_property
    def entries(self) -> list[Entry]:
        """The newest first."""
        return sorted(self._entries.values(), key=lambda entry: -entry.number)

    @cached_property
    def _places(self) -> dict[str, tuple[Entry, int]]:
        """By line. A tray that is in several entries belongs to the one that is being played."""
        in_order = sorted(self.entries, key=lambda e: (e.id == self._open_id, not e.is_pack))
        return {line: (entry, n) for entry in in_order for n, line in enumerate(entry.lines)}

    def _forget_order(self) -> None:
        for name in ("entries", "_places"):
            vars(self).pop(name, None)

    def place_of(self, game: Game) -> tuple[Entry, int] | None:
        """The entry that a game is from, and its place in that."""
        is_own = isinstance(game.origin, OwnTray)
        return self._places.get(game.puzzle.written()) if is_own else None

    def name_of(self, game: Game) -> str:
        if not (place := self.place_of(game)):
            return game.name
        entry, index = place
        return f"{title_of(entry)} · {index + 1}" if entry.is_pack else title_of(entry)

    def with_lines(self, lines: Sequence[str]) -> Entry | None:
        return next((entry for entry in self.entries if entry.lines == tuple(lines)), None)

    def open(self, entry: Entry) -> None:
        self._open_id = entry.id
        self._forget_order()

    # Reading.

    def load(self) -> None:
        """Read the files again, since another window may have changed them."""

        def arrived(stored: list[Entry]) -> None:
            merged = {entry.id: entry for entry in stored} | self._changed
            self._entries = {id: entry for id, entry in merged.items() if entry}
            self._forget_order()
            is_first, self.is_loaded = not self.is_loaded, True
            for entry in [entry for entry in self._entries.values() if not entry.number]:
                self.put(entry)
            while self._waiting:
                self._waiting.pop(0)()
            if is_first:
                self._tasks.start(self._stored_only_as_games, self._gather)

        self._tasks.expect(self._files.all(), arrived)

    def when_loaded(self, then: Callable[[], object] = lambda: None) -> None:
        if self.is_loaded:
            then()
            return
        self._waiting.append(then)
        if len(self._waiting) == 1:
            self.load()

    def _stored_only_as_games(self) -> list[str] | None:
        """The lines of the own trays that an earlier release stored, if they are still wanted."""
        if self._files.has_gathered().result():
            return None
        games = [*reversed(self._storage.saves.earlier(_ALL).result()), self._playing]
        lines = [g.puzzle.written() for g in games if g and isinstance(g.origin, OwnTray)]
        with suppress(UnavailableError):  # the next launch tries again
            records = self._storage.records.levels().result()
            return [record.start for record in records if record.level == OWN] + lines
        return None

    def _gather(self, lines: list[str] | None) -> None:
        if lines is not None:
            known = {*self._places, *(line for each in self._to_restore for line in each.lines)}
            new = dict.fromkeys(line for line in lines if line not in known)
            self._files.note_gathered([self.put(Entry(new_id(), (line,))) for line in new])

    def began(self, event: Began) -> None:
        """A tray that is here need not be listed as an unfinished game, until it has a move."""
        old = event.replaced
        self._playing = event.game

        def drop_copy(is_stored: bool) -> None:
            if old and is_stored and old is not self._playing and not old.history.total_moves:
                self._storage.saves.delete(old)

        def look_for_entry() -> None:
            if place := old and self.place_of(old):
                self._tasks.expect(self._files.is_stored(place[0]), drop_copy)

        if any(game and isinstance(game.origin, OwnTray) for game in (old, event.game)):
            self.when_loaded(look_for_entry)

    # Changing.

    def put(self, entry: Entry) -> Entry:
        """Store a new entry, or a changed one."""
        if self.is_loaded and not entry.number:
            used = (each.number for each in (*self._entries.values(), *self._to_restore))
            entry = entry._replace(number=max(used, default=0) + 1)
        self._entries[entry.id] = self._changed[entry.id] = entry
        self._forget_order()
        self._files.save(entry)
        return entry

    def put_lines(self, id: str, lines: Sequence[str]) -> Entry:
        """Give an entry other trays. It keeps its name."""
        return self.put(self._entries.get(id, Entry(id, ()))._replace(lines=tuple(lines)))

    def add(
        self, lines: Sequence[str], name: str = "", then: Callable[[Entry], object] = lambda _: None
    ) -> None:
        """Make an entry of those trays, unless there is one already."""
        new = Entry(new_id(), tuple(lines), name)
        self.when_loaded(lambda: then(self.with_lines(lines) or self.put(new)))

    def discard(self, id: str) -> None:
        if entry := self._entries.pop(id, None):
            self._changed[id] = None
            self._forget_order()
            self._files.delete(entry)

    def delete(self, entry: Entry) -> None:
        self._to_restore.append(entry)
        self.discard(entry.id)

    def rename(self, entry: Entry, name: str) -> None:
        self._to_restore.append(entry)
        self.put(entry._replace(name=name))

    @property
    def to_undo(self) -> Literal["deletion", "renaming", ""]:
        if not self._to_restore:
            return ""
        return "renaming" if self._to_restore[-1].id in self._entries else "deletion"

    def undo(self) -> Entry:
        """Take back the last deletion or new name. Edits that came since then stay."""
        old = self._to_restore.pop()
        return self.put(self._entries.get(old.id, old)._replace(name=old.name))
