"""Reads image files, for the game and the command line alike."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from solver.notation.text import decode

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

_MOST_PIXELS = 80_000_000
_LONGEST_SIDE = 1600
_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".heic", ".avif"}
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")
_SIGNATURE = re.compile(  # of those formats, in that order; HEIC begins as AVIF does
    rb"\x89PNG|\xff\xd8|GIF8[79]a|BM.{13}\0\0\0|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]|\0\0..ftyp",
    re.DOTALL,
)
_NOT_TEXT = re.compile(r"[\x00-\x08]|\A\Z")
_USUAL_WHITES = (1, 255, 65535)
_SAMPLE_FORMAT, _UNSIGNED = 339, (1,)  # a TIFF tag, and its default


class PictureError(ValueError):
    """The message is for the player."""


class UnreadableError(PictureError):
    """The file could not be opened or read, which says nothing against its content."""


class Picture(NamedTuple):
    size: tuple[int, int]
    rgb: bytes

    def as_image(self) -> "PillowImage":
        from PIL import Image

        return Image.frombytes("RGB", self.size, self.rgb)

    def as_png(self) -> bytes:
        content = io.BytesIO()
        self.as_image().save(content, "PNG", compress_level=1)
        return content.getvalue()


def looks_like_picture(path: Path, head: bytes) -> bool:
    """The content decides. The name counts only for a file that is no picture and no text."""
    if _SIGNATURE.match(head):
        return True
    return path.suffix.lower() in _SUFFIXES and bool(_NOT_TEXT.search(decode(head[:1024])))


def from_file(path: Path) -> Picture:
    try:
        with path.open("rb") as file:
            return read(file, path.name)
    except OSError as error:
        raise UnreadableError(f"Cannot read {path}: {error.strerror}.") from None


def from_image(image: "PillowImage", name: str) -> Picture:
    with _explained(name):
        return _flattened(image)


def read(file: IO[bytes], name: str) -> Picture:
    from PIL import Image  # kept off the way to the first frame

    Image.init()
    with _explained(name):
        return _flattened(Image.open(file, formats=[f for f in _FORMATS if f in Image.OPEN]))


@contextmanager
def _explained(name: str) -> Iterator[None]:
    from PIL import Image

    warnings.filterwarnings("ignore", module="PIL")
    try:
        yield
    except Image.DecompressionBombError:
        raise PictureError(
            f"{name} is too large: the limit is {_MOST_PIXELS // 10**6} megapixels."
        ) from None
    except Exception as error:  # Pillow's decoders have no one error for a damaged file
        if isinstance(error, OSError) and error.errno:
            raise
        raise PictureError(
            f"{name} is not a picture that can be read. Try a PNG or a JPEG."
        ) from None


def _flattened(image: "PillowImage") -> Picture:
    from PIL import Image, ImageOps

    if image.width * image.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    if image.mode.startswith(("I", "F")):
        image = _in_eight_bits(image)
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    upright = (ImageOps.exif_transpose(image) or image).convert("RGBA")
    flat = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    return Picture(flat.size, flat.convert("RGB").tobytes())


def _in_eight_bits(image: "PillowImage") -> "PillowImage":
    """Deep greys do not say which value is white, so that is judged from the values."""
    import numpy as np
    from PIL import Image

    values, tags = np.asarray(image), getattr(image, "tag_v2", None)
    if image.mode == "I" and tags and tags.get(_SAMPLE_FORMAT, _UNSIGNED) == _UNSIGNED:
        values = values.view(np.uint32)  # Pillow takes the upper half for negative
    step = max(values.shape) // _LONGEST_SIDE or 1
    greys = values[::step, ::step].astype(np.float64)
    known = greys[np.abs(greys) < 1e30]  # missing values are NaN, infinite or vast
    black, white = np.percentile(known, (0.5, 99.5)) if known.size else (0, 1)
    usual = next((top for top in _USUAL_WHITES if white <= top), white)
    if black == white or (black >= 0 and white - black >= usual / 4):
        black, white = 0, usual
    levels = (np.nan_to_num(greys, nan=black).clip(black, white) - black) * 255 / (white - black)
    result = Image.fromarray(levels.round().astype(np.uint8))
    result.info = {key: value for key, value in image.info.items() if key == "exif"}
    return result
