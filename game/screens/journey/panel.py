"""A level on the main screen: the marks on its board, and the panel with its goal."""

from dataclasses import replace
from functools import partial

from game.background import LatestTask
from game.commands import Action, Actions, action, by_id
from game.main_session import MainSession
from game.rules.game import HELP, SOLVED_FOR_YOU, Game, Mark
from game.rules.journey import Level, chapter_of, chapters, level_after, stars_on
from game.screens.celebration import milestone_screen
from game.screens.journey import scenery
from game.screens.journey.levels import draw_level_board, next_star_words
from game.screens.journey.win import LevelWin, detour_words
from game.screens.panel.info_card import draw_activity
from game.screens.panel.panel import Panel
from game.screens.panel.win import Win
from game.screens.stack import ScreenStack
from game.ui.board.tiles import rounded_picture
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.canvas import BODY, CAPTION, FIGURE, SMALL, TITLE
from game.ui.widgets import RADIUS, Ui
from solver import wording
from solver.language import tr, written_date
from solver.trays.puzzle import TrayPuzzle


def _level_of(game: Game) -> Level:
    assert game.level
    return game.level


class LevelPanel(Panel):
    def actions(self) -> Actions:
        session = self.session
        level = _level_of(session.game)
        actions = super().actions()
        if isinstance(level.puzzle, TrayPuzzle):
            actions["editor"] = action("editor", partial(self.screens.open, "tray-editor"))
        another = Action(
            tr("Another like it"),
            session.dealer.another_like_it,
            bool(level.chapter),
            about=tr("A fresh start, with the same pieces, goal and par"),
        )
        # The keys of the guide, the distance and the review all ask where it went wrong.
        asks = (action(id, self._ask) for id in ("guide", "distance", "review"))
        return (
            actions
            | by_id(*asks)
            | {
                "next": replace(actions["next"], label=self._onward(), run=self._go_on),
                "restart": replace(actions["restart"], label=tr("Retry")),
                "another": another,
                "go-back": Action(tr("Go back there"), self._go_back),
                # The menu has this, since the panel has no New button.
                "leave": replace(actions["new"], label=tr("Play an ordinary game")),
            }
        )

    def _onward(self) -> str:
        game = self.session.game
        if game.daily:
            return tr("See your streak")
        if not _level_of(game).chapter:
            return tr("Edit it")
        return tr("See what you won") if self.session.keeper.milestone else tr("Next level")

    def _go_on(self) -> None:
        game = self.session.game
        level = _level_of(game)
        milestone = self.session.keeper.milestone
        if game.daily or not level.chapter:
            self.screens.open("daily" if game.daily else "tray-editor")
            return
        self.session.dealer.next_game()
        if milestone:
            self.screens.push(milestone_screen(self.screens, milestone, chapter_of(level)))
        elif not level_after(level):
            self.screens.open("journey")

    def _ask(self) -> None:
        session = self.session
        if not session.game.history.moves:
            session.notices.post(tr("Make some moves, and ask again to see where they went wrong."))
        elif not _level_of(session.game).par:
            session.notices.post(tr("The shortest way is not known for this puzzle."))
        else:
            session.drop_shown_path()
            session.coach.rest()
            session.detour.look()

    def _go_back(self) -> None:
        if wrong_move := self.session.detour.wrong_move:
            self.session.go_back_to(wrong_move - 1)

    def win(self, task: LatestTask) -> Win:
        return LevelWin(self.screens, task)

    def draw_marks(self, view: BoardView) -> None:
        """Among plain tiles, the homes of the others are marked."""
        game = self.session.game
        level = _level_of(game)
        if level == chapters()[0].levels[0] and not game.history.moves:
            view.point(level.puzzle.goal.blank, game.board.blank)  # so that it needs no reading
        if not game.solved:
            for cell, sign in level.unfilled_homes(game.board).items():
                view.target(cell, sign.replace("*", "★"), at_top=True)

    def draw(self, ui: Ui, box: Box, actions: Actions) -> Box:
        heading, box = box.cut_top(52)
        self._draw_heading(ui, heading.inset(4, 0))
        goal, box = box.columns(1, 1.2, gap=16) if ui.tall else box.cut_top(min(box.h - 328, 240))
        self._draw_goal(ui, goal)
        buttons, between = box.cut_bottom(104)
        if not draw_activity(ui, between, self.screens):
            _draw_standing(ui, between.inset(4, 0), self.session, actions)
        _draw_buttons(ui, buttons, self.screens, actions)
        return between

    def _draw_heading(self, ui: Ui, box: Box) -> None:
        game = self.session.game
        level = _level_of(game)
        place, title = box.cut_top(18, 2)
        if game.daily:
            ui.text(written_date(game.daily, "MMMMd"), place, SMALL, ui.theme.muted)
        elif Mark.SEEDED in game.marks:
            ui.text(tr("Another like it"), place, SMALL, ui.theme.muted)
        elif level.chapter:
            ui.text(f"{tr(chapter_of(level).title)} · {level.number}", place, SMALL, ui.theme.muted)
            rating, title = title.cut_right(68)
            ui.stars(rating, stars_on(level, self.session.keeper.progress), 20)
        ui.text(tr("Level of the day") if game.daily else tr(level.title), title, TITLE)

    def _draw_goal(self, ui: Ui, box: Box) -> None:
        """It stands in its chapter's country."""
        level = _level_of(self.session.game)
        ui.card(box)
        if level.chapter and not ui.theme.outlined:
            country = scenery.country(level.chapter)
            ui.stamp(rounded_picture(country, ui.rect(box).size, ui.pixels(RADIUS + 2)), box.centre)
        top, room = box.inset(8).cut_top(20, 2)
        name = tr("Goal").upper()
        tag = top._replace(w=ui.width(name, CAPTION) + 20)
        ui.fill(tag, ui.theme.card, 10)
        ui.text(name, tag, CAPTION, ui.theme.muted, "centre")
        room = room.inset(8, 6)
        # On the window's own ground, the reader of screenshots knows it for ours.
        plate = BoardView(ui, room, level.puzzle.goal).box.inset(-6)
        ui.fill(plate, ui.theme.ground, RADIUS + 4)
        draw_level_board(ui, room, level, None, self.session.settings)


def _draw_standing(ui: Ui, box: Box, session: MainSession, actions: Actions) -> None:
    game = session.game
    level = _level_of(game)
    is_seeded = Mark.SEEDED in game.marks
    moves, needs, box = box.rows(36, 40, gap=2)
    ui.text(wording.length(game.history.moves), moves, FIGURE)
    best = None if is_seeded else session.keeper.progress.get(level.id)
    within_reach = next_star_words(level, best)
    if game.marks & HELP and not game.is_back_at_start(SOLVED_FOR_YOU):
        within_reach = tr("With a hint, one star is the most. Retry for more.")
        if game.marks & SOLVED_FOR_YOU:
            within_reach = tr("The solver helped. Retry it by yourself to earn its stars.")
    ui.paragraph(within_reach, needs, BODY, ui.theme.muted)
    words = "" if is_seeded else tr(level.tip)  # a tip is for the level's own start
    button, box = box.cut_bottom(36, 4)
    detour = session.detour
    if session.coach.hint is not None:
        words = tr("Hint again makes that move.")
    elif detour.wrong_move or detour.is_looking or (detour.is_on_the_way and game.history.moves):
        words = detour_words(detour)
    if detour.wrong_move:
        ui.button(button.inset(-4, 0), actions["go-back"], "chosen")
    elif game.history.moves and level.par and not (game.outcome or detour.is_on_the_way):
        about = tr("Find where you left the shortest way. It costs no star")
        ask = replace(actions["guide"], label=tr("Did I go wrong?"), about=about)
        ui.button(button.inset(-4, 0), ask, "chosen")
    else:
        box = box._replace(h=box.h + 40)
    ui.paragraph(words, box, BODY, ui.theme.accent)


def _draw_buttons(ui: Ui, box: Box, screens: ScreenStack, actions: Actions) -> None:
    first, second = box.cut_top(44)
    hint = replace(
        actions["hint"], about=tr("Mark the best tile. With a hint, one star is the most.")
    )
    if screens.session.game.outcome:  # the solver has shown the way
        retry, onward = second.columns(1, 1)
        ui.buttons(first, actions["undo"], actions["another"])
        ui.button(retry, replace(actions["restart"], label=tr("Let me try")), "primary")
        ui.button(onward, replace(actions["next"], id=""))
        return
    ui.buttons(first, actions["undo"], actions["restart"], hint)
    journey, solve = second.inset(0, 4).columns(1, 1.5)
    ui.button(journey, Action(tr("Map"), partial(screens.open, "journey"), id="journey"))
    ui.button(solve, actions["solve"], key=True)
