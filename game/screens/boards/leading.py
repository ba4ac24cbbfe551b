"""Leads the player along a solution, one large instruction at a time, and on from any slip."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from game.animator import Playback
from game.background import LatestTask
from game.commands import Action, Actions, action, by_id
from game.desktop.clipboard import copy_moves, copy_puzzle
from game.main_session import MainSession
from game.screens.boards.tray_view import TrayView
from game.ui.board.grid import GridView
from game.ui.box import Box
from game.ui.canvas import Type
from game.ui.widgets import Ui
from solver.board import Size, printed_number
from solver.engines import DEFAULT_METHOD, Request
from solver.errors import LimitError, UnavailableError
from solver.language import phrase, tr
from solver.runner import prepare, run
from solver.runtime.threads import Stop
from solver.solution import Answer
from solver.tiles.paths import BlankPath, move_ends, moved_tiles, straight_slides, to_directions
from solver.trays.moves import moves_along

_ARROWS = dict(zip("UDLR", "↑↓←→", strict=True))
_BY_NUMBER = {
    "U": phrase("Slide {tile} up"),
    "D": phrase("Slide {tile} down"),
    "L": phrase("Slide {tile} left"),
    "R": phrase("Slide {tile} right"),
}
_BY_SIGHT = {
    "U": phrase("Slide it up"),
    "D": phrase("Slide it down"),
    "L": phrase("Slide it left"),
    "R": phrase("Slide it right"),
}
_SEVERAL_BY_SIGHT = {
    "U": phrase("Slide them up"),
    "D": phrase("Slide them down"),
    "L": phrase("Slide them left"),
    "R": phrase("Slide them right"),
}
_PATIENCE = 2.5  # seconds: after that, the best so far will do
_AT_REST = 0.3  # seconds without a move, before it searches again
_SMALL_SLIP = 2  # moves that are simply taken back
_MOST_NAMED = 4  # tiles of one instruction
_AHEAD = 4  # steps that are in view after this one


class Instruction(NamedTuple):
    """The part of a path that the player is told to make at once."""

    begin: int
    end: int
    way: str


@lru_cache(maxsize=1)
def _straight_slides_of(path: BlankPath, size: Size) -> list[Instruction]:
    slides = straight_slides(to_directions(path, size))
    ends = accumulate(map(len, slides))
    return [
        Instruction(end - len(slide), end, slide[0])
        for slide, end in zip(slides, ends, strict=True)
    ]


def _set_up(request: Request, stop: Stop) -> None:
    with suppress(UnavailableError):  # the plain search may still do better, with all its time
        prepare(request, stop)


def _answer_if_any(request: Request, stop: Stop) -> Answer | None:
    with suppress(LimitError):
        return run(request, stop)
    return None


class Leader:
    def __init__(self, session: MainSession, metric: str, by_sight: Callable[[], bool]) -> None:
        """`by_sight` says whether the player's tiles have no numbers to go by."""
        self._session = session
        self._metric = metric
        self._by_sight = by_sight
        self._shortening = LatestTask(session.tasks)
        self._asked: object = None  # the game and the move for which it last searched
        self._strayed = 0  # moves since then that left the solution
        self._moved: tuple[object, float] = None, 0.0  # the latest such pair, and when it came

    def update(self) -> None:
        session = self._session
        game = session.game
        state = id(game), game.history.total_moves
        if state != self._moved[0]:
            self._moved = state, session.now()
        if game.shown_path and not (session.automatic or game.locked):
            self._strayed += session.rejoin_shown_path()
        is_resting = session.now() - self._moved[1] >= _AT_REST or not game.history.total_moves
        needs_path = not game.shown_path or self._strayed > _SMALL_SLIP
        if needs_path and is_resting and not game.outcome and state != self._asked:
            self._asked = state
            self._strayed = 0
            self._shortening.cancel()
            session.drop_shown_path()
            session.solve(DEFAULT_METHOD, self._metric)
        if (job := session.job) and session.waited > _PATIENCE and session.best_so_far:
            session.take_offer()
            self._shortening.start(partial(_set_up, job.request), self._seek_shorter_plan)

    def close(self) -> None:
        self._shortening.cancel()

    def _seek_shorter_plan(self, _: None = None) -> None:
        """The plan was only the best so far. Search again from a little way ahead on it, so that
        no instruction changes while the player is making it."""
        session = self._session
        shown, playback = session.game.shown_path, session.animator.playback
        if not (shown and playback):
            return
        ends = [each.end for each in self._to_come(playback)]
        if len(ends) <= _AHEAD:
            return
        fork = ends[_AHEAD - 1]
        puzzle = session.game.puzzle
        rest = puzzle.starting_at(puzzle.after(playback.start, playback.path[1 : fork + 1]))

        def found(answer: Answer | None) -> None:
            now = session.animator.playback
            if session.game.shown_path is not shown or not now or now.step >= ends[_AHEAD - 2]:
                self._seek_shorter_plan()
            elif answer and answer.length < len(move_ends(shown.path[fork:], self._metric)):
                session.change_shown_path((*shown.path[:fork], *answer.path))

        self._shortening.start(partial(_answer_if_any, Request(rest, metric=self._metric)), found)

    def instructions(self, playback: Playback) -> list[Instruction]:
        """Each move is one, unless the kind of puzzle joins some."""
        return [Instruction(step, step + 1, "") for step in range(playback.length)]

    def _to_come(self, playback: Playback) -> list[Instruction]:
        return [each for each in self.instructions(playback) if each.end > playback.step]

    def _step_words(self, playback: Playback) -> str:
        steps = self.instructions(playback)
        made = sum(each.end <= playback.step for each in steps)
        return tr("step {number} of {steps}", number=made + 1, steps=len(steps))

    def actions(self) -> Actions:
        game = self._session.game
        playback = self._session.animator.playback
        rest = playback.path[playback.step :] if playback else ()
        written = game.remaining.written()
        notices = self._session.notices

        def copy_rest() -> None:
            copy_moves(game.remaining.written_path(rest), notices)

        return by_id(
            action("copy", partial(copy_puzzle, written, notices), written and not game.is_hidden),
            action("copy-solution", copy_rest, rest[1:]),
        )

    def draw(self, ui: Ui, box: Box, view: GridView) -> Box:
        """Mark the move on the board, and say what to do. Returns room for a thin bar."""
        playback = self._session.animator.playback
        if playback and not playback.at_end:
            large, small = self._mark_next(view, playback)
        else:
            large, small = self._mark_no_step(view)
        first, second, bar, ahead = box.rows(box.h * 0.38, box.h * 0.2, 8, gap=box.h * 0.03)
        draw_words(ui, first, second, large, small)
        if playback:
            self._draw_ahead(ui, ahead.inset(0, 2), playback)
        return bar

    def _mark_next(self, view: Any, playback: Playback) -> tuple[str, str]:
        """Mark the next instruction on the board. Returns its large words and its small ones."""
        move = playback.path[playback.step : playback.step + 2]
        return self._session.game.remaining.written_path(move), self._step_words(playback)

    def _mark_no_step(self, view: GridView) -> tuple[str, str]:
        session = self._session
        game = session.game
        if game.solved and game.origin.to_lift:
            for tile in game.origin.to_lift:
                view.ring(game.board.tiles.index(tile))
            first, second = (printed_number(t, game.origin.missing) for t in game.origin.to_lift)
            words = tr("Swap {a} and {b}", a=first, b=second)
            return words, tr("Lift them out: no sliding can do it.")
        if game.solved:
            return tr("Solved!"), ""
        if game.outcome or session.animator.playback:
            return tr("The end"), ""
        has_failed = self._asked == self._moved[0] and not session.job
        return tr("Solving…"), tr("No way was found.") if has_failed else ""

    def _draw_ahead(self, ui: Ui, box: Box, playback: Playback) -> None:
        """Show the instructions that follow, if they can be told in a sign each."""


class TileLeader(Leader):
    """Tiles that go the same way in a row are one instruction."""

    def instructions(self, playback: Playback) -> list[Instruction]:
        return _straight_slides_of(tuple(playback.path), self._session.game.puzzle.size)

    def _mark_next(self, view: GridView, playback: Playback) -> tuple[str, str]:
        path = playback.path
        _, end, way = self._to_come(playback)[0]
        at = playback.step
        for cell in path[at + 1 : end + 1]:
            view.light(cell % view.size.width, cell // view.size.width)
        # Many games move only the gap's neighbour, so each tile has its turn.
        for turn, (gap, cell) in enumerate(pairwise(path[at : end + 1]), 1):
            view.arrow(cell, gap, turn if self._by_sight() and end - at > 1 else 0)
        where = self._step_words(playback)
        if self._by_sight():
            words = tr((_SEVERAL_BY_SIGHT if end - at > 1 else _BY_SIGHT)[way])
        else:
            words = tr(_BY_NUMBER[way], tile=self._numbers(playback, at, end, tr(", ")))
        in_order = tr("In that order")
        return words, where if end - at == 1 else f"{in_order} · {where}"

    def _numbers(self, playback: Playback, begin: int, end: int, between: str) -> str:
        """What is printed on the tiles that those steps move. Of many, the first and the last."""
        missing = self._session.game.origin.missing
        tiles = moved_tiles(playback.start, playback.path[: end + 1])[begin:]
        numbers = [str(printed_number(tile, missing)) for tile in tiles]
        return (
            between.join(numbers)
            if len(numbers) <= _MOST_NAMED
            else f"{numbers[0]} … {numbers[-1]}"
        )

    def _draw_ahead(self, ui: Ui, box: Box, playback: Playback) -> None:
        places = box.centred(min(box.w, 2.1 * box.h * _AHEAD), box.h).columns(*[1] * _AHEAD, gap=6)
        for (begin, end, way), place in zip(self._to_come(playback)[1:], places, strict=False):
            ui.fill(place, ui.theme.tint, 8)
            named = f"{self._numbers(playback, begin, end, ',')} {_ARROWS[way]}"
            words = _ARROWS[way] * min(end - begin, 4) if self._by_sight() else named
            room = place.inset(4, 0)
            ui.text(
                words,
                room,
                _fitting(ui, words, room, min(place.h * 0.5, place.w * 0.3)),
                align="centre",
            )


class TrayLeader(Leader):
    def _mark_next(self, view: TrayView, playback: Playback) -> tuple[str, str]:
        (move,) = moves_along(view.tray, [playback.path[playback.step + 1]])
        view.point_along(move)
        ways = [slide[0] for slide in straight_slides(move.directions)]
        words = tr(_BY_SIGHT[ways[0]])
        if len(ways) > 1:
            words = tr("Slide it {arrows}", arrows=" ".join(_ARROWS[way] for way in ways))
        return words, self._step_words(playback)


def numbers_action(session: MainSession) -> Action:
    """The button that shows or hides the numbers on a picture's tiles."""
    shown = session.settings.picture_numbers
    label = tr("Hide the numbers") if shown else tr("Show the numbers")
    return Action(label, partial(session.choose, "picture_numbers", not shown))


def _fitting(ui: Ui, words: str, box: Box, size: float) -> Type:
    """Bold type of that size, or smaller if the words need it."""
    return Type(size * min(box.w / max(ui.width(words, Type(size, True)), 1), 1), True)


def draw_words(ui: Ui, first: Box, second: Box, large: str, small: str) -> None:
    """Draw two lines that are sized by their room, so that they read in a small window."""
    ui.text(
        large,
        first,
        _fitting(ui, large, first, min(first.h * 0.78, first.w / 7.5)),
        ui.theme.accent,
        "centre",
    )
    ui.text(small, second, Type(min(second.h * 0.66, second.w / 16)), align="centre")
