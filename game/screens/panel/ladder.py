"""The ladder of help: one control, from the least help to the most, with what each step costs."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.commands import Action
from game.main_session import MainSession
from game.rules.game import Mark, most_stars
from game.screens.panel.stars import stars_within_reach
from game.screens.stack import ScreenStack
from game.ui.box import Box
from game.ui.canvas import SMALL, STRONG
from game.ui.widgets import RADIUS, Ui
from solver.language import phrase, tr

_NAMES = phrase("Am I on track?"), phrase("Hint"), phrase("Guide me"), phrase("Solve")
_ROW = 60
_WIDTH = 400


class Rung(NamedTuple):
    """What one step of the ladder does in the game in hand."""

    action: Action
    about: str
    mark: Mark | None  # that it leaves on the game
    is_on: bool = False  # so that choosing it again turns it off


def _cost(session: MainSession, rung: Rung) -> str:
    if rung.is_on:
        return tr("Turn off")
    if rung.mark is None:
        return tr("Free")
    has_stars = not (session.game.mode.is_run or session.focused)
    now = stars_within_reach(session) if has_stars else 0
    left = min(now, most_stars([rung.mark]))
    if left == now:
        return tr("No record") if session.game.counts else tr("Free")
    if not left:
        return tr("Costs every star")
    return tr("Costs one star") if now - left == 1 else tr("Costs two stars")


def draw_ladder(ui: Ui, anchor: Box, rungs: Sequence[Rung], screens: ScreenStack) -> None:
    game = screens.session.game
    remark = tr("With any help, this game sets no record.") if game.counts else ""
    if game.mode.retries_are_free:
        remark = tr("Retry, and all three stars are yours to earn again.")
    height = _ROW * len(rungs) + 12 + 28 * bool(remark)
    inside = ui.panel(anchor, _WIDTH, height, screens.close_panel).inset(6)
    *rows, foot = inside.rows(*[_ROW] * len(rungs), gap=0)
    for number, (rung, row) in enumerate(zip(rungs, rows, strict=True)):
        _draw_rung(ui, row, number, rung, screens)
    ui.remark(foot, remark)


def _draw_rung(ui: Ui, row: Box, number: int, rung: Rung, screens: ScreenStack) -> None:
    theme = ui.theme
    name = tr(_NAMES[number])
    is_enabled = rung.action.enabled
    choose = partial(screens.close_panel_and, rung.action.run)
    if is_enabled and ui.clickable(name, row, choose, rung.action.key):
        ui.fill(row, theme.tint, RADIUS - 2)
    meter, words = row.inset(10, 6).cut_left(26, 12)
    for bar, place in enumerate(meter.centred(26, 24).columns(1, 1, 1, 1, gap=2)):
        colour = theme.accent if bar <= number and is_enabled else theme.well
        ui.fill(place.cut_bottom(6 + 6 * bar)[0], colour, 1.5)
    top, about = words.cut_top(22, 0)
    cost = _cost(screens.session, rung) if is_enabled else ""
    price, title = top.cut_right(min(ui.width(cost, SMALL) + 2, top.w / 2))
    ui.text(name, title, STRONG, theme.ink if is_enabled else theme.faint)
    ui.text(cost, price, SMALL, theme.accent, "right")
    ui.text(rung.about, about, SMALL, theme.muted if is_enabled else theme.faint)
