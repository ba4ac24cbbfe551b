"""The colours of the Journey's chapters. They are here since the reader must know our window."""

Colour = tuple[int, int, int]

# By chapter: what its boards' rims are painted with.
CHAPTER_PAINTS: dict[str, Colour] = {
    "rings": (76, 140, 66),
    "big": (196, 128, 52),
    "home": (44, 116, 170),
    "flags": (190, 74, 96),
    "traffic": (88, 104, 128),
    "words": (136, 92, 168),
    "blocks": (84, 142, 176),
    "shapes": (104, 72, 176),
    "classics": (176, 60, 52),
    "eight": (204, 112, 48),
    "fifteen": (150, 96, 36),
    "summit": (52, 62, 132),
}


def painted(ground: Colour, rim: Colour, paint: Colour) -> tuple[Colour, Colour]:
    """A theme's ground and rim, in a chapter with that paint."""
    wash = (
        mix(ground, paint, 0.13)
        if is_dark(ground)
        else mix(ground, mix(paint, (255, 255, 255), 0.62), 0.34)
    )
    return wash, mix(rim, paint, 0.8)


def is_dark(colour: Colour) -> bool:
    return sum(colour) < 384


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """`a` with that share of `b`."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue
