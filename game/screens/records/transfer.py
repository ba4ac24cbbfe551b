"""Exporting the records and importing others, in the background."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.desktop import dialogs
from game.main_session import MainSession
from game.rules.journey import levels
from game.storage.records.record import Record
from game.storage.records.transfer import Contents, export, read_csv, stored_contents
from game.ui.box import Box
from game.ui.canvas import BODY
from game.ui.widgets import Ui
from solver.language import plural, prose, tr


def _counted(records: Sequence[Record]) -> str:
    """Levels are named apart from games. So are fresh trays, the player's own and the levels of
    the day, which are no part of the Journey."""
    unlisted = [record for record in records if record.level]
    in_journey = sum(record.level in levels() and not record.daily for record in unlisted)
    games = plural("{n} game", "{n} games", len(records) - len(unlisted))
    results = plural("{n} Journey result", "{n} Journey results", in_journey)
    others = plural("{n} other puzzle", "{n} other puzzles", len(unlisted) - in_journey)
    if not unlisted:
        return games
    if 0 < in_journey < len(unlisted):
        return tr("{games}, {results} and {others}", games=games, results=results, others=others)
    return tr("{games} and {results}", games=games, results=results if in_journey else others)


@dataclass
class _Import:
    """An import that is under way. It goes on when the screen is closed."""

    name: str
    fraction_read: float = 0
    over: bool = False

    @property
    def percent(self) -> int:
        return int(100 * self.fraction_read)

    def note_progress(self, fraction_read: float) -> None:
        self.fraction_read = fraction_read

    def end(self) -> None:
        self.over = True


class Transfer:
    def __init__(self, session: MainSession) -> None:
        self._session = session
        self._records = session.storage.records
        self._imports: list[_Import] = []

    @property
    def percents(self) -> list[int]:
        """How far along each import is."""
        return [each.percent for each in self._imports]

    def forget_finished(self) -> bool:
        """Returns whether any import has finished since the last call."""
        count = len(self._imports)
        self._imports = [each for each in self._imports if not each.over]
        return len(self._imports) < count

    def export(self) -> None:
        def write() -> str:
            contents = stored_contents(self._records)
            if contents == Contents():
                return tr("There are no finished games to export yet.")
            path = export(contents, dialogs.usual_folder("csv"))
            return tr(
                "Exported {what} to {path}",
                what=_counted(contents.games + contents.levels),
                path=path,
            )

        self._session.tasks.start(write, self._session.notices.post)

    def browse(self) -> None:
        choose = partial(dialogs.choose_file, tr("Choose an export of your records"), "csv")
        self._session.tasks.start(choose, lambda path: self.take_file(path) if path else None)

    def take_file(self, path: Path) -> None:
        under_way = _Import(path.name)
        self._imports.append(under_way)

        def merge() -> str:
            contents, problems = read_csv(path, under_way.note_progress)
            deleted = contents.deleted_dailies
            given = contents.games + contents.levels
            added = self._records.merge(given, deleted).result() if given or deleted else []
            said = [tr("Imported {what}.", what=_counted(added))]
            if known := len(given) - len(added):
                said.append(tr("You already had {known:,}, or had deleted them.", known=known))
            if deleted:
                said.append(tr("Daily puzzles that you deleted still count for your streak."))
            if problems:
                said += (
                    tr("Left out {count:,} that did not check.", count=len(problems)),
                    problems[0],
                )
            return prose(*said)

        def merged(said: str) -> None:
            self._session.notices.post(said, important=True)
            self._session.keeper.read_progress()
            under_way.end()

        self._session.tasks.start(merge, merged, under_way.end)

    def draw_import(self, ui: Ui, box: Box) -> None:
        under_way = self._imports[0]
        card = ui.card(box.centred(min(box.w, 480), 132))
        words, bar, remark = card.rows(32, 24, gap=8)
        if under_way.percent < 100:
            said = tr("Checking {name}: {percent}%", name=under_way.name, percent=under_way.percent)
        else:
            said = tr("Adding the games of {name}…", name=under_way.name)
        ui.text(said, words, BODY, align="centre")
        ui.progress(bar, under_way.fraction_read)
        ui.remark(remark, tr("You can go back and play meanwhile."))
