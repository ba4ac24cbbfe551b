"""The one owner of a game. Whoever wants it changed asks here, and `_change` does it.

Space comes to `solve`, which starts a search in a background thread. In each frame `advance` looks
for its answer, `play_solution` hands the path to the animator, and `_follow_playback` makes each
move that the animator reaches.
"""

from collections.abc import Callable, Sequence

from game.animator import Animator, Playback
from game.background import BackgroundTasks
from game.coaching.detour import Detour
from game.coaching.hints import Coach
from game.coaching.par import Par
from game.coaching.tutor import Help, Plan, Tutor
from game.events import Began, Ended, Events, Moved
from game.rules.game import HELP, SOLVED_FOR_YOU, Game, Mark, ShownPath
from game.settings import Settings
from solver.analysis.routes import Route
from solver.engines import DEFAULT_METHOD, Request
from solver.job import Job
from solver.puzzle import AnyStep, without_backtracks
from solver.solution import Answer
from solver.tiles.paths import TILES_METRIC

_SHORT_SOLUTION = 30  # moves
_OFFER_AFTER = 0.5  # seconds of searching, before the best so far is offered


class Session:
    def __init__(
        self, game: Game, settings: Settings, tasks: BackgroundTasks, now: Callable[[], float]
    ) -> None:
        self.game = game
        self.settings = settings
        self.tasks = tasks
        self.now = now
        self.events = Events()
        self.notices = tasks.notices
        self.animator = Animator(game.remaining, now, settings, on_step=self._follow_playback)
        self.job: Job | None = None  # the search that Space has started, until it is answered
        self.coach = Coach(game, tasks, self.metric)
        self.detour = Detour(game, tasks)
        self.par = Par(game, tasks, self.metric)
        self.tutor: Tutor | None = None
        self._asked_at = 0.0  # when the job began
        self._helper = Mark.SOLVER  # who makes the moves of the path that is playing
        self._in_view = True

    @property
    def automatic(self) -> bool:
        """Whether a search or a playback is under way."""
        return bool(self.job or self.animator.playback)

    @property
    def is_waiting(self) -> bool:
        """Whether any result is still to come from another thread."""
        return bool(self.job) or self.tasks.busy

    @property
    def metric(self) -> str:
        """What the hints and Space count."""
        return self.settings.metric_for(self.game.mode, self.game.origin.difficulty)

    @property
    def shown_metric(self) -> str:
        """What the counter counts. Beside a solution, that is whatever the solution counts."""
        answer = self.game.shown_path and self.game.shown_path.answer
        return answer.metric if answer else self.metric

    @property
    def blanked(self) -> bool:
        return self.game.mode.hides_tiles(self.game.under_way)

    def _change(self, change: Callable[[float], object], by_player: bool = True) -> None:
        """Change the board, and tell whoever listens. A player's move first ends any search or
        playback, since that was for the board as it stood."""
        game = self.game
        legs = len(game.run.legs)
        before = game.history.total_moves, game.outcome
        if by_player:
            self._interrupt()
        change(self.now())
        if len(game.run.legs) > legs:
            self._take_up(game, duration=0)
        elif before == (game.history.total_moves, game.outcome):
            return
        self.animator.show(game.history.state)
        self.coach.catch_up()
        if self.tutor:
            self.tutor.follow(by_player)
        self.events.announce(Moved(game, by_player))
        if game.is_new_finish():
            self.events.announce(Ended(game))

    def _interrupt(self) -> None:
        """End the search or the playback. The game keeps its shown path, to go on with later."""
        if self.job:
            self.job.stop.cancel()
        self.job = None
        self.animator.stop()

    def _take_up(self, game: Game, duration: float) -> None:
        """Start afresh, on another game or on the next board of a run."""
        self.stop()
        self.game = game
        self.tutor = None
        self._measure_afresh()
        self.detour.cancel()
        self.detour = Detour(game, self.tasks)
        self.animator.change_puzzle(game.remaining, duration)

    def _measure_afresh(self) -> None:
        self.coach.rest()
        self.coach = Coach(self.game, self.tasks, self.metric)
        self.par.cancel()
        self.par = Par(self.game, self.tasks, self.metric)

    def _begin(self, game: Game, replaced: Game | None, duration: float) -> None:
        self.game.clock.run(False, self.now())  # it may be brought back
        self._take_up(game, duration)
        self._set_clock()
        self.events.announce(Began(game, replaced))
        self._animate_shown_path()
        # Release 1.2 did not end a level until the gap was parked too.
        if game.mode.has_par and game.under_way and game.solved:
            self.declare()

    # The player's moves.

    def make_moves(self, steps: Sequence[AnyStep]) -> None:
        """Make the player's moves. With none, it only takes over from the solver."""
        self._take_over(lambda now: self.game.make_moves(steps, now))

    def copy_moves(self, cells: Sequence[int]) -> None:
        """Make moves that were seen in another game, where they have been animated already."""
        self.pause(False)
        self.animator.show(self.game.puzzle.after(self.game.board, cells), duration=0)
        self._take_over(lambda now: self.game.make_watched_moves(cells, now))

    def undo(self, count: int = 1) -> None:
        self._take_over(lambda now: self.game.go_to(self.game.history.moves - count, now))

    def redo(self) -> None:
        self.undo(-1)

    def declare(self) -> None:
        self._take_over(self.game.declare)

    def _take_over(self, change: Callable[[float], None]) -> None:
        if self.game.paused:  # nobody means to move a tile that they cannot see
            self.pause(False)
        else:
            self.notices.clear_passing()
            self._start_afresh_after(SOLVED_FOR_YOU)
            moves = self.game.history.moves
            self._change(change)
            if moves:  # a hint that is taken at the start still counts
                self._start_afresh_after({*HELP, Mark.CONTINUED})
            self._animate_shown_path()

    def _start_afresh_after(self, marks: set[Mark]) -> None:
        """Going back to the start of a level begins a fresh attempt, as Retry does."""
        if self.game.is_back_at_start(marks):
            self.game.start_afresh()
            self._take_up(self.game, duration=1)

    # Space, and the path that it shows.

    def solve(self, method: str | None = None, metric: str | None = None) -> None:
        """Start a search from where the game stands."""
        if self.game.locked:
            return
        self.stop()
        self.notices.clear_passing()
        self.par.cancel()  # the player is waiting for this search, and not for that one
        self.game.mark(Mark.SOLVER)
        if method is None:
            method = self.settings.method if self.game.mode.offers_searches else DEFAULT_METHOD
        metric = (metric or self.metric) if method == DEFAULT_METHOD else TILES_METRIC
        self.job = Job(Request(self.game.remaining, method, metric))
        self._asked_at = self.now()

    def _take_answer(self) -> bool:
        """The answer comes back from the search's thread here. Returns whether it has."""
        if not (self.job and self.job.answer.done()):
            return False
        answer = self.job.answer
        self.job = None
        if error := answer.exception():
            self.notices.post_error(error)
        else:
            self.play_solution(answer.result())
        return True

    @property
    def waited(self) -> float:
        """The seconds since the search began."""
        return self.now() - self._asked_at

    @property
    def best_so_far(self) -> Answer | None:
        """The answer that is on offer from a search that is taking a while."""
        return self.job.best_so_far() if self.job and self.waited >= _OFFER_AFTER else None

    def take_offer(self) -> None:
        if offer := self.best_so_far:
            self.play_solution(offer)

    def play_solution(self, answer: Answer) -> None:
        """Play a search's answer, unless the board has changed since it was asked for."""
        if answer.puzzle != self.game.remaining:
            return
        self.play(answer.path, Mark.SOLVER, answer)
        playback = self.animator.playback
        if playback and self.game.mode.has_par and len(answer.path) <= _SHORT_SOLUTION:
            playback.change_speed(-1)  # it is there to be learned from
        self.coach.suggest(Route(answer.path, answer.shortest, answer.metric))
        if answer.note:
            self.notices.post(answer.note)

    def play(self, path: Sequence[AnyStep], helper: Mark, answer: Answer | None = None) -> None:
        """Make that the game's shown path, and play it."""
        game = self.game
        game.shown_path = ShownPath(game.history.moves, tuple(path), helper, answer)
        self.tutor = None
        self._animate_shown_path(playing=not game.following)

    def change_shown_path(self, path: Sequence[AnyStep]) -> None:
        """Give the shown path another end, from somewhere that the game has yet to reach."""
        assert self.game.shown_path
        self.game.shown_path = self.game.shown_path._replace(path=tuple(path), answer=None)
        self._animate_shown_path()

    def _animate_shown_path(self, playing: bool = False) -> None:
        """Hand the shown path to the animator, if the board is still on it."""
        shown = self.game.shown_path
        step = shown.step_of(self.game.history) if shown else None
        if shown and step is not None:
            playback = self._animate(shown.path, shown.helper, step)
            playback.playing = playback.playing and playing

    def _animate(self, path: Sequence[AnyStep], helper: Mark, step: int = 0) -> Playback:
        self._interrupt()
        self._helper = helper
        return self.animator.play(path, step)

    def _follow_playback(self, path: Sequence[AnyStep], old: int, new: int) -> None:
        """Make in the game the moves that the animator has just begun to show."""
        self._change(
            lambda now: self.game.follow_path(path, old, new, now, self._helper), by_player=False
        )

    def back_to_shown_path(self) -> None:
        history = self.game.history
        for _ in range(history.moves):
            if self.game.shown_path and self.game.shown_path.step_of(history) is None:
                self.undo()

    def rejoin_shown_path(self) -> int:
        """After a slip, make the shown path begin here, by taking the slip back. Returns how many
        moves the slip was."""
        game = self.game
        assert game.shown_path
        shown = game.shown_path
        made = game.history.made[shown.base :]
        path = without_backtracks((*reversed(made), *shown.path[1:]))
        self.play(path, shown.helper)
        return (len(path) + len(without_backtracks(made)) - len(shown.path)) // 2

    def drop_shown_path(self) -> None:
        self._interrupt()
        self.game.shown_path = None
        self._start_afresh_after(SOLVED_FOR_YOU)

    # Hints and the guide.

    def hint(self) -> None:
        """Mark the tile to move, or move it if it has been asked for already."""
        self.pause(False)
        self.drop_shown_path()
        self.game.mark(Mark.HINT)
        self.coach.ask()
        self.coach.follow_hint(self.make_moves)

    def guide(self, on: bool, help: Help = Help.FULL, plan: Plan | None = None) -> None:
        def playing() -> bool:
            return bool(self.animator.playback and self.animator.playback.playing)

        self.pause(False)
        self.drop_shown_path()
        self.coach.rest()
        self.tutor = Tutor(self.game, playing, self.now, help, plan) if on else None
        if on:
            self.game.mark(Mark.GUIDED)

    def show_step(self) -> None:
        """Play the rest of the guide's step, and no more."""
        if self.tutor and self.tutor.step and not self.game.locked:
            self._animate(self.tutor.begin_showing(), Mark.GUIDED).change_speed(-1)

    def take_step_back(self) -> None:
        if self.tutor:
            self.undo(self.tutor.moves_to_take_back)

    # Standing still.

    def stop(self) -> None:
        """Stop whatever is searching or playing by itself."""
        self._interrupt()
        self.coach.rest()

    def hold(self) -> None:
        """Keep the board still while the player is looking elsewhere."""
        if playback := self.animator.playback:
            playback.seek(playback.step)
        else:
            self.stop()

    def mark(self, mark: Mark) -> None:
        """Note help that a screen has given."""
        self.game.mark(mark)

    def set_following(self, game: Game, following: bool) -> None:
        """While the player follows on another puzzle, that game's shown path waits for them."""
        game.following = following

    def pause(self, paused: bool) -> None:
        self.game.paused = paused and not self.game.outcome
        self._set_clock()

    def set_in_view(self, in_view: bool) -> None:
        """The clock runs only while the player can see the board."""
        self._in_view = in_view
        self._set_clock()

    def _set_clock(self) -> None:
        game = self.game
        game.clock.run(game.under_way and self._in_view and not game.paused, self.now())

    def advance(self, live_distance: bool = False) -> bool:
        """Take one frame's turn. Returns whether there is anything new to draw."""
        is_answered = self._take_answer()
        if not self._in_view or self.game.paused:
            return is_answered
        if self.coach.metric != self.metric:  # the setting has changed
            self._measure_afresh()
        if live_distance:
            self.game.mark(Mark.DISTANCE)
        moving = self.animator.update()
        self.coach.update(live_distance)
        if self.tutor and not self.tutor.showing:
            self.animator.stop()
        self.coach.follow_hint(self.make_moves)
        return moving or is_answered
