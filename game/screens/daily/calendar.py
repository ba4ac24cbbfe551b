"""The daily puzzle: a calendar of results, the streak, and one day's 4×4 and level to play."""

import calendar
from datetime import date, timedelta
from functools import partial

from game.background import in_turn
from game.commands import Action, Actions, action, by_id
from game.desktop.clipboard import copy_result
from game.rules.clock import clock_face
from game.rules.daily import (
    DIFFICULTY_BY_WEEKDAY,
    Daily,
    DailyResult,
    daily_game,
    either,
    par_words,
    streak,
)
from game.rules.game import USUAL_GOAL, Game
from game.rules.journey import Attempt, Level, chapter_of
from game.rules.levels import daily_level_game, level_origin
from game.screens.journey.levels import draw_level_board
from game.screens.stack import Screen, ScreenStack
from game.ui.board.pieces import slab_sprite
from game.ui.board.view import miniature
from game.ui.box import Box
from game.ui.canvas import BODY, CAPTION, HUGE, LABEL, SMALL, STRONG, TITLE, board_and_panel
from game.ui.widgets import RADIUS, Ui
from solver import wording
from solver.analysis.routes import Route, find_route
from solver.language import phrase, plural, tr, written_date
from solver.tiles.daily import daily_puzzle

_HOW_SOLVED = {  # by whether with help, and whether on the day
    (False, True): "",
    (True, True): phrase("You solved it with help."),
    (False, False): phrase("You solved it on a later day."),
    (True, False): phrase("You solved it with help on a later day."),
}


class DailyScreen(Screen):
    id = "daily"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._results: dict[date, DailyResult] = {}
        self._level_results: dict[date, DailyResult] = {}
        self._level: tuple[date, Level] | None = None  # the day's, once it has been found
        self._finding = self.new_task()
        self._pars: dict[date, Route] = {}
        self._finding_pars = self.new_task()
        self._known = False  # whether the results have been read
        self._pick(date.today())
        self.load()

    def load(self) -> None:
        def arrived(results: dict[date, DailyResult]) -> None:
            self._results = results
            self._known = True
            self._pick(self._day)

        records = self.session.storage.records
        self.read(records.dailies(levels=True), self._level_results.update)
        self.read(records.dailies(levels=False), arrived)

    def _pick(self, day: date) -> None:
        self._day = day
        shown = [day, *(d for d in self._results if d.replace(day=1) == day.replace(day=1))]
        wanted = [each for each in shown if each not in self._pars]
        self._finding_pars.start(
            lambda stop: {each: find_route(daily_puzzle(each), stop) for each in wanted},
            self._pars.update,
        )
        self._finding.start(
            lambda stop: in_turn(partial(daily_level_game, day), stop), partial(self._found, day)
        )

    def _found(self, day: date, game: Game) -> None:
        self._level = day, level_origin(game).level

    def status(self) -> str:
        return self.trouble or (
            tr(
                "Everyone gets the same two puzzles, which grow harder until Sunday. "
                "Either keeps the streak, if you solve it on its day."
            )
        )

    def actions(self) -> Actions:
        first = self._day.replace(day=1)
        today = date.today()
        later = min((first + timedelta(31)).replace(day=1), today)
        result = self._results.get(self._day)
        par = self._pars.get(self._day)
        game = self.session.game
        begun = game.origin == Daily(self._day) and game.under_way
        label = tr("Carry on") if begun else tr("Play again") if result else tr("Play")
        text = result.share_line(par) if result and par else ""
        share = partial(copy_result, text, self.session.notices)
        return by_id(
            action("play-day", self._play, label=label),
            action("share", share, result and par),
            action("earlier-month", partial(self._pick, first - timedelta(1))),
            action("later-month", partial(self._pick, later), first < today.replace(day=1)),
        )

    def _play(self) -> None:
        self.screens.to_game()
        self.session.dealer.play(daily_game(self._day))

    def _play_level(self) -> None:
        self.screens.to_game()
        self.session.dealer.daily_level(self._day)

    def draw(self, ui: Ui, box: Box) -> None:
        month, panel = board_and_panel(ui, box, shape=1.05)
        self._draw_month(ui, ui.card(month))
        days, both = panel.cut_top(72)
        self._draw_streak(ui, ui.card(days))
        board, level = both.columns(1, 1) if ui.tall else both.cut_top(both.h / 2 - 4)
        self._draw_board(ui, board)
        self._draw_level(ui, level)

    def _draw_streak(self, ui: Ui, box: Box) -> None:
        if self.trouble:
            said = tr("Your streak cannot be read just now. Slidewise is trying again.")
            ui.paragraph(said, box, BODY, ui.theme.muted, True, "centre")
        if not self._known:
            return
        length = streak(either(self._results, self._level_results), date.today())
        number, words = box.cut_left(ui.width(str(length), HUGE), 12)
        ui.text(str(length), number, HUGE, ui.theme.accent)
        ui.text(plural("day in a row", "days in a row", length), words, BODY, ui.theme.muted)

    def _draw_board(self, ui: Ui, box: Box) -> None:
        day = self._day
        actions = self.actions()
        result = self._results.get(day)
        par = self._pars.get(day)
        name = tr("Today") if day == date.today() else written_date(day, "MMMMd")
        buttons, room = ui.card(box, f"{name} · 4×4").cut_bottom(44)
        picture, words = room.cut_left(min(room.h, room.w * 0.42), 12)
        # The start is not shown, since its clock would not be running.
        miniature(ui, picture, USUAL_GOAL, USUAL_GOAL, self.session.settings.colours)
        about = (
            tr(DIFFICULTY_BY_WEEKDAY[day.weekday()]),
            par_words(par) if par else tr("Getting ready…"),
        )
        played = result and plural(
            "{n} move in {time}",
            "{n} moves in {time}",
            result.moves,
            time=clock_face(result.seconds, False),
        )
        _draw_result(
            ui, words, about, result, result.stars(par) if result and par else 0, played or ""
        )
        if not result:
            ui.button(buttons, actions["play-day"], "primary")
            return
        again, share = buttons.columns(1, 1)
        ui.button(again, actions["play-day"])
        ui.button(share, actions["share"], "chosen")

    def _draw_level(self, ui: Ui, box: Box) -> None:
        result = self._level_results.get(self._day)
        button, room = ui.card(box, tr("Level of the day")).cut_bottom(44)
        is_loudest = self._day in self._results and not result
        play = Action(tr("Play the level"), self._play_level)
        ui.button(button, play, "primary" if is_loudest else "normal" if result else "chosen")
        if not self._level or self._level[0] != self._day:
            ui.remark(room, tr("Getting ready…"))
            return
        level = self._level[1]
        picture, words = room.cut_left(min(room.h, room.w * 0.42), 12)
        draw_level_board(ui, picture, level, level.puzzle.start, self.screens)
        about = tr(chapter_of(level).title), tr("Par {moves}", moves=level.par)
        stars = Attempt.at(level, result.helped, result.moves).stars if result else 0
        _draw_result(
            ui, words, about, result, stars, wording.length(result.moves) if result else ""
        )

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
        level_won = day in self._level_results
        ui.fill(box, theme.tint if hovered else theme.ground, RADIUS)
        ink = theme.ink
        if result or level_won:  # a day that is solved gets a tile
            ui.stamp(slab_sprite(theme, ui.rect(box).size), box.centre)
            ink = theme.tile_ink
        if day == self._day:
            ui.outline(box, theme.accent, RADIUS, 2.5)
        if level_won:
            corner = box.inset(4).cut_top(16)[0].cut_right(16)[0]
            ui.dot(corner.centre, 8, theme.good)
            ui.icon("tick", corner, theme.card, 11)
        if result and (par := self._pars.get(day)):
            rating, box = box.centred(box.w, 44).cut_bottom(18, 2)
            ui.fill(rating.centred(56, 18), theme.card, 9)
            ui.stars(rating, result.stars(par), 14)
        ui.text(str(day.day), box, STRONG if result or level_won else BODY, ink, "centre")


def _draw_result(
    ui: Ui, box: Box, about: tuple[str, str], result: DailyResult | None, stars: int, played: str
) -> None:
    """Draw how a puzzle went. `about` has its sort and its par."""
    name, par, rating, figures, how = box.centred(box.w, min(box.h, 124 if result else 72)).rows(
        22, 20, 26, 20, gap=0
    )
    ui.text(about[0], name, STRONG)
    ui.text(about[1], par, BODY, ui.theme.muted)
    ui.stars(rating._replace(w=72), stars, 21)
    if result:
        ui.text(played, figures, LABEL)
        ui.paragraph(tr(_HOW_SOLVED[result.helped, result.on_time]), how, SMALL, ui.theme.muted)
