"""The oldest macOS that the bundle runs on."""

from collections.abc import Callable
from pathlib import Path

MINIMUM = (14, 0, 0)  # that of the numpy wheel which pip picks on a current Mac
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # for one processor, and for several


def minimum_text() -> str:
    return ".".join(map(str, MINIMUM))


def check_minimum(app: Path, version_needed: Callable[[str], tuple[int, ...]]) -> None:
    """Stops the build if a wheel or a Python was made for a later macOS than the bundle states."""
    programs = filter(_is_machine_code, sorted(app.rglob("*")))
    too_new = [file.name for file in programs if version_needed(str(file)) > MINIMUM]
    if too_new:
        raise SystemExit(f"These need a macOS later than {minimum_text()}: {', '.join(too_new)}")


def _is_machine_code(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as content:
        return content.read(4) in _MACH_O
