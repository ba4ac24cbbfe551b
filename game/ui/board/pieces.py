"""The sprites of a tray's pieces, walls and homes. A big piece is one block of the tiles' wood."""

from collections.abc import Collection
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import pygame

from game.ui import shapes
from game.ui.board import worlds
from game.ui.board.signs import PAINTS, colour_of, engrave, write_sign
from game.ui.board.tiles import ROUNDING, body, grain
from game.ui.board.worlds import Picture
from game.ui.theme import BLACK, WHITE, Colour, Theme, black_or_white_on, is_dark, mix
from solver.trays.tray import MOST_PIECES, Cell, Piece, Shape, Tray

# For the bare pieces that must get home, in turn.
_EMBLEMS: tuple[tuple[Colour, str], ...] = (
    ((214, 58, 44), "star"),
    ((40, 150, 90), "disc"),
    ((226, 120, 20), "up"),
    ((56, 116, 216), "plus"),
    ((150, 84, 200), "down"),
    ((20, 140, 150), "close"),
)

# Maple, oak, cherry, olive, teak and ash.
_WOODS = (
    (250, 224, 178),
    (230, 180, 112),
    (216, 148, 108),
    (204, 194, 140),
    (190, 142, 92),
    (226, 208, 190),
)
_GILT = 255, 224, 140
_SPRITES = 2 * MOST_PIECES + 16  # a frame draws a whole tray and its goal


class Finish(NamedTuple):
    """What a piece looks like, apart from its shape."""

    colour: Colour
    emblem: str = ""  # an icon
    face: str = ""
    rail: str = ""  # the ways that it is bound to
    carving: str = ""
    picture: Picture | None = None  # in place of a block


def finish_of(
    piece: Piece, tray: Tray, theme: Theme, world: str, picture: Picture | None
) -> Finish:
    rail = piece.rail if tray.rails and len(piece.rail) == 2 else ""
    carving = worlds.carving_of(piece, tray) if world == worlds.CARVED else ""
    if piece.face:
        colour = PAINTS[piece.face][0] if piece.face in PAINTS else theme.plain_tile
        return Finish(colour, face=piece.face, rail=rail)
    if piece.home is not None:
        turn = sorted(each.name for each in tray.named if not each.face).index(piece.name)
        colour, emblem = _EMBLEMS[turn % len(_EMBLEMS)]
        return Finish(colour, emblem, "", rail, carving, picture)
    if picture:
        return Finish(worlds.paintwork_of(piece, tray), picture=picture)
    if any(each.face.isalpha() and each.face not in PAINTS for each in tray.pieces):
        return Finish(colour_of("-", theme.plain_tile, theme), rail=rail)  # so that letters show
    return Finish(_wood_of(piece, tray, theme), rail=rail, carving=carving)


def _wood_of(piece: Piece, tray: Tray, theme: Theme) -> Colour:
    """Each shape is cut from its own wood."""
    in_order = sorted(
        {(len(each.shape), *sorted(each.shape)) for each in tray.pieces if each.home is None}
    )
    turn = in_order.index((len(piece.shape), *sorted(piece.shape)))
    if theme.outlined:
        return theme.tiles[turn % len(theme.tiles)]
    return mix(_WOODS[turn % len(_WOODS)], (30, 18, 10), 0.52 * is_dark(theme.ground))


def corner_of(cells: Collection[Cell]) -> Cell:
    """The top left of the box that holds the cells."""
    return min(row for row, _ in cells), min(column for _, column in cells)


def _parts(cells: Collection[Cell], side: int, pitch: int) -> list[pygame.Rect]:
    """A rectangle for each cell, each two that are side by side, and each square of four."""
    top, left = corner_of(cells)
    parts = []
    for (row, column), down, across in product(cells, (0, 1), (0, 1)):
        if all(cell in cells for cell in product((row, row + down), (column, column + across))):
            corner = (column - left) * pitch, (row - top) * pitch
            parts.append(pygame.Rect(corner, (side + across * pitch, side + down * pitch)))
    return parts


def _middle(parts: list[pygame.Rect]) -> tuple[int, int]:
    """The middle of a piece, or as near to that as its shape allows."""
    centre = pygame.Vector2(parts[0].unionall(parts).center)
    return min((part.center for part in parts), key=centre.distance_to)


def _emblem_side(shape: Shape, side: int) -> int:
    is_broad = {(0, 1), (1, 0), (1, 1)} <= shape
    return max(round(side * (1.05 if is_broad else 0.58)), 1)


@lru_cache(maxsize=_SPRITES)
def piece_sprite(
    shape: Shape, finish: Finish, theme: Theme, side: int, pitch: int
) -> pygame.Surface:
    parts = _parts(shape, side, pitch)
    x, y = _middle(parts)
    if finish.picture:
        sprite = worlds.picture_sprite(
            finish.picture, finish.colour, parts[0].unionall(parts).size, theme
        )
        if finish.emblem and finish.picture.name not in worlds.STARRED:
            _mark_emblem(sprite, finish.emblem, side // 2, (x, y), mix(finish.colour, BLACK, 0.3))
        return sprite
    sprite = body(finish.colour, side, theme.wooden, parts)
    if theme.wooden and finish.face not in PAINTS:
        plank = grain(max(*sprite.get_size(), 4 * pitch))
        is_upright = sprite.get_height() > sprite.get_width()  # the grain runs along it
        plank = pygame.transform.rotate(plank, 90) if is_upright else plank
        sprite.blit(plank, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    if finish.rail:
        _mark_rail(sprite, finish, side, theme)
    if finish.carving:
        _carve(sprite, finish, side, theme)
    elif finish.emblem:
        centre = x, y - side // 40
        _mark_emblem(sprite, finish.emblem, _emblem_side(shape, side), centre, (255, 244, 214))
    if finish.face:
        place = pygame.Rect(x - side // 2, y - side // 2, side, side)
        write_sign(
            sprite.subsurface(place.clamp(sprite.get_rect())), finish.face, finish.colour, theme
        )
    return sprite


def _mark_emblem(
    sprite: pygame.Surface, emblem: str, side: int, centre: tuple[int, int], ink: Colour
) -> None:
    icon = shapes.icon(emblem, max(side, 1), ink)
    sprite.blit(icon, icon.get_rect(center=centre))


def _carve(sprite: pygame.Surface, finish: Finish, side: int, theme: Theme) -> None:
    """Cut a border and a name into a block. The name runs along it."""
    face = sprite.get_rect().inflate(-side // 5, -side // 5).move(0, -side // 50)
    ink = _GILT if finish.emblem else mix(theme.tile_ink, finish.colour, 0.12)
    shapes.rounded(sprite, face, mix(finish.colour, ink, 0.4), side // 14, max(side // 60, 1))
    size = max(round(min(face.size) * (0.66 if finish.emblem else 0.62)), 1)
    count = len(finish.carving)
    for number, letter in enumerate(finish.carving):
        along = round((number - (count - 1) / 2) * size * 1.25)
        place = face.move((0, along) if face.h > face.w else (along, 0))
        engrave(sprite, letter, size, place.center, ink, finish.colour)


@lru_cache(maxsize=_SPRITES)
def shadow_of(sprite: pygame.Surface, blur: int) -> pygame.Surface:
    """A piece's shadow, with `2 * blur` of margin all round."""
    size = sprite.get_rect().inflate(4 * blur, 4 * blur).size
    sharp = pygame.Surface(size, pygame.SRCALPHA)
    sharp.blit(sprite, (2 * blur, 2 * blur))
    sharp.fill((0, 0, 0, 90), special_flags=pygame.BLEND_RGBA_MULT)
    return shapes.blurred(sharp, blur)


@lru_cache(maxsize=16)
def slab_sprite(theme: Theme, size: tuple[int, int]) -> pygame.Surface:
    """A bare tile of any size, for whatever should look like one."""
    sprite = body(theme.plain_tile, min(size), theme.wooden, [pygame.Rect((0, 0), size)])
    if theme.wooden:
        sprite.blit(grain(4 * max(size)), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return sprite


def _mark_rail(sprite: pygame.Surface, finish: Finish, side: int, theme: Theme) -> None:
    ends = sprite.get_rect().inflate(-side // 2, -side // 2).move(0, -side // 40)
    arrows = {"back": ends.midleft, "forward": ends.midright}
    if finish.rail == "UD":
        arrows = {"upward": ends.midtop, "downward": ends.midbottom}
    for name, centre in arrows.items():
        icon = shapes.icon(name, max(side * 2 // 5, 1), mix(finish.colour, theme.tile_ink, 0.6))
        sprite.blit(icon, icon.get_rect(center=centre))


@lru_cache(maxsize=_SPRITES)
def silhouette(shape: Shape, colour: Colour, alpha: int, side: int, pitch: int) -> pygame.Surface:
    parts = _parts(shape, side, pitch)
    sprite = shapes.cleared(parts[0].unionall(parts).size, colour)
    for part in parts:
        shapes.rounded(sprite, part, colour, round(side * ROUNDING))
    sprite.set_alpha(alpha)
    return sprite


@lru_cache(maxsize=_SPRITES)
def home_sprite(
    shape: Shape, finish: Finish, theme: Theme, side: int, pitch: int
) -> pygame.Surface:
    """The piece's likeness, painted on the floor."""
    sprite = silhouette(shape, mix(theme.floor, finish.colour, 0.4), 255, side, pitch).copy()
    centre = _middle(_parts(shape, side, pitch))
    if finish.emblem:
        ink = mix(theme.floor, finish.colour, 0.9)
        _mark_emblem(sprite, finish.emblem, _emblem_side(shape, side), centre, ink)
    return sprite


@lru_cache(maxsize=32)
def outline(shape: Shape, colour: Colour, side: int, pitch: int) -> pygame.Surface:
    """A line just inside the shape's edge, with an edging that sets it off from any piece."""
    edging = black_or_white_on(colour)
    parts = _parts(shape, side, pitch)
    zoom = 2
    width, height = parts[0].unionall(parts).size
    large = shapes.cleared((zoom * width, zoom * height), edging)
    thick = max(side // 15, 2)
    edge = max(side // 80, 1)
    layers = (edging, 0), (colour, edge), (edging, edge + thick), ((*edging, 0), 2 * edge + thick)
    for ink, inset in layers:
        for part in parts:
            rect = [zoom * value for value in part.inflate(-2 * inset, -2 * inset)]
            radius = zoom * max(round(side * ROUNDING) - inset, 1)
            pygame.draw.rect(large, ink, rect, border_radius=radius)
    return pygame.transform.smoothscale(large, (width, height))


@lru_cache(maxsize=8)
def walls_sprite(
    walls: frozenset[Cell], world: str, theme: Theme, side: int, pitch: int
) -> pygame.Surface:
    """A tray's walls, which have screws as a level's blocks have. On a road they are planters."""
    colour = colour_of("#", WHITE, theme)
    parts = _parts(walls, side, pitch)
    sprite = body(colour, side, theme.wooden, parts)
    if theme.wooden:
        sprite.blit(grain(max(*sprite.get_size(), 4 * pitch)), (0, 0), None, pygame.BLEND_RGB_MULT)
    for part in (part for part in parts if part.size == (side, side)):
        if world == worlds.ROAD:
            sprite.blit(worlds.picture_sprite(Picture("shrub"), colour, part.size, theme), part)
        else:
            write_sign(sprite.subsurface(part), "#", colour, theme)
    return sprite
