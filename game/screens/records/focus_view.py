"""The speed-solver's panel: a running time, and the session's averages and latest solves."""

from datetime import datetime
from functools import partial

from game.commands import Action, Actions, action, by_id
from game.events import Began, Ended
from game.rules.clock import to_the_millisecond
from game.rules.game import Ending
from game.rules.scoring import SPANS, Category, latest_average
from game.screens.panel.controls import draw_category, moves_in_words, place_in_run
from game.screens.records.average import show_average
from game.screens.records.solves import TIME, UNITS, SolveActions, measures, pace_words
from game.screens.review.splits import Splits
from game.screens.stack import ScreenStack
from game.storage.records.record import Record
from game.storage.records.records import Standing
from game.ui.box import Box, Column
from game.ui.canvas import CAPTION, HUGE, LABEL, SMALL
from game.ui.widgets import Hotspot, Ui
from solver.language import phrase, prose, tr

_ROW = 19
_LEAST_ROWS = 12
_MOST_ROWS = 24
_ABOVE = Column(36, 46, 20, 88, gap=5)  # the splits
_BELOW = Column(44, 24, 18, *[_ROW] * _LEAST_ROWS, 4, gap=0)  # the least of all below them


class FocusView:
    def __init__(self, screens: ScreenStack) -> None:
        self._screens = screens
        self._session = screens.session
        self._category = self._session.game.category
        self._solves = SolveActions(screens, self.forget)
        self._showing: tuple[Category, str] | None = None
        self._standing = Standing()
        self._latest = list[Record]()
        self._ranked: list[Record] = []
        self._skip = self._skipped = 0  # solves scrolled past: as wanted, and as `_latest` has it
        self._splits: Splits | None = None
        self._session.events.listen(Began, self._hide_splits)
        self._session.events.listen(Ended, lambda _: self.forget())

    def forget(self) -> None:
        self._showing = None

    def _hide_splits(self, event: Began) -> None:
        self._splits = None

    def update(self) -> bool:
        session = self._session
        game = self._session.game
        if not session.settings.session:
            self._new_sitting()
        if self._showing != (wanted := (game.category, session.settings.session)):
            if self._category != game.category:
                self._category = game.category
                self._solves = SolveActions(self._screens, self.forget)
            self._showing = wanted
            records = session.storage.records
            expect = session.tasks.expect
            expect(records.standing(*wanted), self._show_standing)
            expect(records.latest_ranked(*wanted), self._show_ranked)
            self._scroll(-self._skip)
            self._splits = Splits(session, game) if game.ended(Ending.WON) else None
        return game.clock.running_since is not None

    def _show_standing(self, standing: Standing) -> None:
        self._standing = standing

    def _show_ranked(self, ranked: list[Record]) -> None:
        self._ranked = ranked

    def _scroll(self, by: int) -> None:
        def arrived(records: list[Record]) -> None:
            self._latest = records
            self._skipped = skip

        session = self._session
        skip = self._skip = max(min(self._skip + by, self._standing.games - _LEAST_ROWS), 0)
        page = session.storage.records.history(
            self._category, skip, _MOST_ROWS, session.settings.session
        )
        session.tasks.expect(page, arrived)

    def actions(self) -> Actions:
        return by_id(
            action("later-solves", partial(self._scroll, -_LEAST_ROWS)),
            action("earlier-solves", partial(self._scroll, _LEAST_ROWS)),
            action("new-session", self._new_sitting, self._latest),
        )

    def _new_sitting(self) -> None:
        self._session.choose("session", datetime.now().astimezone().isoformat())

    def draw(self, ui: Ui, box: Box, actions: Actions) -> Box:
        """Draw the panel, and give the room that a notice may cover."""
        above = _ABOVE.height + 5
        splits = min(self._splits.height if self._splits else 0, box.h - above - _BELOW.height)
        top, rest = box.columns(1, 1, gap=16) if ui.tall else box.cut_top(above + splits, 4)
        title, time, figures, averages = _ABOVE.rows(top)
        below = top.cut_top(above, 0)[1]
        self._screens.menu_anchor, title = title.cut_right(36, 2)
        home, title = title.cut_right(36, 4)
        draw_category(ui, title, self._screens)
        ui.button(home, self._screens.actions()["home"], "quiet")
        ui.button(self._screens.menu_anchor, self._screens.actions()["menu"], "quiet")
        self._draw_time(ui, time, figures)
        self._draw_averages(ui, averages)
        if self._splits:
            self._splits.draw(ui, below.inset(12, 0))
        buttons, solves = rest.cut_bottom(36)
        self._draw_solves(ui, ui.card(solves))
        go_on = actions["declare" if actions["declare"].enabled else "new"]
        share = [actions["copy-solution"]] if self._session.game.ended(Ending.WON) else []
        leave = Action(tr("Leave"), self._session.leave_speed_solving)
        ui.buttons(buttons, go_on, *(self._solves.buttons or share), leave)
        return solves

    def _draw_time(self, ui: Ui, box: Box, below: Box) -> None:
        session = self._session
        game = self._session.game
        seconds = game.clock.read(session.now())
        ui.digits("DNF" if game.ended(Ending.DNF) else to_the_millisecond(seconds), box, HUGE)
        if game.mode.hides_tiles(under_way=True) and not (game.under_way or game.outcome):
            ui.text(tr("The tiles go blank at your first move."), below, SMALL, ui.theme.muted)
            return
        if bests := session.keeper.bests:
            ui.paragraph(prose(*bests), below.inset(0, -5), LABEL, ui.theme.good, middle=True)
            return
        tiles = game.run.moves + game.history.total_moves
        pace = tr("{pace:.2f} tiles/s", pace=tiles / seconds) if seconds > 0.5 else ""
        unranked = tr("unranked") if game.marks else ""
        parts = moves_in_words(session), pace, place_in_run(game), unranked
        ui.text(" · ".join(filter(None, parts)), below, SMALL, ui.theme.muted)

    def _draw_averages(self, ui: Ui, box: Box) -> None:
        ui.card(box)
        names, *columns = box.inset(10, 6).columns(1, 1, 1, 1, 1, gap=2)
        rows = measures(self._session.metric)
        for measure, place in zip(rows, names.grid(1, 4)[1:], strict=True):
            ui.text(tr(measure.name), place, SMALL, ui.theme.muted)
        for span, column in zip(SPANS, columns, strict=True):
            heading, *places = column.grid(1, 4)
            ui.text(tr("AO{span}", span=span), heading, CAPTION, ui.theme.muted, "right")
            for measure, place in zip(rows, places, strict=True):
                scores = [measure.score(record) for record in self._ranked[:span]]
                average = latest_average(scores, span)
                show = partial(show_average, self._screens, self._ranked, span, measure)
                name = f"{measure.name}/{span}"
                if average is not None and ui.clickable(name, place, show, group="averages"):
                    ui.fill(place, ui.theme.tint, 6)
                font = LABEL if measure is TIME else SMALL
                ui.text(measure.words(average, self._category), place, font, align="right")

    def _draw_solves(self, ui: Ui, box: Box) -> None:
        if not self._latest:
            words = tr("Your solves will be listed here. One that you abandon is a DNF.")
            ui.note(box, words)
            return
        ui.add(Hotspot("Solves", box, scroll=lambda notches: self._scroll(-notches)))
        heading, *rows = box.rows(18, *[_ROW] * int((box.h - 18) // _ROW), gap=0)
        if (games := self._standing.games) >= len(rows):
            each = (box.h - 18) / games
            shown = min(len(rows) - 1, len(self._latest))
            thumb = Box(box.right + 7, box.y + 18 + each * self._skipped, 3, each * shown)
            ui.fill(thumb, ui.theme.faint, 1.5)
        metric = self._session.metric
        columns = {phrase("No."): 0.7, TIME.name: 1.2, UNITS[metric]: 0.9, phrase("Tiles/s"): 1.2}
        ui.table_heading(heading, columns)
        for back, (record, row) in enumerate(zip(self._latest, rows[:-1], strict=False)):
            number = self._standing.games - self._skipped - back
            menu = partial(self._solves.show_menu, row, record)
            ui.clickable_row(f"Solve {number}", row, menu, group="solves")
            moves = record.length(metric)
            cells = (
                str(number),
                TIME.words(record.score, record.category),
                str(moves),
                tr("unranked") if record.marks else pace_words(record),
            )
            ui.table_row(row, columns, cells, SMALL, weak=bool(record.marks))
