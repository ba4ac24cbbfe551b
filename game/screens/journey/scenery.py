"""Each chapter's country: its picture, its colours, and the road that its levels stand on."""

from functools import cache, lru_cache
from importlib import resources

import pygame

from game.rules.journey import chapters
from game.ui import shapes
from game.ui.board.tiles import packed, rounded_picture
from game.ui.box import Box, Point
from game.ui.theme import WHITE, Theme, is_dark
from game.ui.widgets import Ui
from solver.pictures.colours import painted

SHAPE = 1.25  # of a map: its width over its height
STOPS = 12
DUSK = 112, 122, 168  # moonlight: what is left of white in a dark theme
FIRST_CHAPTER = "rings"  # named here, so that a first launch need not read the levels
_CHAPTER_OF_CARS = "traffic"  # its road is tarmac
_STEPS = 40  # points of the road from one stop to the next


@cache
def stops(chapter: str) -> list[Point]:
    """Where each level stands, as fractions of the map."""
    written = next(each.road for each in chapters() if each.id == chapter)
    places = (map(float, place.split(",")) for place in written.split())
    return [(0.1 + 0.16 * across, 0.38 + 0.24 * down) for across, down in places]


def along_road(chapter: str, far: float) -> Point:
    """The point that many stops from the first, on a Catmull-Rom spline through them all."""
    points = [pygame.Vector2(stop) for stop in stops(chapter)]
    whole = min(int(far), len(points) - 2)
    before, start, end, after = [points[0], *points, points[-1]][whole : whole + 4]
    share = far - whole
    bend = 2 * before - 5 * start + 4 * end - after + share * (3 * (start - end) + after - before)
    x, y = start + 0.5 * share * (end - before + share * bend)
    return x, y


@cache
def road(chapter: str) -> list[Point]:
    return [along_road(chapter, step / _STEPS) for step in range((STOPS - 1) * _STEPS + 1)]


@lru_cache(maxsize=2)
def map_sprite(
    chapter: str, size: tuple[int, int], radius: int, walked: int, is_dusk: bool
) -> pygame.Surface:
    land = pygame.transform.smoothscale(country(chapter), size)
    _lay_road(land, chapter, walked)
    if is_dusk:
        land.fill(DUSK, special_flags=pygame.BLEND_RGB_MULT)
    return packed(shapes.with_round_corners(land, radius))


def _lay_road(land: pygame.Surface, chapter: str, walked: int) -> None:
    """Draw the road, which is golden as far as the stop numbered `walked`."""
    width, height = land.get_size()
    points = [(x * width, y * height) for x, y in road(chapter)]
    golden = points[: _STEPS * walked]
    layers = [((110, 78, 48), 0.048, points), ((250, 236, 204), 0.04, points)]
    if chapter == _CHAPTER_OF_CARS:
        dashes = [point for number, point in enumerate(points) if number % 6 < 3]
        layers = [
            ((206, 206, 200), 0.066, points),
            ((70, 74, 84), 0.056, points),
            (WHITE, 0.006, dashes),
        ]
    for colour, share, part in (*layers, ((244, 180, 50), 0.018, golden)):
        side = max(2 * round(share * width / 2), 2)
        disc = shapes.rounded_sprite((side, side), colour, side // 2)
        land.blits([(disc, disc.get_rect(center=point)) for point in part], doreturn=False)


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


def draw_scene(
    ui: Ui, box: Box, picture: pygame.Surface, radius: float, height: float = 0.2
) -> None:
    """Fill a box with a country, centred that far down it, which is usually on its skyline.
    In a dark theme it is dusk there, or it would glare."""
    ui.stamp(
        _scene(picture, ui.rect(box).size, ui.pixels(radius), is_dark(ui.theme.ground), height),
        box.centre,
    )


@lru_cache(maxsize=32)
def _scene(
    picture: pygame.Surface, size: tuple[int, int], radius: int, is_dusk: bool, height: float
) -> pygame.Surface:
    with_sky = pygame.Rect((0, 0), size).fit(picture.get_rect())
    with_sky.centery = max(with_sky.h // 2, round(picture.get_height() * height))
    sprite = rounded_picture.__wrapped__(picture.subsurface(with_sky), size, radius)
    if is_dusk:
        sprite.fill(DUSK, special_flags=pygame.BLEND_RGB_MULT)
    return sprite
