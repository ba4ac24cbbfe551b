"""Finds another game's board on the desktop, and keeps it in sight. Nothing here draws."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image

from game.desktop.screen import Desktop
from solver.board import Board
from solver.errors import InvalidBoardError
from solver.pictures import pieces
from solver.pictures.finished import Finished, recognised
from solver.pictures.frame import Frame
from solver.pictures.look_alikes import is_our_own
from solver.pictures.reading import PictureReading, Reading, read_all
from solver.pictures.tracking import MOST_TILES, Seen, Tracker

_NEAR = 0.4  # of a cell


class Sighted(NamedTuple):
    """A board on the desktop. Only it and its edges are kept of what was grabbed."""

    image: Image.Image
    place: pygame.Rect  # of the image, on the desktop
    reading: Reading  # its frame is in the image

    def is_like(self, other: "Sighted") -> bool:
        """Whether it is the same board, in about the same place."""
        is_there = self.place.collidepoint(other.place.center)
        return is_there and self.reading.puzzle.start == other.reading.puzzle.start

    def cells(self) -> pygame.Rect:
        """Where the board's cells are on the desktop, to the pixel if their edges show."""
        frame = self.reading.frame
        with suppress(InvalidBoardError):
            snapped = pieces.snapped(self.image, frame)
            # With no lines between the tiles, it would snap to their numbers.
            if isinstance(self.reading, PictureReading) or pieces.has_lines(self.image, snapped):
                frame = snapped
            elif corners := pieces.upright_outline(self.image, frame):
                outline = Frame.of(corners, frame.size)
                frame = outline if outline.is_like(frame, _NEAR) else frame
        return pygame.Rect(frame.rect).move(self.place.topleft).clip(self.place)


def _cropped(image: Image.Image, part: pygame.Rect) -> Image.Image:
    return image.crop((part.left, part.top, part.right, part.bottom))


def boards_on(
    screen: Image.Image, whole: pygame.Rect, own: pygame.Rect, kept: Sequence[Finished]
) -> list[Sighted]:
    """`screen` shows the `whole` desktop. Another game's window may lie over our `own`."""

    def is_another_game(frame: Frame) -> bool:
        is_at_ours = own.collidepoint(pygame.Rect(frame.rect).move(whole.topleft).center)
        return not (is_at_ours and is_our_own(screen, frame))

    try:
        readings = read_all(screen, is_wanted=is_another_game)
    except InvalidBoardError:
        return []
    found = []
    for reading in readings:
        frame = reading.frame
        cells = pygame.Rect(frame.rect)
        if min(cells.size) > 0:  # or else it lies on its side, as only a photo's board does
            around = cells.inflate(*(round(2 * side) for side in frame.pitches))
            around = around.clip((0, 0), screen.size)
            moved = Frame.of(np.subtract(frame.corners, around.topleft), frame.size)
            reading = recognised(replace(reading, frame=moved), kept)
            found.append(Sighted(_cropped(screen, around), around.move(whole.topleft), reading))
    return found


class Sighting(NamedTuple):
    picture: Image.Image  # of the cells, as they are now
    clear: float  # the share of them that match a tile
    is_in_sight: bool = False
    moves: Sequence[int] = ()  # the blank's cells since the last look
    shuffled: Board | None = None  # if no few moves lead there
    mended: Reading | None = None  # if the first move has shown which cell is the gap


class Watcher:
    def __init__(self, desktop: Desktop, sighted: Sighted, goal: Board) -> None:
        self.place = sighted.cells()
        self._desktop = desktop
        self._reading = sighted.reading
        self._goal = goal
        self._patch = _cropped(sighted.image, self.place.move(-sighted.place.x, -sighted.place.y))
        self._tracker = Tracker(self._patch, sighted.reading.puzzle.start)
        self._seen: Seen = []
        self._last: Sighting | None = None  # once it has held still

    def look(self) -> Sighting:
        picture = self._desktop.grab(self.place)
        if self._last and picture == self._last.picture:
            return self._last
        moves, seen = self._tracker.look(picture)
        is_still = seen == self._seen
        self._seen = seen
        unclear = sum(not tiles for tiles in seen)
        look = Sighting(picture, 1 - unclear / len(seen))
        if moves is not None:
            # The pointer may hide two cells. More than that is a slide, or something in the way.
            look = look._replace(is_in_sight=bool(moves) or unclear <= max(2, len(seen) // 6))
            self._patch = self._patch if unclear else picture
        self._last = look if is_still else None
        if moves is not None:
            return look._replace(moves=moves)
        if is_still and (mended := self._with_other_gap(seen)):
            return look._replace(mended=mended)
        if is_still and (board := self._tracker.shuffled(seen, self._goal)):
            self._tracker.board = board
            self._last = None
            return look._replace(is_in_sight=True, shuffled=board)
        return look

    def _with_other_gap(self, seen: Seen) -> Reading | None:
        """If a line of cells has changed, and what was taken for the gap has not, it is a piece."""
        reading = self._reading
        board = self._tracker.board
        if not (isinstance(reading, PictureReading) and board == reading.puzzle.start):
            return None
        changed = [
            cell for cell, tiles in enumerate(seen) if tiles and board.tiles[cell] not in tiles
        ]
        rows, columns = ({divmod(cell, board.width)[k] for cell in changed} for k in (0, 1))
        if len(changed) < 2 or board.blank in changed or min(len(rows), len(columns)) > 1:
            return None
        return reading.again(blank=max(changed[0], changed[-1], key=reading.gap_odds.__getitem__))

    def look_around(self, elsewhere: Sequence[pygame.Rect]) -> Sighting:
        """Look for the board after its window has moved, leaving out the places in `elsewhere`."""
        if self._is_in_place():
            return self.look()
        whole = self._desktop.whole
        screen = self._desktop.grab(whole)
        for place in elsewhere:
            blank_out(screen, place.move(-whole.x, -whole.y))
        if corner := self._tracker.find(screen, self._patch):
            self.place = pygame.Rect(corner, self._patch.size).move(whole.topleft).clamp(whole)
        return self.look()

    def takes_up(self, sighted: Sighted) -> bool:
        """Whether a board that has been found afresh is this one, at another place or size."""
        place = sighted.cells()
        if sighted.reading.frame.size != self._goal.size:
            return False
        if self._is_in_place() or self._share_shown(place) < MOST_TILES:
            return False
        self.place = place
        return True

    def _is_in_place(self) -> bool:
        """Whether all tiles but one still show at the board's place, so that it has not moved."""
        cells = len(self._goal.tiles)
        return round(self._share_shown(self.place) * cells) >= cells - 1

    def _share_shown(self, place: pygame.Rect) -> float:
        return self._tracker.share_shown(self._desktop.grab(place))


def blank_out(screen: Image.Image, place: pygame.Rect) -> None:
    screen.paste(0, (place.left, place.top, place.right, place.bottom))
