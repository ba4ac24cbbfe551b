"""Reads image files, for the game and the command line alike."""

import io
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from solver.language import phrase, tr
from solver.notation.text import decode

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

_MOST_PIXELS = 120_000_000  # as decoded: a JPEG is decoded at as little as an eighth of each side
_MOST_PIXELS_STORED = 250_000_000
_LONGEST_SIDE = 1600
_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".heic", ".avif"}
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF", "HEIF")
_SIGNATURE = re.compile(  # of those formats, in that order; HEIC begins as AVIF does
    rb"\x89PNG|\xff\xd8|GIF8[79]a|BM.{13}\0\0\0|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]|\0\0..ftyp",
    re.DOTALL,
)
_OTHER_KINDS = {  # that people take for pictures, by their signatures
    rb"%PDF-": phrase(
        "{name} is a PDF document, not a picture. Take a screenshot of it, and use that."
    ),
    rb"(?s)(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg[\s>]": (
        phrase(
            "{name} is an SVG drawing, which cannot be read. Take a screenshot of it, and use that."
        )
    ),
    rb"(?s)\0\0..ftyp(qt|mp4|isom|3gp)": phrase(
        "{name} is a video. Take a screenshot, and use that."
    ),
}
_HEIC = re.compile(rb"(?s)\0\0..ftyp(hei|hev|mif1)")
_HEAD = 2048  # bytes
_ORIENTATION = 274  # an EXIF tag
# By its value: the names of what makes the picture upright.
_TURNS = ("FLIP_LEFT_RIGHT", "ROTATE_180", "FLIP_TOP_BOTTOM", "TRANSPOSE", "ROTATE_270")
_UPRIGHT = dict(enumerate((*_TURNS, "TRANSVERSE", "ROTATE_90"), 2))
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

    @classmethod
    def of(cls, image: "PillowImage") -> "Picture":
        return cls(image.size, image.tobytes())

    def as_image(self) -> "PillowImage":
        from PIL import Image

        return Image.frombytes("RGB", self.size, self.rgb)

    def as_png(self) -> bytes:
        content = io.BytesIO()
        self.as_image().save(content, "PNG", compress_level=1)
        return content.getvalue()


def has_signature(head: bytes) -> bool:
    return bool(_SIGNATURE.match(head))


def looks_like_picture(path: Path, head: bytes) -> bool:
    """The content decides. The name counts only for a file that is no picture and no text."""
    if has_signature(head) or any(re.match(kind, head[:_HEAD]) for kind in _OTHER_KINDS):
        return True
    return path.suffix.lower() in _SUFFIXES and bool(_NOT_TEXT.search(decode(head[:1024])))


def from_file(path: Path) -> Picture:
    try:
        with path.open("rb") as file:
            return read(file, path.name)
    except OSError as error:
        raise UnreadableError(
            tr("Cannot read {path}: {cause}.", path=path, cause=error.strerror)
        ) from None


def from_image(image: "PillowImage", name: str) -> Picture:
    with _explained(name):
        return _flattened(image)


def read(file: IO[bytes], name: str) -> Picture:
    from PIL import Image  # kept off the way to the first frame

    head = file.read(_HEAD)
    file.seek(0)
    for kind, message in _OTHER_KINDS.items():
        if re.match(kind, head):
            raise PictureError(tr(message, name=name))
    if _HEIC.match(head):
        _add_heic(name)
    Image.init()
    Image.MAX_IMAGE_PIXELS = None  # its limit would refuse a phone's photo, and ours follows
    with _explained(name):
        return _flattened(Image.open(file, formats=[f for f in _FORMATS if f in Image.OPEN]))


def _add_heic(name: str) -> None:
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise UnreadableError(
            tr(
                "{name} is a HEIC photo, and there is no decoder for those on this system. "
                "Save it as a JPEG, and use that.",
                name=name,
            )
        ) from None
    register_heif_opener()


@contextmanager
def _explained(name: str) -> Iterator[None]:
    from PIL import Image

    warnings.filterwarnings("ignore", module="PIL")
    try:
        yield
    except Image.DecompressionBombError:
        raise PictureError(
            tr(
                "{name} is too large: the limit is {most} megapixels, or {jpeg} for a JPEG.",
                name=name,
                most=_MOST_PIXELS // 10**6,
                jpeg=_MOST_PIXELS_STORED // 10**6,
            )
        ) from None
    except Exception as error:  # Pillow's decoders have no one error for a damaged file
        if isinstance(error, OSError) and error.errno:
            raise
        if isinstance(error, MemoryError) or "memory" in str(error).lower():
            raise UnreadableError(
                tr(
                    "There is not enough free memory to read {name}. Try a smaller copy of it.",
                    name=name,
                )
            ) from None
        raise PictureError(
            tr("{name} is not a picture that can be read. Try a PNG or a JPEG.", name=name)
        ) from None


def _flattened(image: "PillowImage") -> Picture:
    from PIL import Image

    stored = image.width * image.height
    shrink = _LONGEST_SIDE / max(image.size)
    image.draft(None, (math.ceil(image.width * shrink), math.ceil(image.height * shrink)))
    if stored > _MOST_PIXELS_STORED or image.width * image.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    image.load()
    turn = _UPRIGHT.get(_orientation(image))
    profile = image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):
        image = _in_eight_bits(image)
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    colours = _in_usual_colours(image, profile)
    if image.mode == "RGB" and not image.has_transparency_data:
        flat = colours or image
    else:
        layers = image.convert("RGBA")
        flat = Image.new("RGB", image.size, "white")
        flat.paste(colours or layers, mask=layers)
    return Picture.of(flat.transpose(Image.Transpose[turn]) if turn else flat)


def _orientation(image: "PillowImage") -> int:
    """That one tag alone, since a camera's mistake in another is no reason to refuse a photo."""
    try:
        return int(image.getexif().get(_ORIENTATION, 1))
    except Exception:  # as for the decoders
        return 1


def _in_usual_colours(image: "PillowImage", profile: bytes | None) -> "PillowImage | None":
    """In sRGB, if the image has a sound profile of its own, as a phone's photo does."""
    from PIL import ImageCms

    if not profile:
        return None
    colours = image.convert({"CMYK": "CMYK", "L": "L", "LA": "L"}.get(image.mode, "RGB"))
    usual = ImageCms.createProfile("sRGB")
    try:
        return ImageCms.profileToProfile(colours, io.BytesIO(profile), usual, outputMode="RGB")
    except ImageCms.PyCMSError:
        return None


def _in_eight_bits(image: "PillowImage") -> "PillowImage":
    """Deep greys do not say which value is white, so that is judged from the values."""
    import numpy as np
    from PIL import Image

    values = np.asarray(image)
    tags = getattr(image, "tag_v2", None)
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
    return Image.fromarray(levels.round().astype(np.uint8))
