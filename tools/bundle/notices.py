"""The licences of all that the download holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).parents[2]
_LICENCE = re.compile(r"(?i)licen[cs]e|copying|notice|lgpl")
_LIBRARY = re.compile(r"lib.*\.so.*|.*\.(dll|dylib)")  # that a wheel carries
_OPENING = (
    "Slidewise comes with the software and the fonts below, each under its own licence. Its "
    "libraries are separate files, which you may replace. The source of each is published by its "
    "project, under the name and version that are given here."
)


def text_for(sources: Sequence[Path]) -> str:
    """For a download that is made from those files."""
    parts = [("The fonts", [ROOT / "assets" / "fonts" / "OFL.txt"]), _python()]
    parts += [*_packages(sources), *_system_libraries(sources)]
    sections = [_OPENING]
    for name, files in parts:
        sections.append(f"{'=' * 80}\n{name}\n{'=' * 80}")
        sections += [file.read_text(encoding="utf-8", errors="replace") for file in files]
    return "\n\n".join(sections)


def _python() -> tuple[str, list[Path]]:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    files = [file for folder in folders for file in folder.glob("LICENSE*")]
    return f"Python {sys.version.split()[0]}", files[:1]


def _packages(sources: Sequence[Path]) -> Iterator[tuple[str, list[Path]]]:
    used = {source.resolve() for source in sources}
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        files = [Path(str(file.locate())).resolve() for file in package.files or ()]
        if package.name == "pyinstaller" or not used.isdisjoint(files):
            texts = (file for file in files if file.suffix not in (".py", ".pyc", ".html"))
            licences = [
                file for file in texts if _LICENCE.search(f"{file.parent.name}/{file.name}")
            ]
            if not licences:
                raise SystemExit(f"No licence was found for {package.name}.")
            carried = sorted(f.name for f in used.intersection(files) if _LIBRARY.fullmatch(f.name))
            yield "\n  with ".join([f"{package.name} {package.version}", *carried]), licences


def _system_libraries(sources: Sequence[Path]) -> Iterator[tuple[str, list[Path]]]:
    """Those that come from a Debian or Ubuntu system, which says who owns each."""
    if not shutil.which("dpkg"):
        return
    names = [
        f"*/{path.name}"
        for path in sources
        if path.parts[1] in ("lib", "usr") and ".so" in path.name and "python" not in str(path)
    ]
    owners = subprocess.run(["dpkg", "-S", *names], capture_output=True, text=True).stdout
    for name in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        yield name, list(Path("/usr/share/doc", name).glob("copyright"))
