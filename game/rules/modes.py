"""The ways to play. A mode is a small class here, and its place in MODES."""

from collections.abc import Sequence
from dataclasses import replace

from game.rules.clock import clock_face
from game.rules.history import History
from solver.board import Board, Size
from solver.language import phrase, tr
from solver.tiles.goals import preset

MARATHON_BOARDS = 10
DIFFICULTY_NAMES = {
    "random": phrase("Random"),
    "easy": phrase("Easy"),
    "medium": phrase("Medium"),
    "hard": phrase("Hard"),
    "daily": phrase("Daily"),
}


class Mode:
    """The classic game. The other modes change some of its answers."""

    id = "classic"
    label = phrase("Classic")
    about = phrase("Solve one board, against the clock.")

    # What is dealt.

    is_dealt = True  # its boards come from the dealer, so another like it can follow
    board_counts = range(0)  # those that the player may choose from
    is_run = False  # several fully shuffled boards, on one clock

    def goals(self, goal: Board, boards: int) -> list[Board]:
        return [goal]

    def name(self, size: Size, difficulty: str, boards: int) -> str:
        named = tr(DIFFICULTY_NAMES.get(difficulty, difficulty))
        if self is CLASSIC:
            return tr("{difficulty} {size}", difficulty=named, size=size)
        if difficulty == "random":
            return tr("{mode} {size}", mode=tr(self.label), size=size)
        return tr("{mode} {size} ({difficulty})", mode=tr(self.label), size=size, difficulty=named)

    # How it finishes.

    def ends_at_goal(self, by_player: bool) -> bool:
        return True

    # How it is scored.

    scored_by = "seconds"  # the column of the records that its averages are of

    def scored(self, history: History) -> History:
        """What counts of a finished game."""
        return history

    def score_words(self, score: float, hundredths: bool = True) -> str:
        return clock_face(score, hundredths)

    def split_names(self, sizes: Sequence[Size]) -> list[str]:
        """A name for each board, if the time is split by boards."""
        return []

    # What is on offer. The session and the screens ask these, and never which mode it is.

    has_clock = True
    has_par = False
    offers_pause = True
    offers_guide = True
    offers_review = True
    offers_distance = True
    offers_searches = True  # the other methods, their race and their figures
    may_count_slides = True  # or else its metric is always single tiles
    retries_are_free = False

    def hides_tiles(self, under_way: bool) -> bool:
        return False


class Relay(Mode):
    id = "relay"
    label = phrase("Relay")
    is_run = True
    about = phrase("Solve every square size from this one down to 2×2, on one clock.")

    def goals(self, goal: Board, boards: int) -> list[Board]:
        return [preset(Size(side, side)) for side in range(min(goal.size), 1, -1)]

    def split_names(self, sizes: Sequence[Size]) -> list[str]:
        return list(map(str, sizes))


class Marathon(Mode):
    id = "marathon"
    label = phrase("Marathon")
    is_run = True
    about = phrase("Solve many boards of this size, on one clock.")
    board_counts = range(2, 101)

    def goals(self, goal: Board, boards: int) -> list[Board]:
        return [goal] * boards

    def name(self, size: Size, difficulty: str, boards: int) -> str:
        return tr("Marathon {size}, {boards} boards", size=size, boards=boards)

    def split_names(self, sizes: Sequence[Size]) -> list[str]:
        return [tr("Board {number}", number=number) for number in range(1, len(sizes) + 1)]


class Blind(Mode):
    id = "blind"
    label = phrase("Blind")
    about = phrase(
        "Study the board. The tiles go blank at your first move, and you say when you are done."
    )
    offers_guide = False

    def ends_at_goal(self, by_player: bool) -> bool:
        return not by_player

    def hides_tiles(self, under_way: bool) -> bool:
        return under_way


class Fewest(Mode):
    id = "fewest"
    label = phrase("Fewest moves")
    scored_by = "moves"
    about = phrase("There is no clock, and undo is free. Only your final line counts.")
    has_clock = False
    may_count_slides = False

    def scored(self, history: History) -> History:
        return replace(history, full_path=history.made, times=[])

    def score_words(self, score: float, hundredths: bool = True) -> str:
        return f"{round(score, 2):g}"


class Journey(Fewest):
    """The mode of every level. It is not among those that can be chosen."""

    id = "level"
    label = phrase("Level")
    is_dealt = False
    has_par = True
    offers_pause = False
    offers_guide = False
    offers_review = False
    offers_distance = False
    offers_searches = False
    retries_are_free = True


CLASSIC = Mode()
JOURNEY = Journey()
MODES = {mode.id: mode for mode in (CLASSIC, Relay(), Marathon(), Blind(), Fewest())}
