"""Breadth-first search, one board at a time, beside its queue, its visited set and its code."""

from collections.abc import Iterable
from functools import partial
from itertools import chain

from game.animator import Playback
from game.commands import Actions, action, by_id
from game.rules.game import Game, Mark
from game.screens.boards.tiles import sliding
from game.screens.search.step_through import EXAMPLE, StepThrough, running_code
from game.screens.search.tree import draw_tree
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView, miniature
from game.ui.box import Box
from game.ui.canvas import BODY, LABEL, Type
from game.ui.widgets import Ui
from solver.language import phrase, tr, tr_values
from solver.tiles import cantor
from solver.tiles.puzzle import TilePuzzle, as_ordinary, lower_bound

_PACES = {"slow": phrase("Slow"), "fast": phrase("Fast"), "fastest": phrase("Fastest")}
_TINY = Type(11)


def _puzzle_of(game: Game) -> TilePuzzle | None:
    """The board that the player has, or from which their solution started."""
    if game.is_hidden or not (puzzle := as_ordinary(game.puzzle)):
        return None
    board = puzzle.start if game.solved else game.board
    if game.shown_path and not game.following and game.shown_path.step_of(game.history) is not None:
        board = game.history.puzzle_after(game.shown_path.base).start
    return None if board == puzzle.goal else puzzle.starting_at(board)


def _rank_of(board: bytes) -> str:
    rank = cantor.rank(board)
    return f"{rank:,}" if rank < 10**14 else f"{rank:.2e}"


class StepThroughScreen(Screen):
    id = "step-through"

    def __init__(self, screens: ScreenStack, raced: TilePuzzle | None = None) -> None:
        super().__init__(screens)
        self._yours = _puzzle_of(self.session.game)
        first = raced if raced and raced.start != raced.goal else self._yours
        self._puzzles = {EXAMPLE: phrase("Example")}
        if first:
            name = phrase("Your board") if first == self._yours else phrase("Raced board")
            self._puzzles[first] = name
        self._explains_rank = False
        self._begin(first or EXAMPLE)

    def _begin(self, puzzle: TilePuzzle) -> None:
        self._steps = StepThrough(puzzle, self.session.now, self.session.settings)

    def update(self) -> bool:
        if self._steps.bfs.found and self._steps.puzzle == self._yours:
            self.session.mark(Mark.SOLVER)  # its solution is about to be shown
        return self._steps.update()

    def _toggle_ranks(self) -> None:
        self._explains_rank = not self._explains_rank

    def _set_pace(self, pace: str) -> None:
        self._steps.pace = pace

    def actions(self) -> Actions:
        steps = self._steps
        searching = not (steps.bfs.found or steps.is_full)
        return by_id(
            action("examine", steps.step, searching),
            action("unexamine", steps.step_back, steps.examined),
            action(
                "ranks", self._toggle_ranks, label=tr("The code") if self._explains_rank else ""
            ),
            action("toggle", steps.toggle, searching, tr("Pause") if steps.running else tr("Run")),
            action("again", partial(self._begin, steps.puzzle)),
            action("slower", partial(steps.change_pace, -1)),
            action("faster", partial(steps.change_pace, 1)),
        )

    def status(self) -> str:
        steps = self._steps
        work = {"boards": f"{steps.examined:,}", "repeats": f"{steps.repeats:,}"}
        if steps.bfs.found and steps.examined_by_solver != steps.examined:
            return tr(
                "Boards examined: {boards}. The solver and the race finish each depth, so they "
                "count {all:,}. Repeats rejected: {repeats}. Parent links lead back to the start: "
                "the gap's cells are the answer.",
                all=steps.examined_by_solver,
                **work,
            )
        if steps.bfs.found:
            return tr(
                "Boards examined: {boards}. Repeats rejected: {repeats}. Parent links lead back to "
                "the start: the gap's cells are the answer.",
                **work,
            )
        return tr(
            "Boards examined: {boards}. Repeats rejected: {repeats}. Faded boards are still in the "
            "queue. The arrow keys step on and back.",
            **work,
        )

    def draw(self, ui: Ui, box: Box) -> None:
        steps = self._steps
        top, box = box.cut_top(56 if ui.tall else 36)
        race, idea = top.cut_right(168)
        words = tr(
            "Try every board one move away, then two, and so on. "
            "The first way to the goal is the shortest."
        )
        ui.paragraph(words, idea.inset(4, 0), Type(15, True), middle=True)
        ui.button(race.centred(race.w, 36), self.screens.actions()["search"])
        controls, box = box.cut_bottom(88 if ui.tall else 40)
        strips, box = box.cut_bottom(208 if ui.tall else 100)
        side, tree = box.cut_bottom(230) if ui.tall else box.cut_right(356)
        draw_tree(ui, ui.card(tree), steps, self.session.settings.colours)
        if playback := steps.animator.playback:
            self._draw_path(ui, strips, playback)
            view = BoardView(ui, ui.card(side, tr("Played as slides")), steps.puzzle.goal)
            view.draw(sliding(steps.animator), Look(self.session.settings.colours))
        else:
            self._draw_strips(ui, strips)
            working, code = side.columns(1, 1.7) if ui.tall else side.cut_top(side.h - 212)
            self._draw_working(ui, ui.card(working))
            self._draw_explanation(ui, code)
        self._draw_controls(ui, controls)

    def _draw_controls(self, ui: Ui, box: Box) -> None:
        steps = self._steps
        actions = self.actions()
        buttons, choices = box.cut_top(40) if ui.tall else box.columns(1, 1.1, gap=12)
        ids = "unexamine", "examine", "toggle", "again", "ranks"
        ui.buttons(buttons, *(actions[id] for id in ids))
        pace, source = choices.columns(1, 1)
        ui.choice(pace, tr_values(_PACES), steps.pace, self._set_pace)
        ui.choice(source, tr_values(self._puzzles), steps.puzzle, self._begin)

    def _miniature(self, ui: Ui, box: Box, board: bytes) -> None:
        steps = self._steps
        miniature(ui, box, steps.board(board), steps.puzzle.goal, self.session.settings.colours)

    def _draw_strips(self, ui: Ui, box: Box) -> None:
        steps = self._steps
        queue, visited = box.rows(100) if ui.tall else box.columns(1, 1)
        heading = tr("Queue: {count:,}, oldest first", count=len(steps.bfs.queue))
        self._draw_ranked(ui, ui.card(queue, heading), steps.bfs.queue)
        heading = tr("Visited: {count:,}, newest first, by Cantor rank", count=steps.visited)
        newest = chain.from_iterable(map(reversed, reversed(steps.layers)))
        self._draw_ranked(ui, ui.card(visited, heading), newest)

    def _draw_ranked(self, ui: Ui, box: Box, boards: Iterable[bytes]) -> None:
        width = 52 if self._steps.puzzle.size.cells <= 9 else 104
        places = box.inset(-4, -3).columns(*[1] * int((box.w + 8) // width), gap=2)
        for place, board in zip(places, boards, strict=False):
            label, picture = place.cut_bottom(13, 1)
            self._miniature(ui, picture, board)
            ui.text(_rank_of(board), label, _TINY, ui.theme.muted, "centre")

    def _draw_path(self, ui: Ui, box: Box, playback: Playback) -> None:
        inside = ui.card(box, tr("Zero-position sequence: the gap's cell, from 0"))
        pitch = min(inside.w / len(playback.path), 56)
        for step, cell in enumerate(playback.path):
            column = Box(inside.x + step * pitch, inside.y, pitch, inside.h)
            place = column.centred(pitch * 0.88, 40)
            here = step == playback.step
            ui.clickable(f"Step {step}", place, partial(playback.seek, step), group="steps")
            ui.fill(place, ui.theme.accent if here else ui.theme.tint, 8)
            ui.text(str(cell), place, LABEL, ui.theme.on_accent if here else ui.theme.ink, "centre")

    def _draw_working(self, ui: Ui, box: Box) -> None:
        """The board that was examined, each that is one move from it, and the goal."""
        steps = self._steps
        theme = ui.theme
        name = tr("Examining") if steps.examined else tr("Start")
        shown = [(steps.current or steps.bfs.queue[0], name, theme.ink)]
        for child, new in steps.children:
            shown.append(
                (child, tr("New"), theme.good) if new else (child, tr("Repeat"), theme.bad)
            )
        places = (
            box.grid(3, 2, gap=4)
            if ui.tall
            else box.inset(-8, 0).columns(1.3, 1, 1, 1, 1, 1, gap=5)
        )
        goal = (bytes(steps.puzzle.goal.tiles), tr("Goal"), theme.muted), places[-1]
        if not ui.tall:
            ui.fill(places[-1]._replace(x=places[-1].x - 3, w=1), theme.line)
        for (board, word, colour), place in (*zip(shown, places, strict=False), goal):
            label, picture = place.centred(place.w, min(place.h, 88)).cut_bottom(16, 2)
            self._miniature(ui, picture, board)
            ui.text(word, label, Type(12, True), colour, "centre")

    def _draw_explanation(self, ui: Ui, box: Box) -> None:
        steps = self._steps
        if steps.is_full:
            words = tr(
                "BFS has stored {boards:,} boards and is only at depth {depth}, so it stops here. "
                "This board needs at least {bound} moves, and each depth has about twice as many "
                "boards as the last. Memory would run out. That is why the solver drops every "
                "board that a bound rules out.",
                boards=steps.visited,
                depth=steps.depth,
                bound=max(lower_bound(steps.puzzle), steps.depth + 1),
            )
            inside = ui.card(box, tr("Why it stops. The example runs to its end."))
            ui.paragraph(words, inside, BODY, ui.theme.accent)
        elif self._explains_rank:
            self._draw_rank(ui, ui.card(box, tr("Cantor rank of the board that is examined")))
        else:
            self._draw_code(ui, ui.card(box).inset(-6, -4))

    def _draw_rank(self, ui: Ui, box: Box) -> None:
        board = self._steps.current or self._steps.bfs.queue[0]
        digits = list(enumerate(reversed(cantor.digits(board))))[::-1]
        terms = [f"{digit}×{place}!" for place, digit in digits]
        total = " + ".join(terms if len(terms) <= 16 else [*terms[:8], "…", terms[-1]])
        words = tr(
            "Count the smaller numbers after each cell, with the gap as 0: {sum} = {rank}",
            sum=total,
            rank=_rank_of(board),
        )
        ui.paragraph(words, box, BODY)

    def _draw_code(self, ui: Ui, box: Box) -> None:
        """Draw each line of the search's code, with how often it ran for this board."""
        code = running_code()
        heading, *rows = box.grid(1, len(code) + 1)
        ui.text("solver/bfs.py", heading.inset(4, 0), Type(11, True), ui.theme.muted)
        ui.text(tr("Times run"), heading.inset(4, 0), _TINY, ui.theme.muted, "right")
        for (number, line), row in zip(code.items(), rows, strict=True):
            runs = self._steps.runs[number]
            count, words = row.inset(4, 0).cut_right(20, 0)
            if runs:
                ui.fill(row.inset(0, 0.5), ui.theme.tint, 3)
                ui.text(f"×{runs}", count, _TINY, ui.theme.accent, "right")
            indent = 3 * (len(line) - len(line.lstrip()))
            ui.text(line.strip(), words.cut_left(indent, 0)[1], _TINY)
