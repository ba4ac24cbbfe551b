"""A day's two puzzles as they start, with their results, the streak, and the days before."""

from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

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
    streak,
)
from game.rules.game import Game
from game.rules.journey import Level
from game.rules.levels import daily_level_game, level_origin
from game.screens.journey.levels import draw_level_board
from game.screens.stack import Screen, ScreenStack
from game.ui.board.view import miniature
from game.ui.box import Box
from game.ui.canvas import BODY, LABEL, SMALL, TITLE, Type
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
_STREAK = Type(36, True)
_DAYS = 7  # that are in view at once


class Entry(NamedTuple):
    """What a card says of one of the day's puzzles."""

    kind: str
    par: str
    result: DailyResult | None
    stars: int
    played: str  # the result in words
    play: Action
    share: Action


class DailyScreen(Screen):
    id = "daily"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._results: dict[date, DailyResult] = {}
        self._level_results: dict[date, DailyResult] = {}
        self._level: Level | None = None  # the day's, once it has been found
        self._par: Route | None = None  # of the day's 4×4
        self._finding_level = self.new_task()
        self._finding_par = self.new_task()
        self._known = False  # whether the results have been read
        self._pick(date.today())
        self.load()

    def load(self) -> None:
        def arrived(results: dict[date, DailyResult]) -> None:
            self._results = results
            self._known = True

        records = self.session.storage.records
        self.read(records.dailies(levels=True), self._level_results.update)
        self.read(records.dailies(levels=False), arrived)

    def _pick(self, day: date) -> None:
        def found_par(par: Route) -> None:
            self._par = par

        def found_level(game: Game) -> None:
            self._level = level_origin(game).level

        self._day = day
        self._level = self._par = None
        self._finding_par.start(partial(find_route, daily_puzzle(day)), found_par)
        self._finding_level.start(partial(in_turn, partial(daily_level_game, day)), found_level)

    @property
    def page(self) -> object:
        return self._day, bool(self._level)

    def status(self) -> str:
        return self.trouble or (
            tr(
                "Everyone gets the same two puzzles, which grow harder until Sunday. "
                "Either keeps the streak, if you solve it on its day."
            )
        )

    def actions(self) -> Actions:
        board = self._board_entry()
        later = min(self._day + timedelta(_DAYS), date.today())
        return by_id(
            board.play,
            board.share,
            action("earlier-days", partial(self._pick, self._day - timedelta(_DAYS))),
            action("later-days", partial(self._pick, later), later > self._day),
        )

    def _board_entry(self) -> Entry:
        def play() -> None:
            self.screens.to_game()
            self.session.dealer.play(daily_game(self._day))

        result = self._results.get(self._day)
        par = self._par
        game = self.session.game
        begun = game.origin == Daily(self._day) and game.under_way
        label = tr("Carry on") if begun else tr("Play again") if result else tr("Play")
        line = result.share_line(par) if result and par else ""
        time = clock_face(result.seconds, hundredths=False) if result else ""
        return Entry(
            f"4×4 · {tr(DIFFICULTY_BY_WEEKDAY[self._day.weekday()])}",
            wording.par(par.moves, par.shortest) if par else "",
            result,
            result.stars(par) if result and par else 0,
            f"{wording.length(result.moves)} · {time}" if result else "",
            action("play-day", play, label=label),
            action("share", partial(copy_result, line, self.session.notices), line),
        )

    def _level_entry(self) -> Entry:
        def play() -> None:
            self.screens.to_game()
            self.session.dealer.daily_level(self._day)

        result = self._level_results.get(self._day)
        level = self._level
        line = result.level_share_line(level) if result and level else ""
        return Entry(
            tr("Level of the day"),
            wording.par(level.par) if level else "",
            result,
            result.level_stars(level) if result and level else 0,
            wording.length(result.moves) if result else "",
            Action(tr("Play the level"), play),
            Action(tr("Copy result"), partial(copy_result, line, self.session.notices), bool(line)),
        )

    def draw(self, ui: Ui, box: Box) -> None:
        foot, box = box.cut_bottom(140 if ui.tall else 72, 12)
        first, second = box.cells(1, 2, gap=12) if ui.tall else box.columns(1, 1, gap=12)
        board, level = self._board_entry(), self._level_entry()
        puzzle = daily_puzzle(self._day)
        room = _draw_entry(ui, first, board, is_loudest=not board.result)
        miniature(ui, room, puzzle.start, puzzle.goal, self.session.settings.colours)
        room = _draw_entry(ui, second, level, is_loudest=bool(board.result and not level.result))
        if self._level:
            draw_level_board(ui, room, self._level, self._level.puzzle.start, self.screens)
        else:
            ui.remark(room, tr("Getting ready…"))
        days_in_a_row, days = foot.cut_top(60) if ui.tall else foot.cut_left(208, 12)
        self._draw_streak(ui, ui.card(days_in_a_row))
        self._draw_days(ui, ui.card(days).inset(-8, -4))

    def _draw_streak(self, ui: Ui, box: Box) -> None:
        if self.trouble:
            ui.note(box, tr("Your streak cannot be read just now. Slidewise is trying again."))
        if not self._known:
            return
        length = streak(either(self._results, self._level_results), date.today())
        number, words = box.cut_left(ui.width(str(length), _STREAK), 12)
        ui.text(str(length), number, _STREAK, ui.theme.accent)
        ui.text(plural("day in a row", "days in a row", length), words, BODY, ui.theme.muted)

    def _draw_days(self, ui: Ui, box: Box) -> None:
        actions = self.actions()
        earlier, box = box.cut_left(32, 4)
        later, box = box.cut_right(32, 4)
        ui.button(earlier, actions["earlier-days"], "quiet")
        last = self._day + timedelta((date.today() - self._day).days % _DAYS)
        for before, place in enumerate(reversed(box.columns(*[1] * _DAYS, gap=6))):
            self._draw_day(ui, place, last - timedelta(before))
        ui.button(later, actions["later-days"], "quiet")

    def _draw_day(self, ui: Ui, box: Box, day: date) -> None:
        """Draw a date, with a tick for each of its puzzles that has been solved."""
        theme = ui.theme
        pick = partial(self._pick, day)
        hovered = ui.clickable(day.isoformat(), box, pick, group="days", chosen=day == self._day)
        ui.fill(box, theme.tint if hovered else theme.ground, RADIUS)
        if day == self._day:
            ui.outline(box, theme.accent, RADIUS, 2.5)
        marks, name = box.inset(4, 6).cut_bottom(18, 2)
        words = tr("Today") if day == date.today() else written_date(day, "MMMd")
        ui.text(words, name, LABEL, align="centre")
        places = marks.centred(40, 18).columns(1, 1, gap=4)
        for results, place in zip((self._results, self._level_results), places, strict=True):
            ui.dot(place.centre, *((9, theme.good) if day in results else (4, theme.line)))
            if day in results:
                ui.icon("tick", place, theme.card, 12)


def _draw_entry(ui: Ui, box: Box, entry: Entry, is_loudest: bool) -> Box:
    """Draw a puzzle's card. Returns the room for its board."""
    inside = ui.card(box)
    picture, words = inside.columns(1.2, 1, gap=16) if ui.tall else (inside, inside)
    heading, words = words.cut_top(56 if ui.tall else 28)
    buttons, words = words.cut_bottom(96 if ui.tall else 44)
    title, par = heading.cut_top(28, 0) if ui.tall else heading.cut_right(110)[::-1]
    ui.text(entry.kind, title, TITLE)
    ui.text(entry.par, par, BODY, ui.theme.muted, "left" if ui.tall else "right")
    if result := entry.result:
        score, words = words.cut_bottom(48)
        row, how = score.cut_top(26, 2)
        rating, figures = row.cut_left(76)
        ui.stars(rating, entry.stars, 22)
        ui.text(entry.played, figures, LABEL)
        ui.text(tr(_HOW_SOLVED[result.helped, result.on_time]), how, SMALL, ui.theme.muted)
    play, share = buttons.cells(1, 2) if ui.tall else buttons.columns(1, 1)
    ui.button(play, entry.play, "primary" if is_loudest else "normal")
    ui.button(share, entry.share, "chosen" if result else "normal")
    return picture if ui.tall else words
