"""Reads pictures, the built-in ones and the player's own."""

from importlib import resources

from solver.pictures.files import (
    Picture,
    PictureError,
    UnreadableError,
    from_file,
    from_image,
    looks_like_picture,
    read,
)

__all__ = [
    "Picture",
    "PictureError",
    "UnreadableError",
    "built_in",
    "from_file",
    "from_image",
    "looks_like_picture",
]


def built_in(name: str) -> Picture:
    with (resources.files("assets") / "pictures" / f"{name}.jpg").open("rb") as file:
        return read(file, name)
