"""The stars that can still be earned, with the moves that each needs."""

from collections.abc import Mapping

from game.main_session import MainSession
from game.rules.game import SOLVED_FOR_YOU, most_stars
from game.rules.levels import level_origin
from game.rules.scoring import stars
from game.ui.box import Box
from game.ui.canvas import LABEL
from game.ui.widgets import Hotspot, Ui
from solver.language import plural, tr
from solver.tiles.paths import move_ends

HEIGHT = 32
_STAR = 15


def moves_for_stars(session: MainSession) -> dict[int, int]:
    """The most moves that earn two stars, and three. It is empty while they are not known."""
    if not session.game.mode.has_par:
        return session.par.moves_for_stars
    level = level_origin(session.game).level
    return level.moves_for_stars if level.par else {}


def stars_within_reach(session: MainSession) -> int:
    game = session.game
    if game.is_back_at_start(SOLVED_FOR_YOU):  # the next move begins a fresh attempt
        return 3
    path = game.mode.scored(game.history).full_path
    made = len(path) - 1 if game.mode.has_par else len(move_ends(path, session.metric))
    needs = moves_for_stars(session)
    most = most_stars(game.marks)
    return stars(made + (not game.solved), needs, most) if needs else most


def draw_star_targets(ui: Ui, box: Box, needs: Mapping[int, int], within_reach: int = 3) -> None:
    """Draw three stars, two and one, each with its moves. Those that are lost are struck out."""
    theme = ui.theme
    for count, place in zip((3, 2, 1), box.columns(3.4, 2.9, 2.6, gap=6), strict=True):
        is_lost = count > within_reach
        if count == within_reach:
            ui.fill(place, theme.card, box.h / 2)
            ui.outline(place, theme.gold, box.h / 2, 2)
        words, tip = tr("Any"), tr("One star for solving it")
        if count > 1:
            words, tip = f"{needs[count]:,}" if needs else "–", _tip(count, needs)
        ui.add(Hotspot(f"{count} stars", place, tip=tr("Out of reach now") if is_lost else tip))
        width = min(count * _STAR + 6 + ui.width(words, LABEL), place.w - 8)
        inside = place.centred(width, place.h)
        icons, figure = inside.cut_left(count * _STAR, 5)
        for star in icons.columns(*[1] * count, gap=0):
            ui.icon("star", star, theme.faint if is_lost else theme.gold, _STAR)
        ui.text(words, figure, LABEL, theme.muted if is_lost else theme.ink)
        if is_lost:
            ui.fill(inside.centred(width + 4, 1.5), theme.muted)


def _tip(count: int, needs: Mapping[int, int]) -> str:
    if not needs:
        return ""
    if count == 3:
        return plural("Three stars for {n} move", "Three stars for {n} moves or fewer", needs[3])
    return plural("Two stars for {n} move", "Two stars for {n} moves or fewer", needs[2])
