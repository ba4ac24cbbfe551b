"""The stars that can still be earned, with the moves that each needs."""

from collections.abc import Mapping

from game.main_session import MainSession
from game.rules.game import SOLVED_FOR_YOU, most_stars
from game.rules.levels import level_origin
from game.rules.scoring import stars
from game.ui.box import Box
from game.ui.canvas import LABEL
from game.ui.widgets import Hotspot, Ui
from solver import wording
from solver.language import tr
from solver.tiles.paths import TILES_METRIC, move_ends

HEIGHT = 32
_STAR = 14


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


def draw_star_targets(
    ui: Ui, box: Box, needs: Mapping[int, int], within_reach: int = 3, metric: str = TILES_METRIC
) -> None:
    """Draw three stars, two and one, each with its moves. Those that are lost are struck out."""
    theme = ui.theme
    labels = {count: f"{needs[count]:,}" if needs else "–" for count in (3, 2)} | {1: tr("Any")}
    if within_reach in needs:
        labels[within_reach] = wording.length(needs[within_reach], metric)
    widths = {count: count * _STAR + 6 + ui.width(words, LABEL) for count, words in labels.items()}
    places = box.columns(*(width + 12 for width in widths.values()), gap=2)
    for (count, words), place in zip(labels.items(), places, strict=True):
        is_lost = count > within_reach
        if count == within_reach:
            ui.fill(place, theme.card, box.h / 2)
            ui.outline(place, theme.gold, box.h / 2, 2)
        tip = tr("Out of reach now") if is_lost else _tip(count, needs, metric)
        ui.add(Hotspot(f"{count} stars", place, tip=tip))
        width = min(widths[count], place.w - 8)
        inside = place.centred(width, place.h)
        icons, figure = inside.cut_left(count * _STAR, 5)
        for star in icons.columns(*[1] * count, gap=0):
            ui.icon("star", star, theme.faint if is_lost else theme.gold, _STAR)
        ui.text(words, figure, LABEL, theme.muted if is_lost else theme.ink)
        if is_lost:
            ui.fill(inside.centred(width + 4, 1.5), theme.muted)


def _tip(count: int, needs: Mapping[int, int], metric: str) -> str:
    if count == 1:
        return tr("One star for solving it")
    if not needs:
        return ""
    length = wording.length(needs[count], metric)
    if count == 3:
        return tr("Three stars for at most {length}", length=length)
    return tr("Two stars for at most {length}", length=length)
