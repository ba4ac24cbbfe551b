"""The counters and buttons beside the board."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from game.commands import Action
from game.rules.clock import clock_face
from game.screens.stack import ScreenStack
from game.session import Session
from game.ui.box import Box
from game.ui.canvas import FIGURE, LABEL, SMALL
from game.ui.widgets import Ui
from solver.engines import METHODS

CONTROLS_HEIGHT = 272


def draw_controls(ui: Ui, box: Box, screens: ScreenStack, actions: Mapping[str, Action]) -> None:
    counters, distance, solve, history, games, _ = box.rows(72, 40, 48, 40, 40)
    _draw_counters(ui, counters, screens.session, actions["pause"])
    _draw_distance(ui, distance, screens.session, actions["distance"])

    second, solve = solve.cut_right(100)
    ui.button(solve, actions["solve"], "primary")
    if screens.session.autosolve.active or screens.session.dealer.busy:
        ui.button(second, actions["stop"])
    else:
        choose = partial(screens.show_menu, second, _method_menu(screens.session))
        ui.button(second, replace(actions["method"], run=choose))

    for name, place in zip(("hint", "undo", "redo"), history.columns(1, 1, 1), strict=True):
        ui.button(place, actions[name])
    new, restart, more = games.columns(1, 1, 1)
    ui.button(new, actions["new"])
    ui.button(restart, actions["restart"])
    offered = {**screens.actions(), **actions}
    menu = [
        offered[id] for id in ("chooser", "bring-back", "review", "copy", "copy-solution", "paste")
    ]
    ui.button(more, Action("Game…", partial(screens.show_menu, more, menu)))


def _method_menu(session: Session) -> list[Action]:
    return [
        Action(
            name,
            partial(session.choose, "method", name),
            icon="chosen" * (name == session.settings.method),
            about=f"{name}: {method.chooses}",
        )
        for name, method in METHODS.items()
    ]


def _draw_counters(ui: Ui, box: Box, session: Session, pause: Action) -> None:
    game = session.game
    moves, time = box.columns(1, 2.1)
    ui.text(str(game.moves), ui.card(moves, "Moves"), FIGURE)
    face = clock_face(game.clock.read(session.now()), hundredths=bool(game.finished))
    ui.digits(face, ui.card(time, "Time"), FIGURE)
    if pause.enabled:
        button = time.inset(12).cut_right(52)[0].centred(52, 36)
        ui.button(button, replace(pause, icon="play" if game.paused else "pause"))


def _draw_distance(ui: Ui, box: Box, session: Session, toggle: Action) -> None:
    coach, theme, on = session.coach, ui.theme, session.settings.live_distance
    ui.clickable(toggle.label, box, toggle.run, toggle.about)
    switch, rest = box.inset(4, 0).cut_left(36, 10)
    ui.switch(switch, on)
    key, rest = rest.cut_right(12, 6)
    ui.text(toggle.key, key, SMALL, theme.muted, "right")
    if not on or session.game.paused:
        ui.text(toggle.label, rest, LABEL, theme.muted)
    elif coach.route is None:
        ui.text("Measuring…", rest, LABEL, theme.muted)
    else:
        hedge = "" if coach.route.shortest else "at most "
        ui.text(f"{hedge}{coach.route.moves} from solved", rest, LABEL)
        if gain := coach.gain:
            word, arrow, colour = (
                ("closer", "down", theme.good) if gain > 0 else ("farther", "up", theme.bad)
            )
            label, rest = rest.cut_right(ui.width(word, LABEL), 0)
            ui.text(word, label, LABEL, colour)
            ui.icon(arrow, rest.cut_right(18)[0], colour)
