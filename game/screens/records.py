"""Bests, averages, the trend and the history, for one size and difficulty at a time."""

from functools import partial

from game.commands import Actions, action, by_id
from game.rules.clock import clock_face
from game.rules.game import Mark
from game.rules.scoring import Average, Standing
from game.screens.review import ReviewScreen
from game.screens.stack import Screen, ScreenStack
from game.storage.record import Record, export
from game.ui.box import Box
from game.ui.canvas import CAPTION, SMALL
from game.ui.chart import Chart
from game.ui.widgets import Hotspot, Ui
from solver.board import Size
from solver.puzzle.shuffles import DIFFICULTIES
from solver.wording import count

_PAGE = 9
_COLUMNS = {"When": 3.1, "Time": 1.4, "Moves": 1.15, "Tiles/s": 1.25, "Marks": 1.9}


def _chief_mark(record: Record) -> str:
    """The row has room for one. Its tip gives them all."""
    return next((mark.value for mark in Mark if mark in record.marks.split()), record.marks)


class RecordsScreen(Screen):
    id = "records"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._records = self.session.storage.records
        self._size, self._difficulty = (
            self.session.game.board.size,
            self.session.settings.difficulty,
        )
        self._standing, self._history, self._skip = Standing(), list[Record](), 0
        self._unread = False
        self._retry_at: float | None = None
        self._show(self._difficulty)
        self._records.report_skipped()

    def _show(self, difficulty: str) -> None:
        self._difficulty, self._skip = difficulty, 0
        self._scroll(0)
        standing = self._records.standing(self._size, difficulty)
        self.session.tasks.expect(standing, partial(setattr, self, "_standing"))

    def _resize(self, size: Size) -> None:
        self._size = size
        self._show(self._difficulty)

    def _scroll(self, by: int) -> None:
        self._skip = max(min(self._skip + by, self._standing.games - _PAGE), 0)
        self._retry_at = None
        page = self._records.history(self._size, self._difficulty, self._skip, _PAGE)
        self.session.tasks.expect(page, self._arrived, self._failed)

    def _arrived(self, history: list[Record]) -> None:
        self._history, self._unread = history, False

    def _failed(self) -> None:
        self._unread, self._retry_at = True, self.session.now() + 2

    def update(self) -> bool:
        if self._retry_at is not None and self.session.now() >= self._retry_at:
            self._show(self._difficulty)
        return False

    def _export(self) -> None:
        everything = self._records.everything()

        def write() -> str:
            records = everything.result()
            if not records:
                return "There are no finished games to export yet."
            return f"Exported {count(len(records), 'game')} to {export(records)}"

        self.session.tasks.start(write, self.session.notices.post)

    def _replay(self, record: Record) -> None:
        try:
            game = record.unpack()
        except ValueError:
            self.session.notices.post("This game's moves are damaged, so it cannot be replayed.")
        else:
            self.screens.push(ReviewScreen(self.screens, game))

    def actions(self) -> Actions:
        older = self._skip + _PAGE < self._standing.games
        return by_id(
            action("newer", partial(self._scroll, -_PAGE), self._skip > 0),
            action("older", partial(self._scroll, _PAGE), older),
            action("export", self._export),
        )

    def status(self) -> str:
        return (
            f"{count(self._standing.games, 'game')} played. Click one to replay it. "
            "Marked games set no record, and averages leave out the best and the worst."
        )

    def draw(self, ui: Ui, box: Box) -> None:
        kind, figures, rest = box.rows(88 if ui.tall else 40, 84, gap=12)
        sizes, levels = kind.cut_top(40) if ui.tall else kind.columns(1, 1.1, gap=24)
        ui.size_picker(sizes, self._size, self._resize)
        ui.choice(
            levels, {name: name.title() for name in DIFFICULTIES}, self._difficulty, self._show
        )
        if self._unread:
            ui.remark(rest, "Your records cannot be read just now. Slidewise is trying again.")
            return
        self._draw_figures(ui, figures)
        history, trend = rest.cut_bottom(368, 12) if ui.tall else rest.cut_right(rest.w * 0.56, 12)
        self._draw_trend(ui, trend)
        self._draw_history(ui, ui.card(history))

    def _draw_figures(self, ui: Ui, box: Box) -> None:
        def average(found: Average | None) -> tuple[str, str]:
            return (
                (clock_face(found.latest), f"best {clock_face(found.best)}") if found else ("–", "")
            )

        standing = self._standing
        time, pace = standing.best_time, standing.best_pace
        figures = {
            "Best time": ("–" if time is None else clock_face(time), ""),
            "Fewest moves": (str(standing.fewest_moves or "–"), ""),
            "Tiles a second": (f"{pace:.2f}", "at best") if pace else ("–", ""),
            "Average of 5": average(standing.average_of_5),
            "Average of 12": average(standing.average_of_12),
        }
        for (name, (value, below)), place in zip(
            figures.items(), box.columns(*[1] * 5), strict=True
        ):
            ui.figure(place, name, value, below)

    def _draw_trend(self, ui: Ui, box: Box) -> None:
        times = self._standing.trend
        inside = ui.card(box, "Latest times, with their average of 5")
        if len(times) < 2:
            ui.remark(inside, "Win two games unaided to see a trend.")
            return
        label = partial(clock_face, hundredths=False)
        chart = Chart(ui, inside, (1, len(times)), (min(times), max(times)), label)
        for number, seconds in enumerate(times, 1):
            ui.dot(chart.point(number, seconds), 2.5, ui.theme.muted)
        chart.plot(self._standing.trend_of_5, ui.theme.accent, first_x=5)

    def _draw_history(self, ui: Ui, box: Box) -> None:
        buttons, box = box.cut_bottom(36)
        ui.buttons(buttons, *self.actions().values())
        if not self._history:
            ui.remark(box, f"No {self._difficulty} {self._size} games yet.")
            return
        ui.hotspots.append(Hotspot("History", box, scroll=lambda notches: self._scroll(-notches)))
        heading, *rows = box.rows(*[box.h / (_PAGE + 1)] * _PAGE, gap=0)
        ui.table_row(heading, _COLUMNS, [name.upper() for name in _COLUMNS], CAPTION)
        for number, (record, row) in enumerate(zip(self._history, rows, strict=False), 1):
            tip = f"Sets no record: {record.marks.replace(' ', ', ')}" if record.marks else ""
            if ui.clickable(f"Game {number}", row, partial(self._replay, record), tip, "games"):
                ui.fill(row.inset(-6, 0), ui.theme.tint, 6)
            figures = clock_face(record.seconds), str(record.slide_count), f"{record.pace:.2f}"
            cells = [record.when, *figures, _chief_mark(record)]
            ui.table_row(row, _COLUMNS, cells, SMALL, weak=bool(record.marks))
