"""A chapter's picture, of which each level uncovers a piece."""

from game.rules.journey import Chapter, Level, Progress
from game.screens.parts.gallery import Gallery
from game.ui.board.covered import CoveredPicture
from game.ui.box import Box
from game.ui.widgets import Ui
from solver.language import plural, tr


def draw_chapter_picture(
    ui: Ui,
    box: Box,
    gallery: Gallery,
    progress: Progress,
    chapter: Chapter,
    won: Level | None = None,
    lifted: float = 1,
) -> None:
    """`won` is a level whose lid is coming off, as `lifted` goes from 0 to 1."""
    lids = [level.number - 1 for level in chapter.levels if level.id not in progress]
    words, room = box.cut_bottom(20, 2)
    view = CoveredPicture(ui, room)
    picture = gallery.get(chapter.picture)
    view.draw_covered(picture, lids, won.number - 1 if won else -1, lifted if won else 1)
    left = plural("{n} piece is still hidden.", "{n} pieces are still hidden.", len(lids))
    ui.remark(words._replace(y=view.box.bottom + 4), left if lids else tr("The picture is yours."))
