"""Mixing colours. The window tints itself with these, and the reader knows it by the result."""

from collections.abc import Sequence

Colour = tuple[int, int, int]


def painted(ground: Colour, rim: Colour, paint: Sequence[int]) -> tuple[Colour, Colour]:
    """A theme's ground and rim, in a chapter with that paint."""
    if is_dark(ground):
        return mix(ground, paint, 0.06), mix(rim, paint, 0.2)
    return mix(ground, mix(paint, (255, 255, 255), 0.62), 0.34), mix(rim, paint, 0.8)


def is_dark(colour: Colour) -> bool:
    return sum(colour) < 384


def mix(a: Sequence[int], b: Sequence[int], share: float) -> Colour:
    """`a` with that share of `b`."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue
