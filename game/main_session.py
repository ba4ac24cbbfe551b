"""The session of the main screen, whose games are dealt, saved and recorded."""

from collections.abc import Callable

from game.background import BackgroundTasks
from game.commands import speed_bindings, use_bindings
from game.dealer import Dealer, first_game
from game.events import Began, Ended, Moved
from game.my_puzzles import MyPuzzles
from game.rules.game import Game, Mark
from game.session import Session
from game.storage.keeper import Keeper
from game.storage.storage import Storage
from game.supply import Supply


class MainSession(Session):
    def __init__(
        self, storage: Storage, now: Callable[[], float], game: Game | None = None
    ) -> None:
        settings = storage.settings.load()
        tasks = BackgroundTasks(storage.notices)
        use_bindings(settings.keys)
        self.storage = storage
        self.keeper = Keeper(storage, settings, tasks, now)
        stored = self.keeper.resume()
        self.first_launch = stored is None
        super().__init__(game or stored or first_game(), settings, tasks, now)
        self.supply = Supply(self.keeper.tallies.lines)
        self.dealer = Dealer(
            self.game, settings, storage.saves, self.supply, tasks, self.begin, self.stop
        )
        self.events.listen(Began, self.keeper.began)
        self.events.listen(Began, self.dealer.began)
        self.my_puzzles = MyPuzzles(storage, tasks)
        self.events.listen(Began, self.my_puzzles.began)
        self.events.listen(Moved, self.dealer.moved)
        self.events.listen(Ended, self.keeper.finished)
        was_over = self.game.outcome is not None
        self._begin(self.game, replaced=stored if game else None, duration=0)
        if was_over:
            self.dealer.next_game()

    @property
    def focused(self) -> bool:
        return self.settings.focuses_on(self.game.mode)

    @property
    def is_new(self) -> bool:
        """Whether the player has yet to find the Journey or the lessons."""
        return self.first_launch and not (self.settings.learned or self.keeper.progress)

    @property
    def relaxed(self) -> bool:
        return self.settings.relaxes(self.game)

    @property
    def stars_need_a_search(self) -> bool:
        """Whether its stars wait for a shortest solution, which would slow a speed-solver."""
        mode = self.game.mode
        return not (mode.has_par or mode.is_run or self.focused or self.relaxed)

    @property
    def shows_distance(self) -> bool:
        return self.settings.live_distance and self.may_show_distance

    @property
    def may_show_distance(self) -> bool:
        """Whether the live distance has a place. If not, the setting costs no record."""
        return self.game.mode.offers_distance and not (self.focused or self.relaxed)

    def _change(self, change: Callable[[float], object], by_player: bool = True) -> None:
        if self.relaxed:  # a child's games set none of the parent's records
            self.game.mark(Mark.RELAXED)
        super()._change(change, by_player)

    def begin(self, game: Game) -> None:
        self._abandon()
        self.notices.clear_passing()
        both_dealt = game.mode.is_dealt and self.game.mode.is_dealt
        shows_shuffle = both_dealt and not self.settings.focuses_on(game.mode)
        self._begin(game, self.game, duration=3 if shows_shuffle else 0)

    def play_endless(self, kind: str, difficulty: str = "") -> None:
        """Deal a fresh tray. The difficulty is remembered for the next of its kind."""
        if difficulty:
            self.choose_difficulty(kind, difficulty)
        self.dealer.fresh_tray(kind, self.settings.difficulty_for(kind))

    def restart(self) -> None:
        self._abandon()
        self.game.mark(Mark.RESTARTED)  # it can be brought back, by a player who has practised it
        self.dealer.retry(self.game)

    def go_back_to(self, moves: int) -> None:
        """Undo to that many moves. A won game stays, and another attempt goes on from there."""
        if not self.game.locked:
            self.undo(self.game.history.moves - moves)
            return
        steps = self.game.history.made[1 : moves + 1]
        self.begin(self.game.again())
        self._change(lambda now: self.game.make_moves(steps, now))

    def _abandon(self) -> None:
        """End the attempt as a DNF, if it is being left in the focus view."""
        game = self.game
        if self.focused and game.under_way and game.counts and not game.origin.is_one_attempt:
            game.give_up(self.now())
            self.events.announce(Ended(game))

    def choose(self, setting: str, value: object) -> None:
        setattr(self.settings, setting, value)
        use_bindings(self.settings.keys)
        self.storage.settings.save(setting, value)

    def choose_difficulty(self, kind: str, difficulty: str) -> None:
        """Set the difficulty of the next fresh tray of a kind."""
        self.choose(f"{kind}_difficulty", difficulty)

    def leave_relaxed_play(self) -> None:
        """Shuffles become full ones again, since the child's were easy."""
        if self.settings.relaxed:
            self.choose("relaxed", False)
            self.choose("difficulty", "random")

    def begin_speed_solving(self) -> None:
        """Set hovering, the focus view and the keys, unless the player has keys of their own."""
        self.leave_relaxed_play()
        self.choose("pointer", "hover")
        self.choose("keys", self.settings.keys or speed_bindings())
        self.choose("focus_view", True)

    def leave_speed_solving(self) -> None:
        if self.settings.is_speed_solving:
            self.choose("pointer", "click")
            if self.settings.keys == speed_bindings():
                self.choose("keys", {})
        if self.settings.focus_view:
            self.choose("focus_view", False)

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        self.notices.update(self.now())
        game = self.game
        if 0 < game.origin.par <= game.history.moves and game.under_way and not self.automatic:
            self.detour.look()  # the third star is lost, so this gives nothing away
        if self.stars_need_a_search and self._in_view and not (self.job or game.following):
            self.par.look()
        news = [self.tasks.update(), self.advance(self.shows_distance)]
        self.keeper.update()
        return any(news)

    def close(self) -> bool:
        """Whether everything is on the disk."""
        self.stop()
        self.dealer.cancel()
        self.supply.cancel()
        self.par.cancel()
        return self.keeper.close()
