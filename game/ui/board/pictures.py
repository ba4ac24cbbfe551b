"""Reads pictures, the built-in ones and the player's own."""

import io
import warnings
from importlib import resources
from pathlib import Path
from typing import IO, NamedTuple

_MOST_PIXELS = 80_000_000
_LONGEST_SIDE = 1600
_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".heic", ".avif"}
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")


class PictureError(ValueError):
    """The message is for the player."""


class UnreadableError(PictureError):
    """The file could not be opened or read, which says nothing against its content."""


class Picture(NamedTuple):
    size: tuple[int, int]
    rgb: bytes

    def as_png(self) -> bytes:
        from PIL import Image

        content = io.BytesIO()
        Image.frombytes("RGB", self.size, self.rgb).save(content, "PNG", compress_level=1)
        return content.getvalue()


def looks_like_picture(path: Path, head: bytes) -> bool:
    return path.suffix.lower() in _SUFFIXES or head.startswith((b"\x89PNG", b"\xff\xd8", b"GIF8"))


def built_in(name: str) -> Picture:
    with (resources.files("assets") / "pictures" / f"{name}.jpg").open("rb") as file:
        return _read(file, name)


def from_file(path: Path) -> Picture:
    try:
        with path.open("rb") as file:
            return _read(file, path.name)
    except OSError as error:
        raise UnreadableError(f"Cannot read {path}: {error.strerror}.") from None


def _read(file: IO[bytes], name: str) -> Picture:
    from PIL import Image, ImageOps  # kept off the way to the first frame

    too_large = PictureError(
        f"{name} is too large: the limit is {_MOST_PIXELS // 10**6} megapixels."
    )
    warnings.filterwarnings("ignore", module="PIL")
    Image.init()
    try:
        image: Image.Image = Image.open(file, formats=[f for f in _FORMATS if f in Image.OPEN])
        if image.width * image.height > _MOST_PIXELS:
            raise too_large
        if image.mode.startswith("I"):  # 16 bits a pixel, which a plain conversion would clip
            image = image.convert("I").point(lambda value: value / 256).convert("L")
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        upright = (ImageOps.exif_transpose(image) or image).convert("RGBA")
    except (PictureError, Image.DecompressionBombError):
        raise too_large from None
    except Exception as error:  # Pillow's decoders have no one error for a damaged file
        if isinstance(error, OSError) and error.errno:
            raise
        raise PictureError(
            f"{name} is not a picture that can be read. Try a PNG or a JPEG."
        ) from None
    flat = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    return Picture(flat.size, flat.convert("RGB").tobytes())
