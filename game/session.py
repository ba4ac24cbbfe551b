"""The game in play: what the player can do to it, and who listens to what happens."""

from collections.abc import Callable

from game.animator import Animator
from game.autosolve import AutoSolve
from game.background import BackgroundTasks
from game.coaching.hints import Coach
from game.coaching.tutor import Tutor
from game.commands import key_for, use_bindings
from game.dealer import Dealer
from game.rules.events import Began, Events, Moved, NextBoard
from game.rules.game import Game, Mark
from game.rules.modes import Mode
from game.storage import Storage
from game.storage.keeper import Keeper


class Session:
    def __init__(
        self, storage: Storage, now: Callable[[], float], game: Game | None = None
    ) -> None:
        self.storage, self.now, self.notices = storage, now, storage.notices
        self.settings = storage.settings.load()
        use_bindings(self.settings.keys)
        self.events, self.tasks = Events(), BackgroundTasks(self.notices)
        self.keeper = Keeper(storage, self.settings, self.events, self.tasks, now)
        self.dealer = Dealer(self)
        stored = self.keeper.resume()
        self.game = game or stored or self.dealer.first_game()
        self.animator = Animator(self.game.board, now, self.settings)
        self.autosolve, self.coach = AutoSolve(self), Coach(self.game, self.events)
        self.tutor: Tutor | None = None
        self.first_launch, self._in_view = stored is None, True
        self.events.listen(Began, self._began)
        self.events.listen(NextBoard, self._next_board)
        self.events.listen(Moved, self._moved)
        self._take_up(self.game, replaced=stored if game else None)
        if self.game.finished:
            self.dealer.new_game()

    @property
    def title(self) -> str:
        game = self.game
        moves, solved = game.earlier_moves + game.moves, game.solved and not game.blanked
        return (
            f"Slidewise {game.board.size} · {moves} move{'s' * (moves != 1)}{' · solved' * solved}"
        )

    @property
    def focused(self) -> bool:
        return self.focuses_on(self.game.mode)

    def focuses_on(self, mode: Mode) -> bool:
        """Whether the focus view is on for that mode. One with no clock has no use for it."""
        return self.settings.focus_view and mode.timed

    @property
    def shows_distance(self) -> bool:
        """The focus view has no place for it, so there it costs no record."""
        return self.settings.live_distance and not self.focused

    def begin(self, game: Game) -> None:
        self.cancel()
        self.abandon()
        self.notices.clear_passing()
        self._take_up(game, replaced=self.game)

    def abandon(self) -> None:
        """In the focus view, an attempt that is left is a DNF."""
        game = self.game
        if self.focused and game.under_way and game.counts and not game.daily:
            game.give_up(self.now())

    def _began(self, event: Began) -> None:
        self.animator.show(event.game.board, slowness=0 if self.focused else 3)

    def _next_board(self, event: NextBoard) -> None:
        self.autosolve.stop()
        self.tutor = None
        self.animator.show(event.game.board, slowness=0)

    def _take_up(self, game: Game, replaced: Game | None) -> None:
        self.game, game.events, self.tutor = game, self.events, None
        self._set_clock()
        self.events.announce(Began(game, replaced))
        self.autosolve.take_up_line()

    def _moved(self, moved: Moved) -> None:
        self.animator.show(moved.game.board)
        if moved.game.locked:  # or the tiles would play on without the game
            self.autosolve.stop()
        if self.tutor:
            self.tutor.follow(moved.by_player)

    def click(self, cell: int) -> None:
        cells = self.game.run_to(cell)
        if self.game.paused or cells:
            self._take_over(lambda now: self.game.slide(cells, now))

    def arrow(self, direction: str) -> None:
        cells = self.game.run_of_arrow(direction, self.settings.inverted_arrows)
        self._take_over(lambda now: self.game.slide(cells, now))

    def undo(self) -> None:
        self._take_over(self.game.undo)

    def redo(self) -> None:
        self._take_over(self.game.redo)

    def _take_over(self, change: Callable[[float], None]) -> None:
        if self.game.paused:  # nobody means to move a tile that they cannot see
            self.pause(False)
        else:
            self.autosolve.stop()
            self.notices.clear_passing()
            change(self.now())
            self.autosolve.take_up_line()

    def solve(self) -> None:
        if self.game.paused:
            self.pause(False)
        elif run := self.autosolve.next_step.run:
            run()
        elif self.game.finished and not self.dealer.busy:
            self.notices.post(f"This game is over. {key_for('next')} starts the next puzzle.")

    def hint(self) -> None:
        """Mark the tile to move, or move it if it has been asked for already."""
        self.pause(False)
        self.drop_line()
        self.game.mark(Mark.HINT)
        self.coach.asks += 1
        self.coach.follow_hint(self.click)

    def guide(self, on: bool) -> None:
        self.pause(False)
        self.drop_line()
        self.coach.rest()
        self.tutor = Tutor(self.game, self.animator, self.now) if on else None
        if on:
            self.game.mark(Mark.GUIDED)

    def drop_line(self) -> None:
        self.autosolve.stop()
        self.game.line = None

    def back_to_line(self) -> None:
        while self.game.line and self.game.line_step is None and not self.game.locked:
            self.undo()

    def stop_helpers(self) -> None:
        self.autosolve.stop()
        self.coach.rest()

    def cancel(self) -> None:
        """Stop whatever is searching, dealing or playing by itself."""
        self.stop_helpers()
        self.dealer.cancel()

    def hold(self) -> None:
        """Keep the board still while the player is looking elsewhere."""
        if playback := self.animator.playback:
            playback.seek(playback.step)
        else:
            self.stop_helpers()

    def pause(self, paused: bool) -> None:
        self.game.paused = paused and not self.game.finished
        self._set_clock()

    def set_in_view(self, in_view: bool) -> None:
        """The clock runs only while the player can see the board."""
        self._in_view = in_view
        self._set_clock()

    def _set_clock(self) -> None:
        game = self.game
        game.clock.run(game.under_way and self._in_view and not game.paused, self.now())

    def choose(self, setting: str, value: object) -> None:
        setattr(self.settings, setting, value)
        use_bindings(self.settings.keys)
        self.storage.settings.save(setting, value)

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        self.notices.update(self.now())
        news = [self.tasks.update(), self.dealer.busy]
        if self._in_view and not self.game.paused:
            if live := self.shows_distance:
                self.game.mark(Mark.DISTANCE)
            news += [self.autosolve.update(), self.animator.update(), self.coach.update(live)]
            if self.tutor and not self.tutor.showing:
                self.animator.stop()
            self.coach.follow_hint(self.click)
        self.keeper.update()
        return any(news)

    def close(self) -> bool:
        """Whether everything is on the disk."""
        self.cancel()
        return self.keeper.close()
