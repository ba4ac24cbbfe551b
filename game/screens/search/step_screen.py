"""Breadth-first search, one board at a time."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from game.commands import Action
from game.screens.search.step_through import EXAMPLE, PACES, StepThrough, can_teach
from game.screens.search.step_tree import draw_tree
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView, miniature
from game.ui.box import Box
from game.ui.canvas import LABEL, SMALL, Type
from game.ui.theme import TILE_INK
from game.ui.widgets import Ui
from solver.puzzle import Puzzle, cantor
from solver.wording import count

_TINY = Type(11)


class StepThroughScreen(Screen):
    title = "Step through BFS"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._puzzles = {EXAMPLE: "Short example"}
        if can_teach(own := self.session.game.puzzle_to_analyse) and not self.session.game.paused:
            self._puzzles.setdefault(own, "Your board")
        self._begin(EXAMPLE)

    def _begin(self, puzzle: Puzzle) -> None:
        self._steps = StepThrough(puzzle, self.session.now, self.session.settings.slide_seconds)

    def update(self) -> bool:
        return self._steps.update()

    def actions(self) -> Sequence[Action]:
        steps = self._steps
        searching = steps.walk.found is None
        return [
            Action("Step", steps.step, (".", "right", "return"), searching, repeats=True),
            Action("Pause" if steps.running else "Run", steps.toggle, ("space",), searching),
            Action("Again", partial(self._begin, steps.walk.puzzle), ("r",)),
            Action("", partial(steps.change_pace, -1), ("-",)),
            Action("", partial(steps.change_pace, 1), ("+", "=")),
        ]

    def status(self) -> str:
        walk = self._steps.walk
        work = (
            f"{count(walk.examined, 'board')} examined, {count(walk.repeats, 'repeat')} rejected."
        )
        if walk.found is not None:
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
        if steps.replay:
            self._draw_path(ui, strip)
            view = BoardView(
                ui, ui.card(working, "The sequence, played as slides"), steps.walk.puzzle.goal
            )
            view.draw(
                steps.replay.animator.positions(self.session.now()),
                Look(self.session.settings.colours),
            )
        else:
            self._draw_queue(
                ui, ui.card(strip, f"Queue: {count(len(steps.walk.queue), 'board')}, oldest first")
            )
            self._draw_working(
                ui, ui.card(working, "Examining" if steps.walk.examined else "The start")
            )
        buttons, choices = controls.cut_top(40) if ui.tall else controls.columns(1, 1.8, gap=16)
        ui.buttons(buttons, *self.actions()[:3])
        pace, source = choices.columns(1, 1.1)
        ui.choice(
            pace,
            {name: name.title() for name in PACES},
            steps.pace,
            partial(setattr, steps, "pace"),
        )
        if len(self._puzzles) > 1:
            ui.choice(source, self._puzzles, steps.walk.puzzle, self._begin)
        else:
            ui.remark(source, "Or try your own 3×3, or smaller.")

    def _miniature(self, ui: Ui, box: Box, rank: int) -> None:
        steps = self._steps
        miniature(ui, box, steps.board(rank), steps.walk.puzzle.goal, self.session.settings.colours)

    def _draw_queue(self, ui: Ui, box: Box) -> None:
        for rank in islice(self._steps.walk.queue, int(box.w // 58)):
            place, box = box.cut_left(54, 4)
            label, place = place.cut_bottom(14, 2)
            self._miniature(ui, place, rank)
            ui.text(str(rank), label, _TINY, ui.theme.muted, "centre")

    def _draw_path(self, ui: Ui, box: Box) -> None:
        assert self._steps.replay
        playback = self._steps.replay.playback
        inside = ui.card(
            box, "Zero-position sequence: the blank's cell on each board, counted from 0"
        )
        pitch = min(inside.w / len(playback.path), 56)
        for step, cell in enumerate(playback.path):
            place = Box(inside.x + step * pitch, inside.y, pitch, inside.h).centred(
                pitch * 0.88, 40
            )
            here = step == playback.step
            ui.clickable(f"Step {step}", place, partial(playback.seek, step))
            ui.fill(place, ui.theme.accent if here else ui.theme.tint, 8)
            ui.text(str(cell), place, LABEL, ui.theme.on_accent if here else ui.theme.ink, "centre")

    def _draw_working(self, ui: Ui, box: Box) -> None:
        walk, theme = self._steps.walk, ui.theme
        rank = walk.queue[0] if walk.current is None else walk.current
        top, children = box.columns(1, 1, gap=16) if ui.tall else box.cut_top(160)
        head, total = top.cut_top(72)
        picture, words = head.cut_left(72, 12)
        self._miniature(ui, picture, rank)
        name, how = words.cut_top(20, 2)
        ui.text(f"Cantor rank {rank}", name, LABEL)
        explanation = "For each cell, count the smaller numbers after it. The blank is 0."
        ui.paragraph(explanation, how, Type(12), theme.muted)
        digits = cantor.digits(walk.tiles(rank))
        terms = (f"{digit}×{len(digits) - 1 - k}!" for k, digit in enumerate(digits))
        ui.paragraph(f"{' + '.join(terms)} = {rank}", total, SMALL)
        if walk.children:
            heading, children = children.cut_top(16, 4)
            ui.caption("Its neighbours", heading)
        for (child, new), column in zip(
            walk.children, children.columns(1, 1, 1, 1, gap=6), strict=False
        ):
            picture, number, verdict, _ = column.rows(52, 15, 15, gap=2)
            self._miniature(ui, picture, child)
            ui.text(str(child), number, _TINY, theme.muted, "centre")
            ui.text(
                "new" if new else "repeat",
                verdict,
                Type(12, True),
                theme.good if new else theme.bad,
                "centre",
            )
            if not new:
                ui.curve([picture.at(0.05, 0.95), picture.at(0.95, 0.05)], TILE_INK, 3)
