"""The Journey's map: each chapter is a country, with its levels along a road."""

import math
from functools import partial
from typing import Self

from game.commands import Action, Actions, action, by_id
from game.rules.journey import (
    Chapter,
    Level,
    chapter_of,
    chapters,
    is_finished,
    levels,
    stars_in,
    stars_on,
)
from game.rules.levels import AnotherLikeIt, JourneyLevel, level_game, level_origin
from game.screens.boards import widget_for
from game.screens.journey import scenery
from game.screens.journey.chapter_picture import draw_chapter_picture
from game.screens.journey.levels import draw_level_board, star_tally
from game.screens.panel.stars import draw_star_targets
from game.screens.stack import Screen, ScreenStack
from game.ui.board.pieces import slab_sprite
from game.ui.box import Box, Point, around
from game.ui.canvas import LABEL, SMALL, TITLE, Type, board_and_panel
from game.ui.easing import FADE_SECONDS
from game.ui.theme import BLACK, WHITE, Theme, mix
from game.ui.widgets import Ui
from solver.language import tr
from solver.pictures.colours import is_dark

_CORNER = 16
_WALK_SECONDS = 0.8
_MARKER = 214, 52, 40


class JourneyScreen(Screen):
    id = "journey"

    def __init__(self, screens: ScreenStack, chapter: str = "") -> None:
        super().__init__(screens)
        self._progress = self.session.keeper.progress
        self._chosen = next((each for each in chapters() if each.id == chapter), None)
        self._pointed: Level | None = None
        self._turned_at = self.session.now()  # when this chapter came into view
        self.session.keeper.read_progress()

    @property
    def _playing(self) -> Level | None:
        """The level on the main screen, if it is one of the map's."""
        origin = self.session.game.origin
        return origin.level if isinstance(origin, JourneyLevel) and origin.earns_stars else None

    @property
    def _chapter(self) -> Chapter:
        """The chapter that was chosen, or the one being played, or the first unfinished."""
        if self._chosen:
            return self._chosen
        unfinished = (each for each in chapters() if not is_finished(each, self._progress))
        return self._playing_in or next(unfinished, chapters()[0])

    @property
    def _playing_in(self) -> Chapter | None:
        origin = self.session.game.origin
        is_on_map = isinstance(origin, AnotherLikeIt) or self._playing
        return chapter_of(level_origin(self.session.game).level) if is_on_map else None

    def resume(self, earlier: Self) -> None:
        if not (self._chosen or self._playing_in):
            self._chosen = earlier._chosen

    @property
    def _next(self) -> Level:
        """The level under way in this chapter, or else the first with the fewest stars."""
        its_levels = self._chapter.levels
        if (level := self._playing) and level in its_levels and not self.session.game.outcome:
            return level
        return min(its_levels, key=lambda level: stars_on(level, self._progress))

    @property
    def _lit(self) -> Level:
        """The one level that the map lights, the panel shows and the button plays."""
        pointed = self._pointed
        return pointed if pointed and pointed in self._chapter.levels else self._next

    def tinted(self, theme: Theme) -> Theme:
        return scenery.theme_in(self._chapter.id, theme)

    @property
    def page(self) -> object:
        return self._chapter.id

    def status(self) -> str:
        return tr(
            "You have {earned} of {stars} stars. Every level is open, so skip any that you like.",
            earned=stars_in(levels().values(), self._progress),
            stars=3 * len(levels()),
        )

    def _walked(self) -> float:
        """How many stops along the road the marker is. It comes from the level before the next."""
        goal = self._next.number - 1
        if not self.session.settings.slide_seconds:
            return goal
        seconds = self.session.now() - self._turned_at - FADE_SECONDS
        return max(goal - 1 + min(max(seconds / _WALK_SECONDS, 0), 1), 0)

    def update(self) -> bool:
        return self._walked() != self._next.number - 1

    def _choose(self, chapter: Chapter) -> None:
        self._chosen = chapter
        self._turned_at = self.session.now()

    def _play(self, level: Level) -> None:
        self._chosen = chapter_of(level)
        self.screens.to_game()
        self.session.dealer.play(level_game(level))

    def actions(self) -> Actions:
        def turn(id: str, to: int) -> Action:
            chapter = chapters()[to % len(chapters())]
            return action(id, partial(self._choose, chapter), 0 <= to < len(chapters()))

        number = chapters().index(self._chapter)
        level = self._lit
        label = tr("Play level {number}", number=level.number)
        return by_id(
            action("go-on", partial(self._play, level), label=label),
            turn("earlier-chapter", number - 1),
            turn("later-chapter", number + 1),
        )

    def draw(self, ui: Ui, box: Box) -> None:
        down = 2 if ui.tall else 1
        strip, box = box.cut_top(78 * down, 8)
        places = strip.cells(len(chapters()) // down, down, gap=6)
        for chapter, place in zip(chapters(), places, strict=True):
            self._draw_chapter(ui, place, chapter)
        room, panel = board_and_panel(ui, box, scenery.SHAPE, below=292)
        width = min(room.w, room.h * scenery.SHAPE * 1.04)
        self._draw_map(ui, room.centred(width, min(room.h, width / scenery.SHAPE * 1.06)))
        self._draw_panel(ui, panel, self._lit)

    def _draw_chapter(self, ui: Ui, box: Box, chapter: Chapter) -> None:
        chosen = chapter is self._chapter
        choose = partial(self._choose, chapter)
        ui.clickable(chapter.id, box, choose, tr(chapter.idea), "chapters", chosen)
        sign, bar, name = box.rows(38, 4, gap=3)
        ink = ui.theme.accent if chosen else ui.theme.ink
        ui.paragraph(tr(chapter.title), name.inset(1, 0), Type(11, chosen), ink, align="centre")
        signpost = scenery.signposts()[chapter.id]
        scenery.draw_scene(ui, sign, signpost, 10, height=0.5)
        number = Box(sign.x + 3, sign.y + 3, 20, 16)
        ui.veil(number, BLACK, 0.62, 8)
        if is_finished(chapter, self._progress):
            ui.icon("tick", number, WHITE, 12)
        else:
            ui.text(str(chapters().index(chapter) + 1), number, Type(11, True), WHITE, "centre")
        ui.fill(bar, ui.theme.line, 2)
        if earned := stars_in(chapter.levels, self._progress):
            share = earned / (3 * len(chapter.levels))
            ui.fill(bar._replace(w=max(bar.w * share, 6)), ui.theme.gold, 2)
        if chosen:
            ui.outline(sign.inset(-2), ui.theme.accent, 12, 3)

    def _draw_map(self, ui: Ui, box: Box) -> None:
        chapter = self._chapter
        size = ui.rect(box).size
        unfinished = (each.number - 1 for each in chapter.levels if each.id not in self._progress)
        walked = next(unfinished, len(chapter.levels))
        is_dusk = is_dark(ui.theme.ground)
        ui.stamp(
            scenery.map_sprite(chapter.id, size, ui.pixels(_CORNER), walked, is_dusk), box.centre
        )
        self._draw_name(ui, box.inset(12).cut_top(60)[0], chapter)
        side = box.w * 0.108
        places = {
            level: around(box.at(*stop), side, side)
            for level, stop in zip(chapter.levels, scenery.stops(chapter.id), strict=True)
        }
        self._offer_levels(ui, places)
        for level, place in places.items():
            self._draw_stop(ui, place, level)
        far = self._walked()
        x, y = box.at(*scenery.along_road(chapter.id, far))
        hop = 0.2 * side * abs(math.sin(3 * math.pi * far))
        _draw_marker(ui, (x, y - 0.42 * side - hop), 0.56 * side)

    def _draw_name(self, ui: Ui, room: Box, chapter: Chapter) -> None:
        earned = star_tally(chapter.levels, self._progress)
        widths = ui.width(tr(chapter.idea), SMALL), ui.width(tr(chapter.title), TITLE) + 96
        title, idea = (
            ui.card(room._replace(w=min(max(widths) + 36, room.w))).inset(0, -5).cut_top(26, 0)
        )
        stars, title = title.cut_right(84, 4)
        ui.text(tr(chapter.title), title, TITLE)
        ui.text(earned, stars, LABEL, ui.theme.accent, "right")
        ui.text(tr(chapter.idea), idea, SMALL, ui.theme.muted)

    def _offer_levels(self, ui: Ui, places: dict[Level, Box]) -> None:
        """The keyboard's ring points at a level just as the pointer does, and comes first."""
        ring = self.screens.focus.spot
        self._pointed = None
        for level, place in places.items():
            play = partial(self._play, level)
            is_next = level is self._next
            hovered = ui.clickable(level.id, place.inset(-10), play, group="levels", chosen=is_next)
            if ring.name == level.id if ring else hovered:
                self._pointed = level

    def _draw_stop(self, ui: Ui, box: Box, level: Level) -> None:
        """A tile, with its stars on it."""
        theme = ui.theme
        is_lit = level is self._lit
        box = box.inset(-3 * is_lit)
        ui.veil(box._replace(y=box.y + 4), BLACK, 0.25, 9)
        if is_lit:
            ui.fill(box.inset(-3), theme.on_accent, 11)
            ui.fill(box, theme.accent, 8)
        else:
            ui.stamp(slab_sprite(theme, (ui.pixels(box.w),) * 2), box.centre)
        ink = theme.on_accent if is_lit else theme.tile_ink
        if earned := stars_on(level, self._progress):
            rating, box = box.inset(5, 7).cut_bottom(box.h * 0.28, 0)
            ui.fill(rating, mix(theme.floor, BLACK, 0.75), rating.h / 2)
            stars = rating.centred(earned * rating.h * 0.92, rating.h)
            for star in stars.columns(*[1] * earned, gap=0):
                ui.icon("star", star, (255, 204, 64), rating.h * 0.86)
        ui.text(str(level.number), box, Type(22, True), ink, "centre")

    def _draw_panel(self, ui: Ui, box: Box, level: Level) -> None:
        play, box = box.cut_bottom(52)
        ui.button(play, self.actions()["go-on"], "primary")
        picture, box = box.columns(1, 1.2, gap=16) if ui.tall else box.cut_top(box.h - 232)
        draw_chapter_picture(ui, picture, self.screens.gallery, self._progress, self._chapter)
        title, inside = ui.card(box).cut_top(28, 4)
        if best := self._progress.get(level.id):
            words = tr("Best: {moves}", moves=best.moves)
            place, title = title.cut_right(ui.width(words, SMALL) + 2)
            ui.text(words, place, SMALL, ui.theme.muted)
        ui.text(tr(level.title), title, TITLE)
        needs, boards = inside.cut_bottom(28)
        draw_star_targets(ui, needs.inset(-8, 0), level.moves_for_stars)
        if widget_for(level.puzzle).way_out(level.puzzle):
            draw_level_board(ui, boards.inset(0, 2), level, level.puzzle.start, self.screens)
            return
        shown = (tr("Start"), level.puzzle.start), (tr("Goal"), None)
        for (name, board), half in zip(shown, boards.columns(1, 1), strict=True):
            label, room = half.cut_top(16, 2)
            ui.caption(name, label)
            draw_level_board(ui, room, level, board, self.screens)


def _draw_marker(ui: Ui, foot: Point, height: float) -> None:
    """Draw the pawn that stands for the player."""
    place = around((foot[0], foot[1] - height / 2), height, height)
    ui.veil(around(foot, 0.7 * height, 0.2 * height), BLACK, 0.3, height)
    ui.icon("pawn", place, WHITE, height + 6)
    ui.icon("pawn", place, _MARKER, height)
