"""What this player has done: a summary, and under it their Journey, trays or classic games."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import Self

from game.coaching.course import LESSONS
from game.commands import Actions, action, by_id
from game.rules.daily import Results, either, streak
from game.rules.endless import KIND_NAMES, FreshTray
from game.rules.journey import Chapter, chapters, is_finished, levels, stars_in
from game.screens.endless.tallies import draw_kind
from game.screens.journey import scenery
from game.screens.journey.levels import star_tally
from game.screens.records.games import GamesTab
from game.screens.records.transfer import Transfer
from game.screens.stack import Screen, ScreenStack
from game.ui.box import Box, Column
from game.ui.canvas import LABEL, SMALL
from game.ui.widgets import Ui
from solver.language import plural, tr

_CHAPTER_WORDS = Column(20, 18, gap=0)


class RecordsScreen(Screen):
    id = "records"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._games = GamesTab(self)
        self._transfer = Transfer(self.session)
        self._solved = 0
        self._dailies: Results = {}
        self._chosen_tab = ""
        self.load()
        self.session.keeper.read_progress()

    def resume(self, earlier: Self) -> None:
        self._transfer = earlier._transfer  # its imports and its file chooser go on

    def load(self) -> None:
        def counted(solved: int) -> None:
            self._solved = solved

        def add_dailies(results: Results) -> None:
            self._dailies = either(self._dailies, results)

        records = self.session.storage.records
        self.read(records.solved(), counted)
        self._games.load()
        self.read(records.dailies(levels=False), add_dailies)
        self.read(records.dailies(levels=True), add_dailies)

    @property
    def _tab(self) -> str:
        """The one that was chosen, or else the one for what the player has been playing."""
        if isinstance(self.session.game.origin, FreshTray):
            return self._chosen_tab or "endless"
        is_classic = self.session.game.mode.is_dealt or not self.session.keeper.progress
        return self._chosen_tab or ("games" if self._games.categories and is_classic else "journey")

    def _choose_tab(self, tab: str) -> None:
        self._chosen_tab = tab

    def update(self) -> bool:
        if has_finished := self._transfer.forget_finished():
            self.load()
        return has_finished

    def redraw_key(self) -> object:
        return self._transfer.percents

    def take_file(self, path: Path) -> None:
        self._transfer.take_file(path)

    def actions(self) -> Actions:
        files = by_id(
            action("export", self._transfer.export), action("import", self._transfer.browse)
        )
        return files | (self._games.actions() if self._tab == "games" else {})

    @property
    def page(self) -> object:
        return self._tab

    def status(self) -> str:
        if self.trouble or self._tab == "games":
            return self.trouble or self._games.status()
        if self._tab == "endless":
            return tr("Click a difficulty to play it.")
        return tr("Click a chapter to open its map.")

    def draw(self, ui: Ui, box: Box) -> None:
        if self._transfer.percents:
            self._transfer.draw_import(ui, box)
            return
        if self.trouble:
            ui.remark(box, tr("Your records cannot be read just now. Slidewise is trying again."))
            return
        summary, bar, box = box.rows(80, 40, gap=12)
        self._draw_summary(ui, summary)
        files, tabs = bar.cut_right(200, 16)
        names = {
            "journey": tr("Journey"),
            "games": tr("Classic puzzle"),
            "endless": tr("Traffic and Klotski"),
        }
        ui.choice(tabs._replace(w=min(tabs.w, 520)), names, self._tab, self._choose_tab)
        actions = self.actions()
        menu = partial(self.screens.show_menu, files, [actions["export"], actions["import"]])
        ui.dropdown(files, "Export or import", tr("Export or import"), menu, tip="")
        if self._tab == "games":
            self._games.draw(ui, box)
            return
        if self._tab == "endless":
            halves = box.cells(1, 2, gap=16) if ui.tall else box.cells(2, 1, gap=16)
            for kind, half in zip(KIND_NAMES, halves, strict=True):
                draw_kind(ui, half, kind, self.screens, partial(self._play_endless, kind))
            return
        places = box.cells(3, 4) if ui.tall else box.cells(4, 3)
        for chapter, place in zip(chapters(), places, strict=True):
            self._draw_chapter(ui, place, chapter)

    def _play_endless(self, kind: str, difficulty: str) -> None:
        self.screens.to_game()
        self.session.play_endless(kind, difficulty)

    def _draw_summary(self, ui: Ui, box: Box) -> None:
        progress = self.session.keeper.progress
        solved, journey, daily, lessons = box.columns(1, 1, 1, 1)
        ui.figure(solved, tr("Puzzles solved"), f"{self._solved:,}")
        ui.figure(
            journey,
            tr("Journey"),
            star_tally(levels().values(), progress),
            tr("{solved} of {levels} levels", solved=len(progress), levels=len(levels())),
        )
        ui.figure(
            daily,
            tr("Daily streak"),
            plural("{n} day", "{n} days", streak(self._dailies, date.today())),
            plural("{n} day solved", "{n} days solved", len(self._dailies)),
        )
        learned = sum(lesson.id in self.session.settings.learned for lesson in LESSONS)
        ui.figure(lessons, tr("Lessons"), f"{learned} / {len(LESSONS)}")

    def _draw_chapter(self, ui: Ui, box: Box, chapter: Chapter) -> None:
        """Draw a chapter's stars, under its country, or under the picture that it has given."""
        progress = self.session.keeper.progress
        open_map = partial(self.screens.open, "journey", chapter=chapter.id)
        ui.clickable_card(chapter.id, box, open_map, group="maps")
        words, room = box.inset(8).cut_bottom(_CHAPTER_WORDS.height, 4)
        won = is_finished(chapter, progress) and self.screens.gallery.thumbnail(chapter.picture)
        picture = won or scenery.signposts()[chapter.id]
        scenery.draw_scene(ui, room, picture, 8, height=0.5)
        name, row = _CHAPTER_WORDS.rows(words)
        ui.text(tr(chapter.title), name, LABEL)
        figure, bar = row.cut_right(68)
        ui.text(star_tally(chapter.levels, progress), figure, SMALL, ui.theme.muted, "right")
        ui.progress(bar, stars_in(chapter.levels, progress) / (3 * len(chapter.levels)))
