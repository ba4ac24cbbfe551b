"""The licences of all that the download holds. The build stops here if one is GPL or missing."""

import re
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from tools.bundle import libraries

HERE = Path(__file__).parent
ROOT = Path(__file__).parents[2]
Section = tuple[str, list[Path]]  # a heading, and the texts that go under it

_LICENCE = re.compile(r"(?i)licen[cs]e|copying|notice|lgpl")
_FONTS = (".ttf", ".otf", ".ttc")
# Of these, only the launcher and the run-time hooks go in, and their licences allow that.
_FREEZERS = ("pyinstaller", "pyinstaller-hooks-contrib")
_OPENING = """\
Slidewise comes with the software and the fonts below, each under its own licence.
Its libraries are separate files, which you may replace. The source of each is
published by its project, under the name that is given here.

A library's heading gives the licence under which it is carried. The text below it
may also cover parts of that project which are not carried, such as its tools.
Where a text points to /usr/share/common-licenses, see the end of this file.

This software is based in part on the work of the FreeType Team, and in part on
the work of the Independent JPEG Group."""


def text_for(binaries: Sequence[Path], others: Sequence[Path]) -> str:
    """For a download that is made from those files."""
    carried = [file.resolve() for file in (*binaries, *others)]
    packages = _packages_of(carried)
    fonts = [file for file in others if _is_anothers_font(file)]
    _check([*binaries, *fonts], packages)
    sections = [
        ("The fonts", [ROOT / "assets" / "fonts" / "OFL.txt"]),
        (f"Python {sys.version.split()[0]}", _python_licence()),
        *((f"{each.name} {each.version}", _licences_of(each)) for each in packages),
        *_library_sections(binaries),
        *((text.stem, [text]) for text in sorted(HERE.glob("licences/common/*.txt"))),
    ]
    parts = [_OPENING]
    for heading, texts in sections:
        parts.append(f"{'=' * 80}\n{heading}\n{'=' * 80}")
        parts += [text.read_text(encoding="utf-8", errors="replace") for text in texts]
    return "\n\n".join(parts)


def _check(files: Sequence[Path], packages: Sequence[metadata.Distribution]) -> None:
    owners = {file: package.name for package in packages for file in _files_of(package)}
    wheels = {file: owners[file.resolve()] for file in files if file.resolve() in owners}
    faults = libraries.faults(files, wheels)
    for package in packages:
        if package.name not in _FREEZERS and _says_gpl(package):
            faults.append(f"{package.name} is under the GPL.")
        if not _licences_of(package):
            faults.append(f"No licence was found for {package.name}.")
    if not _python_licence():
        faults.append("No licence was found for Python.")
    if faults:
        raise SystemExit("\n".join(["The download could not be handed out:", *faults]))


def _is_anothers_font(file: Path) -> bool:
    return file.suffix in _FONTS and not file.is_relative_to(ROOT / "assets")


def _python_licence() -> list[Path]:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return [file for folder in folders for file in folder.glob("LICENSE*")][:1]


def _packages_of(files: Sequence[Path]) -> list[metadata.Distribution]:
    used = set(files)
    found = []
    for package in metadata.distributions():
        if package.name == "slidewise":  # `pip install .` leaves its record in the checkout
            continue
        if package.name == "pyinstaller" or not used.isdisjoint(_files_of(package)):
            found.append(package)
    return sorted(found, key=lambda each: each.name.lower())


def _files_of(package: metadata.Distribution) -> list[Path]:
    folder = Path(str(package.locate_file(""))).resolve()
    return [folder / file for file in package.files or ()]


def _licences_of(package: metadata.Distribution) -> list[Path]:
    texts = (file for file in _files_of(package) if file.suffix not in (".py", ".pyc", ".html"))
    return [file for file in texts if _LICENCE.search(f"{file.parent.name}/{file.name}")]


def _says_gpl(package: metadata.Distribution) -> bool:
    fields = ("License", "License-Expression", "Classifier")
    values = (value for field in fields for value in package.metadata.get_all(field) or ())
    # Only the first line names the licence. A whole text may mention others.
    return any(libraries.is_gpl(value.partition("\n")[0]) for value in values)


def _library_sections(binaries: Sequence[Path]) -> Iterator[Section]:
    for project in libraries.projects():
        names = sorted({file.name for file in binaries if project.is_in(file)})
        if not names:
            continue
        lines = [f"{project.title} ({project.licence})", *(f"  for {name}" for name in names)]
        if project.package:
            yield "\n".join([*lines, f"Its notice is under {project.package}, above."]), []
        else:
            yield "\n".join([*lines, f"The text is from {project.source}."]), [project.text]
