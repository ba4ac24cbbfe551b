"""Bests, averages, the trend and the history, for one category of game at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Self, TypeVar

from game.commands import Action, Actions, action, by_id
from game.desktop import dialogs
from game.rules.game import Mark
from game.rules.journey import OWN, chapters, is_finished, levels, stars_in
from game.rules.modes import MODES
from game.rules.scoring import DNF, SPANS, Category, latest_average, rolling_averages
from game.screens.parts.naming import mark_words, why_no_record
from game.screens.records.average import show_average
from game.screens.records.solves import UNITS, SolveActions, pace_words, result_in
from game.screens.stack import Screen, ScreenStack
from game.storage.records.record import Record
from game.storage.records.records import Standing
from game.storage.records.transfer import Contents, export, read_csv, stored_contents
from game.ui.board.pieces import slab_sprite
from game.ui.board.tiles import rounded_picture
from game.ui.box import Box, around
from game.ui.canvas import BODY, FIGURE, SMALL
from game.ui.chart import Chart
from game.ui.widgets import Hotspot, Ui
from solver.language import phrase, plural, prose, tr, written_moment
from solver.tiles.paths import SLIDES_METRIC, TILES_METRIC

T = TypeVar("T")

_PAGE = 9
_MENU_PAGE = 12
_FEWEST = {TILES_METRIC: phrase("Fewest moves"), SLIDES_METRIC: phrase("Fewest slides")}


def _columns(category: Category, metric: str) -> dict[str, float]:
    return {
        phrase("When"): 3.1,
        result_in(category).name: 1.6,
        UNITS[metric]: 1.15,
        phrase("Tiles/s"): 1.25,
        phrase("Marks"): 1.7,
    }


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


def _counted(records: Sequence[Record]) -> str:
    """Levels are named apart, since this screen does not list them. So are the player's own trays
    and the levels of the day, which are no part of the Journey."""
    unlisted = [record for record in records if record.level]
    in_journey = sum(record.level != OWN and not record.daily for record in unlisted)
    games = plural("{n} game", "{n} games", len(records) - len(unlisted))
    results = plural("{n} Journey result", "{n} Journey results", in_journey)
    others = plural("{n} other puzzle", "{n} other puzzles", len(unlisted) - in_journey)
    if not unlisted:
        return games
    if 0 < in_journey < len(unlisted):
        return tr("{games}, {results} and {others}", games=games, results=results, others=others)
    return tr("{games} and {results}", games=games, results=results if in_journey else others)


@dataclass
class _Import:
    """An import that is under way. It goes on when the screen is closed."""

    name: str
    fraction_read: float = 0
    over: bool = False

    @property
    def percent(self) -> int:
        return int(100 * self.fraction_read)

    def note_progress(self, fraction_read: float) -> None:
        self.fraction_read = fraction_read

    def end(self) -> None:
        self.over = True


class RecordsScreen(Screen):
    id = "records"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._records = self.session.storage.records
        self._solves = SolveActions(screens, self.load)
        game = self.session.game
        self._category = (
            game.category if game.mode.is_dealt else Category(*game.ordinary_goal.size, "random")
        )
        self._categories: list[Category] = []
        self._sitting: str | None = None
        self._sittings: list[str] = []
        self._standing = Standing()
        self._history = list[Record]()
        self._skip = 0
        self._best_averages: dict[int, float | None] = {}
        self._imports: list[_Import] = []
        self.load()
        self.session.keeper.read_progress()

    def resume(self, earlier: Self) -> None:
        self._imports = earlier._imports  # shared, since its file chooser may still be open

    @property
    def _metric(self) -> str:
        category = self._category
        return self.session.settings.metric_for(MODES[category.mode], category.difficulty)

    def load(self) -> None:
        def arrived(categories: list[Category]) -> None:
            self._categories = categories
            if categories and self._category not in categories:
                self._show(categories[0])

        self._show(self._category, self._sitting)
        self.read(self._records.categories(), arrived)
        self._records.report_skipped()

    def update(self) -> bool:
        if any(each.over for each in self._imports):
            self._imports[:] = [each for each in self._imports if not each.over]
            self.load()
            return True
        return False

    def redraw_key(self) -> object:
        return [each.percent for each in self._imports]

    def _show(self, category: Category, sitting: str | None = None) -> None:
        """Read a category's records, asking first for what is on the screen first."""
        self._category = category
        self._sitting = sitting
        self._skip = 0
        self._best_averages = {}
        self._scroll(0)
        self.read(self._records.standing(category, sitting, self._metric), self._show_standing)
        averages = self._records.best_averages(category, sitting)
        self.read(averages, self._show_best_averages)
        self.read(self._records.sittings(category), self._show_sittings)

    def _scroll(self, by: int) -> None:
        self._skip = max(min(self._skip + by, self._standing.games - _PAGE), 0)
        page = self._records.history(self._category, self._skip, _PAGE, self._sitting)
        self.read(page, self._show_history)

    def _show_standing(self, standing: Standing) -> None:
        self._standing = standing

    def _show_best_averages(self, averages: dict[int, float | None]) -> None:
        self._best_averages = averages

    def _show_sittings(self, sittings: list[str]) -> None:
        self._sittings = sittings

    def _show_history(self, page: list[Record]) -> None:
        self._history = page

    def _export(self) -> None:
        def write() -> str:
            contents = stored_contents(self._records)
            if contents == Contents():
                return tr("There are no finished games to export yet.")
            path = export(contents, dialogs.usual_folder("csv"))
            return tr(
                "Exported {what} to {path}",
                what=_counted(contents.games + contents.levels),
                path=path,
            )

        self.session.tasks.start(write, self.session.notices.post)

    def _browse(self) -> None:
        choose = partial(dialogs.choose_file, tr("Choose an export of your records"), "csv")
        self.session.tasks.start(choose, lambda path: self.take_file(path) if path else None)

    def take_file(self, path: Path) -> None:
        under_way = _Import(path.name)
        self._imports.append(under_way)

        def merge() -> str:
            contents, problems = read_csv(path, under_way.note_progress)
            deleted = contents.deleted_dailies
            given = contents.games + contents.levels
            added = self._records.merge(given, deleted).result() if given or deleted else []
            said = [tr("Imported {what}.", what=_counted(added))]
            if known := len(given) - len(added):
                said.append(tr("You already had {known:,}, or had deleted them.", known=known))
            if deleted:
                said.append(tr("Daily puzzles that you deleted still count for your streak."))
            if problems:
                said += (
                    tr("Left out {count:,} that did not check.", count=len(problems)),
                    problems[0],
                )
            return prose(*said)

        def merged(said: str) -> None:
            self.session.notices.post(said, important=True)
            self.session.keeper.read_progress()
            under_way.end()

        self.session.tasks.start(merge, merged, under_way.end)

    def actions(self) -> Actions:
        older = self._skip + _PAGE < self._standing.games
        return by_id(
            action("newer", partial(self._scroll, -_PAGE), self._skip > 0),
            action("older", partial(self._scroll, _PAGE), older),
            action("export", self._export),
            action("import", self._browse),
        )

    def status(self) -> str:
        played = plural("{n} game played.", "{n} games played.", self._standing.games)
        advice = tr(
            "Click one to review, retry or delete it. "
            "Marked games set no record, and averages leave out the best and worst 5%."
        )
        return self.trouble or prose(played, advice)

    def draw(self, ui: Ui, box: Box) -> None:
        if self._imports:
            self._draw_import(ui, box, self._imports[0])
            return
        if self.trouble:
            ui.remark(box, tr("Your records cannot be read just now. Slidewise is trying again."))
            return
        top, figures, rest = box.rows(88 if ui.tall else 40, 84, gap=12)
        filters, files = top.cut_top(40) if ui.tall else top.columns(2.2, 1, gap=24)
        categories, sittings = filters.columns(1, 1)
        named = {category: str(category) for category in self._categories or [self._category]}
        self._draw_filter(ui, categories, "Category", named, str(self._category), self._show)
        periods = {each: _sitting_name(each) for each in [None, *self._sittings]}
        pick = partial(self._show, self._category)
        self._draw_filter(ui, sittings, "Session", periods, _sitting_name(self._sitting), pick)
        ui.buttons(files, self.actions()["export"], self.actions()["import"])
        self._draw_figures(ui, figures)
        history, trend = rest.cut_bottom(368, 12) if ui.tall else rest.cut_right(rest.w * 0.56, 12)
        journey, trend = trend.cut_top(136, 12)
        self._draw_journey(ui, journey)
        self._draw_trend(ui, trend)
        self._draw_history(ui, ui.card(history))

    def _draw_import(self, ui: Ui, box: Box, under_way: _Import) -> None:
        card = ui.card(box.centred(min(box.w, 480), 132))
        words, bar, remark = card.rows(32, 24, gap=8)
        if under_way.percent < 100:
            said = tr("Checking {name}: {percent}%", name=under_way.name, percent=under_way.percent)
        else:
            said = tr("Adding the games of {name}…", name=under_way.name)
        ui.text(said, words, BODY, align="centre")
        ui.progress(bar, under_way.fraction_read)
        ui.remark(remark, tr("You can go back and play meanwhile."))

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
            self.screens.show_menu(box, page + more * (first + _MENU_PAGE < len(actions)))

        ui.dropdown(box, name, chosen, partial(show, 0), tip="")

    def _draw_figures(self, ui: Ui, box: Box) -> None:
        standing = self._standing
        category = self._category
        if not standing.latest:
            words = tr("Your bests and averages appear here once you win a shuffle with no help.")
            ui.note(ui.card(box), words, BODY)
            return
        written = partial(result_in(category).words, category=category)
        figures = {}  # by heading: the figure, and the words below it
        if MODES[category.mode].scored_by == "seconds":
            pace = standing.best_pace
            below = tr("top {pace:.1f} tiles/s", pace=pace) if pace else ""
            figures[tr("Best time")] = written(standing.best_time), below
        figures[tr(_FEWEST[self._metric])] = str(standing.fewest or "–"), ""
        for span in SPANS:
            best = self._best_averages.get(span)
            latest = written(latest_average(standing.latest, span))
            below = "" if best is None else tr("best {score}", score=written(best))
            figures[tr("Average of {span}", span=span)] = latest, below
        places = box.columns(*[1] * len(figures))
        for (name, (value, below)), place in zip(figures.items(), places, strict=True):
            ui.figure(place, name, value, below)
        for span, place in zip(SPANS, places[-len(SPANS) :], strict=True):
            if len(standing.latest) >= span:
                ui.clickable(f"Average of {span}", place, partial(self._show_average, span))

    def _show_average(self, span: int) -> None:
        ranked = self._records.latest_ranked(self._category, self._sitting)
        measure = result_in(self._category)
        self.read(ranked, lambda solves: show_average(self.screens, solves, span, measure))

    def _draw_journey(self, ui: Ui, box: Box) -> None:
        progress = self.session.keeper.progress
        ui.clickable("Your Journey", box, partial(self.screens.open, "journey"))
        line, pictures = ui.card(box, tr("Journey")).cut_top(32)
        stars, solved = line.columns(1, 1.1)
        earned = stars_in(levels().values(), progress)
        ui.text(f"★ {earned} / {3 * len(levels())}", stars, FIGURE, ui.theme.accent)
        words = tr("{solved} of {levels} levels", solved=len(progress), levels=len(levels()))
        ui.text(words, solved, BODY, ui.theme.muted, "right")
        for chapter, place in zip(
            chapters(), pictures.columns(*[1] * len(chapters()), gap=3), strict=True
        ):
            ui.stamp(slab_sprite(ui.theme, ui.rect(place).size), place.centre)
            if is_finished(chapter, progress) and (
                won := self.screens.gallery.thumbnail(chapter.picture)
            ):
                ui.stamp(rounded_picture(won, ui.rect(place).size, ui.pixels(5)), place.centre)

    def _draw_trend(self, ui: Ui, box: Box) -> None:
        scores = self._standing.latest
        finished = [score for score in scores if score != DNF]
        inside = ui.card(box, tr("Latest results, with their average of 5"))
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
        number = 5
        for is_dnf, run in groupby(rolling_averages(scores, 5).tolist(), DNF.__eq__):
            averages = list(run)
            if not is_dnf:
                chart.plot(averages, ui.theme.accent, first_x=number)
            number += len(averages)

    def _draw_history(self, ui: Ui, box: Box) -> None:
        buttons, box = box.cut_bottom(36)
        actions = self.actions()
        ui.buttons(buttons, actions["newer"], actions["older"], *self._solves.buttons)
        if not self._history:
            ui.remark(box, tr("There are no finished games yet."))
            return
        ui.add(Hotspot("History", box, scroll=lambda notches: self._scroll(-notches)))
        heading, *rows = box.grid(1, _PAGE + 1)
        columns = _columns(self._category, self._metric)
        ui.table_heading(heading, columns)
        for number, (record, row) in enumerate(zip(self._history, rows, strict=False), 1):
            tip = why_no_record(record.marks.split()) if record.marks else ""
            menu = partial(self._solves.show_menu, row, record)
            ui.clickable_row(f"Game {number}", row, menu, tip, "games")
            moves = record.length(self._metric)
            result = result_in(record.category).words(record.score, record.category)
            cells = [record.when, result, str(moves), pace_words(record), _chief_mark(record)]
            ui.table_row(row, columns, cells, SMALL, weak=bool(record.marks))
