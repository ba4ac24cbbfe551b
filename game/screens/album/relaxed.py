"""The panel of a relaxed game, which a child can be left with: the picture, its ladder of sizes,
and three buttons."""

from dataclasses import replace
from functools import partial

from game.commands import Action, Actions, action
from game.rules.game import Ending
from game.rules.ladder import ladder
from game.screens.boards import widget_for
from game.screens.panel.controls import next_rung, place_in_run
from game.screens.panel.info_card import draw_goal, is_waiting
from game.screens.panel.panel import Panel
from game.screens.panel.win import Win
from game.screens.stack import ScreenStack
from game.ui.box import Box, Column
from game.ui.canvas import LABEL
from game.ui.widgets import Ui
from solver.engines import DEFAULT_METHOD
from solver.language import tr

_RUNGS_SHOWN = 5
_CONTROLS = Column(44, 24, 44, 64)
_CONTROLS_AFTER_A_WIN = Column(44, 44, 64)


class RelaxedWin(Win):
    def _begin(self) -> None:
        """It shows no figures, so it asks for none."""

    def _draw_result(self, ui: Ui, inside: Box, actions: Actions) -> None:
        controls = _CONTROLS_AFTER_A_WIN
        top, box = (
            inside.columns(1, 1, gap=16) if ui.tall else inside.cut_bottom(controls.height)[::-1]
        )
        heading, rating, picture = top.rows(40, 60)
        self._draw_heading(ui, heading, tr("Well done!") if self._game.solved else "")
        self._draw_stars(ui, rating, 3 if self._game.solved else 0)
        _draw_picture(ui, picture, self._screens)
        rungs, others, onward = controls.centred_rows(box)
        _draw_ladder(ui, rungs, self._screens)
        if actions["next"].run != actions["again"].run:
            ui.button(others, actions["again"])
        ui.button(onward, actions["next"], "primary")


class RelaxedPanel(Panel):
    win = RelaxedWin
    allowed_commands = (  # the last is a chord, for an adult who has no mouse
        *(f"slide-{way}" for way in "UDLR"),
        *("next-piece", "previous-piece", "undo", "solve", "locked-menu"),
    )
    menu = "again chooser picture editor", "unrelax home"

    def actions(self) -> Actions:
        session = self.session
        game = session.game
        actions = super().actions()
        again = session.dealer.new_game if game.mode.is_dealt else session.restart
        onward = Action(tr("Again"), again, bool(game.outcome))
        if game.ended(Ending.WON) and (rung := next_rung(self.screens)):
            onward = rung
        solve = actions["solve"]
        if game.outcome and not (session.dealer.busy or game.paused):
            solve = action("solve", onward.run)
        elif solve.run == session.solve:
            solve = replace(solve, run=partial(session.solve, DEFAULT_METHOD), label=tr("Show me"))
        hint = tr("Hint") if session.coach.hint is None else tr("Make that move")
        return actions | {
            "solve": solve,
            "next": onward,
            "again": Action(tr("Again"), again),
            "hint": replace(actions["hint"], id="", label=hint),
            "unrelax": Action(tr("Leave the child's game"), session.leave_relaxed_play),
        }

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        session = self.session
        goal, box = box.columns(1, 1, gap=16) if ui.tall else box.cut_bottom(_CONTROLS.height)[::-1]
        _draw_picture(ui, goal, self.screens)
        rungs, remark, others, primary = _CONTROLS.centred_rows(box)
        _draw_ladder(ui, rungs, self.screens)
        words = tr("Getting ready…") if is_waiting(session) else place_in_run(session.game)
        ui.remark(remark, words)
        undo = replace(actions["undo"], id="")
        if session.game.outcome:
            ui.buttons(others, undo)
            ui.button(primary, actions["next"], "primary")
        else:
            ui.buttons(others, undo, replace(actions["solve"], id=""))
            is_blind = actions["declare"].enabled
            ui.button(
                primary, replace(actions["declare" if is_blind else "hint"], id=""), "primary"
            )


def _draw_picture(ui: Ui, box: Box, screens: ScreenStack) -> None:
    game = screens.session.game
    if game.mode.is_dealt:
        draw_goal(ui, box, screens)
    else:
        widget_for(game.puzzle).draw_still(ui, box, game.puzzle, None, screens.look)


def _draw_ladder(ui: Ui, box: Box, screens: ScreenStack) -> None:
    """The sizes about this one, as steps that rise. A click goes back to a lower one."""
    game = screens.session.game
    if not game.mode.is_dealt or game.mode.is_run:
        return
    rungs = ladder(screens.gallery.is_tall)
    cells = game.board.size.cells
    below = sum(rung.cells < cells for rung in rungs)
    first = min(max(below - 2, 0), len(rungs) - _RUNGS_SHOWN)
    theme = ui.theme
    for step, place in enumerate(box.columns(*[1] * _RUNGS_SHOWN, gap=4)):
        rung = rungs[first + step]
        place = place.cut_bottom(28 + 4 * step)[0]
        face, ink = theme.well, theme.muted
        if rung.cells == cells:
            face, ink = theme.accent, theme.on_accent
        elif rung.cells < cells:
            face, ink = theme.tint, theme.accent
            ui.clickable(str(rung), place, partial(screens.session.dealer.new_game, rung))
        ui.fill(place, face, 8)
        ui.text(str(rung), place.cut_bottom(28)[0], LABEL, ink, "centre")
