"""The card under the controls. It shows whatever matters most just now."""

from collections.abc import Mapping
from functools import partial

from game.animator import Playback
from game.commands import Action, key_for
from game.rules.clock import clock_face
from game.rules.game import Game, Mark
from game.screens.stack import ScreenStack
from game.session import Session
from game.ui.board.tiles import cropped
from game.ui.board.view import miniature
from game.ui.box import Box
from game.ui.canvas import LABEL, SMALL, STRONG, TITLE
from game.ui.widgets import Hotspot, Ui
from solver import wording
from solver.puzzle.shuffles import describe
from solver.runtime.resources import Stage

_MARK_WORDS = {
    Mark.SOLVER: "solver used",
    Mark.HINT: "hint used",
    Mark.DISTANCE: "distance shown",
    Mark.TYPED: "typed in",
}


def draw_info_card(
    ui: Ui, box: Box, screens: ScreenStack, actions: Mapping[str, Action], won: bool
) -> None:
    session, inside = screens.session, ui.card(box)
    playback, game = session.animator.playback, session.game
    if session.autosolve.job or session.dealer.busy or session.coach.stage:
        _draw_waiting(ui, inside, session)
    elif won:
        _draw_win(ui, inside, session, actions["review"])
    elif playback and not game.paused:
        if Mark.CUSTOM_GOAL in game.marks:
            preview, inside = inside.cut_right(inside.w * 0.4, 12)
            _draw_goal(ui, preview, screens)
        _draw_tile_list(ui, inside, playback)
    else:
        words, preview = inside.cut_bottom(52)
        _draw_goal(ui, preview, screens)
        title, below = words.cut_top(18, 0)
        ui.text(game.kind, title, LABEL)
        usual = describe(game.board.size, game.difficulty).capitalize()
        ui.paragraph(
            _no_record(game) or f"{usual}. Counts for records.", below, SMALL, ui.theme.muted
        )


def _no_record(game: Game) -> str:
    reasons = (_MARK_WORDS.get(mark, mark.replace("-", " ")) for mark in sorted(game.marks))
    return f"Sets no record: {', '.join(reasons)}." if game.marks else ""


def _draw_goal(ui: Ui, box: Box, screens: ScreenStack) -> None:
    goal, look = screens.session.game.puzzle.goal, screens.look
    custom = Mark.CUSTOM_GOAL in screens.session.game.marks
    if box.w > box.h + 90:  # the heading fits beside it
        ui.caption("Goal", box.cut_top(16)[0]._replace(w=44))
    else:
        heading, box = box.cut_top(16, 4)
        ui.caption("Goal", heading)
    if look.picture and not custom:
        pitch = min(box.w / goal.width, box.h / goal.height)
        size = ui.pixels(pitch * goal.width), ui.pixels(pitch * goal.height)
        ui.stamp(cropped(look.picture, size), box.centre)
    else:
        miniature(ui, box, goal, goal, look.colours)


def _draw_waiting(ui: Ui, box: Box, session: Session) -> None:
    auto, stage = session.autosolve, session.coach.stage or session.dealer.stage
    heading, bar, first, rest = box.rows(24, 12, 20)
    title, line = "Shuffling", ""
    if auto.job:
        title, stage = f"Searching with {auto.job.method}", auto.job.stage
        line = f"{wording.count(auto.job.progress.expanded, 'board')} examined"
    if stage and stage.fraction:
        line = "It is cached for next time."
    # A search cannot know how far along it is, so its bar only shows that it is alive.
    stage = stage or Stage(title, session.now() % 1.5 / 1.5)
    ui.text(stage.label, heading, STRONG)
    ui.progress(bar, stage.fraction)
    ui.text(line, first, SMALL, ui.theme.muted)
    if offer := auto.offer:
        best, below = rest.cut_top(20, 2)
        ui.text(wording.best_so_far(offer.moves, offer.lower_bound).capitalize(), best, LABEL)
        ui.paragraph(
            f"Not proved shortest. {key_for('solve')} plays it now.", below, SMALL, ui.theme.muted
        )


def _draw_win(ui: Ui, box: Box, session: Session, review: Action) -> None:
    game, seconds = session.game, session.game.clock.banked
    button, box = box.cut_bottom(40)
    heading, result, pace, rest = box.rows(30, 20, 20, gap=2)
    ui.text("Solved!", heading, TITLE, ui.theme.accent)
    ui.text(f"{wording.count(game.slide_count, 'move')} in {clock_face(seconds)}", result, STRONG)
    if seconds:
        undone = ", undos included" * (game.slide_count > game.moves)
        ui.text(
            f"{game.slide_count / seconds:.2f} tiles a second{undone}", pace, SMALL, ui.theme.muted
        )
    if session.keeper.bests:
        ui.text(
            f"New record: {' and '.join(session.keeper.bests)}",
            rest.cut_top(24)[0],
            LABEL,
            ui.theme.good,
        )
    else:
        ui.paragraph(_no_record(game), rest, SMALL, ui.theme.muted)
    ui.button(button, review)


def _draw_tile_list(ui: Ui, box: Box, playback: Playback) -> None:
    """For someone with a real puzzle in their hands. The next tile to move is marked."""
    heading, box = box.cut_top(16, 6)
    columns, rows = int(box.w // 32), int(box.h // 28)
    last_top = max(-(-playback.length // columns) - rows, 0)
    first = columns * min(max(playback.step // columns - 1, 0), last_top)
    listed = playback.tiles[first : first + columns * rows]
    more = playback.length - first - len(listed)
    ui.caption("Tiles to move" + f", and {more} more" * (more > 0), heading)
    ui.hotspots.append(Hotspot("Tiles", box, scroll=lambda by: playback.seek(playback.step - by)))
    for step, tile in enumerate(listed, first):
        row, column = divmod(step - first, columns)
        place = Box(box.x + column * box.w / columns, box.y + row * 28, box.w / columns - 2, 26)
        ink = ui.theme.muted if step < playback.step else ui.theme.ink
        if ui.clickable(f"Step {step}", place, partial(playback.seek, step)):
            ui.fill(place, ui.theme.tint, 7)
        if step == playback.step:
            ui.fill(place, ui.theme.accent, 7)
            ink = ui.theme.on_accent
        ui.text(str(tile), place, LABEL._replace(bold=step >= playback.step), ink, "centre")
