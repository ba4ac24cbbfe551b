"""My puzzles: a card for each of the player's trays and packs, or for each tray of one pack."""

import math
from functools import partial
from typing import NamedTuple

from game.commands import Action, Actions, action, by_id
from game.desktop.clipboard import copy_puzzle
from game.my_puzzles import title_of, tray_in
from game.notices import Offer
from game.rules.journey import moves_for_stars
from game.rules.scoring import stars
from game.screens.boards.tray_view import TrayView
from game.screens.maker.solvability import is_puzzle
from game.screens.own.panel import play_own
from game.screens.own.rename import LONGEST_NAME, RenameScreen
from game.screens.stack import Screen, ScreenStack
from game.storage.own_puzzles import Entry
from game.ui.box import Box, Column
from game.ui.canvas import BODY, SMALL, STRONG, TITLE
from game.ui.widgets import Hotspot, Ui
from solver import wording
from solver.engines import Request
from solver.errors import LimitError, UnsolvableError
from solver.language import plural, prose, tr
from solver.runner import run
from solver.runtime.threads import Stop
from solver.trays.packs import MOST_IN_A_PACK, Pack, read_pack
from solver.trays.puzzle import TrayPuzzle
from solver.trays.tray import Tray

_PAGE = 8
_PAR_SECONDS = 1.0  # for each card
_WORDS = Column(24, 18, 20, gap=0)


class _Card(NamedTuple):
    entry: Entry
    place: int | None  # of its tray in the entry. None for a whole pack.


class _Par(NamedTuple):
    moves: int = 0  # if a solution was found
    is_proved: bool = False  # with no moves, that there is none


def _par_of(tray: Tray, stop: Stop) -> _Par:
    try:
        answer = run(Request(TrayPuzzle(tray), time_limit=_PAR_SECONDS, threads=1), stop)
    except (LimitError, UnsolvableError) as error:
        return _Par(is_proved=isinstance(error, UnsolvableError))
    return _Par(answer.moves, answer.shortest)


class MyPuzzlesScreen(Screen):
    id = "my-puzzles"

    def __init__(self, screens: ScreenStack, at: tuple[Entry, int] | None = None) -> None:
        """`at` is an entry and one of its trays. If that is a pack, it is opened there."""
        super().__init__(screens)
        self._puzzles = self.session.my_puzzles
        self._pack = at[0] if at and at[0].is_pack else None
        self._page = at[1] // _PAGE if at else 0
        self._pars: dict[str, _Par] = {}  # by line
        self._measuring = self.new_task()
        self._is_reading = False
        self._puzzles.load()
        self.session.keeper.want_progress()

    @property
    def page(self) -> object:
        return self._pack, self._page, self._puzzles.is_loaded

    @property
    def _pages(self) -> int:
        return max(
            math.ceil(len(self._pack.lines if self._pack else self._puzzles.entries) / _PAGE), 1
        )

    def _cards(self) -> list[_Card]:
        self._page = min(self._page, self._pages - 1)
        shown = slice(self._page * _PAGE, (self._page + 1) * _PAGE)
        if pack := self._pack:
            return [_Card(pack, place) for place in range(len(pack.lines))[shown]]
        return [_Card(each, None if each.is_pack else 0) for each in self._puzzles.entries[shown]]

    def status(self) -> str | None:
        if self._pack:
            return None
        return tr(
            "Each tray that you draw or paste comes here. To make a pack, paste or drop up to "
            "{most:,}, one on each line.",
            most=MOST_IN_A_PACK,
        )

    def update(self) -> bool:
        """Find the par of each card in turn."""
        lines = (entry.lines[place] for entry, place in self._cards() if place is not None)
        for line in () if self._measuring.busy else lines:
            if line not in self._pars and (tray := tray_in(line)) and is_puzzle(tray):
                keep = partial(self._pars.__setitem__, line)
                self._measuring.start(partial(_par_of, tray), keep, partial(keep, _Par()))
                break
        return False

    # Packs.

    def take_pack(self, content: str | bytes, name: str) -> None:
        """Read it in the background. It is added even if this screen is left meanwhile."""

        def over() -> None:
            self._is_reading = False

        def read(pack: Pack) -> None:
            packs = sum(entry.is_pack for entry in self._puzzles.entries)
            title = name[:LONGEST_NAME] or tr("Pack {number}", number=packs + 1)
            self._puzzles.add(pack.lines, title, partial(added, pack))

        def added(pack: Pack, entry: Entry) -> None:
            over()
            self._open(entry if entry.is_pack else None)
            said = [
                plural("Your pack has {n} puzzle.", "Your pack has {n} puzzles.", len(pack.lines))
            ]
            if pack.repeats:
                said.append(tr("Left out {count:,} that came twice.", count=pack.repeats))
            if pack.problems:
                said += (
                    tr("Left out {count:,} that did not check.", count=len(pack.problems)),
                    pack.problems[0],
                )
            elif pack.has_guesses:
                said.append(tr("Lines with no goal were given the usual one."))
            self.session.notices.post(prose(*said))

        self._is_reading = True
        self.session.tasks.start(partial(read_pack, content), read, over)

    def _first_unsolved(self, pack: Entry) -> int:
        solved = self.session.keeper.own_bests
        return next((n for n, line in enumerate(pack.lines) if line not in solved), 0)

    def _open(self, pack: Entry | None) -> None:
        self._pack = pack
        self._turn_to(self._first_unsolved(pack) // _PAGE if pack else 0)

    # What the player can do.

    def _turn_to(self, page: int) -> None:
        self._page = min(max(page, 0), self._pages - 1)
        self._measuring.cancel()

    def _choose(self, card: _Card) -> None:
        if card.place is None:
            self._open(card.entry)
        elif (tray := tray_in(card.entry.lines[card.place])) and not is_puzzle(tray):
            self._edit(card)
        else:
            play_own(self.screens, card.entry, card.place)

    def _edit(self, card: _Card) -> None:
        tray = tray_in(card.entry.lines[card.place or 0])
        self.screens.open("tray-editor", edits_game=False, tray=tray)

    def _rename(self, entry: Entry) -> None:
        rename = partial(self._puzzles.rename, entry)
        self.screens.push(RenameScreen(self.screens, title_of(entry), rename))

    def _delete(self, entry: Entry) -> None:
        self._puzzles.delete(entry)
        words = tr("“{name}” is deleted.", name=title_of(entry))
        self.session.notices.post(words, offer=Offer("undo-edit"))

    def _undo(self) -> None:
        entry = self._puzzles.undo()
        self.session.notices.post(tr("“{name}” is back.", name=title_of(entry)))
        self._turn_to(self._puzzles.entries.index(entry) // _PAGE)

    def _show_menu(self, anchor: Box, card: _Card) -> None:
        entry, place = card
        lines = entry.lines if place is None else [entry.lines[place]]
        copy = partial(copy_puzzle, "\n".join(lines), self.session.notices)
        own = [Action(tr("Copy for a friend"), copy)]
        if place is not None:
            own.insert(0, Action(tr("Edit"), partial(self._edit, card)))
        if not self._pack:
            own.append(Action(tr("Rename"), partial(self._rename, entry)))
            own.append(Action(tr("Delete"), partial(self._delete, entry)))
        self.screens.show_menu(anchor, own)

    def actions(self) -> Actions:
        page = self._page
        is_deletion = self._puzzles.to_undo == "deletion"
        undo = tr("Undo deleting") if is_deletion else tr("Undo renaming")
        actions = by_id(
            action("previous-page", partial(self._turn_to, page - 1), page > 0),
            action("next-page", partial(self._turn_to, page + 1), page + 1 < self._pages),
            action("undo-edit", self._undo, self._puzzles.to_undo and not self._pack, undo),
        )
        if pack := self._pack:
            play = partial(play_own, self.screens, pack, self._first_unsolved(pack))
            back = action("back", partial(self._open, None))
            actions |= by_id(back, action("confirm", play, label=tr("Play")))
        return actions

    # Drawing.

    def draw(self, ui: Ui, box: Box) -> None:
        if self._is_reading or not self._puzzles.is_loaded:
            ui.remark(box, tr("Reading the puzzles…"))
            return
        actions = self.actions()
        make = Action(
            tr("Make a puzzle"), partial(self.screens.open, "tray-editor", edits_game=False)
        )
        if not (self._puzzles.entries or self._puzzles.to_undo):
            words, button = Column(48, 48).centred_rows(box.centred(min(box.w, 420), box.h))
            ui.note(words, tr("You have no puzzles of your own yet."), BODY)
            ui.button(button.centred(240, 48), make, "primary")
            return
        bar, box = box.cut_top(40, 12)
        buttons, heading = bar.cut_right(340)
        if self._pack:
            ui.text(title_of(self._pack), heading.inset(4, 0), TITLE)
        first, second = buttons.columns(1, 1)
        if actions["undo-edit"].enabled:
            ui.button(first, actions["undo-edit"])
        ui.button(second, actions["confirm"] if self._pack else make, "primary")
        if self._pages > 1:
            pager, box = box.cut_bottom(36)
            self._draw_pager(ui, pager, actions)
        ui.add(Hotspot("Cards", box, scroll=lambda by: self._turn_to(self._page - by)))
        places = box.cells(2, 4, gap=12) if ui.tall else box.cells(4, 2, gap=12)
        for card, place in zip(self._cards(), places, strict=False):
            self._draw_card(ui, place, card)

    def _draw_pager(self, ui: Ui, box: Box, actions: Actions) -> None:
        previous, box = box.cut_left(40, 16)
        following, box = box.cut_right(40)
        count, slider = box.cut_right(96, 16)
        ui.button(previous, actions["previous-page"])
        ui.slider("Page", slider, self._page, self._pages - 1, self._turn_to)
        ui.remark(count, f"{self._page + 1:,} / {self._pages:,}")
        ui.button(following, actions["next-page"])

    def _draw_card(self, ui: Ui, box: Box, card: _Card) -> None:
        entry, place = card
        title = f"{(place or 0) + 1:,}" if self._pack else title_of(entry)
        ui.clickable_card(title, box, partial(self._choose, card), group="cards")
        words, picture = box.inset(12, 10).cut_bottom(_WORDS.height)
        name, first, second = _WORDS.rows(words)
        line = entry.lines[self._first_unsolved(entry) if place is None else place]
        if tray := tray_in(line):
            TrayView(ui, picture, tray).draw_tray()
        ui.text(title, name, STRONG)
        more, _ = words.cut_bottom(36)[0].cut_right(36)
        first, second = (row.cut_right(36, 2)[1] for row in (first, second))
        if place is None:
            solved = len(self.session.keeper.own_bests.keys() & entry.lines)
            count = plural("{n} puzzle", "{n} puzzles", len(entry.lines))
            ui.text(count, first, SMALL, ui.theme.muted)
            ui.text(tr("{n:,} solved", n=solved), second, SMALL, ui.theme.muted)
        else:
            ui.text(self._par_words(line), first, SMALL, ui.theme.muted)
            self._draw_best(ui, second, line)
        menu = partial(self._show_menu, more, card)
        ui.button(more, Action(tr("More for {name}", name=title), menu, icon="menu"), "quiet")

    def _par_words(self, line: str) -> str:
        if not (tray := tray_in(line)):
            return tr("Damaged")
        if not is_puzzle(tray):
            return tr("Still being drawn")
        if (par := self._pars.get(line)) is None:
            return ""
        if not par.moves:
            return tr("Not solvable") if par.is_proved else tr("Par not known")
        return wording.par(par.moves, par.is_proved)

    def _draw_best(self, ui: Ui, box: Box, line: str) -> None:
        if not (attempts := self.session.keeper.own_bests.get(line)):
            return
        words = tr("Your best {moves}", moves=min(moves for moves, _ in attempts))
        if par := self._pars.get(line, _Par()).moves:
            earned = max(stars(moves, moves_for_stars(par), most) for moves, most in attempts)
            words = f"{words} {'★' * earned}"
        ui.text(words, box, SMALL)
