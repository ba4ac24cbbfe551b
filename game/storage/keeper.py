"""Listens to the game: saves it as it changes, and records it when it is finished."""

from collections.abc import Callable
from concurrent.futures import Future

from game.background import BackgroundTasks
from game.events import Began, Ended
from game.notices import Offer
from game.rules.endless import FRESH_ID, Tallies
from game.rules.game import HELP, SOLVED_FOR_YOU, Ending, Game, Mark, most_stars
from game.rules.journey import OWN, Attempt, Milestone, levels, milestone_between, moves_for_stars
from game.rules.scoring import stars
from game.settings import Settings
from game.storage.records.record import Record
from game.storage.storage import Storage
from solver.language import prose, tr

_SAVE_AFTER = 0.25  # seconds between saves while the game is changing
_SAVE_CLOCK_AFTER = 5.0


class Keeper:
    def __init__(
        self,
        storage: Storage,
        settings: Settings,
        tasks: BackgroundTasks,
        now: Callable[[], float],
    ) -> None:
        self.bests: list[str] = []  # that the last game broke, until the next is under way
        self.progress: dict[str, Attempt] = {}  # on the Journey, once `read_progress` has it
        self.tallies = Tallies()  # of fresh trays, likewise
        # By an own tray's line: the moves of each win, and the most stars that its help allows.
        self.own_bests: dict[str, set[tuple[int, int]]] = {}
        self.knows_progress = False
        self.milestone: Milestone | None = None  # that the game just won has reached
        self.uncovered = False  # it was that level's first win
        self._storage = storage
        self._tasks = tasks
        self._now = now
        self._settings = settings
        self._game: Game | None = None
        self._saved: tuple[object, ...] = ()
        self._saved_at = now()

    def resume(self) -> Game | None:
        """The game that the last run left."""
        stored = self._storage.saves.load()
        if stored and stored.is_new_finish():
            self._storage.records.add(self._record(stored))  # in case that run died first
        return stored

    def want_progress(self) -> None:
        if not self.knows_progress:
            self.read_progress()

    def read_progress(self) -> None:
        def arrived(records: list[Record]) -> None:
            self.knows_progress = True
            for record in records:
                self._note(record)

        self._tasks.expect(self._storage.records.levels(), arrived)

    def _note(self, record: Record) -> None:
        marks = set(record.marks.split())
        if fresh := FRESH_ID.fullmatch(record.level):
            kind, par = fresh[1], int(fresh[2])
            earned = stars(record.total_moves, moves_for_stars(par), most_stars(marks))
            self.tallies.note(kind, par, record.start, record.timestamp, earned)
        if record.level == OWN and (most := most_stars(marks)):
            self.own_bests.setdefault(record.start, set()).add((record.total_moves, most))
        level = levels().get(record.level)
        if level and not (marks & {*SOLVED_FOR_YOU, Mark.SEEDED} or record.dnf):
            attempt = Attempt.at(
                level.with_goal(record.goal), bool(marks & HELP), record.total_moves
            )
            best = self.progress.get(level.id, attempt)
            self.progress[level.id] = max(attempt, best, key=lambda each: each.merit)

    def update(self) -> None:
        game = self._game
        if game and game.under_way:
            self.bests = []
        since = self._now() - self._saved_at
        if game and since >= _SAVE_AFTER:
            ticking = game.clock.running_since is not None
            if _state(game) != self._saved or (ticking and since >= _SAVE_CLOCK_AFTER):
                self._save()

    def close(self) -> bool:
        self._save()
        return self._storage.close()

    def began(self, event: Began) -> None:
        saves = self._storage.saves
        old = event.replaced
        now = self._now()
        # At a launch, the game that is replaced is in game.json, and the next save shelves it.
        shelved = self._put_away(self._game, event.game) if self._game else None
        at_launch = self._game is None
        is_resumed = event.game.under_way  # now, since pasted moves may be about to play
        self._game = event.game
        self.milestone = None
        self.uncovered = False
        self._saved = _state(event.game)
        self._saved_at = now
        if event.game.mode.has_par:
            self.want_progress()

        def saved(written: bool | None) -> None:
            kept = written and (at_launch or (shelved and shelved.result()))
            is_news = kept and self._game is event.game and not self._settings.relaxes(event.game)
            if is_news and old and old.under_way and not old.following:
                words = self._what_was_kept(old, event.game, is_resumed)
                offer = Offer("bring-back", tr("Go back to it"))
                self._storage.notices.post(words, patient=True, offer=offer)

        self._tasks.expect(saves.save(event.game, now), saved)

    def _put_away(self, old: Game, new: Game) -> Future[bool | None] | None:
        """A puzzle from elsewhere is still there, so a fresh reading needs no copy of the last."""
        storage = self._storage
        is_fresh = not (new.history.total_moves or storage.saves.has_listed(new))
        if not (old.origin.is_replaceable and new.origin.is_replaceable and is_fresh):
            return storage.saves.put_away(old, self._now())
        storage.saves.drop(old)
        if old.origin.picture and Mark.RESTARTED not in old.marks:  # its retry shares the picture
            storage.settings.remove_picture(storage.settings.game_picture_path(old.origin.picture))
        return None

    def _what_was_kept(self, old: Game, new: Game, is_resumed: bool) -> str:
        sentences = [tr("Your unfinished game is kept.")]
        if is_resumed:
            sentences = [tr("Your earlier game is back. The one that you just left is kept.")]
        both_restarted = Mark.RESTARTED in old.marks & new.marks
        if both_restarted and not new.mode.retries_are_free:
            sentences.append(tr("Neither attempt sets a record."))
        return prose(*sentences)

    def finished(self, event: Ended) -> None:
        def recorded(bests: list[str] | None) -> None:
            if self._game and (self._game.id == record.id or not self._game.history.total_moves):
                self.bests = bests or []

        record = self._record(event.game)
        self.bests = []
        before = dict(self.progress)
        self._note(record)
        if self.progress != before:
            self.milestone = milestone_between(before, self.progress, levels()[record.level])
            self.uncovered = record.level not in before
        if event.game.mode.retries_are_free and event.game.ended(Ending.WON):
            self._storage.saves.delete_all(  # the attempts that were given up for this one
                lambda game: game.puzzle == event.game.puzzle and Mark.RESTARTED in game.marks
            )
        self._save()
        metric = self._settings.metric_for(event.game.mode, event.game.origin.difficulty)
        self._tasks.expect(self._storage.records.add(record, metric), recorded)

    def _record(self, game: Game) -> Record:
        """A sitting has only what is played in the focus view, and by the player."""
        in_sitting = self._settings.focuses_on(game.mode) and not game.marks & SOLVED_FOR_YOU
        return Record.of(game, self._settings.session if in_sitting else "")

    def _save(self) -> None:
        if self._game:
            self._saved = _state(self._game)
            self._saved_at = self._now()
            self._storage.saves.save(self._game, self._now())


def _state(game: Game) -> tuple[object, ...]:
    return (
        game.id,
        game.history.total_moves,
        len(game.run.legs),
        id(game.shown_path),
        game.following,
        len(game.marks),
        game.paused,
        game.clock.banked,
    )
