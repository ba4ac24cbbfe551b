"""Freezes the program with PyInstaller, adds what goes beside it, and packs the folder."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import solver

HERE = Path(__file__).parent
ROOT = Path(__file__).parents[2]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
_WITH_SYMBOLS = ("libpython*.so*", "libllvmlite.so", "lib-dynload/*.so")
WORK = ROOT / "build" / SYSTEM


def freeze() -> Path:
    places = ["--workpath", WORK / "work", "--distpath", WORK / "frozen"]
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    words = [sys.executable, "-m", "PyInstaller", *options, *places, HERE / "slidewise.spec"]
    subprocess.run(list(map(str, words)), check=True)
    if SYSTEM != "macos":
        return WORK / "frozen" / "slidewise"
    folder = WORK / "frozen" / "app" / "slidewise"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (WORK / "frozen" / "Slidewise.app").rename(folder / "Slidewise.app")
    return folder


def pack(folder: Path) -> Path:
    """tar keeps the links and the permissions that Linux and macOS need."""
    name = f"slidewise-{solver.__version__}-{SYSTEM}-{platform.machine().lower()}"
    (dist := ROOT / "dist").mkdir(exist_ok=True)
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(dist / name), "zip", folder.parent, folder.name))
    archive = dist / f"{name}.tar.xz"
    on_every_core = os.environ | {"XZ_OPT": "-T0 --x86 --lzma2"}  # the filter suits machine code
    subprocess.run(
        ["tar", "-cJf", archive, "-C", folder.parent, folder.name], env=on_every_core, check=True
    )
    return archive


def main() -> None:
    folder = freeze()
    shutil.copy(WORK / "work" / "slidewise" / "NOTICES.txt", folder)
    if SYSTEM == "linux":
        if shutil.which("strip"):  # only these, since stripping breaks some wheels' libraries
            found = [path for pattern in _WITH_SYMBOLS for path in folder.rglob(pattern)]
            subprocess.run(["strip", "--strip-unneeded", *found], check=True)
        for extra in (HERE / "slidewise.desktop", HERE / "add-to-menu"):
            shutil.copy(extra, folder)
        shutil.copy(ROOT / "assets" / "icon.png", folder / "slidewise.png")
    archive = pack(folder)
    print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")


main()
