"""Setting up a start and a goal by hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Self

from game.commands import Action, Actions, action, by_id
from game.desktop.clipboard import copy_puzzle
from game.rules.elsewhere import with_reachable_goal
from game.rules.game import Game, Mark, Origin
from game.screens.maker.draft import Draft
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box, Column, Point
from game.ui.canvas import SMALL, STRONG, Type, board_and_panel
from game.ui.widgets import Hotspot, Ui
from solver.errors import InvalidBoardError
from solver.language import phrase, prose, tr
from solver.tiles.goals import PRESETS, preset
from solver.tiles.puzzle import TilePuzzle, as_ordinary
from solver.trays.reading import is_a_tray

_GOAL_NAMES = dict(
    zip(
        PRESETS,
        (phrase("Gap last"), phrase("Gap first"), phrase("Spiral"), phrase("Snake")),
        strict=True,
    )
)
_CONTROLS = Column(40, 40, 40, 16, 32, 32, 40, 48)
_typo = lru_cache(maxsize=1)(TilePuzzle.likeliest_typo)


def _other_goals(puzzle: TilePuzzle) -> str:
    names = [tr(_GOAL_NAMES[name]) for name in puzzle.reachable_goals()]
    return tr("These goals can be reached: {goals}.", goals=", ".join(names)) if names else ""


def draw_editor_choice(ui: Ui, box: Box, screens: ScreenStack) -> None:
    def pick(id: str) -> None:
        if id != screens.screen.id:
            screens.open(id)

    names = {"tray-editor": tr("Pieces and letters"), "editor": tr("Numbers")}
    ui.choice(box, names, screens.screen.id, pick)


def draw_ways_to_play(ui: Ui, box: Box, play: Action, follow: Action) -> None:
    first, second = box.columns(1, 1.5)
    ui.button(first, play, "primary")
    ui.button(second, replace(follow, id=""))  # its key would follow the game, and not the draft


class EditorScreen(Screen):
    id = "editor"
    shows_board = True

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        game = self.session.game
        # A paused or blind game's board stays hidden.
        puzzle = None if game.is_hidden else as_ordinary(game.remaining)
        self._draft = Draft(puzzle or TilePuzzle(game.ordinary_goal, game.ordinary_goal))
        self._played = False
        self._chosen: int | None = None  # the first of two cells to swap
        self._carried: tuple[int, Point] | None = None

    def resume(self, earlier: Self) -> None:
        if earlier._draft.origin == self._draft.origin and not earlier._played:
            self._draft = earlier._draft

    def status(self) -> str:
        return tr(
            "Drag a tile onto another, or click two, to swap them. "
            "Or type the numbers in order, with a space after each and 0 for the gap."
        )

    def paste(self, content: str | bytes) -> None:
        if is_a_tray(content):
            self.screens.open("tray-editor")
            self.screens.screen.paste(content)
        else:
            self._edit(partial(self._draft.load, content))

    def _edit(self, change: Callable[[], object]) -> None:
        self._chosen = self._carried = None
        self.session.notices.clear_passing()
        try:
            change()
        except InvalidBoardError as error:
            self.session.notices.post(str(error))

    def actions(self) -> Actions:
        draft = self._draft
        width = self._draft.board.width

        def edit(id: str, change: Callable[[], object]) -> Action:
            return action(id, partial(self._edit, change))

        copy = partial(copy_puzzle, str(draft.board), self.session.notices)
        steps = {"left": -1, "right": 1, "up": -width, "down": width}
        return by_id(
            action("play-draft", self._play, draft.digits or draft.puzzle.solvable()),
            action("copy", copy, label=tr("Copy")),
            action("end-number", partial(self._edit, draft.enter), draft.digits),
            edit("erase", draft.backspace),
            edit("type-blank", self._type_blank),
            *(edit(f"type-{digit}", partial(draft.type_digit, digit)) for digit in "0123456789"),
            *(
                edit(f"cursor-{way}", partial(draft.point_at, draft.cursor + by))
                for way, by in steps.items()
            ),
        )

    def _type_blank(self) -> None:
        self._draft.enter()
        self._draft.type_digit("0")

    def _play(self) -> None:
        if self._draft.digits:
            self._edit(self._draft.enter)
            return
        self.screens.to_game()
        self._played = True
        self.session.begin(Game(self._draft.puzzle, marks={Mark.TYPED}))

    def _follow(self) -> None:
        """A toy may have been put together wrongly, so it need not be solvable."""
        puzzle, to_lift, _ = with_reachable_goal(self._draft.puzzle)
        self._played = True
        self.session.begin(Game(puzzle, Origin(to_lift=to_lift), {Mark.TYPED}))
        self.screens.open("follow")

    def _press(self, view: BoardView, point: Point) -> None:
        cell = view.cell_at(point)
        self._carried = None if cell is None else (cell, point)

    def _drag(self, point: Point) -> None:
        self._carried = self._carried and (self._carried[0], point)

    def _release(self, view: BoardView, point: Point) -> None:
        carried = self._carried
        self._carried = None
        cell = view.cell_at(point)
        if carried is None or cell is None:
            return
        other = carried[0] if carried[0] != cell else self._chosen
        self._chosen = cell if other is None else None
        self._draft.point_at(cell)
        if other is not None:
            self._draft.swap(other, cell)

    def draw(self, ui: Ui, box: Box) -> None:
        draft = self._draft
        room, panel = board_and_panel(ui, box, below=_CONTROLS.height)
        controls, verdict = (
            panel.columns(1.1, 1, gap=16) if ui.tall else panel.cut_top(_CONTROLS.height, 12)
        )
        self._draw_board(ui, BoardView(ui, room, draft.boards["goal"]))
        editors, side, size, heading, goals, more_goals, clipboard, play = _CONTROLS.rows(controls)
        draw_editor_choice(ui, editors, self.screens)
        sides = {"start": tr("Edit the start"), "goal": tr("Edit the goal")}
        ui.choice(side, sides, draft.side, lambda name: self._edit(partial(draft.edit, name)))
        shape = draft.board.size
        ui.size_picker(size, shape, lambda new: self._edit(partial(draft.resize, new)))
        ui.caption(tr("Goal"), heading)
        current = next((n for n in PRESETS if preset(shape, n) == draft.boards["goal"]), None)
        for row, names in ((goals, PRESETS[:2]), (more_goals, PRESETS[2:])):
            labels = {name: tr(_GOAL_NAMES[name]) for name in names}
            ui.choice(row, labels, current, draft.use_goal)
        actions = self.actions()
        ui.buttons(clipboard, actions["copy"], self.screens.actions()["paste"])
        follow = action("follow", self._follow, not draft.digits)
        draw_ways_to_play(ui, play, actions["play-draft"], follow)
        self._draw_verdict(ui, ui.card(verdict))

    def _draw_board(self, ui: Ui, view: BoardView) -> None:
        draft = self._draft
        positions = list(at_rest(self._draft.board))
        press = partial(self._press, view)
        release = partial(self._release, view)
        ui.add(Hotspot("Board", view.box, press, self._drag, release))
        if self._carried and view.cell_at(self._carried[1]) != self._carried[0]:
            cell, (x, y) = self._carried
            left, top = view.cell_box(0).centre
            if tile := draft.board.tiles[cell]:
                positions = [position for position in positions if position[0] != tile]
                positions.append((tile, (x - left) / view.pitch, (y - top) / view.pitch))
        view.draw(positions, Look(self.session.settings.colours, self.screens.look.picture))
        for cell in set(range(draft.board.size.cells)) - draft.typed if draft.typed else ():
            row, column = divmod(cell, view.size.width)
            view.dim(column, row, 0.75)  # a leftover, which is still to be typed over
        cursor = view.cell_box(draft.cursor)
        if draft.digits:
            ui.fill(cursor, ui.theme.card, cursor.w * 0.15)
            ui.text(f"{draft.digits}_", cursor, Type(cursor.w * 0.4, True), align="centre")
        if self._chosen is None:  # a caret, so that it cannot be taken for a chosen tile
            caret = cursor.cut_bottom(cursor.h * 0.3)[0].centred(cursor.w * 0.36, 3)
            ink = ui.theme.tile_ink if draft.board.tiles[draft.cursor] else ui.theme.pointer
            ui.fill(caret, ink, 1.5)
        else:
            view.ring(self._chosen)

    def _draw_verdict(self, ui: Ui, box: Box) -> None:
        draft = self._draft
        puzzle = draft.puzzle
        theme = ui.theme
        heading, box = box.cut_top(24, 4)
        if draft.slip:
            ui.text(tr("Check your typing"), heading, STRONG, theme.bad)
            ui.paragraph(prose(draft.slip, tr("Type on, or click a tile to go back.")), box)
        elif typed := len(draft.typed):
            ui.text(tr("{count} to go", count=puzzle.size.cells - typed), heading, STRONG)
            words = tr("The faded tiles are only leftovers. Type on.")
            ui.paragraph(words, box, SMALL, theme.muted)
        elif not puzzle.solvable():
            button, box = box.cut_bottom(40)
            ui.text(tr("Not solvable"), heading, STRONG, theme.bad)
            check = tr("Check each tile, since two may have changed places.")
            words = prose(check, _other_goals(puzzle), tr("“Step by step” goes as far as it can."))
            ui.paragraph(words, box)
            a, b = _typo(puzzle)
            swap = partial(self._edit, partial(draft.swap_in_start, a, b))
            ui.button(button, Action(tr("Swap {a} and {b}", a=a, b=b), swap))
        else:
            ui.text(tr("Solvable"), heading, STRONG, theme.good)
            words = tr("Play it here, or follow its solution step by step on a real puzzle.")
            ui.paragraph(words, box, SMALL, theme.muted)
