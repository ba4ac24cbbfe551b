"""A level on the main screen: the marks on its board, the panel with its goal, and its result."""

from dataclasses import replace
from functools import partial

from game.background import LatestTask
from game.commands import Action, Actions, action
from game.main_session import MainSession
from game.rules.game import SOLVED_FOR_YOU, Game
from game.rules.journey import (
    GAP_SIGN,
    PLAIN_SIGN,
    Attempt,
    Level,
    chapter_of,
    level_after,
    levels,
    stars_on,
)
from game.screens.celebration import chapter_finished
from game.screens.parts.levels import draw_level_board, next_star_words
from game.screens.play.info_card import draw_activity
from game.screens.play.panel import Panel
from game.screens.play.result import Win
from game.screens.stack import ScreenStack
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.canvas import BODY, FIGURE, SMALL, TITLE
from game.ui.widgets import Ui
from solver.language import plural, tr
from solver.trays.puzzle import TrayPuzzle

_MOST_MARKED = 3  # homes: more would hide the board


def _level_of(game: Game) -> Level:
    assert game.level
    return game.level


def _map_action(screens: ScreenStack) -> Action:
    return Action(tr("Map"), partial(screens.open, "journey"), id="journey")


class LevelPanel(Panel):
    def actions(self) -> Actions:
        actions = super().actions()
        finished = self.session.keeper.finished_chapter
        onward = tr("See your picture") if finished else tr("Next level")
        if not _level_of(self.session.game).chapter:
            onward = tr("Edit it")
        if isinstance(self.session.game.puzzle, TrayPuzzle):
            actions["editor"] = action("editor", partial(self.screens.open, "tray-editor"))
        return actions | {
            "next": replace(actions["next"], label=onward, run=self._go_on),
            "restart": replace(actions["restart"], label=tr("Retry")),
            # The menu has this, since the panel has no New button.
            "leave": replace(actions["new"], label=tr("Play an ordinary game")),
        }

    def _go_on(self) -> None:
        level = _level_of(self.session.game)
        if not level.chapter:
            self.screens.open("tray-editor")
            return
        finished_chapter = self.session.keeper.finished_chapter
        self.session.dealer.next_game()
        if finished_chapter:
            self.screens.push(chapter_finished(self.screens, chapter_of(level)))
        elif not level_after(level):
            self.screens.open("journey")

    def win(self, task: LatestTask) -> Win:
        return LevelWin(self.screens, task)

    def draw_marks(self, view: BoardView) -> None:
        """Among plain tiles, the homes of the others are marked."""
        game = self.session.game
        level = _level_of(game)
        goal = level.puzzle.goal
        is_the_first = level == next(iter(levels().values()))
        if is_the_first and not game.history.moves:
            view.point(goal.blank, game.board.blank)  # so that it needs no reading
        if PLAIN_SIGN not in level.signs or game.solved:
            return
        wanted = [level.signs[tile] for tile in goal.tiles]
        shown = [level.signs[tile] for tile in game.board.tiles]
        homes = [cell for cell, sign in enumerate(wanted) if sign not in (GAP_SIGN, PLAIN_SIGN)]
        unfilled = [cell for cell in homes if wanted[cell] != shown[cell]]
        if len(homes) <= _MOST_MARKED:
            for cell in unfilled:
                view.target(cell, wanted[cell].replace("*", "★"), at_top=True)

    def draw(self, ui: Ui, box: Box, actions: Actions) -> Box:
        session = self.session
        level = _level_of(session.game)
        heading, box = box.cut_top(52)
        place, title = heading.inset(4, 0).cut_top(18, 2)
        if level.chapter:
            chapter = tr(chapter_of(level).title)
            ui.text(f"{chapter} · {level.number}", place, SMALL, ui.theme.muted)
            rating, title = title.cut_right(68)
            ui.stars(rating, stars_on(level, session.keeper.progress), 20)
        ui.text(tr(level.title), title, TITLE)
        goal, box = box.columns(1, 1.2, gap=16) if ui.tall else box.cut_top(min(box.h - 310, 240))
        draw_level_board(ui, ui.card(goal, tr("Goal")), level, None, session.settings)
        buttons, between = box.cut_bottom(104)
        if not draw_activity(ui, between, self.screens):
            _draw_standing(ui, between.inset(4, 0), session, level)
        _draw_buttons(ui, buttons, self.screens, actions)
        return between


class LevelWin(Win):
    def _draw_result(self, ui: Ui, words: Box, lesson: Box, others: Box, actions: Actions) -> None:
        self._draw_level(ui, words, lesson, _level_of(self._game))
        ui.buttons(others, actions["restart"], _map_action(self._screens))

    def _draw_level(self, ui: Ui, box: Box, lesson: Box, level: Level) -> None:
        game = self._game
        settings = self._session.settings
        heading, rating, moves, par, rest = box.rows(40, 60, 56, 20, gap=6)
        self._draw_heading(ui, heading)
        if game.marks & SOLVED_FOR_YOU:
            words = tr("The solver helped. Retry it by yourself to earn its stars.")
            ui.paragraph(words, rating, BODY, align="centre")
            return
        attempt = Attempt.at(level, self._helped, game.history.total_moves)
        if level.par:
            self._draw_stars(ui, rating, attempt.stars)
        if self._session.keeper.finished_chapter:
            self._draw_ribbon(ui, rest, tr("Chapter finished!"), tr("A new picture is waiting."))
        if settings.relaxed:
            return
        ui.text(plural("{n} move", "{n} moves", attempt.moves), moves, FIGURE, align="centre")
        if attempt.stars == 3:
            ui.text(tr("That is the shortest way!"), par, BODY, ui.theme.muted, "centre")
        elif level.par:
            watch = Action(tr("Watch the shortest way"), self._watch)
            self._draw_lesson(ui, lesson, next_star_words(level, attempt), watch)

    def _watch(self) -> None:
        self._session.restart()
        self._session.solve()


def _draw_standing(ui: Ui, box: Box, session: MainSession, level: Level) -> None:
    if not session.settings.relaxed:
        moves, needs, box = box.rows(40, 40, gap=2)
        ui.text(plural("{n} move", "{n} moves", session.game.history.moves), moves, FIGURE)
        words = next_star_words(level, session.keeper.progress.get(level.id))
        ui.paragraph(words, needs, BODY, ui.theme.muted)
    if session.coach.hint is not None:
        ui.paragraph(
            tr("Hint again makes that move. With a hint, one star is the most."),
            box,
            BODY,
            ui.theme.accent,
        )
    elif level.tip:
        ui.paragraph(tr(level.tip), box, BODY, ui.theme.accent)


def _draw_buttons(ui: Ui, box: Box, screens: ScreenStack, actions: Actions) -> None:
    first, second = box.cut_top(44)
    hint = replace(
        actions["hint"], about=tr("Mark the best tile. With a hint, one star is the most.")
    )
    if screens.session.game.outcome:  # the solver has shown the way
        retry, onward = second.columns(1, 1)
        ui.buttons(first, actions["undo"])
        ui.button(retry, replace(actions["restart"], label=tr("Let me try")), "primary")
        ui.button(onward, replace(actions["next"], id=""))
        return
    ui.buttons(first, actions["undo"], actions["restart"], hint)
    journey, solve = second.inset(0, 4).columns(1, 1.5)
    ui.button(journey, _map_action(screens))
    ui.button(solve, actions["solve"], key=True)
