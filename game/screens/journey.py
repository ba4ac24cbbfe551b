"""The Journey's map: a path over each chapter's picture, which its levels uncover."""

import math
from functools import partial
from itertools import pairwise

from game.commands import Action, Actions, action, by_id
from game.rules.game import level_game
from game.rules.journey import Chapter, Level, chapter_of, chapters, is_finished, levels, stars_on
from game.screens.parts.levels import draw_level_board, next_star_words
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import rounded_picture
from game.ui.box import Box, Point, around
from game.ui.canvas import BODY, LABEL, SMALL, TITLE, Type
from game.ui.theme import BLACK, TILE_INK, WHITE, mix
from game.ui.widgets import Ui
from solver.language import tr

_ACROSS = 4  # levels in each row of the path
_CORNER = 16
_MIST = 0.6  # over the part of the picture that a level has still to uncover


class JourneyScreen(Screen):
    id = "journey"

    def __init__(self, screens: ScreenStack, chapter: str = "") -> None:
        super().__init__(screens)
        self._progress = self.session.keeper.progress
        self._chosen = next((each for each in chapters() if each.id == chapter), None)
        self._pointed: Level | None = None
        self.session.keeper.read_progress()

    @property
    def _chapter(self) -> Chapter:
        """Until one is chosen: the one being played, or else the first that is unfinished."""
        level = self.session.game.level
        unfinished = (each for each in levels().values() if each.id not in self._progress)
        if not (level and level.chapter) or is_finished(chapter_of(level), self._progress):
            level = next(unfinished, level if level and level.chapter else chapters()[0].levels[0])
        return self._chosen or chapter_of(level)

    @property
    def _next(self) -> Level:
        """The level under way in this chapter, or else the first with the fewest stars."""
        game = self.session.game
        its_levels = self._chapter.levels
        if game.level in its_levels and game.level and not game.outcome:
            return game.level
        return min(its_levels, key=lambda level: stars_on(level, self._progress))

    @property
    def _lit(self) -> Level:
        """The one level that the map lights, the panel shows and the button plays."""
        pointed = self._pointed
        return pointed if pointed and pointed in self._chapter.levels else self._next

    def status(self) -> str:
        earned = sum(stars_on(level, self._progress) for level in levels().values())
        return tr(
            "You have {earned} of {stars} stars. Every level is open, so skip any that you like.",
            earned=earned,
            stars=3 * len(levels()),
        )

    def _choose(self, chapter: Chapter) -> None:
        self._chosen = chapter

    def _play(self, level: Level) -> None:
        self.screens.home()
        if self.session.game.level != level or self.session.game.outcome:
            self.session.begin(level_game(level))

    def actions(self) -> Actions:
        def turn(id: str, to: int) -> Action:
            chapter = chapters()[to % len(chapters())]
            return action(id, partial(self._choose, chapter), 0 <= to < len(chapters()))

        number = chapters().index(self._chapter)
        level = self._lit
        return by_id(
            action(
                "go-on",
                partial(self._play, level),
                label=tr("Play level {number}", number=level.number),
            ),
            turn("earlier-chapter", number - 1),
            turn("later-chapter", number + 1),
        )

    def draw(self, ui: Ui, box: Box) -> None:
        strip, box = box.cut_top(64, 12)
        for chapter, place in zip(chapters(), strip.columns(*[1] * len(chapters())), strict=True):
            self._draw_chapter(ui, place, chapter)
        panel, box = box.cut_bottom(280, 12) if ui.tall else box.cut_right(264, 16)
        title, idea, room = box.rows(28, 22, gap=4)
        ui.text(tr(self._chapter.title), title.inset(4, 0), TITLE)
        ui.text(tr(self._chapter.idea), idea.inset(4, 0), BODY, ui.theme.muted)
        self._draw_map(ui, room.cut_top(4, 0)[1])
        self._draw_panel(ui, panel, self._lit)

    def _draw_chapter(self, ui: Ui, box: Box, chapter: Chapter) -> None:
        chosen = chapter is self._chapter
        number = chapters().index(chapter) + 1
        choose = partial(self._choose, chapter)
        ui.clickable(chapter.id, box, choose, tr(chapter.title), "chapters", chosen)
        ui.fill(box, ui.theme.well, 10)
        if picture := self.screens.gallery.thumbnail(chapter.picture):
            ui.stamp(rounded_picture(picture, ui.rect(box).size, ui.pixels(10)), box.centre)
        label = box.inset(4).cut_bottom(20)[0]
        ui.veil(label, BLACK, 0.62, 7)
        earned = sum(stars_on(level, self._progress) for level in chapter.levels)
        ui.text(str(number), label.inset(7, 0), LABEL, WHITE)
        ui.text(f"★ {earned}" if earned else "", label.inset(7, 0), SMALL, WHITE, "right")
        if is_finished(chapter, self._progress):
            corner = box.inset(4).cut_top(18)[0].cut_right(18)[0]
            ui.dot(corner.centre, 9, ui.theme.good)
            ui.icon("tick", corner, ui.theme.card, 12)
        if chosen:
            ui.outline(box.inset(-3), ui.theme.accent, 13, 3)

    def _draw_map(self, ui: Ui, box: Box) -> None:
        chapter = self._chapter
        ui.fill(box, ui.theme.well, _CORNER)
        if picture := self.screens.gallery.get(chapter.picture):
            ui.stamp(rounded_picture(picture, ui.rect(box).size, ui.pixels(_CORNER)), box.centre)
        rows = len(chapter.levels) // _ACROSS
        stops = []
        for number, level in enumerate(chapter.levels):
            row, column = divmod(number, _ACROSS)
            column = _ACROSS - 1 - column if row % 2 else column
            width, height = box.w / _ACROSS, box.h / rows
            piece = Box(box.x + column * width, box.y + row * height, width, height)
            if level.id not in self._progress:
                ui.veil(piece.inset(1.5), ui.theme.ground, _MIST, _CORNER - 2)
            stops.append(piece.at(0.5, 0.44 + 0.1 * math.sin(2.2 * number)))
        for (start, end), level in zip(pairwise(stops), chapter.levels, strict=False):
            _draw_trail(ui, start, end, box, walked=level.id in self._progress)
        places = {
            level: around(stop, 56, 56) for level, stop in zip(chapter.levels, stops, strict=True)
        }
        self._offer_levels(ui, places)
        for level, place in places.items():
            self._draw_stop(ui, place, level)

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
        theme = ui.theme
        if level is self._pointed:
            box = box.inset(-3)
        face, ink = (
            (theme.accent, theme.on_accent) if level is self._lit else (theme.card, theme.ink)
        )
        ui.fill(box._replace(y=box.y + 4), mix(face, BLACK, 0.4), 14)
        ui.fill(box, face, 14)
        ui.text(str(level.number), box, Type(24, True), ink, "centre")
        if earned := stars_on(level, self._progress):
            rating = around(box.at(0.5, 1.2), 66, 24)
            ui.fill(rating, theme.card, 12)
            ui.stars(rating, earned, 17)

    def _draw_panel(self, ui: Ui, box: Box, level: Level) -> None:
        settings = self.session.settings
        buttons, box = box.cut_bottom(52 if ui.tall else 100)
        learn, play = buttons.columns(1, 1) if ui.tall else buttons.cut_top(40)
        ui.button(learn, Action(tr("Learn to go row by row"), partial(self.screens.open, "learn")))
        ui.button(play, self.actions()["go-on"], "primary")
        title, inside = ui.card(box).cut_top(28, 4)
        ui.text(tr(level.title), title, TITLE)
        needs, boards = inside.cut_bottom(42)
        if not settings.relaxed:
            words = next_star_words(level, self._progress.get(level.id))
            ui.paragraph(words, needs, BODY, ui.theme.muted, middle=True)
        halves = boards.columns(1, 1) if ui.tall else boards.rows(boards.h / 2 - 4)
        shown = (tr("Start"), level.puzzle.start), (tr("Goal"), None)
        for (name, board), half in zip(shown, halves, strict=True):
            label, room = half.cut_top(16, 2)
            ui.caption(name, label)
            draw_level_board(ui, room, level, board, settings)


def _draw_trail(ui: Ui, start: Point, end: Point, box: Box, walked: bool) -> None:
    """Stepping stones, which swing outwards where the path turns to the next row."""
    x, y = start
    across = end[0] - start[0]
    down = end[1] - start[1]
    swing = 0 if across else math.copysign(box.w / 13, x - box.centre[0])
    stones = round(math.hypot(across, down) / 14)
    for stone in range(1, stones):
        share = stone / stones
        eased = (1 - math.cos(math.pi * share)) / 2
        place = x + across * share + swing * math.sin(math.pi * share), y + down * eased
        ui.dot(place, 4.5 if walked else 3.5, TILE_INK)
        ui.dot(place, 3.3 if walked else 2.3, WHITE)
