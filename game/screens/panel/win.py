"""The result of a win, which takes the whole panel."""

from functools import partial

from game.commands import Action, Actions
from game.rules.clock import to_the_millisecond
from game.rules.game import HELP, Ending, most_stars
from game.rules.scoring import stars
from game.rules.sharing import can_share
from game.screens.boards import widget_for
from game.screens.panel.controls import moves_in_words, next_rung
from game.screens.panel.stars import draw_star_targets
from game.screens.parts.naming import why_no_record
from game.screens.review.splits import Splits
from game.screens.stack import ScreenStack
from game.storage.records.records import Standing
from game.ui.box import Box, Column
from game.ui.canvas import BODY, FIGURE, HUGE, LABEL, SMALL, TITLE, Type
from game.ui.confetti import CONFETTI_SECONDS
from game.ui.easing import FADE_SECONDS
from game.ui.widgets import Ui
from solver import wording
from solver.analysis.routes import Route
from solver.language import phrase, prose, tr
from solver.tiles.paths import SLIDES_METRIC, move_ends

_STAR_EVERY = 0.28  # seconds
_LANDING = 0.2  # seconds after the last slide, before the result comes
_LEAVING = 0.45  # more, for a piece that goes out


class Win:
    title = phrase("Solved!")

    def __init__(self, screens: ScreenStack) -> None:
        self._screens = screens
        self._session = screens.session
        self._game = screens.session.game
        self._at = self._session.now() + self._session.settings.slide_seconds + _LANDING
        if widget_for(self._game.puzzle).way_out(self._game.puzzle):
            self._at += _LEAVING
        self._stars = 0  # that it has earned, once they are known
        self._stars_at = 0.0  # when the first of them comes
        self._stars_heard = 0
        self._splits: Splits | None = None
        self._standing: Standing | None = None
        self._begun = False

    def _begin(self) -> None:
        """Ask for what it shows, once it is seen. In the focus view that would be wasted."""
        game = self._game
        standing = self._session.storage.records.standing(game.category)
        self._session.tasks.expect(standing, self._counted)
        if game.mode.is_run:
            self._splits = Splits(self._session, game)

    def _counted(self, standing: Standing) -> None:
        self._standing = standing

    @property
    def age(self) -> float:
        """Seconds since the last move landed, as far as anything that moves is concerned."""
        return self._session.now() - self._at if self._session.settings.slide_seconds else 60

    @property
    def _stars_counted(self) -> float:
        """How many stars have come so far, with a fraction for the one that is coming."""
        return min(max((self._session.now() - self._stars_at) / _STAR_EVERY, 0), self._stars)

    def update(self) -> bool:
        """Sound each star as it comes. Returns whether there is anything new to draw."""
        if self._stars_counted > self._stars_heard:
            self._screens.play_sound("star", self._stars_heard)
            self._stars_heard += 1
        is_counting = self._stars_counted < self._stars
        return self.age < CONFETTI_SECONDS or (
            is_counting and bool(self._session.settings.slide_seconds)
        )

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        if not self._begun:
            self._begun = True
            self._begin()
        self._draw_result(ui, ui.card(box).inset(0, 4), actions)

    def _draw_result(self, ui: Ui, inside: Box, actions: Actions) -> None:
        if ui.tall:
            words, buttons = inside.columns(1.2, 1, gap=16)
            lesson, buttons = buttons.centred(buttons.w, 232).cut_top(120)
        else:
            buttons, words = inside.cut_bottom(104)
            lesson, words = words.cut_bottom(112)
        others, next_puzzle = buttons.cut_top(44)
        words = words.centred(words.w, 304)
        self._draw_figures(ui, words, lesson)
        ui.buttons(others, *self._others(actions))
        ui.button(next_puzzle, actions["next"], "primary")

    def _others(self, actions: Actions) -> list[Action]:
        others = [actions["review"]]
        if share := self._share_action(actions):
            others.append(share)
        if self._screens.look.picture and (rung := next_rung(self._screens)):
            others.append(rung)
        return others

    def _share_action(self, actions: Actions) -> Action | None:
        return actions["copy-solution"] if can_share(self._game) else None

    def _draw_heading(self, ui: Ui, box: Box, title: str = "") -> None:
        title = title or tr(self.title)
        colour = ui.theme.accent
        if self._game.ended(Ending.DNF):
            title = tr("Not solved")
            colour = ui.theme.bad
        ui.text(title, box, Type(30, True), colour, "centre")

    def _draw_stars(self, ui: Ui, box: Box, earned: int, side: float = 54) -> None:
        if not self._stars:
            self._stars_at = max(self._session.now(), self._at + FADE_SECONDS)
        self._stars = earned
        ui.stars(box, self._stars_counted if self._session.settings.slide_seconds else earned, side)

    def _draw_standing(self, ui: Ui, box: Box) -> None:
        """What this win has added to."""
        if not (standing := self._standing):
            return
        category = self._game.category
        figures = {tr("Games played"): f"{standing.games:,}"}
        if standing.best_time is not None and self._game.mode.has_clock:
            figures[tr("Best time")] = to_the_millisecond(standing.best_time)
        card = box.centred(box.w, min(box.h, 96))
        ui.fill(card, ui.theme.ground, 12)
        name, row = card.inset(8, 10).cut_top(20, 4)
        ui.text(str(category), name, LABEL, ui.theme.accent, "centre")
        for (heading, value), place in zip(
            figures.items(), row.columns(*[1] * len(figures)), strict=True
        ):
            figure, caption = place.cut_top(32, 0)
            ui.text(value, figure, FIGURE, align="centre")
            ui.remark(caption, heading)

    def _draw_figures(self, ui: Ui, box: Box, lesson: Box) -> None:
        game = self._game
        theme = ui.theme
        heading, rating, time, moves, against, rest = box.rows(
            40, 0 if self._splits else 60, 56, 26, 0 if self._splits else 20, gap=6
        )
        self._draw_heading(ui, heading)
        face = to_the_millisecond(game.clock.banked) if game.mode.has_clock else ""
        if game.ended(Ending.DNF):
            face = ""
        figures = filter(None, [face, moves_in_words(self._session)])
        for figure, place, font in zip(figures, (time, moves), (HUGE, TITLE), strict=False):
            ui.text(figure, place, font, align="centre")
        if self._splits:
            listed, rest = rest.cut_top(120)
            self._splits.draw(ui, listed.inset(16, 0))
        par = self._session.par
        if (best := par.route) and game.solved:
            made = len(move_ends(game.history.full_path, best.metric))
            earned = stars(made, par.moves_for_stars, most_stars(game.marks))
            self._draw_stars(ui, rating, earned)
            ui.text(self._against(best, made), against, BODY, theme.muted, "centre")
            if earned == 3:
                self._draw_standing(ui, lesson)
            else:
                self._draw_lesson(ui, lesson, earned)
        elif par.is_looking and game.solved:
            ui.text(tr("Getting ready…"), against, BODY, theme.muted, "centre")
        if bests := self._session.keeper.bests:
            self._draw_ribbon(ui, rest, tr("New personal best!"), prose(*bests))
        elif game.marks:
            ui.paragraph(
                why_no_record(sorted(game.marks)), rest, SMALL, theme.muted, True, "centre"
            )

    def _open_shortcuts(self) -> None:
        chapter = "eight" if self._game.puzzle.size.cells <= 9 else "fifteen"
        self._screens.open("journey", chapter=chapter)

    def _draw_lesson(self, ui: Ui, box: Box, earned: int) -> None:
        """Draw what the other stars needed, and where to learn that."""
        learn = Action(tr("Learn the shortcuts"), self._open_shortcuts)
        if earned < 2:
            learn = Action(tr("Learn to go row by row"), partial(self._screens.open, "learn"))
        targets, button = Column(32, 40, gap=12).centred_rows(box)
        needs = self._session.par.moves_for_stars
        draw_star_targets(ui, targets.inset(-8, 0), needs, earned, self._session.metric)
        ui.button(button, learn, "chosen")

    def _draw_ribbon(self, ui: Ui, box: Box, heading: str, words: str) -> None:
        ribbon = box.centred(box.w, 72)
        ui.fill(ribbon, ui.theme.tint, 12)
        first, second = ribbon.inset(8, 6).cut_top(24, 0)
        ui.text(heading, first, Type(18, True), ui.theme.accent, "centre")
        ui.paragraph(words, second, LABEL, middle=True, align="centre")

    @property
    def _helped(self) -> bool:
        return bool(self._game.marks & HELP)

    def _against(self, best: Route, made: int) -> str:
        length = wording.length(min(best.moves, made), best.metric)
        if not best.shortest:
            return tr("The best that we found is {length}.", length=length)
        if best.metric == SLIDES_METRIC:
            return tr("The fewest is {length}.", length=length)
        if best.moves == made:
            return tr("That is the shortest way!")
        return tr("The shortest way is {length}.", length=length)
