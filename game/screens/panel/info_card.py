"""The space between the figures and the buttons. It shows whatever matters most just now."""

import math
from dataclasses import replace
from functools import partial

from game.animator import Playback
from game.commands import Action
from game.main_session import MainSession
from game.rules.game import Game, Mark
from game.screens.parts import guidance, transport
from game.screens.stack import ScreenStack
from game.ui.board.tiles import cropped
from game.ui.board.view import miniature
from game.ui.box import Box
from game.ui.canvas import BODY, LABEL, SMALL, STRONG
from game.ui.widgets import Hotspot, Ui
from solver import wording
from solver.engines import title_of
from solver.language import plural, tr
from solver.methods.human import NO_CORNER, plan_for
from solver.tiles.paths import move_ends, moved_tiles


def is_waiting(session: MainSession) -> bool:
    """Whether the player is waiting for a solution, a new board or a hint."""
    hint_waits = session.coach.set_up and not session.coach.route
    return bool(session.job or session.dealer.busy or hint_waits)


def draw_activity(ui: Ui, box: Box, screens: ScreenStack) -> bool:
    """Draw the search, the guide or the solution that is under way. Returns whether one is."""
    session = screens.session
    game = session.game
    if is_waiting(session):
        card = ui.card(box.cut_bottom(min(box.h, 168))[0])
        _draw_waiting(ui, card, session, screens.screen.pulse)
    elif session.tutor and not game.solved:
        _draw_guide(ui, box, screens)
    elif session.animator.playback:
        _draw_playback(ui, box, screens, session.animator.playback)
    elif game.shown_path:
        button, above = ui.card(box.cut_bottom(min(box.h, 112))[0]).cut_bottom(40)
        ui.paragraph(tr("That move left the solution."), above, BODY, middle=True)
        ui.button(button, Action(tr("Back to the solution"), session.back_to_shown_path))
    else:
        return False
    return True


def _draw_guide(ui: Ui, box: Box, screens: ScreenStack) -> None:
    session = screens.session
    card, box = box.cut_bottom(min(box.h, 184))
    guidance.draw_advice(ui, ui.card(card, tr("Guide")), session, not screens.look.picture)
    stop = Action(tr("Stop guiding"), partial(session.guide, False), icon="close")
    ui.button(card.inset(4).cut_top(28)[0].cut_right(28)[0], stop, "quiet")
    if len(plan_for(session.game.tile_puzzle.goal).way_back) > 1:
        ui.paragraph(tr(NO_CORNER), box.inset(4, 0), SMALL, ui.theme.muted)
    elif screens.look.picture and box.h > 40:
        draw_goal(ui, box, screens)


def draw_hint(ui: Ui, box: Box, session: MainSession) -> Box:
    """Draw the button that goes with a hint, if one is showing. Returns the room that is left."""
    coach = session.coach
    if not coach.asks:
        return box
    place, box = box.cut_bottom(36)
    if coach.hint is None:
        ui.remark(place, tr("Looking for a hint…"))
    else:
        ui.button(place, Action(tr("Make that move"), session.hint, id="hint"), "chosen")
    return box


def _draw_playback(ui: Ui, box: Box, screens: ScreenStack, playback: Playback) -> None:
    """Draw the solution's length and its controls, and the details if they have been asked for."""
    session = screens.session
    has_details = session.game.mode.offers_searches
    is_detailed = has_details and session.settings.search_figures
    words = _caption(session, playback, is_detailed)
    height = min(ui.height(words, box.w - 32, SMALL if is_detailed else LABEL), 54)
    bar_height = 2 * transport.HEIGHT - 10
    if not is_detailed:
        box = box.cut_bottom(min(height + bar_height + 32 + 32 * has_details, box.h))[0]
    bar, box = ui.card(box).cut_bottom(bar_height, 4)
    caption, box = box.cut_top(min(height, box.h), 4)
    ui.paragraph(words, caption, SMALL if is_detailed else LABEL)
    if has_details:
        links, box = box.cut_bottom(28, 4)
        label = tr("Hide details") if is_detailed else tr("Details")
        toggle = Action(label, partial(session.choose, "search_figures", not is_detailed))
        watch = replace(screens.actions()["step-through"], label=tr("Watch it search"))
        ui.buttons(links.inset(-6, 0), toggle, *([watch] if is_detailed else []))
    if is_detailed and (screens.look.numbers or not screens.look.picture):
        _draw_tile_list(ui, box, playback)
    transport.draw_transport(ui, bar.inset(-8, 0), playback, with_play=False)


def lifting_words(game: Game) -> str:
    first, second = game.origin.to_lift
    return tr("Lift out {a} and {b}, and swap them.", a=first, b=second)


def _caption(session: MainSession, playback: Playback, is_detailed: bool) -> str:
    game = session.game
    if game.solved and game.origin.to_lift:
        return lifting_words(game)
    if not (answer := game.shown_path and game.shown_path.answer):
        return wording.length(len(move_ends(playback.path, session.metric)), session.metric)
    if game.mode.has_par and answer.shortest and game.shown_path and game.shown_path.base:
        return plural(
            "From there, the shortest is {n} move.",
            "From there, the shortest is {n} moves.",
            answer.moves,
        )
    if is_detailed:
        return wording.summary(answer, title_of(answer.method, game.puzzle))
    return wording.verdict(answer)


def draw_goal(ui: Ui, box: Box, screens: ScreenStack) -> None:
    game = screens.session.game
    look = screens.look
    goal = game.tile_puzzle.goal
    if look.picture and (game.origin.picture or Mark.CUSTOM_GOAL not in game.marks):
        pitch = min(box.w / goal.width, box.h / goal.height)
        size = ui.pixels(pitch * goal.width), ui.pixels(pitch * goal.height)
        ui.stamp(cropped(look.picture, size), box.centre)
    else:
        inside = ui.card(box, tr("Goal"))
        miniature(ui, inside, goal, goal, look.colours)


def draw_distance(ui: Ui, box: Box, session: MainSession) -> None:
    coach = session.coach
    theme = ui.theme
    if coach.route is None:
        ui.text(tr("Measuring…"), box, LABEL, theme.muted)
        return
    route = coach.route
    trend, box = box.cut_right(ui.width(tr("farther"), LABEL) + 18, 2)
    ui.text(wording.distance(route.moves, route.shortest, route.metric), box, LABEL)
    if gain := coach.gain:
        word, arrow, colour = (
            (tr("closer"), "down", theme.good) if gain > 0 else (tr("farther"), "up", theme.bad)
        )
        label, rest = trend.cut_right(ui.width(word, LABEL), 0)
        ui.text(word, label, LABEL, colour)
        ui.icon(arrow, rest.cut_right(18)[0], colour)


def _draw_waiting(ui: Ui, box: Box, session: MainSession, pulse: float) -> None:
    set_up = session.coach.set_up or session.dealer.set_up
    heading, bar, first, rest = box.rows(24, 12, 20)
    title = tr("Shuffling")
    line = ""
    if session.job:
        title = tr("Searching")
        set_up = session.job.set_up
        if session.settings.search_figures:
            line = plural(
                "{n} board examined", "{n} boards examined", session.job.progress.expanded
            )
    if set_up and set_up.fraction:
        line = tr("The fast solver is set up only once.")
    if set_up:
        title = tr("Getting your puzzle ready…") if session.dealer.busy else tr("Getting ready…")
    ui.text(title, heading, STRONG)
    if set_up:
        ui.progress(bar, set_up.fraction)
    else:
        ui.pulse(bar, pulse)
    ui.text(line, first, SMALL, ui.theme.muted)
    if offer := session.best_so_far:
        best, below = rest.cut_top(20, 2)
        ui.text(wording.best_so_far(offer.length, offer.lower_bound, offer.metric), best, LABEL)
        ui.text(tr("There may be a shorter way."), below._replace(h=20), SMALL, ui.theme.muted)


def _draw_tile_list(ui: Ui, box: Box, playback: Playback) -> None:
    """For someone with a real puzzle in their hands. The next tile to move is marked."""
    heading, box = box.cut_top(16, 6)
    columns, rows = int(box.w // 32), int(box.h // 28)
    if rows < 1:
        return
    last_top = max(math.ceil(playback.length / columns) - rows, 0)
    first = columns * min(max(playback.step // columns - 1, 0), last_top)
    listed = moved_tiles(playback.start, playback.path)[first : first + columns * rows]
    more = playback.length - first - len(listed)
    ui.caption(
        tr("Tiles to move ({more} more follow)", more=more) if more else tr("Tiles to move"),
        heading,
    )
    ui.add(Hotspot("Tiles", box, scroll=lambda by: playback.seek(playback.step - by)))
    for step, tile in enumerate(listed, first):
        row, column = divmod(step - first, columns)
        place = Box(box.x + column * box.w / columns, box.y + row * 28, box.w / columns - 2, 26)
        ink = ui.theme.muted if step < playback.step else ui.theme.ink
        if ui.clickable(f"Step {step}", place, partial(playback.seek, step), group="steps"):
            ui.fill(place, ui.theme.tint, 7)
        if step == playback.step:
            ui.fill(place, ui.theme.accent, 7)
            ink = ui.theme.on_accent
        ui.text(str(tile), place, LABEL._replace(bold=step >= playback.step), ink, "centre")
