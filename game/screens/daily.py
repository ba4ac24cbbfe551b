"""The daily puzzle: a calendar of results, the streak, and one day to play or share."""

import calendar
from datetime import date, timedelta
from functools import partial

from game.commands import Actions, action, by_id
from game.desktop.clipboard import copy_and_tell
from game.rules.clock import clock_face
from game.rules.daily import DIFFICULTY_BY_WEEKDAY, DailyResult, par_words, streak
from game.screens.stack import Screen, ScreenStack
from game.ui.box import Box
from game.ui.canvas import BODY, CAPTION, HUGE, LABEL, STRONG, TITLE, board_and_panel
from game.ui.widgets import RADIUS, Ui
from solver.analysis.routes import Route, find_route
from solver.errors import UnavailableError
from solver.language import phrase, plural, tr, written_date
from solver.puzzle.daily import daily_puzzle
from solver.runtime.threads import Stop

_HOW_SOLVED = {  # by whether with help, and whether on the day
    (False, True): "",
    (True, True): phrase("You solved it with help."),
    (False, False): phrase("You solved it on a later day."),
    (True, False): phrase("You solved it with help on a later day."),
}
_RETRY_AFTER = 2  # seconds


class DailyScreen(Screen):
    id = "daily"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._results: dict[date, DailyResult] = {}
        self._pars: dict[date, Route] = {}
        self._stop = Stop()
        self._known = False  # whether the results have been read
        self._trouble = ""  # why they could not be
        self._retry_at: float | None = None
        self._pick(date.today())
        self._load()

    def _load(self) -> None:
        def read() -> dict[date, DailyResult] | str:
            try:
                return results.result()
            except UnavailableError as error:  # said in place, and not in a notice at every try
                return str(error)

        self._retry_at = None
        results = self.session.storage.records.dailies()
        self.session.tasks.start(read, self._arrived)

    def _arrived(self, results: dict[date, DailyResult] | str) -> None:
        if isinstance(results, str):
            self._trouble = results
            self._retry_at = self.session.now() + _RETRY_AFTER
        else:
            self._results = results
            self._known = True
            self._trouble = ""
            self._pick(self._day)

    def update(self) -> bool:
        if self._retry_at is not None and self.session.now() >= self._retry_at:
            self._load()
        return False

    def _pick(self, day: date) -> None:
        self._day = day
        shown = [day, *(d for d in self._results if d.replace(day=1) == day.replace(day=1))]
        wanted = [each for each in shown if each not in self._pars]
        self.session.tasks.start(
            lambda: {each: find_route(daily_puzzle(each), self._stop) for each in wanted},
            self._pars.update,
        )

    def close(self) -> None:
        self._stop.cancel()

    def status(self) -> str:
        return self._trouble or (
            tr(
                "Everyone gets the same 4×4: easy on Monday, and harder each day until Sunday. "
                "Past days can be played, but do not mend a streak."
            )
        )

    def actions(self) -> Actions:
        first = self._day.replace(day=1)
        today = date.today()
        later = min((first + timedelta(31)).replace(day=1), today)
        result = self._results.get(self._day)
        par = self._pars.get(self._day)
        game = self.session.game
        begun = game.daily == self._day and game.under_way
        label = tr("Carry on") if begun else tr("Play again") if result else tr("Play")
        text = result.share_line(par) if result and par else ""
        share = partial(copy_and_tell, text, self.session.notices)
        return by_id(
            action("play-day", self._play, label=label),
            action("share", share, result and par),
            action("earlier-month", partial(self._pick, first - timedelta(1))),
            action("later-month", partial(self._pick, later), first < today.replace(day=1)),
        )

    def _play(self) -> None:
        self.screens.home()
        self.session.dealer.daily(self._day)

    def draw(self, ui: Ui, box: Box) -> None:
        month, panel = board_and_panel(ui, box, shape=1.05)
        self._draw_month(ui, ui.card(month))
        days, day = panel.columns(1, 2.4) if ui.tall else panel.cut_top(128, 12)
        self._draw_streak(ui, ui.card(days))
        self._draw_day(ui, ui.card(day).inset(0, 4))

    def _draw_streak(self, ui: Ui, box: Box) -> None:
        if self._trouble:
            said = tr("Your streak cannot be read just now. Slidewise is trying again.")
            ui.paragraph(said, box, BODY, ui.theme.muted, True, "centre")
        if not self._known:
            return
        number, words = box.centred(box.w, 84).cut_top(56, 0)
        length = streak(self._results, date.today())
        ui.text(str(length), number, HUGE, ui.theme.accent, "centre")
        ui.text(
            plural("day in a row", "days in a row", length), words, BODY, ui.theme.muted, "centre"
        )

    def _draw_day(self, ui: Ui, box: Box) -> None:
        day = self._day
        actions = self.actions()
        muted = ui.theme.muted
        result = self._results.get(day)
        par = self._pars.get(day)
        play, box = box.cut_bottom(52)
        ui.button(play, actions["play-day"], "normal" if result else "primary")
        weekday, name, difficulty, rest = box.rows(20, 28, 22, gap=2)
        ui.text(
            tr("Today") if day == date.today() else written_date(day, "EEEE"),
            weekday,
            LABEL,
            muted,
            "centre",
        )
        ui.text(written_date(day, "MMMMd"), name, TITLE, align="centre")
        about = " · ".join(
            [
                tr(DIFFICULTY_BY_WEEKDAY[day.weekday()]),
                par_words(par) if par else tr("Getting ready…"),
            ]
        )
        ui.text(about, difficulty, BODY, muted, "centre")
        if not result:
            words = tr("Par is the fewest moves that can solve it. Come close for three stars.")
            ui.paragraph(words, rest.inset(8), BODY, muted, True, "centre")
            return
        share, rest = rest.cut_bottom(44)
        ui.button(share, actions["share"], "primary")
        rating, figures, late, _ = rest.centred(rest.w, 96).rows(44, 24, 20, gap=4)
        ui.stars(rating, result.stars(par) if par else 0, 40)
        played = plural(
            "{n} move in {time}",
            "{n} moves in {time}",
            result.moves,
            time=clock_face(result.seconds, False),
        )
        ui.text(played, figures, STRONG, align="centre")
        ui.remark(late, tr(_HOW_SOLVED[result.helped, result.on_time]))

    def _draw_month(self, ui: Ui, box: Box) -> None:
        actions = self.actions()
        theme = ui.theme
        heading, names, grid = box.rows(40, 16)
        ui.button(heading.cut_left(40)[0], actions["earlier-month"], "quiet")
        ui.button(heading.cut_right(40)[0], actions["later-month"], "quiet")
        ui.text(written_date(self._day, "yMMMM"), heading.inset(48, 0), TITLE, align="centre")
        weeks = calendar.Calendar().monthdatescalendar(self._day.year, self._day.month)
        for day, place in zip(weeks[0], names.columns(*[1] * 7, gap=6), strict=True):
            ui.text(written_date(day, "E").upper(), place, CAPTION, theme.muted, "centre")
        rows = grid.rows(*[(grid.h + 6) / len(weeks) - 6] * len(weeks), gap=6)
        for week, row in zip(weeks, rows, strict=False):
            for day, place in zip(week, row.columns(*[1] * 7, gap=6), strict=True):
                if day.month == self._day.month:
                    self._draw_date(ui, place, day)

    def _draw_date(self, ui: Ui, box: Box, day: date) -> None:
        theme = ui.theme
        result = self._results.get(day)
        if day > date.today():
            ui.text(str(day.day), box, BODY, theme.faint, "centre")
            return
        pick = partial(self._pick, day)
        hovered = ui.clickable(day.isoformat(), box, pick, group="days", chosen=day == self._day)
        ui.fill(box, theme.tint if result or hovered else theme.ground, RADIUS)
        if day == self._day:
            ui.outline(box, theme.accent, RADIUS, 2.5)
        if result and (par := self._pars.get(day)):
            rating, box = box.centred(box.w, 44).cut_bottom(18, 2)
            ui.stars(rating, result.stars(par), 16)
        ui.text(str(day.day), box, STRONG if result else BODY, align="centre")
