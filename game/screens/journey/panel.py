"""A level on the main screen: the marks on its board, and the panel with its goal."""

from dataclasses import replace
from functools import partial

from game.commands import Action, Actions, action, by_id
from game.rules.game import SOLVED_FOR_YOU, Mark
from game.rules.journey import Level, chapter_of, chapters, level_after, stars_on
from game.rules.levels import JourneyLevel, level_origin
from game.screens.boards import widget_for
from game.screens.journey import scenery
from game.screens.journey.levels import draw_level_board
from game.screens.journey.milestones import milestone_screen
from game.screens.journey.whole import whole_face
from game.screens.journey.win import LevelWin, detour_words
from game.screens.panel import stars
from game.screens.panel.info_card import draw_activity, draw_hint
from game.screens.panel.ladder import Rung
from game.screens.panel.panel import BUTTONS, Panel
from game.ui.board.grid import GridView
from game.ui.box import Box
from game.ui.canvas import BODY, CAPTION, FIGURE, LABEL, SMALL, TITLE
from game.ui.theme import Theme
from game.ui.widgets import RADIUS, Ui
from solver import wording
from solver.language import prose, tr


class LevelPanel(Panel):
    win = LevelWin
    shows_solve = False

    @property
    def _origin(self) -> JourneyLevel:
        return level_origin(self.session.game)

    @property
    def _level(self) -> Level:
        return self._origin.level

    @property
    def _chapter(self) -> str:
        """The one whose country it is played in, if any."""
        return self._level.chapter

    def tinted(self, theme: Theme) -> Theme:
        return scenery.theme_in(self._chapter, theme)

    def actions(self) -> Actions:
        actions = super().actions()
        another = Action(
            tr("Another like it"),
            partial(self.session.dealer.another_like, self._level),
            bool(self._level.chapter),
            about=tr("A fresh start, with the same pieces, goal and par"),
        )
        # The keys of the guide, the distance and the review all ask where it went wrong.
        asks = (action(id, self._ask) for id in ("guide", "distance", "review"))
        onward = self._onward()
        return (
            actions
            | by_id(*asks)
            | {
                "next": replace(actions["next"], label=onward.label, run=onward.run),
                "restart": replace(actions["restart"], label=tr("Retry")),
                "another": another,
                "go-back": Action(tr("Go back there"), self._go_back),
            }
        )

    def rungs(self) -> list[Rung]:
        _, hint, _, solve = super().rungs()
        follow = self.screens.actions()["follow"]
        return [
            Rung(self.actions()["distance"], tr("Finds any wrong turn"), None),
            hint,
            Rung(follow, tr("Shows each move, for you to make"), Mark.SOLVER),
            solve,
        ]

    def _onward(self) -> Action:
        """Where a win leads."""
        label = tr("See what you won") if self.session.keeper.milestone else tr("Next level")
        return Action(label, self._go_on)

    def _go_on(self) -> None:
        won = self._level
        milestone = self.session.keeper.milestone
        self.session.dealer.next_game()
        if milestone:
            self.screens.push(milestone_screen(self.screens, milestone, chapter_of(won)))
        elif not level_after(won):
            self.screens.open("journey")

    def _ask(self) -> None:
        session = self.session
        if not session.game.history.moves:
            session.notices.post(tr("Make some moves first, and then ask again."))
        elif not self._origin.par:
            session.notices.post(tr("The shortest way is not known for this puzzle."))
        else:
            session.drop_shown_path()
            session.coach.rest()
            session.detour.look()

    def _go_back(self) -> None:
        if wrong_move := self.session.detour.wrong_move:
            self.session.go_back_to(wrong_move - 1)

    def draw_on_board(self, ui: Ui, view: GridView, won: float) -> None:
        game = self.session.game
        level = self._level
        if level == chapters()[0].levels[0] and not game.history.moves:
            view.point(game.tile_puzzle.goal.blank, game.board.blank)  # so that it needs no reading
        if level.whole and game.solved:
            whole = whole_face(level.whole, view.size, ui.theme, view.pitch_pixels)
            view.fade_in(whole, won)

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        heading, box = box.cut_top(52)
        self._draw_heading(ui, heading.inset(4, 0))
        puzzle = self._level.puzzle
        is_one_line = widget_for(puzzle).way_out(puzzle) and not self._has_scene(ui)
        height = 56 if is_one_line else min(box.h - 344, 240)
        goal, box = box.columns(1, 1.2, gap=16) if ui.tall else box.cut_top(height)
        self._draw_goal(ui, goal)
        buttons, box = box.cut_bottom(BUTTONS.height)
        moves, targets, box = box.rows(36, stars.HEIGHT, gap=6)
        ui.text(wording.length(self.session.game.history.moves), moves.inset(4, 0), FIGURE)
        self.draw_stars(ui, targets)
        if not draw_activity(ui, box, self.screens):
            self._draw_advice(ui, draw_hint(ui, box, self.session), actions)
        if self.session.game.outcome:  # the solver has shown the way
            first, second = BUTTONS.rows(buttons)
            retry, onward = second.columns(1, 1)
            another = [actions["another"]] if self._level.chapter else []
            ui.buttons(first, actions["undo"], *another)
            ui.button(retry, replace(actions["restart"], label=tr("Let me try")), "primary")
            ui.button(onward, replace(actions["next"], id=""))
        else:
            self.draw_buttons(ui, buttons, actions, actions["restart"], self._way_back())

    def _way_back(self) -> Action:
        return Action(tr("Map"), partial(self.screens.open, "journey"), id="journey")

    def _tip(self) -> str:
        return tr(self._level.tip) if self._origin.earns_stars else ""  # it is for its own start

    def _draw_advice(self, ui: Ui, box: Box, actions: Actions) -> None:
        session = self.session
        game = session.game
        detour = session.detour
        words = self._tip()
        if not self._level.is_proved and self._level.par:
            words = tr("The stars go by the best known solution.")
            if session.dealer.is_finding_par:
                words = prose(words, tr("Still looking for a shorter way."))
        if game.marks & SOLVED_FOR_YOU and not game.is_back_at_start(SOLVED_FOR_YOU):
            words = tr("The solver helped. Retry it by yourself to earn its stars.")
        if session.coach.hint and session.coach.route and not session.coach.route.shortest:
            words = tr("This is the best known way.")
        if detour.wrong_move or detour.is_looking or (detour.is_on_the_way and game.history.moves):
            words = detour_words(detour)
        if detour.wrong_move:
            button, box = box.cut_bottom(36, 4)
            ui.button(button, actions["go-back"], "chosen")
        ui.paragraph(words, box.inset(4, 2), BODY, ui.theme.accent)

    @property
    def _titles(self) -> tuple[str, str]:
        """The small line above its name, and its name."""
        return self._origin.place, self._origin.name

    def _draw_heading(self, ui: Ui, box: Box) -> None:
        place, title = box.cut_top(18, 2)
        ui.text(self._titles[0], place, SMALL, ui.theme.muted)
        if self._origin.earns_stars:
            rating, title = title.cut_right(68)
            ui.stars(rating, stars_on(self._level, self.session.keeper.progress), 20)
        ui.text(self._titles[1], title, TITLE)

    def _has_scene(self, ui: Ui) -> bool:
        return bool(self._chapter) and not ui.theme.outlined

    def _draw_goal(self, ui: Ui, box: Box) -> None:
        """Draw the goal in its chapter's country. If there is a way out, words will do."""
        level = self._level
        ui.card(box)
        if self._has_scene(ui):
            scenery.draw_scene(ui, box, scenery.country(self._chapter), RADIUS + 2)
        if words := widget_for(level.puzzle).way_out(level.puzzle):
            sign = box.inset(8).cut_bottom(36)[0] if self._has_scene(ui) else box.inset(4)
            ui.fill(sign, ui.theme.card, RADIUS)
            ui.paragraph(words, sign.inset(8, 2), LABEL, middle=True, align="centre")
            return
        top, room = box.inset(8).cut_top(20, 2)
        name = tr("Goal").upper()
        tag = top._replace(w=ui.width(name, CAPTION) + 20)
        ui.fill(tag, ui.theme.card, 10)
        ui.text(name, tag, CAPTION, ui.theme.muted, "centre")
        room = room.inset(8, 6)
        # On the window's own ground, the reader of screenshots knows it for ours.
        plate = GridView(ui, room, level.puzzle.size).box.inset(-6)
        ui.fill(plate, ui.theme.ground, RADIUS + 4)
        draw_level_board(ui, room, level, None, self.screens)
