"""Choosing a kind of puzzle, a size and a difficulty, or going back to an unfinished game."""

from functools import partial

from game.commands import Action, Actions, action, by_id
from game.rules.clock import clock_face
from game.rules.endless import KIND_NAMES, FreshTray
from game.rules.game import Game
from game.rules.levels import JourneyLevel
from game.rules.modes import MODES, Mode
from game.screens.boards import draw_game
from game.screens.endless.tallies import draw_kind
from game.screens.parts.naming import difficulty_names
from game.screens.stack import Screen, ScreenStack
from game.ui.board.pieces import slab_sprite
from game.ui.board.tiles import Look
from game.ui.box import Box, Column
from game.ui.canvas import LABEL, SMALL
from game.ui.widgets import RADIUS, Ui
from solver import wording
from solver.analysis.difficulty import describe
from solver.board import SIDES, Size
from solver.language import phrase, prose, tr, tr_values
from solver.tiles.goals import preset

_PAGE = 6


class NewGameScreen(Screen):
    id = "chooser"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        origin = self.session.game.origin
        self._kind = origin.kind if isinstance(origin, FreshTray) else ""  # empty for numbers
        self.session.keeper.want_progress()
        self.session.my_puzzles.when_loaded()  # for their names
        self._size = self.session.game.ordinary_goal.size
        self._mode = self.session.game.ordinary_mode
        self._difficulty = self.session.settings.difficulty
        self._boards = self.session.dealer.usual_boards
        self._earlier: list[Game] = []
        self._deleted: set[str] = set()  # they stay in the list for now, to be taken back
        self._confirming = False  # Delete all has been pressed once
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        def arrived(games: list[Game]) -> None:
            self._earlier = games[page * _PAGE :]
            self._page = page

        self._page = page
        self._confirming = False
        self.session.tasks.expect(
            self.session.storage.saves.earlier((page + 1) * _PAGE + 1), arrived
        )

    def actions(self) -> Actions:
        if self._kind:
            return by_id(action("start", self._start))
        squares = (action(f"size-{n}", partial(self._pick, Size(n, n))) for n in SIDES)
        first = self._mode.goals(preset(self._size), self._boards)[0].size  # a relay is square
        return by_id(action("start", self._start, label=tr("Start {size}", size=first)), *squares)

    @property
    def page(self) -> object:
        return self._kind

    def status(self) -> str:
        if self._kind:
            return tr("Each one is made for you, and its shortest solution is proved.")
        return tr(
            "Choose any size from 2×2 to 10×10 on the grid, or an unfinished game to go on with."
        )

    def _pick(self, size: Size) -> None:
        self._size = size

    def _pick_kind(self, kind: str) -> None:
        self._kind = kind
        if kind:
            self.session.supply.order(kind, self.session.settings.difficulty_for(kind))

    def _pick_trays_difficulty(self, difficulty: str) -> None:
        self.session.choose_difficulty(self._kind, difficulty)
        self._pick_kind(self._kind)

    def _pick_mode(self, mode: Mode) -> None:
        self._mode = mode

    def _pick_boards(self, boards: int) -> None:
        self._boards = boards

    def _pick_difficulty(self, difficulty: str) -> None:
        self._difficulty = difficulty

    def _start(self) -> None:
        self.screens.to_game()
        if self._kind:
            self.session.play_endless(self._kind)
            return
        self.session.choose("difficulty", self._difficulty)
        self.session.dealer.new_game(self._size, self._mode, self._boards)

    def _resume(self, game: Game) -> None:
        self.screens.to_game()
        self.session.begin(game)

    def _delete(self, game: Game) -> None:
        """Delete an unfinished game, or put it back if it has just been deleted."""
        saves = self.session.storage.saves
        self._deleted ^= {game.id}
        if game.id in self._deleted:
            saves.delete(game)
        else:
            saves.put_away(game, now=0)

    def _delete_all(self) -> None:
        self._confirming = not self._confirming
        if not self._confirming:
            deleted = self.session.storage.saves.delete_all()
            self.session.tasks.expect(deleted, lambda _: self._turn_to(0))

    def draw(self, ui: Ui, box: Box) -> None:
        earlier, box = box.cut_bottom(340, 16) if ui.tall else box.cut_right(box.w * 0.4, 24)
        start, box = box.cut_bottom(48)
        kinds, box = box.cut_top(40)
        names = {"": tr("Classic puzzle")} | tr_values(KIND_NAMES)
        ui.choice(kinds, names, self._kind, self._pick_kind)
        if self._kind:
            chosen = self.session.settings.difficulty_for(self._kind)
            draw_kind(ui, box, self._kind, self.screens, self._pick_trays_difficulty, chosen)
        else:
            self._draw_classic(ui, box)
        ui.button(start, self.actions()["start"], "primary")
        self._draw_earlier(ui, ui.card(earlier, tr("Unfinished games")))

    def _draw_classic(self, ui: Ui, box: Box) -> None:
        words, box = box.cut_bottom(36 * ui.text_scale)
        difficulties, box = box.cut_bottom(40)
        modes, box = box.cut_bottom(40)
        self._draw_sizes(ui, ui.card(box, tr("Size: {size}", size=self._size)))
        names = {mode: tr(mode.label) for mode in MODES.values()}
        ui.choice(modes, names, self._mode, self._pick_mode)
        about = tr(self._mode.about)
        if counts := self._mode.board_counts:
            ui.stepper(
                difficulties.centred(240, 40),
                phrase("Boards {n}"),
                self._boards,
                counts,
                self._pick_boards,
            )
        elif not self.session.dealer.always_shuffles(self._mode):
            options = difficulty_names()
            ui.choice(difficulties, options, self._difficulty, self._pick_difficulty)
            about = prose(about, describe(self._size, self._difficulty))
        ui.note(words, about)

    def _draw_sizes(self, ui: Ui, box: Box) -> None:
        pitch = (min(box.w, box.h) - 20) / SIDES[-1]
        grid = box.centred(pitch * SIDES[-1], pitch * SIDES[-1])
        ui.fill(grid.inset(-10), ui.theme.rim, 14)
        ui.fill(grid.inset(-2), ui.theme.floor, 7)
        places = {
            Size(x + 1, y + 1): Box(grid.x + x * pitch, grid.y + y * pitch, pitch, pitch)
            for x in range(SIDES[-1])
            for y in range(SIDES[-1])
        }
        hovered = next((size for size, box in places.items() if box.holds(ui.pointer)), Size(0, 0))
        for (x, y), place in places.items():
            size = Size(max(x, 2), max(y, 2))
            pick = partial(self._pick, size)
            ui.clickable(f"Size {size}", place, pick, str(size), "sizes", (x, y) == self._size)
            if x <= self._size.width and y <= self._size.height:
                ui.stamp(slab_sprite(ui.theme, (ui.pixels(pitch - 3),) * 2), place.centre)
            else:
                is_hovered = x <= hovered.width and y <= hovered.height
                ui.dot(place.centre, 5 if is_hovered else 2, ui.theme.pointer)

    def _draw_earlier(self, ui: Ui, box: Box) -> None:
        if not self._earlier:
            ui.remark(box, tr("None. Games that you leave will wait here."))
            return
        pager, box = box.cut_bottom(32)
        ui.buttons(
            pager,
            Action(tr("Newer"), partial(self._turn_to, self._page - 1), self._page > 0),
            Action(tr("Older"), partial(self._turn_to, self._page + 1), len(self._earlier) > _PAGE),
            Action(
                tr("Delete every page, for good?") if self._confirming else tr("Delete all"),
                self._delete_all,
            ),
        )
        rows = box.rows(*[min(box.h / _PAGE, 72)] * _PAGE, gap=0)
        for number, (game, row) in enumerate(zip(self._earlier[:_PAGE], rows, strict=False), 1):
            button, row = row.cut_right(64, 4)
            deleted = game.id in self._deleted
            delete = Action(tr("Undo") if deleted else tr("Delete"), partial(self._delete, game))
            ui.button(button.centred(64, 30), delete)
            if deleted:
                ui.remark(row, tr("Deleted."))
                continue
            if ui.clickable(f"Earlier game {number}", row, partial(self._resume, game)):
                ui.fill(row, ui.theme.tint, RADIUS)
            picture, words = row.inset(6, 5).cut_left(row.h - 10, 14)
            look = Look(self.session.settings.colours)
            if isinstance(game.origin, JourneyLevel):
                look = self.screens.level_look(game.origin.level)
            draw_game(ui, picture, game, look)
            name, detail = Column(19, 19, gap=0).centred_rows(words)
            ui.text(self.session.my_puzzles.name_of(game), name, LABEL)
            moves = wording.length(game.run.moves + game.history.moves)
            played = f"{moves} · {clock_face(game.clock.banked, False)}"
            if not self.session.settings.relaxes(game):
                ui.text(moves if game.mode.has_par else played, detail, SMALL, ui.theme.muted)
