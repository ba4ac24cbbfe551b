"""Following a solution on another puzzle: one large instruction at a time."""

from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from game.animator import Playback
from game.commands import Action, Actions, action, by_id, key_for
from game.rules.game import Game
from game.screens.play.pointer import BoardPointer
from game.screens.stack import Screen, ScreenStack
from game.settings import CHOICES
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.canvas import BODY, Type
from game.ui.widgets import Ui
from solver.board import Size
from solver.engines import DEFAULT_METHOD
from solver.language import phrase, plural, tr
from solver.pictures.files import Picture
from solver.puzzle.paths import (
    SLIDES_METRIC,
    TILES_METRIC,
    BlankPath,
    straight_slides,
    to_directions,
)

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
_PATIENCE = 3.0  # seconds: after that, the best so far will do
_AHEAD = 4  # steps that are in view after this one


class _Step(NamedTuple):
    """Tiles that go the same way in a row are one step."""

    begin: int
    end: int
    way: str


@lru_cache(maxsize=1)
def _steps_of(path: BlankPath, size: Size) -> list[_Step]:
    slides = straight_slides(to_directions(path, size))
    ends = accumulate(map(len, slides))
    return [_Step(end - len(slide), end, slide[0]) for slide, end in zip(slides, ends, strict=True)]


class FollowScreen(Screen):
    id = "follow"
    shows_board = wants_picture = True

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._pointer = BoardPointer(screens)
        self._followed = self.session.game
        self._followed.following = True
        self._asked = False
        self._stepped_at: float | None = None  # while it goes on by itself
        self.session.pause(False)

    @property
    def _game(self) -> Game:
        return self.session.game

    @property
    def _by_sight(self) -> bool:
        """Whether its tiles have no numbers to go by."""
        return bool(self._game.picture) or not self._game.puzzle.is_ordinary

    @property
    def _ending(self) -> str:
        return tr("Solved!") if self._game.solved else tr("The end")

    @property
    def bare(self) -> bool:
        return True

    def status(self) -> None:
        return None

    def close(self) -> None:
        """If it is the window that closes, the next launch opens at the same step."""
        self._followed.following = self.screens.quitting

    def take_picture(self, picture: Picture) -> None:
        """The player has got lost, and shows where they are."""
        self.screens.open("elsewhere")
        self.screens.screen.take_picture(picture)

    def update(self) -> bool:
        game = self._game
        if game is not self._followed:  # a deal that was under way has arrived
            self.screens.home()
            return True
        if not (game.shown_path or game.outcome or self._asked):
            self._asked = True
            metric = SLIDES_METRIC if game.mode.may_count_slides else TILES_METRIC
            self.session.solve(DEFAULT_METHOD, metric)
        if self.session.autosolve.waited > _PATIENCE:
            self.session.autosolve.take_offer()
        self._asked &= game.shown_path is None
        playback = self.session.animator.playback
        if game.paused or (game.shown_path and (not playback or playback.at_end)):
            self._stepped_at = None
        if self._waited() >= 1:
            self._go(1)
        return self._stepped_at is not None

    def glance(self) -> object:
        return self.pulse if self.session.autosolve.job else None

    def _waited(self) -> float:
        """How much of this step's time has passed."""
        since = 0 if self._stepped_at is None else self.session.now() - self._stepped_at
        return since / self.session.settings.follow_seconds

    def _steps(self, playback: Playback) -> list[_Step]:
        return _steps_of(tuple(playback.path), self._game.board.size)

    def _go(self, way: int) -> None:
        if playback := self.session.animator.playback:
            ends = [0, *(step.end for step in self._steps(playback))]
            ahead = (end for end in ends[::way] if way * end > way * playback.step)
            playback.seek(next(ahead, playback.step))
        going = self._stepped_at is not None and way > 0
        self._stepped_at = self.session.now() if going else None

    def _toggle(self) -> None:
        self._stepped_at = self.session.now() if self._stepped_at is None else None

    def _pace(self, id: str, notches: int) -> Action:
        paces = CHOICES["follow_seconds"]
        notch = paces.index(self.session.settings.follow_seconds) + notches
        run = partial(self.session.choose, "follow_seconds", paces[notch % len(paces)])
        return action(id, run, notch in range(len(paces)))

    def actions(self) -> Actions:
        session = self.session
        playback = self.session.animator.playback
        back = action("previous-run", partial(self._go, -1), playback and playback.step)
        if self._game.shown_path and not playback:
            back = action("previous-run", session.undo, label=tr("Undo that"))
        on = action("next-run", partial(self._go, 1), playback and not playback.at_end)
        if self._game.paused:
            on = action("next-run", partial(session.pause, False), label=tr("Resume"))
        elif session.autosolve.job:
            on = action(
                "next-run", session.autosolve.take_offer, session.autosolve.offer, tr("Best so far")
            )
        slides = (action(f"slide-{way}", partial(session.arrow, way)) for way in "UDLR")
        label = tr("Pause") if self._stepped_at is not None else ""
        alone = action("by-itself", self._toggle, playback and not playback.at_end, label)
        paces = self._pace("slower", 1), self._pace("faster", -1)
        return by_id(on, back, alone, *paces, action("undo", session.undo), *slides)

    def draw(self, ui: Ui, box: Box) -> None:
        # Everything is sized from the window, so that it reads in a small one.
        if box.w > 1.2 * box.h:
            panel, room = box.cut_right(max(box.w - box.h - 24, box.w * 0.38), 24)
            unit = min(panel.w / 6, panel.h / 9.5)
            words, buttons = panel.centred(panel.w, 8.6 * unit).cut_top(3.5 * unit)
            on, alone, rest, lost = buttons.rows(1.1 * unit, *[0.85 * unit] * 2)
            back, close = rest.columns(1, 1)
        else:
            unit = min(box.w / 7, box.h / 11)
            words, room = box.cut_top(2.5 * unit)
            buttons, room = room.cut_bottom(2 * unit + 8, 16)
            first, alone = buttons.cut_top(unit)
            close, back, on = first.columns(1, 1.3, 1.7)
            lost = None
        self.notice_room = room
        view = BoardView(ui, room, self._game.puzzle.goal)
        playback = self.session.animator.playback
        ui.add(self._pointer.hotspot(view))
        positions = self._pointer.dragged(self.session.animator.positions())
        look = self.screens.look
        view.draw(
            positions, look if self._game.picture else look._replace(numbers=True), ticks=False
        )
        large, small = self._mark_next(view, playback) if playback else self._mark_no_step(view)
        first, second, bar, ahead = words.rows(words.h * 0.38, words.h * 0.2, 8, gap=words.h * 0.03)
        ui.text(
            large, first, Type(min(first.h * 0.78, first.w / 7.5), True), ui.theme.accent, "centre"
        )
        ui.text(small, second, Type(min(second.h * 0.66, second.w / 16)), align="centre")
        if self._stepped_at is not None:
            ui.progress(bar.inset(bar.w * 0.2, 0), min(self._waited(), 1))
        if playback:
            self._draw_ahead(ui, ahead.inset(0, 2), playback)
        actions = self.actions()
        ui.button(on, actions["next-run"], "primary", key=lost is not None)
        self._draw_pace(ui, alone, actions)
        ui.button(back, actions["previous-run"])
        ui.button(close, Action(tr("Close"), self.screens.back, id="back"))
        if lost:
            words_for_lost = tr(
                "Lost? Paste a new screenshot with {key}. {back} goes back to what was read.",
                key=key_for("paste"),
                back=key_for("elsewhere"),
            )
            ui.paragraph(words_for_lost, lost, BODY, ui.theme.muted, True, "centre")

    def _draw_pace(self, ui: Ui, box: Box, actions: Actions) -> None:
        toggle, pace = box.columns(1.1, 1)
        ui.button(toggle, actions["by-itself"], "normal" if self._stepped_at is None else "chosen")
        slower, seconds, faster = pace.columns(1, 2, 1, gap=0)
        ui.button(slower, actions["slower"])
        ui.button(faster, actions["faster"])
        words = tr("{steps:g}/min", steps=60 / self.session.settings.follow_seconds)
        ui.text(words, seconds, Type(max(box.h * 0.32, 14), True), align="centre")

    def _to_come(self, playback: Playback) -> list[_Step]:
        return [step for step in self._steps(playback) if step.end > playback.step]

    def _mark_next(self, view: BoardView, playback: Playback) -> tuple[str, str]:
        steps = self._steps(playback)
        to_come = self._to_come(playback)
        path = playback.path
        if not to_come:
            return self._ending, plural("That took {n} step.", "That took {n} steps.", len(steps))
        _, end, way = to_come[0]
        at = playback.step
        for cell in path[at + 1 : end + 1]:
            view.light(cell % view.goal.width, cell // view.goal.width)
        # The farthest tile is the one to push, since it takes the others along.
        view.arrow(path[end], path[end - 1])
        where = tr(
            "step {number} of {steps}", number=len(steps) - len(to_come) + 1, steps=len(steps)
        )
        instruction = self._instruction(playback.tiles[end - 1], way, several=end - at > 1)
        together = tr("{tiles} tiles at once", tiles=end - at)
        return instruction, where if end - at == 1 else f"{together} · {where}"

    def _instruction(self, tile: int, way: str, several: bool = False) -> str:
        if self._by_sight:
            return tr((_SEVERAL_BY_SIGHT if several else _BY_SIGHT)[way])
        return tr(_BY_NUMBER[way], tile=tile)

    def _draw_ahead(self, ui: Ui, box: Box, playback: Playback) -> None:
        places = box.centred(min(box.w, 2.1 * box.h * _AHEAD), box.h).columns(*[1] * _AHEAD, gap=6)
        for (begin, end, way), place in zip(self._to_come(playback)[1:], places, strict=False):
            ui.fill(place, ui.theme.tint, 8)
            named = f"{playback.tiles[end - 1]} {_ARROWS[way]}"
            words = _ARROWS[way] * min(end - begin, 4) if self._by_sight else named
            ui.text(
                words,
                place.inset(4, 0),
                Type(min(place.h * 0.5, place.w * 0.3), True),
                align="centre",
            )

    def _mark_no_step(self, view: BoardView) -> tuple[str, str]:
        game = self._game
        if game.shown_path:
            blank, cell = game.history.made[:-3:-1]
            view.point(cell, blank)
            way = to_directions((blank, cell), view.goal.size)
            return self._instruction(game.board.tiles[cell], way), tr(
                "That takes your last move back."
            )
        if game.outcome:
            return self._ending, ""
        return tr("Solving…"), tr("Getting ready…") if self.session.autosolve.job else tr(
            "No way was found."
        )
