"""Brings each language's .po file up to date with the code, or starts one for a new language."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from game.rules.journey import chapters
from solver.language import FOLDER

ROOT = Path(__file__).parents[1]
_MARKERS: dict[str, tuple[int | tuple[int, str], ...] | None] = {
    "tr": None,
    "phrase": None,
    "plural": (1, 2),
    "tr_as": ((1, "c"), 2),
}


def _journey_words() -> Iterator[str]:
    for chapter in chapters():
        yield from (chapter.title, chapter.idea)
        for level in chapter.levels:
            yield from filter(None, (level.title, level.tip))


def template() -> Catalog:
    """Every message, untranslated."""
    found = Catalog(project="Slidewise")
    for path in sorted([*ROOT.glob("game/**/*.py"), *ROOT.glob("solver/**/*.py")]):
        for _, message, _, sense in extract.extract_from_file("python", path, _MARKERS):
            found.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=sense)
    for words in _journey_words():
        found.add(words, locations=[("assets/journey.toml", 0)])
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, 100, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.messages", description=__doc__)
    parser.add_argument("new", nargs="*", metavar="CODE", help="of a new language, such as de")
    catalogues = {code: Catalog(code, fuzzy=False) for code in parser.parse_args().new}
    catalogues |= {path.stem: read(path) for path in FOLDER.glob("*.po")}
    for code, catalogue in catalogues.items():
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue, FOLDER / f"{code}.po")
        print(f"{code}: {sum(not message.string for message in catalogue)} left to translate")


if __name__ == "__main__":
    main()
