"""Breadth-first search, one board at a time."""

from functools import partial
from itertools import islice

from game.animator import Playback
from game.commands import Actions, action, by_id
from game.screens.search.step_through import EXAMPLE, PACES, StepThrough, can_teach
from game.screens.search.step_tree import draw_tree
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView, miniature
from game.ui.box import Box
from game.ui.canvas import LABEL, SMALL, Type
from game.ui.widgets import Ui
from solver.puzzle import Puzzle, cantor
from solver.wording import count

_TINY = Type(11)


class StepThroughScreen(Screen):
    id = "step-through"

    def __init__(self, screens: ScreenStack, raced: Puzzle) -> None:
        super().__init__(screens)
        self._puzzles = {EXAMPLE: "Short example"}
        if can_teach(raced):
            self._puzzles.setdefault(raced, "The raced board")
        self._begin(EXAMPLE)

    def _begin(self, puzzle: Puzzle) -> None:
        self._steps = StepThrough(puzzle, self.session.now, self.session.settings)

    def update(self) -> bool:
        return self._steps.update()

    def actions(self) -> Actions:
        steps = self._steps
        searching = not steps.bfs.found
        return by_id(
            action("examine", steps.step, searching),
            action("toggle", steps.toggle, searching, "Pause" if steps.running else "Run"),
            action("again", partial(self._begin, steps.puzzle)),
            action("slower", partial(steps.change_pace, -1)),
            action("faster", partial(steps.change_pace, 1)),
        )

    def status(self) -> str:
        steps = self._steps
        work = (
            f"{count(steps.examined, 'board')} examined, {count(steps.repeats, 'repeat')} rejected."
        )
        if steps.bfs.found:
            return f"{work} Parent links lead back to the start: the blank's cells are the answer."
        return (
            f"{work} Each step takes the oldest board in the queue and adds its unseen neighbours."
        )

    def draw(self, ui: Ui, box: Box) -> None:
        steps = self._steps
        controls, box = box.cut_bottom(88 if ui.tall else 40)
        strip, box = box.cut_bottom(104)
        working, tree = box.cut_bottom(250) if ui.tall else box.cut_right(272)
        draw_tree(ui, ui.card(tree), steps, self.session.settings.colours)
        if playback := steps.animator.playback:
            self._draw_path(ui, strip, playback)
            view = BoardView(
                ui, ui.card(working, "The sequence, played as slides"), steps.puzzle.goal
            )
            view.draw(steps.animator.positions(), Look(self.session.settings.colours))
        else:
            self._draw_queue(
                ui, ui.card(strip, f"Queue: {count(len(steps.bfs.queue), 'board')}, oldest first")
            )
            self._draw_working(ui, ui.card(working, "Examining" if steps.examined else "The start"))
        buttons, choices = controls.cut_top(40) if ui.tall else controls.columns(1, 1.8, gap=16)
        ui.buttons(buttons, *(self.actions()[id] for id in ("examine", "toggle", "again")))
        pace, source = choices.columns(1, 1.1)
        ui.choice(
            pace,
            {name: name.title() for name in PACES},
            steps.pace,
            partial(setattr, steps, "pace"),
        )
        if len(self._puzzles) > 1:
            ui.choice(source, self._puzzles, steps.puzzle, self._begin)
        else:
            ui.remark(source, "Or try your own 3×3, or smaller.")

    def _miniature(self, ui: Ui, box: Box, board: bytes) -> None:
        steps = self._steps
        miniature(ui, box, steps.board(board), steps.puzzle.goal, self.session.settings.colours)

    def _draw_queue(self, ui: Ui, box: Box) -> None:
        for board in islice(self._steps.bfs.queue, int(box.w // 58)):
            place, box = box.cut_left(54, 4)
            label, place = place.cut_bottom(14, 2)
            self._miniature(ui, place, board)
            ui.text(str(cantor.rank(board)), label, _TINY, ui.theme.muted, "centre")

    def _draw_path(self, ui: Ui, box: Box, playback: Playback) -> None:
        inside = ui.card(
            box, "Zero-position sequence: the blank's cell on each board, counted from 0"
        )
        pitch = min(inside.w / len(playback.path), 56)
        for step, cell in enumerate(playback.path):
            place = Box(inside.x + step * pitch, inside.y, pitch, inside.h).centred(
                pitch * 0.88, 40
            )
            here = step == playback.step
            ui.clickable(f"Step {step}", place, partial(playback.seek, step), group="steps")
            ui.fill(place, ui.theme.accent if here else ui.theme.tint, 8)
            ui.text(str(cell), place, LABEL, ui.theme.on_accent if here else ui.theme.ink, "centre")

    def _draw_working(self, ui: Ui, box: Box) -> None:
        steps, theme = self._steps, ui.theme
        board = steps.current or steps.bfs.queue[0]
        rank = cantor.rank(board)
        top, children = box.columns(1, 1, gap=16) if ui.tall else box.cut_top(160)
        head, total = top.cut_top(72)
        picture, words = head.cut_left(72, 12)
        self._miniature(ui, picture, board)
        name, how = words.cut_top(20, 2)
        ui.text(f"Cantor rank {rank}", name, LABEL)
        explanation = "For each cell, count the smaller numbers after it. The blank is 0."
        ui.paragraph(explanation, how, Type(12), theme.muted)
        digits = cantor.digits(board)
        terms = (f"{digit}×{len(digits) - 1 - k}!" for k, digit in enumerate(digits))
        ui.paragraph(f"{' + '.join(terms)} = {rank}", total, SMALL)
        if steps.children:
            heading, children = children.cut_top(16, 4)
            ui.caption("Its neighbours", heading)
        for (child, new), column in zip(
            steps.children, children.columns(1, 1, 1, 1, gap=6), strict=False
        ):
            picture, number, verdict, _ = column.rows(52, 15, 15, gap=2)
            self._miniature(ui, picture, child)
            ui.text(str(cantor.rank(child)), number, _TINY, theme.muted, "centre")
            ui.text(
                "new" if new else "repeat",
                verdict,
                Type(12, True),
                theme.good if new else theme.bad,
                "centre",
            )
            if not new:
                ui.curve([picture.at(0.05, 0.95), picture.at(0.95, 0.05)], theme.tile_ink, 3)
