"""What a tray's pieces are: vehicles on a road, furniture in a room, or carved blocks.

The pictures are drawn by `tools/make_pieces.py`. The floors and the ways out are drawn here.
"""

from functools import cache, lru_cache
from importlib import resources
from itertools import product
from random import Random
from typing import NamedTuple

import pygame

from game.ui import shapes
from game.ui.board.tiles import grain, packed
from game.ui.theme import BLACK, WHITE, Colour, Theme, is_dark, mix
from solver.board import Size
from solver.trays.tray import Piece, Tray

ROAD, ROOM, CARVED = "road", "room", "carved"
DOOR = 250, 246, 238

# Red and green are left out, since they mark the pieces that must get home.
_PAINTWORK: tuple[Colour, ...] = (
    (66, 140, 232),
    (255, 204, 56),
    (236, 238, 242),
    (158, 116, 220),
    (70, 204, 206),
    (250, 176, 204),
    (136, 196, 250),
    (196, 220, 110),
)
_VEHICLES = "car", "estate", "racer", "lorry", "tanker"  # their files have two layers
STARRED = "racer", "red_sofa", "piano", "wardrobe", "double_bed"  # they have their own emblem
_FURNITURE = {1: ("armchair", "carton", "plant"), 2: ("sofa", "table", "bed")}  # by cells
# The names on Hakoiri Musume, the Japanese toy, by the ways that a piece is long.
_HOUSEHOLD = {
    "UD": "父 母 祖父 祖母 兄 弟",
    "LR": "番頭 手代 茶道 華道 和裁",
    "UDLR": "犬 猫 琴 書 茶 華",
}
_DAUGHTER = "娘"
_QUARTER_TURNS = {"R": 0, "U": 1, "L": 2, "D": 3}
_CELL = 256  # pixels, in the files
_MARGIN = 6  # pixels round a picture that are left out, since pieces lie apart anyway


class Picture(NamedTuple):
    name: str
    facing: str = "R"


def world_of(tray: Tray, wanted: str, theme: Theme) -> str:
    """High contrast keeps its plain blocks."""
    return "" if theme.outlined else ROAD if tray.rails else wanted


@lru_cache(maxsize=16)
def theme_of(world: str, theme: Theme) -> Theme:
    """The colours of a world's frame and floor, and of the marks that are drawn on it."""
    night = 0.5 if is_dark(theme.ground) else 0
    if world == ROAD:
        kerb, tarmac = mix((190, 190, 186), BLACK, night), mix((72, 76, 86), BLACK, 0.7 * night)
        return theme._replace(rim=kerb, floor=tarmac, pointer=(255, 226, 120), wooden=False)
    if world == ROOM:
        pointer = theme.pointer if night else theme.accent
        return theme._replace(
            floor=mix((240, 226, 200), (40, 30, 24), 1.6 * night), pointer=pointer
        )
    return theme


def _turn_among_its_like(piece: Piece, tray: Tray) -> int:
    return sorted(each.name for each in tray.pieces if each.shape == piece.shape).index(piece.name)


def picture_of(piece: Piece, world: str, hero: str, gate: str) -> Picture | None:
    """The picture of a piece, if its world has one of that shape."""
    length = len(piece.shape)
    is_straight = len(piece.rail) == 2
    is_leaving = bool(gate) and piece.home is not None
    turn = ord(piece.name[0])
    facing = gate if is_leaving and gate in piece.rail else piece.rail[turn // 2 % 2]
    if piece.face:
        return None
    if world == ROAD and is_straight:
        names = ("car", "estate") if length == 2 else ("lorry", "tanker")
        return Picture("racer" if is_leaving and length == 2 else names[turn % 2], facing)
    if world == ROAD and length == 1 and piece.home is None:
        return Picture("carton")  # it goes any way, as no car does
    if world == ROOM and is_leaving:
        return (
            Picture("red_sofa", "R" if piece.rail == "LR" else "U")
            if is_straight
            else Picture(hero or "piano")
        )
    if world == ROOM and length in _FURNITURE:
        kinds = _FURNITURE[length]
        return Picture(kinds[turn % len(kinds)], "D" if piece.rail == "UD" else "R")
    return None


def paintwork_of(piece: Piece, tray: Tray) -> Colour:
    turn = sorted(each.name for each in tray.pieces).index(piece.name)
    return _PAINTWORK[turn % len(_PAINTWORK)]


def carving_of(piece: Piece, tray: Tray) -> str:
    if piece.home is not None:
        return _DAUGHTER
    names = _HOUSEHOLD[piece.rail].split()
    return names[_turn_among_its_like(piece, tray) % len(names)]


@cache
def _file(name: str) -> pygame.Surface:
    with (resources.files("assets") / "pieces" / f"{name}.png").open("rb") as file:
        return pygame.image.load(file, "png")


def picture_sprite(
    picture: Picture, paint: Colour, size: tuple[int, int], theme: Theme
) -> pygame.Surface:
    turns = _QUARTER_TURNS[picture.facing]
    length, width = size[::-1] if turns % 2 else size
    sprite, *trim = (layer.copy() for layer in _layers(picture.name, length, width))
    if trim:
        sprite.fill(paint, special_flags=pygame.BLEND_RGB_MULT)
        sprite.blit(trim[0], (0, 0))
    if is_dark(theme.ground):
        sprite.fill((222, 218, 214), special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.rotate(sprite, 90 * turns)


@lru_cache(maxsize=32)
def _layers(name: str, length: int, width: int) -> list[pygame.Surface]:
    """A picture at that size, or a vehicle's paintwork and its trim."""
    layers = [_file(name)]
    if name in _VEHICLES:
        across = layers[0].get_width()
        halves = (layers[0].subsurface(0, top, across, _CELL) for top in (0, _CELL))
        layers = [_lengthened(half, round(length / width)) for half in halves]
    inner = layers[0].get_rect().inflate(-2 * _MARGIN, -2 * _MARGIN)
    return [
        pygame.transform.smoothscale(each.subsurface(inner), (length, width)) for each in layers
    ]


def _lengthened(vehicle: pygame.Surface, cells: int) -> pygame.Surface:
    """A lorry's load is stretched to make it that many cells long."""
    if cells <= 3 or vehicle.get_width() < 3 * _CELL:
        return vehicle
    long = pygame.Surface((cells * _CELL, _CELL), pygame.SRCALPHA)
    load = vehicle.subsurface(0, 0, 2 * _CELL, _CELL)
    long.blit(pygame.transform.smoothscale(load, ((cells - 1) * _CELL, _CELL)), (0, 0))
    long.blit(vehicle, ((cells - 1) * _CELL, 0), (2 * _CELL, 0, _CELL, _CELL))
    return long


@lru_cache(maxsize=8)
def floor_sprite(world: str, theme: Theme, size: Size, pitch: int) -> pygame.Surface:
    """Tarmac with its lane marks, or floorboards."""
    floor = pygame.Surface((size.width * pitch, size.height * pitch))
    floor.fill(theme.floor)
    random = Random(3)
    line = max(pitch // 50, 1)
    if world == ROAD:
        speckles = pygame.image.frombytes(random.randbytes(128**2), (128, 128), "P")
        speckles.set_palette([(byte % 9,) * 3 for byte in range(256)])
        for corner in product(range(0, floor.get_width(), 128), range(0, floor.get_height(), 128)):
            floor.blit(speckles, corner, special_flags=pygame.BLEND_RGB_SUB)
        for row, column in product(range(1, size.height), range(1, size.width)):
            mark = pygame.Rect(0, 0, pitch // 5, line + 1)
            for bar in (mark, pygame.Rect((0, 0), mark.size[::-1])):
                bar.center = column * pitch, row * pitch
                floor.fill(mix(theme.floor, WHITE, 0.3), bar)
    else:
        wide = max(pitch // 3, 1)
        for top in range(0, floor.get_height(), wide):
            for left in range(-random.randrange(2 * pitch), floor.get_width(), 2 * pitch):
                board = pygame.Rect(left, top, 2 * pitch, wide).clip(floor.get_rect())
                floor.fill(mix(theme.floor, BLACK, 0.16), board)
                board.size = max(board.w - line, 0), max(board.h - line, 0)
                floor.fill(mix(theme.floor, BLACK, random.uniform(0, 0.06)), board)
        floor.blit(grain(max(floor.get_size())), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return packed(shapes.with_round_corners(floor, pitch // 9))


@lru_cache(maxsize=8)
def opening_sprite(
    world: str, theme: Theme, colour: Colour, way: str, width: int, rim: int
) -> pygame.Surface:
    """A way out, `width` pixels wide, to be centred on the rim. The floor runs out between two
    posts, under arrows in the colour of the piece that is to leave."""
    post = max(rim // 2, 1)
    sprite = pygame.Surface((2 * rim + 2, width + 2 * post), pygame.SRCALPHA)
    inside, outside = rim // 3, 3 * rim // 2
    path = pygame.Rect(inside, post, sprite.get_width() - inside, width)
    floor = mix(theme.floor, BLACK, 0.1 if theme.wooden else 0.04)
    sprite.fill(floor, path)
    for x in range(outside, path.right):
        fading = round(255 * (1 - (x - outside) / (path.right - outside)) ** 2)
        sprite.fill((*floor, fading), (x, path.y, 1, path.h))
    posts = {ROAD: (255, 204, 56), ROOM: DOOR}.get(world, mix(theme.rim, WHITE, 0.25))
    if world == ROOM:  # its threshold
        sprite.fill(mix(floor, theme.rim, 0.35), (rim // 2, path.y, rim, path.h))
    for top in (0, path.bottom):
        place = pygame.Rect(inside, top, outside - inside + rim // 6, post)
        shapes.rounded(sprite, place, mix(posts, BLACK, 0.45), post // 3)
        shapes.rounded(sprite, place.inflate(-2, -2), posts, post // 3)
    ink = WHITE if world == ROAD else mix(colour, WHITE, 0.25 * is_dark(floor))
    arrow = shapes.icon("forward", max(3 * rim // 2, 1), ink)
    count = max(round(width / (2.4 * rim)), 1)
    for number in range(count):
        sprite.blit(arrow, arrow.get_rect(center=(rim, path.y + width * (number + 0.5) / count)))
    return pygame.transform.rotate(sprite, 90 * _QUARTER_TURNS[way])
