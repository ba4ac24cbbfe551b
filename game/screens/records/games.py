"""Bests and the history, for one category of game at a time. Speed-solvers get averages too."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import TypeVar

from game.commands import Action, Actions, action, by_id
from game.rules.game import Mark
from game.rules.modes import MODES
from game.rules.scoring import DNF, SPANS, Category, latest_average, rolling_averages
from game.screens.parts.naming import mark_words, why_no_record
from game.screens.records.average import show_average
from game.screens.records.solves import UNITS, SolveActions, pace_words, result_in
from game.screens.stack import Screen
from game.storage.records.record import Record
from game.storage.records.records import Standing
from game.ui.box import Box, Column, around
from game.ui.canvas import BODY, SMALL
from game.ui.chart import Chart
from game.ui.widgets import Hotspot, Ui
from solver.language import phrase, plural, prose, tr, written_moment
from solver.tiles.paths import SLIDES_METRIC, TILES_METRIC

T = TypeVar("T")

_PAGE = 9
_MENU_PAGE = 12
_FEWEST = {TILES_METRIC: phrase("Fewest moves"), SLIDES_METRIC: phrase("Fewest slides")}


def _columns(category: Category, metric: str, is_for_speed: bool) -> dict[str, float]:
    columns = {phrase("When"): 3.1, result_in(category).name: 1.9, UNITS[metric]: 1.15}
    return columns | ({phrase("Tiles/s"): 1.25} if is_for_speed else {}) | {phrase("Notes"): 1.9}


def _chief_mark(record: Record) -> str:
    """The one mark that a record's row has room for. The row's tip gives them all."""
    return mark_words(next((mark for mark in Mark if mark in record.marks.split()), record.marks))


def _sitting_name(sitting: str | None) -> str:
    try:
        return tr(
            "Session of {moment}", moment=written_moment(datetime.fromisoformat(sitting or ""))
        )
    except ValueError:
        return tr("All sessions") if sitting is None else tr("Outside any session")


class GamesTab:
    def __init__(self, screen: Screen) -> None:
        self._screens = screen.screens
        self._session = screen.session
        self._read = screen.read
        self._records = self._session.storage.records
        self._solves = SolveActions(screen.screens, screen.load)
        game = self._session.game
        self._category = (
            game.category if game.mode.is_dealt else Category(*game.ordinary_goal.size, "random")
        )
        self.categories: list[Category] = []
        self._sitting: str | None = None
        self._sittings: list[str] = []
        self._standing = Standing()
        self._history = list[Record]()
        self._skip = 0
        self._best_averages: dict[int, float | None] = {}

    @property
    def _metric(self) -> str:
        category = self._category
        return self._session.settings.metric_for(MODES[category.mode], category.difficulty)

    def load(self) -> None:
        def arrived(categories: list[Category]) -> None:
            self.categories = categories
            if categories and self._category not in categories:
                self._show(categories[0])

        self._read(self._records.categories(), arrived)  # first, since they decide which tab opens
        self._show(self._category, self._sitting)
        self._records.report_skipped()

    @property
    def _is_for_speed(self) -> bool:
        """Whether the player is speed-solving, or has done so in this category."""
        return self._session.settings.focus_view or any(self._sittings)

    def _show(self, category: Category, sitting: str | None = None) -> None:
        """Read a category's records, asking first for what is on the screen first."""
        self._category = category
        self._sitting = sitting
        self._skip = 0
        self._best_averages = {}
        self._scroll(0)
        self._read(self._records.standing(category, sitting, self._metric), self._show_standing)
        averages = self._records.best_averages(category, sitting)
        self._read(averages, self._show_best_averages)
        self._read(self._records.sittings(category), self._show_sittings)

    def _scroll(self, by: int) -> None:
        self._skip = max(min(self._skip + by, self._standing.games - _PAGE), 0)
        page = self._records.history(self._category, self._skip, _PAGE, self._sitting)
        self._read(page, self._show_history)

    def _show_standing(self, standing: Standing) -> None:
        self._standing = standing

    def _show_best_averages(self, averages: dict[int, float | None]) -> None:
        self._best_averages = averages

    def _show_sittings(self, sittings: list[str]) -> None:
        self._sittings = sittings

    def _show_history(self, page: list[Record]) -> None:
        self._history = page

    def actions(self) -> Actions:
        older = self._skip + _PAGE < self._standing.games
        return by_id(
            action("newer", partial(self._scroll, -_PAGE), self._skip > 0),
            action("older", partial(self._scroll, _PAGE), older),
        )

    def status(self) -> str:
        played = plural("{n} game of this kind.", "{n} games of this kind.", self._standing.games)
        advice = tr("Click one to review, retry or delete it. A game with a note sets no record.")
        return prose(played, advice) if self._standing.games else ""

    def draw(self, ui: Ui, box: Box) -> None:
        if not (self.categories or self._solves.buttons):
            words, button = Column(48, 48, gap=16).centred_rows(ui.card(box))
            ui.note(words, tr("Win a classic puzzle, and your best times appear here."), BODY)
            play = Action(tr("Play a game"), self._screens.play_afresh)
            ui.button(button.centred(240, 48), play, "primary")
            return
        history, box = box.cut_bottom(340, 12) if ui.tall else box.cut_right(box.w * 0.54, 12)
        filters, box = box.cut_top(40)
        categories, sittings = filters.columns(1, 1) if self._is_for_speed else (filters, None)
        named = {category: str(category) for category in self.categories or [self._category]}
        self._draw_filter(ui, categories, "Category", named, str(self._category), self._show)
        if sittings:
            periods = {each: _sitting_name(each) for each in [None, *self._sittings]}
            pick = partial(self._show, self._category)
            self._draw_filter(ui, sittings, "Session", periods, _sitting_name(self._sitting), pick)
        figures, trend = box.cut_top(168 if self._is_for_speed else 80)
        self._draw_figures(ui, figures)
        self._draw_trend(ui, trend)
        self._draw_history(ui, ui.card(history))

    def _draw_filter(
        self,
        ui: Ui,
        box: Box,
        name: str,
        options: Mapping[T, str],
        chosen: str,
        pick: Callable[[T], object],
    ) -> None:
        def show(first: int) -> None:
            actions = [Action(label, partial(pick, value)) for value, label in options.items()]
            more = [Action(tr("More"), partial(show, first + _MENU_PAGE))]
            page = actions[first : first + _MENU_PAGE]
            self._screens.show_menu(box, page + more * (first + _MENU_PAGE < len(actions)))

        ui.dropdown(box, name, chosen, partial(show, 0), tip="")

    def _draw_figures(self, ui: Ui, box: Box) -> None:
        standing = self._standing
        category = self._category
        if not standing.latest:
            words = tr("Your bests appear here once you win a shuffle with no help.")
            ui.note(ui.card(box), words, BODY)
            return
        written = partial(result_in(category).words, category=category)
        figures = {}  # by heading: the figure, and the words below it
        if MODES[category.mode].scored_by == "seconds":
            pace = self._is_for_speed and standing.best_pace
            below = tr("top {pace:.1f} tiles/s", pace=pace) if pace else ""
            figures[tr("Best time")] = written(standing.best_time), below
        figures[tr(_FEWEST[self._metric])] = str(standing.fewest or "–"), ""
        spans = SPANS if self._is_for_speed else ()
        for span in spans:
            best = self._best_averages.get(span)
            latest = written(latest_average(standing.latest, span))
            below = "" if best is None else tr("best {score}", score=written(best))
            figures[tr("Average of {span}", span=span)] = latest, below
        places = box.cells(3, 2) if spans else box.cells(len(figures), 1)
        for (name, (value, below)), place in zip(figures.items(), places, strict=False):
            ui.figure(place, name, value, below)
        for span, place in zip(spans, places[len(figures) - len(spans) :], strict=False):
            if len(standing.latest) >= span:
                ui.clickable(f"Average of {span}", place, partial(self._show_average, span))

    def _show_average(self, span: int) -> None:
        ranked = self._records.latest_ranked(self._category, self._sitting)
        measure = result_in(self._category)
        self._read(ranked, lambda solves: show_average(self._screens, solves, span, measure))

    def _draw_trend(self, ui: Ui, box: Box) -> None:
        scores = self._standing.latest
        finished = [score for score in scores if score != DNF]
        heading = tr("Latest results")
        if self._is_for_speed:
            heading = tr("Latest results, with their average of 5")
        inside = ui.card(box, heading)
        if len(finished) < 2:
            ui.remark(inside, tr("Win two games unaided to see a trend."))
            return
        label = partial(MODES[self._category.mode].score_words, hundredths=False)
        chart = Chart(ui, inside, (1, len(scores)), (min(finished), max(finished)), label)
        for number, score in enumerate(scores, 1):
            if score == DNF:
                top = chart.point(number, 0)[0], chart.box.y
                ui.text("×", around(top, 16, 16), BODY, ui.theme.muted, "centre")
            else:
                ui.dot(chart.point(number, score), 2.5, ui.theme.muted)
        number = 5 if self._is_for_speed else 1
        line = rolling_averages(scores, 5).tolist() if self._is_for_speed else scores
        for is_dnf, run in groupby(line, DNF.__eq__):
            values = list(run)
            if not is_dnf:
                chart.plot(values, ui.theme.accent, first_x=number)
            number += len(values)

    def _draw_history(self, ui: Ui, box: Box) -> None:
        buttons, box = box.cut_bottom(36)
        actions = self.actions()
        ui.buttons(buttons, actions["newer"], actions["older"], *self._solves.buttons)
        ui.add(Hotspot("History", box, scroll=lambda notches: self._scroll(-notches)))
        heading, *rows = box.grid(1, _PAGE + 1)
        columns = _columns(self._category, self._metric, self._is_for_speed)
        ui.table_heading(heading, columns)
        for number, (record, row) in enumerate(zip(self._history, rows, strict=False), 1):
            tip = why_no_record(record.marks.split()) if record.marks else ""
            menu = partial(self._solves.show_menu, row, record)
            ui.clickable_row(f"Game {number}", row, menu, tip, "games")
            moves = record.length(self._metric)
            result = result_in(record.category).words(record.score, record.category)
            if record.dnf and not self._is_for_speed:
                result = tr("Not finished")
            pace = [pace_words(record)] if self._is_for_speed else []
            cells = [record.when, result, str(moves), *pace, _chief_mark(record)]
            ui.table_row(row, columns, cells, SMALL, weak=bool(record.marks))
