"""Home: all that there is to do, as pictures of real boards."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from game.commands import Action, Actions, action, by_id
from game.rules.endless import KIND_NAMES, FreshTray
from game.rules.game import USUAL_GOAL
from game.rules.journey import levels, stars_in
from game.screens.boards import draw_game
from game.screens.endless.tallies import draw_example
from game.screens.journey.levels import draw_level_board, star_tally
from game.screens.learn.learn import draw_lesson_board
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView, at_rest, miniature
from game.ui.box import Box
from game.ui.canvas import SMALL, Type
from game.ui.widgets import Ui
from solver.analysis.difficulty import KLOTSKI, TRAFFIC
from solver.board import Size, follow
from solver.language import tr
from solver.tiles.daily import daily_puzzle
from solver.tiles.goals import preset

_CLASSIC = follow(USUAL_GOAL, [14, 10, 11, 7, 6, 5, 9, 10])
_EIGHT = preset(Size(3, 3))
_MIXED_EIGHT = follow(_EIGHT, [7, 4, 5])
_PHOTO = "balloons"
_JOURNEYS_LEVEL = "sweden"
_MAKERS_LEVEL = "the-horseshoe"
_LESSONS_BOARD = "1 2 . 3 / - - - 4 / - - - - / - - - -"
_NAME = Type(17, True)


class Card(NamedTuple):
    action: Action
    about: str
    draw_picture: Callable[[Ui, Box], object]


class HomeScreen(Screen):
    id = "home"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self.session.keeper.want_progress()

    def status(self) -> None:
        return None

    def actions(self) -> Actions:
        return by_id(action("go-on", self.screens.to_game, label=tr("Continue")))

    def _put_speed_keys_away(self) -> None:
        """A speed-solver's keys would be in the way in another kind of game."""
        if self.session.settings.is_speed_solving:
            self.session.leave_speed_solving()

    def _open(self, id: str, **options: object) -> Action:
        """The way to another kind of game."""

        def run() -> None:
            self._put_speed_keys_away()
            self.screens.open(id, **options)

        return action(id, run)

    def _play_classic(self) -> None:
        self.session.leave_speed_solving()
        self.session.leave_relaxed_play()
        self.session.choose("picture", "none")
        self.screens.play_afresh()

    def _speed_solve(self) -> None:
        self.session.begin_speed_solving()
        self.screens.to_game()
        self.session.dealer.new_game()

    def _play_endless(self, kind: str) -> None:
        game = self.session.game
        self._put_speed_keys_away()
        self.screens.to_game()
        if game.outcome or not (isinstance(game.origin, FreshTray) and game.origin.kind == kind):
            self.session.play_endless(kind)

    def _endless_card(self, kind: str, about: str) -> Card:
        if solved := self.session.keeper.tallies.solved(kind):
            about = tr("{n:,} solved", n=solved)
        play = Action(tr(KIND_NAMES[kind]), partial(self._play_endless, kind))
        return Card(play, about, partial(draw_example, kind, self.screens))

    def _cards(self) -> list[Card]:
        progress = self.session.keeper.progress
        journey = tr("{n} levels, with cars, words and big pieces", n=len(levels()))
        if stars_in(levels().values(), progress):
            journey = star_tally(levels().values(), progress)
        in_hand = self.session.my_puzzles.name_of(self.session.game)
        daily = self._open("daily")
        photos = self._open("picture", relaxed=False)
        assistant = self._open("elsewhere")
        return [
            Card(self.actions()["go-on"], in_hand, self._draw_game),
            Card(
                Action(tr("Classic puzzle"), self._play_classic),
                tr("Put the numbers in order"),
                self._draw_classic,
            ),
            self._endless_card(TRAFFIC, tr("Drive the red car out, in jams without end")),
            self._endless_card(KLOTSKI, tr("Free the big piece, in trays without end")),
            Card(self._open("journey"), journey, partial(self._draw_level, _JOURNEYS_LEVEL)),
            Card(daily, daily.about, self._draw_daily),
            Card(photos, photos.about, self._draw_photo),
            Card(
                self._open("learn"), tr("Ten short lessons on how to solve it"), self._draw_lesson
            ),
            Card(
                self._open("tray-editor", edits_game=False),
                tr("With big pieces, a name or numbers"),
                partial(self._draw_level, _MAKERS_LEVEL),
            ),
            Card(assistant, assistant.about, self._draw_assistant),
        ]

    def _quiet_groups(self) -> dict[str, list[Action]]:
        usual = self.screens.actions()
        speed = Action(
            tr("Speed-solving"),
            self._speed_solve,
            about=tr("Tiles slide as you point at them, Space shuffles, and your times are listed"),
        )
        child = Action(
            tr("A game for a child"),
            self._open("picture", relaxed=True).run,
            about=tr("Small pictures, with no clock and a lock on the menu"),
        )
        unfinished = replace(usual["chooser"], label=tr("Unfinished games"))
        return {
            tr("More ways to play"): [speed, child],
            tr("How the solver works"): [
                replace(usual["step-through"], label=tr("Watch it search")),
                replace(usual["search"], label=tr("Race")),
            ],
            tr("Yours"): [self._open("my-puzzles"), unfinished, usual["records"]],
        }

    def draw(self, ui: Ui, box: Box) -> None:
        quiet, box = box.cut_bottom(184 if ui.tall else 56, 16)
        across, down = (2, 5) if ui.tall else (5, 2)
        for card, place in zip(self._cards(), box.cells(across, down, gap=12), strict=True):
            _draw_card(ui, place, card)
        groups = self._quiet_groups()
        widths = (sum(map(ui.button_width, actions)) for actions in groups.values())
        places = quiet.cells(1, len(groups)) if ui.tall else quiet.columns(*widths, gap=16)
        for (heading, actions), place in zip(groups.items(), places, strict=True):
            caption, row = place.cut_top(16, 4)
            ui.caption(heading, caption.inset(4, 0))
            ui.buttons(row, *actions)

    def _draw_game(self, ui: Ui, box: Box) -> None:
        draw_game(ui, box, self.session.game, self.screens.look)

    def _draw_classic(self, ui: Ui, box: Box) -> None:
        miniature(ui, box, _CLASSIC, USUAL_GOAL, self.session.settings.colours)

    def _draw_level(self, id: str, ui: Ui, box: Box) -> None:
        draw_level_board(ui, box, levels()[id], levels()[id].puzzle.start, self.screens)

    def _draw_daily(self, ui: Ui, box: Box) -> None:
        puzzle = daily_puzzle(date.today())
        miniature(ui, box, puzzle.start, puzzle.goal, self.session.settings.colours)

    def _draw_photo(self, ui: Ui, box: Box) -> None:
        look = Look("plain", self.screens.gallery.thumbnail(_PHOTO), numbers=False)
        BoardView(ui, box, _EIGHT).draw(at_rest(_MIXED_EIGHT), look, ticks=False)

    def _draw_lesson(self, ui: Ui, box: Box) -> None:
        draw_lesson_board(ui, box, _LESSONS_BOARD, self.session.settings.colours)

    def _draw_assistant(self, ui: Ui, box: Box) -> None:
        view = BoardView(ui, box, _EIGHT)
        view.draw(at_rest(_MIXED_EIGHT), Look("colour-blind"), ticks=False)
        view.point(4, _MIXED_EIGHT.blank)


def _draw_card(ui: Ui, box: Box, card: Card) -> None:
    is_next = card.action.id == "go-on"
    ui.clickable_card(card.action.label, box, card.action.run, group="cards", ringed=is_next)
    words, picture = box.inset(12, 10).cut_bottom(44 if ui.tall else 60)
    card.draw_picture(ui, picture)
    name, about = words.cut_top(24, 0)
    ui.text(card.action.label, name, _NAME, align="centre")
    ui.paragraph(card.about, about, SMALL, ui.theme.muted, align="centre")
