"""Which project each carried library is from, and whether it may be handed out."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

HERE = Path(__file__).parent
_EXTENSION_MODULE = re.compile(r".*\.(pyd|abi3\.so|cpython-[^.]+\.so)")
_GPL = re.compile(r"\bA?GPL|GNU (Affero )?General Public", re.IGNORECASE)
# It lets a program under any licence carry the compiler's runtime.
_GCC_EXCEPTION = re.compile(r"\S+ WITH GCC-exception")


@dataclass(frozen=True)
class Project:
    """A section of libraries.toml, which explains the fields."""

    title: str
    names: list[str]
    licence: str
    source: str = ""
    package: str = ""
    version: str = ""

    @property
    def text(self) -> Path:
        return HERE / "licences" / f"{self.title}.txt"

    def is_in(self, file: Path) -> bool:
        if self.version and not f"{library_version(file)}.".startswith(f"{self.version}."):
            return False
        return any(fnmatchcase(library_name(file), name) for name in self.names)


def projects() -> list[Project]:
    table = tomllib.loads((HERE / "libraries.toml").read_text(encoding="utf-8"))
    return [Project(title, **fields) for title, fields in table.items()]


def library_name(file: Path) -> str:
    """The same on every system: libogg-3f4a1572.so.0.8.5 and libogg-0.dll are both "ogg"."""
    name = file.name.lower().partition(".")[0].removeprefix("lib")
    return re.sub(r"(-\d+|-[0-9a-f]{8,})+$", "", name)  # versions, and the hashes that wheels add


def library_version(file: Path) -> str:
    """As far as its name says: libssl-3f4a1572.so.1.1 and libssl-1_1.dll are both "1.1"."""
    without_hash = re.sub(r"-[0-9a-f]{8,}", "", file.name)
    found = re.search(r"[-.](\d+([._]\d+)*)", without_hash)
    return found[1].replace("_", ".") if found else ""


def is_gpl(licence: str) -> bool:
    return bool(_GPL.search(_GCC_EXCEPTION.sub("", licence)))


def faults(files: Iterable[Path], wheels: Mapping[Path, str]) -> list[str]:
    """Why those files cannot be handed out. `wheels` names the package that a file is from."""
    known = projects()
    found = []
    for file in files:
        inside = [project for project in known if project.is_in(file)]
        # An extension module is under the licence of Python, or of its own package.
        if not inside and not _EXTENSION_MODULE.fullmatch(file.name):
            found.append(f"{file.name} has no notice. Add it to libraries.toml, or leave it out.")
        for project in inside:
            if is_gpl(project.licence):
                found.append(f"{file.name} holds {project.title}, which is under the GPL.")
            elif not project.text.is_file() and wheels.get(file) != project.package:
                found.append(f"{file.name} has no notice. Add licences/{project.text.name}.")
    return found
