"""A finished game, replayed beside a chart of its distance from the goal."""

from collections.abc import Sequence
from functools import partial

from game.animator import Animator
from game.coaching.course import BY_ID
from game.coaching.review import Review, Stage, Stretch, boards_of, stages_of, weakest
from game.commands import Action, Actions, action, by_id
from game.desktop.clipboard import copy_and_tell, copy_moves, copy_puzzle
from game.notices import Notices
from game.rules.clock import split_time, to_the_millisecond
from game.rules.game import HELP, Game, Mark
from game.rules.sharing import can_share, shared_text
from game.screens.boards.tiles import sliding
from game.screens.learn.lesson import LessonScreen
from game.screens.parts import transport
from game.screens.review.splits import Splits
from game.screens.stack import Screen, ScreenStack
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.canvas import BODY, FIGURE, LABEL, SMALL, TITLE
from game.ui.chart import Chart
from game.ui.widgets import Ui
from solver import wording
from solver.engines import DEFAULT_METHOD, Request, set_up_for
from solver.language import phrase, plural, prose, tr
from solver.tiles.paths import TILES_METRIC, abbreviated, to_directions
from solver.tiles.puzzle import TilePuzzle

_DETOURS = 3
_PAUSE_BEFORE_PLAYING = 1.0  # seconds at the scramble, before a shared solve plays
_STAGE_COLUMNS = {
    phrase("Stage"): 2.4,
    phrase("Time"): 1,
    phrase("Moves"): 1,
    phrase("Method's moves"): 2,
}


def copy_solve(game: Game, notices: Notices) -> None:
    said = tr("Copied this solve. A friend can paste it into Slidewise to watch the replay.")
    copy_and_tell(shared_text(game), notices, said)


def _times_of(board: Game) -> list[int]:
    """The time of each move. If only the whole time is known, they are spread evenly over it."""
    moves = board.history.total_moves
    if board.history.times or not board.clock.banked:
        return board.history.times
    return [round(1000 * board.clock.banked * move / max(moves - 1, 1)) for move in range(moves)]


class ReviewScreen(Screen):
    id = "review"

    def __init__(self, screens: ScreenStack, game: Game, from_friend: bool = False) -> None:
        super().__init__(screens)
        self._game = game
        self._boards = boards_of(game)
        self._splits = Splits(self.session, game)
        self._by_stage = False
        self._show(0)
        if from_friend:
            helped = game.marks & HELP
            self.title = phrase("A shared solve, with help") if helped else phrase("A shared solve")
            self._playback.toggle()
            self._playback.wait(_PAUSE_BEFORE_PLAYING)

    def _show(self, number: int) -> None:
        """Show one of the game's boards. Only a run has several."""
        board = self._boards[number]
        session = self.session
        self._number = number
        full_path = board.history.full_path
        self._review = Review(board.tile_puzzle, full_path)
        self._stages = list[Stage]()
        session.tasks.start(partial(stages_of, board), self._stages.extend)
        self._animator = Animator(board.puzzle, session.now, session.settings)
        self._times = _times_of(board) if self._game.mode.has_clock else []
        self._playback = self._animator.play(full_path, times=self._times)
        self._playback.seek(0)
        session.tasks.start(self._review.run)

    def _turn_to(self, number: int) -> None:
        self.close()
        self._show(number)

    def close(self) -> None:
        self._review.stop.cancel()

    def update(self) -> bool:
        playing = self._playback.playing
        speed = self._playback.speed
        moving = self._animator.update()
        if playing and self._playback.at_end and self._number + 1 < len(self._boards):
            self._turn_to(self._number + 1)
            self._playback.speed = speed
            self._playback.toggle()
            self._playback.wait(sum(self._times[:1]) / 1000 / speed)
        return moving or not self._review.done

    def actions(self) -> Actions:
        board = self._animator.state
        unsolved = board != self._review.puzzle.goal
        moves = abbreviated(to_directions(self._review.full_path, board.size))
        notices = self.session.notices
        return transport.transport_actions(self._playback) | by_id(
            action("play-on", self._play_on, unsolved),
            action("best-line", self._watch, unsolved),
            action("copy", partial(copy_puzzle, str(board), notices)),
            action(
                "copy-solution", partial(copy_moves, moves, notices), label=tr("Copy the moves")
            ),
        )

    def _play_on(self) -> None:
        self.screens.to_game()
        puzzle = TilePuzzle(self._animator.state, self._review.puzzle.goal)
        self.session.begin(Game(puzzle, marks={Mark.CONTINUED}))

    def _watch(self) -> None:
        self._play_on()
        self.session.solve(DEFAULT_METHOD, TILES_METRIC)  # as the review counts

    def status(self) -> str:
        review = self._review
        step = self._playback.step
        if not review.done:
            if set_up_for(Request(review.puzzle)):
                return tr("Getting ready…")
            return tr("Measuring each board…")
        where = tr("After move {step}", step=step) if step else tr("At the start")
        distance = wording.distance(review.distances[step], review.proved[step])
        parts = [where, distance, tr("Click the chart to see any board.")]
        if (boards := len(self._boards)) > 1:
            place = tr("Board {number} of {boards}", number=self._number + 1, boards=boards)
            parts.insert(0, place)
        return " · ".join(parts)

    def _switch_view(self, by_stage: bool) -> None:
        self._by_stage = by_stage

    def draw(self, ui: Ui, box: Box) -> None:
        bar, box = box.cut_bottom(transport.HEIGHT, 12)
        panel, room = box.cut_bottom(470, 16) if ui.tall else box.cut_right(box.w * 0.52, 24)
        view = BoardView(ui, room, self._review.puzzle.goal)
        view.draw(sliding(self._animator), self.screens.ordinary_look)
        buttons, panel = panel.cut_bottom(40)
        summary, tabs, rest = panel.rows(104, 34)
        self._draw_summary(ui, ui.card(summary))
        names = {False: tr("Detours"), True: tr("By stage")}
        if len(self._boards) > 1:
            boards, tabs = tabs.cut_left(168)
            numbers = range(1, len(self._boards) + 1)
            shown = self._number + 1
            ui.stepper(
                boards, phrase("Board {n}"), shown, numbers, lambda to: self._turn_to(to - 1)
            )
        ui.choice(tabs, names, self._by_stage, self._switch_view)
        if self._by_stage:
            self._draw_stages(ui, ui.card(rest))
        else:
            self._draw_detours(ui, rest)
        ui.buttons(buttons, *self._buttons())
        transport.draw_transport(ui, bar, self._playback, with_play=True)

    def _buttons(self) -> list[Action]:
        actions = self.actions()
        buttons = [actions["play-on"], actions["best-line"]]
        if can_share(self._game):
            copy = partial(copy_solve, self._game, self.session.notices)
            buttons.append(Action(tr("Copy solve"), copy))
        return buttons

    def _draw_summary(self, ui: Ui, box: Box) -> None:
        review = self._review
        heading, words = box.cut_top(28, 6)
        if self._times:
            clock, figures = heading.columns(1, 2.2)
            ui.digits(to_the_millisecond(self._clock()), clock, FIGURE)
            ui.text(self._figures(), figures, LABEL, align="right")
        else:
            ui.text(wording.length(review.length), heading, TITLE)
        if review.done:
            ui.paragraph(self._verdict(), words, BODY)

    def _clock(self) -> float:
        """The game's clock at this point of the replay. A blind game's ran past its last move."""
        playback = self._playback
        earlier = sum(board.clock.banked for board in self._boards[: self._number])
        whole = self._boards[self._number].clock.banked
        return earlier + (whole if playback.at_end else playback.seconds)

    def _figures(self) -> str:
        """The moves, time and pace of the whole game, since the clock too covers every board."""
        moves = sum(board.history.total_moves for board in self._boards)
        seconds = self._game.clock.banked
        time = to_the_millisecond(seconds)
        parts = [plural("{n} move in {time}", "{n} moves in {time}", moves, time=time)]
        if seconds:
            parts.append(tr("{pace:.2f} tiles/s", pace=moves / seconds))
        return " · ".join(parts)

    def _verdict(self) -> str:
        review = self._review
        if review.distances[-1]:
            return tr("This attempt ended before the goal.")
        if review.proved[0] and review.distances[0] == review.length:
            return tr("Perfect: every move was on a shortest way.")
        first, last, _ = review.best_run
        run = plural(
            "From move {first} you made {n} perfect move in a row.",
            "From move {first} you made {n} perfect moves in a row.",
            last - first,
            first=first + 1,
        )
        shortest = phrase("The shortest way from the start is {length}.")
        if not review.proved[0]:
            shortest = phrase("The shortest way from the start is at most {length}.")
        return prose(run, tr(shortest, length=wording.length(review.distances[0])))

    def _draw_detours(self, ui: Ui, box: Box) -> None:
        detours = self._review.detours[:_DETOURS]
        if detours:
            places, box = box.cut_bottom(36 + 28 * len(detours))
            rows = ui.card(places, tr("Worth another look")).rows(*[28] * len(detours), gap=0)
            for number, ((first, last, cost), row) in enumerate(
                zip(detours, rows, strict=False), 1
            ):
                ui.clickable_row(f"Detour {number}", row, partial(self._playback.seek, first))
                badge, words = row.cut_left(16)
                ui.badge(badge.centre, str(number), ui.theme.accent)
                said = tr(
                    "Moves {first} to {last} cost you {cost} extra moves.",
                    first=first + 1,
                    last=last,
                    cost=cost,
                )
                if last - first == 1:
                    said = tr("Move {last} cost you {cost} extra moves.", last=last, cost=cost)
                ui.text(said, words, SMALL)
        self._draw_chart(ui, box, detours)

    def _draw_stages(self, ui: Ui, box: Box) -> None:
        if not self._stages:
            return
        worst = weakest(self._stages)
        advice, box = box.cut_bottom(40)
        heading, *rows, below = box.rows(20, *[24] * len(self._stages), gap=0)
        self._splits.draw(ui, below.cut_top(6, 0)[1])
        ui.table_heading(heading, _STAGE_COLUMNS)
        for stage, row in zip(self._stages, rows, strict=False):
            time = "–" if stage.seconds is None else split_time(stage.seconds)
            cells = stage.name, time, str(stage.moves), str(stage.method_moves)
            ui.table_row(row, _STAGE_COLUMNS, cells, LABEL if stage is worst else SMALL)
        if worst:
            lesson = BY_ID[worst.lesson]
            practise = partial(LessonScreen, self.screens, lesson)
            label = tr("Practise: {lesson}", lesson=tr(lesson.title))
            ui.button(advice, Action(label, lambda: self.screens.push(practise())), "chosen")
        else:
            ui.remark(advice, tr("You matched or beat the method in every stage."))

    def _draw_chart(self, ui: Ui, box: Box, detours: Sequence[Stretch]) -> None:
        review = self._review
        playback = self._playback
        theme = ui.theme
        points = [(step, review.distances[step]) for step in list(review.charted)]
        exact = all(review.proved[step] for step, _ in points)
        inside = ui.card(
            box, tr("Distance from solved") if exact else tr("Distance from solved, at most")
        )
        chart = Chart(ui, inside, (0, playback.length), (0, max((y for _, y in points), default=1)))
        ui.scrubbable("Chart", chart.box, playback.length, playback.seek)
        ui.curve([chart.point(*point) for point in points], theme.accent)
        for number, detour in enumerate(detours, 1):
            x, y = chart.point(detour.last, review.distances[detour.last])
            ui.badge((x, max(y - 14, chart.box.y)), str(number), theme.accent)
        x = chart.point(playback.step, 0)[0]
        ui.fill(Box(x - 0.5, chart.box.y, 1.5, chart.box.h), theme.ink)
