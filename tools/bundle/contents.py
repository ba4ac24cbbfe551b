"""What goes into the download, besides what PyInstaller finds, and what stays out."""

import re
from collections.abc import Iterable
from pathlib import Path

from solver.language import languages

ROOT = Path(__file__).parents[2]
UNUSED_MODULES = [
    *("pkg_resources", "setuptools", "pytest", "IPython", "scipy", "yaml", "pygments", "ssl"),
    *("numba.cuda", "numba.tests", "numba.pycc", "numpy.f2py", "numpy.distutils"),
    *("pygame.docs", "pygame.examples", "pygame.tests"),
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool"),  # no kernel uses numba's threads
]
GPL_MODULES = ["pillow_heif", "_pillow_heif", "readline", "_gdbm", "_dbm"]
_GPL_FONT = "freesansbold.ttf"  # pygame's default, which the game never asks for
# Every desktop has these, and a copy that is older than its drivers would break them.
_THE_SYSTEMS = re.compile(
    r"lib(stdc\+\+|gcc_s|mvec|X\w+|xcb|fontconfig|freetype|png16|brotli[a-z]+|bsd|md)\.so.*"
)
_FOR_TK = ("libXss.so.1", "libXft.so.2")  # some desktops lack them


def modules() -> list[str]:
    """All of ours, since many are imported by name, and one that numba imports from C."""
    paths = (path for name in ("assets", "game", "solver") for path in ROOT.glob(f"{name}/**/*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths)
    return [*(name.removesuffix(".__init__") for name in names), "numba._devicearray"]


def data_files() -> list[tuple[str, str]]:
    paths = [*ROOT.glob("assets/**/*.*"), *ROOT.glob("solver/**/*.npz")]
    data = (path for path in paths if path.suffix not in (".py", ".pyc"))
    return [(str(path), str(path.parent.relative_to(ROOT))) for path in data]


def is_wanted(target: str, source: str) -> bool:
    path = Path(target)
    if path.parent.name == "locale-data" and path.suffix == ".dat":  # Babel's, for every language
        return path.stem in ("root", "en_001", "en_GB", *languages())
    if path.name == _GPL_FONT:
        return False
    return path.name in _FOR_TK or not _THE_SYSTEMS.fullmatch(path.name)


def sources_of(entries: Iterable[tuple[str, str | None, str]]) -> list[Path]:
    """The files behind PyInstaller's entries. A link has none, nor has a namespace package."""
    sources = (source for _, source, kind in entries if kind != "SYMLINK")
    return [Path(source) for source in sources if source and source != "-"]
