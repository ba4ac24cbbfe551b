"""Each chapter's country: its picture, its colours, and the road that its levels stand on."""

import math
from functools import cache, lru_cache
from importlib import resources
from itertools import pairwise

import pygame

from game.rules.journey import chapters
from game.ui import shapes
from game.ui.board.tiles import rounded_picture
from game.ui.box import Box, Point
from game.ui.theme import WHITE, Theme, is_dark
from game.ui.widgets import Ui
from solver.pictures.colours import painted

SHAPE = 1.25  # of a map: its width over its height
STOPS = 12
DUSK = 132, 124, 132  # what is left of white in a dark theme
FIRST_CHAPTER = "rings"  # named here, so that a first launch need not read the levels
_ACROSS = 4  # stops in each row of the road
_STEPS = 24  # points of the road from one stop to the next


def stop_at(number: float) -> Point:
    """Where a level stands, as fractions of the map. Stop 0 is at the bottom left."""
    row, column = divmod(number, _ACROSS)
    along = column if row % 2 == 0 else _ACROSS - 1 - column
    return 0.17 + 0.22 * along, 0.85 - 0.245 * row + 0.022 * math.sin(2.1 * number + 1)


def _is_mirrored(chapter: str) -> bool:
    """Every other road sets out from the right, where the last one ended."""
    return [each.id for each in chapters()].index(chapter) % 2 == 1


def stop_in(chapter: str, number: int) -> Point:
    x, y = stop_at(number)
    return (1 - x if _is_mirrored(chapter) else x), y


@cache
def road() -> list[Point]:
    """A smooth line through the stops, which swings outwards where it turns to the next row."""
    points = []
    for number in range(STOPS - 1):
        (x, y), (to_x, to_y) = stop_at(number), stop_at(number + 1)
        turns = number % _ACROSS == _ACROSS - 1
        for step in range(_STEPS):
            share = step / _STEPS
            eased = (1 - math.cos(math.pi * share)) / 2
            swing = math.copysign(0.115, x - 0.5) * math.sin(math.pi * share) if turns else 0
            points.append((x + (to_x - x) * share + swing, y + (to_y - y) * eased))
    return [*points, stop_at(STOPS - 1)]


@lru_cache(maxsize=2)
def map_sprite(chapter: str, size: tuple[int, int], radius: int, walked: int) -> pygame.Surface:
    land = pygame.transform.smoothscale(country(chapter), size)
    land.blit(_road_sprite(size, walked), (0, 0))
    land = pygame.transform.flip(land, _is_mirrored(chapter), False)
    sprite = shapes.rounded_sprite(size, WHITE, radius)
    sprite.blit(land, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return sprite


@lru_cache(maxsize=4)
def _road_sprite(size: tuple[int, int], walked: int) -> pygame.Surface:
    """The road, which is golden as far as the stop numbered `walked`."""
    width, height = 2 * size[0], 2 * size[1]
    edge = 110, 78, 48
    large = shapes.cleared((width, height), edge)
    points = [pygame.Vector2(x * width, y * height) for x, y in road()]
    dense = [a.lerp(b, part / 4) for a, b in pairwise(points) for part in range(4)]
    layers = (edge, 0.024, dense), ((250, 236, 204), 0.02, dense)
    for colour, radius, part in (*layers, ((244, 180, 50), 0.009, dense[: 4 * _STEPS * walked])):
        for point in part:
            pygame.draw.circle(large, colour, point, radius * width)
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=2)
def country(chapter: str) -> pygame.Surface:
    with (resources.files("assets") / "maps" / f"{chapter}.jpg").open("rb") as file:
        return pygame.image.load(file, "jpg")


@cache
def signposts() -> dict[str, pygame.Surface]:
    """A small copy of each country, from one file, since twelve would hold up a frame."""
    with (resources.files("assets") / "maps" / "all.jpg").open("rb") as file:
        strip = pygame.image.load(file, "jpg")
    width = strip.get_width() // len(chapters())
    size = width, strip.get_height()
    return {each.id: strip.subsurface((k * width, 0), size) for k, each in enumerate(chapters())}


@lru_cache(maxsize=16)
def theme_in(chapter: str, theme: Theme) -> Theme:
    """The theme with a touch of that chapter. High contrast stays as it is."""
    if not chapter or theme.outlined:
        return theme
    paint = next(each.paint for each in chapters() if each.id == chapter)
    ground, rim = painted(theme.ground, theme.rim, paint)
    return theme._replace(ground=ground, rim=rim)


def draw_scene(ui: Ui, box: Box, picture: pygame.Surface, radius: float) -> None:
    """Fill a box with a country. In a dark theme it is dusk there, or it would glare."""
    ui.stamp(
        _scene(picture, ui.rect(box).size, ui.pixels(radius), is_dark(ui.theme.ground)), box.centre
    )


@lru_cache(maxsize=32)
def _scene(
    picture: pygame.Surface, size: tuple[int, int], radius: int, is_dusk: bool
) -> pygame.Surface:
    with_sky = pygame.Rect((0, 0), size).fit(picture.get_rect())
    with_sky.top = 0
    sprite = rounded_picture.__wrapped__(picture.subsurface(with_sky), size, radius)
    if is_dusk:
        sprite.fill(DUSK, special_flags=pygame.BLEND_RGB_MULT)
    return sprite
