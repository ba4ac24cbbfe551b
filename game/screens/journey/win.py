"""What a level gave: its stars, a piece of the picture, and the place where it went wrong."""

from functools import partial

from game.coaching.detour import Detour
from game.commands import Action, Actions
from game.rules.game import SOLVED_FOR_YOU
from game.rules.journey import Attempt, Level, chapter_of
from game.rules.levels import another_like, level_origin
from game.screens.journey.chapter_picture import draw_chapter_picture
from game.screens.journey.levels import draw_level_board
from game.screens.journey.milestones import MILESTONE_NAMES
from game.screens.panel.stars import draw_star_targets, moves_for_stars
from game.screens.panel.win import Win
from game.ui.box import Box
from game.ui.canvas import BODY, FIGURE, SMALL, STRONG
from game.ui.widgets import Ui
from solver import wording
from solver.language import tr
from solver.runtime.threads import in_background

_LID_AFTER = 1.0  # seconds, once the stars have come
_LID_SECONDS = 0.8


def detour_words(detour: Detour) -> str:
    if detour.wrong_move:
        return tr("Move {number} was a wrong turn.", number=detour.wrong_move)
    return (
        tr("You are on track. Every move so far was right.")
        if detour.is_on_the_way
        else tr("Looking…")
    )


class LevelWin(Win):
    @property
    def _level(self) -> Level:
        return level_origin(self._game).level

    @property
    def _is_short_of_par(self) -> bool:
        return 0 < self._game.origin.par < self._game.history.moves

    def _begin(self) -> None:
        if self._is_short_of_par:
            self._session.detour.look()
        if self._level.chapter:  # the search for its other starts is remembered, so do it ahead
            in_background(partial(another_like, self._level, 0))

    def _draw_result(self, ui: Ui, inside: Box, actions: Actions) -> None:
        if ui.tall:
            first, second = inside.columns(1, 1.1, gap=16)
            score, prize = first.cut_top(152)
            buttons, detour = second.cut_bottom(104)
            if not self._is_short_of_par:
                score, prize = first.centred(first.w, 152), detour
            detour = detour.centred(detour.w, 124)
        else:
            score, prize = inside.cut_top(152)
            buttons, prize = prize.cut_bottom(104)
            detour, rest = prize.cut_bottom(116)
            prize = rest if self._is_short_of_par else prize
        self._draw_score(ui, score)
        self._draw_prize(ui, prize)
        if self._is_short_of_par:
            self._draw_detour(ui, detour, actions)
        others, onward = buttons.cut_top(44)
        ui.buttons(others, *self._others(actions))
        ui.button(onward, actions["next"], "primary")

    def _others(self, actions: Actions) -> list[Action]:
        return [actions["restart"], *([actions["another"]] if self._level.chapter else [])]

    def _draw_score(self, ui: Ui, box: Box) -> None:
        game = self._game
        level = self._level
        heading, rating, moves, needs = box.rows(36, 48, 32, gap=0)
        milestone = self._session.keeper.milestone
        self._draw_heading(ui, heading, tr(MILESTONE_NAMES[milestone]) if milestone else "")
        if game.marks & SOLVED_FOR_YOU:
            words = tr("The solver helped. Retry it by yourself to earn its stars.")
            ui.paragraph(words, box.cut_top(36)[1], BODY, middle=True, align="centre")
            return
        attempt = Attempt.at(level, self._helped, game.history.total_moves)
        if level.par:
            self._draw_stars(ui, rating, attempt.stars, 44)
        ui.text(wording.length(attempt.moves), moves, FIGURE, align="centre")
        if attempt.stars < 3 and attempt.moves > level.par:
            targets = needs.centred(needs.w + 16, 28)
            draw_star_targets(ui, targets, moves_for_stars(self._session), attempt.stars)
            return
        if attempt.stars < 3:
            words = tr("A hint costs one star.")
        elif level.is_proved:
            words = tr("That is the shortest way!")
        else:
            is_better = attempt.moves < level.par
            words = tr("That beats the best known!") if is_better else tr("That is the best known!")
        ui.paragraph(words, needs, SMALL, ui.theme.muted, True, "centre")

    def _draw_prize(self, ui: Ui, box: Box) -> None:
        level = self._level
        if not level_origin(self._game).earns_stars:
            label, room = box.cut_top(16, 4)
            ui.caption(tr("Where you began"), label)
            draw_level_board(ui, room, level, level.puzzle.start, self._screens)
            return
        won = level if self._session.keeper.uncovered else None
        lifted = min((self.age - _LID_AFTER) / _LID_SECONDS, 1)
        progress = self._session.keeper.progress
        draw_chapter_picture(
            ui, box, self._screens.gallery, progress, chapter_of(level), won, lifted
        )

    def _draw_detour(self, ui: Ui, box: Box, actions: Actions) -> None:
        detour = self._session.detour
        buttons, box = box.cut_bottom(36, 6)
        if detour.wrong_move:
            place, box = box.cut_left(box.h * 1.1)
            board = self._game.history.puzzle_after(detour.wrong_move - 1).start
            draw_level_board(ui, place, self._level, board, self._screens)
            ui.buttons(
                buttons,
                actions["go-back"],
                Action(tr("Show me"), self._watch, about=tr("Watch the shortest way")),
            )
        ui.paragraph(detour_words(detour), box, STRONG, ui.theme.accent, middle=True)

    def _watch(self) -> None:
        self._session.restart()
        self._session.solve()
