"""From a whole screenshot or photo to the board that it shows, and what needs checking."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from solver.board import Board, Size
from solver.errors import InvalidBoardError
from solver.language import phrase, tr
from solver.pictures import pieces
from solver.pictures.assembling import Arrangement, assemble, assemble_numbered
from solver.pictures.finding import Found, find_boards, size_within
from solver.pictures.frame import Frame, Point
from solver.pictures.numbers import Numbers
from solver.puzzle.goals import preset
from solver.puzzle.puzzle import Puzzle

NO_PUZZLE = phrase(
    "No puzzle was found in the image. If it has one, crop the image to it and give --size."
)
_MOST_FRAMES = 6  # whose numbers are read
_MOST_PICTURES = 3  # frames whose pieces are put together
_LEAST_BELIEF = 0.45
_FIRM_BELIEF = 0.8
# The less a frame is believed, the clearer its seams must be. Ordinary pictures reach about 2.
_SEAMS_NEEDED = {_FIRM_BELIEF: 4.0, 0.88: 0.0}
_SQUARE = 0.1  # what being square adds to the belief in a board, since nearly all are
_RIVAL_BELIEF = 0.2  # a frame this far behind the likeliest is hardly worth reading
_GOOD_SEAM = 0.8  # the mean cost of one
_NUMBERS_LEAD, _PICTURE_LEAD = 4.0, 0.3  # that a firm reading has over any other


@dataclass(frozen=True)
class NumberReading:
    frame: Frame
    numbers: Numbers
    firm: bool = True  # nothing speaks against the frame
    given_goal: Board | None = None

    @property
    def puzzle(self) -> Puzzle:
        """Towards the usual goal, unless only the one with the blank first can be reached."""
        usual = [preset(self.frame.size, name) for name in ("blank-last", "blank-first")]
        goals = [self.given_goal] if self.given_goal else usual
        puzzles = [Puzzle(self.numbers.board, goal) for goal in goals]
        return next((puzzle for puzzle in puzzles if puzzle.solvable()), puzzles[0])

    @property
    def as_expected(self) -> bool:
        """Whether it can reach the goal that was given, or else the usual one."""
        return Puzzle(self.numbers.board, self.given_goal or preset(self.frame.size)).solvable()

    @property
    def doubtful(self) -> frozenset[int]:
        """The cells to check."""
        suspects = () if self.as_expected else self.numbers.suspects()
        return self.numbers.doubtful or frozenset(suspects)

    def towards(self, goal: Board) -> "NumberReading":
        return replace(self, given_goal=goal)


@dataclass(frozen=True)
class PictureReading:
    frame: Frame
    pieces: Sequence[Image.Image]
    arrangement: Arrangement
    firm: bool = True  # nothing speaks against the frame, and the pieces fit well
    given_goal: Board | None = None

    @property
    def puzzle(self) -> Puzzle:
        """If the best fit cannot be solved, it is taken to have two pieces mixed up."""
        found = self.arrangement
        mended = found.solvable() or found.swapped(*found.suspects())
        return mended.towards(self.given_goal) if self.given_goal else mended.puzzle

    @property
    def as_expected(self) -> bool:
        return self.arrangement.solvable() is not None

    @property
    def doubtful(self) -> frozenset[int]:
        found = self.arrangement
        places = found.doubtful if self.as_expected else found.suspects()
        return frozenset(found.order[place] for place in places)

    def towards(self, goal: Board) -> "PictureReading":
        return replace(self.again(home=goal.blank), given_goal=goal)

    def again(
        self, blank: int | None = None, home: int | None = None, finished: Image.Image | None = None
    ) -> "PictureReading":
        """Put together afresh, now that more is known."""
        blank = self.arrangement.blank if blank is None else blank
        return replace(
            self, arrangement=assemble(self.pieces, self.frame.size, blank, finished, home)
        )


Reading = NumberReading | PictureReading


def is_sure(reading: Reading) -> bool:
    return reading.firm and reading.as_expected and not reading.doubtful


def read(image: Image.Image, size: Size | None = None) -> Reading:
    """Raises InvalidBoardError if there is no puzzle."""
    boards = find_boards(image, size)[:_MOST_FRAMES]
    if size:  # it may be too plain to be found, and fill the image
        boards.append(Found(Frame.whole(image, size), 0, np.zeros(size.cells)))
    if not boards:
        raise InvalidBoardError(tr(NO_PUZZLE))
    if numbered := _best_numbers(image, boards, size):
        return _helped_by_picture(image, numbered) if numbered.numbers.doubtful else numbered
    return _best_picture(image, boards)


def read_within(image: Image.Image, corners: Sequence[Point]) -> Reading | None:
    """The board whose corners the player has marked, if one is there."""
    if not (size := size_within(image, Frame.of(corners, Size(1, 1)).checked())):
        return None
    numbered = _any_way_up(image, frame := Frame.of(corners, size))
    return numbered if numbered.numbers.are_shown else read_picture(image, frame)


def read_numbers(image: Image.Image, frame: Frame) -> NumberReading:
    return NumberReading(frame, Numbers.read(image, frame.checked()))


def read_picture(image: Image.Image, frame: Frame) -> PictureReading:
    parts = pieces.cut(image, pieces.snapped(image, frame.checked()))
    found = assemble(parts, frame.size, int(pieces.plainness(parts).argmax()))
    return PictureReading(frame, parts, found, firm=found.misfit < _GOOD_SEAM)


def _any_way_up(image: Image.Image, frame: Frame, size: Size | None = None) -> NumberReading:
    best = read_numbers(image, frame)
    for turned in map(frame.turned, (1, 3, 2)):
        if not best.numbers.are_clear and size in (None, turned.size):
            best = max(best, read_numbers(image, turned), key=lambda each: each.numbers.evidence)
    return best


def _best_numbers(
    image: Image.Image, boards: list[Found], size: Size | None
) -> NumberReading | None:
    """The likeliest frame's numbers count even if they cannot be made out."""
    first = _any_way_up(image, boards[0].frame, size)
    quarters = next(n for n in range(4) if boards[0].frame.turned(n) == first.frame)
    if not first.numbers.are_shown:  # then it says nothing of which way is up
        quarters = 0
    least = boards[0].belief - _RIVAL_BELIEF if first.numbers.are_clear else 0
    others = [(b.frame.turned(quarters), b.belief) for b in boards[1:] if b.belief >= least]
    trials = [(first, boards[0].belief)]
    trials += [(read_numbers(image, f), belief) for f, belief in others if size in (None, f.size)]

    def worth(reading: NumberReading, belief: float) -> float:
        """A small board, or one in order, is likelier to be a preview than the game."""
        standing = np.log(reading.frame.area) - (reading.puzzle.start == reading.puzzle.goal)
        return float(reading.numbers.evidence + 20 * belief + 3 * standing)

    numbered = [
        (worth(reading, belief), reading)
        for reading, belief in trials
        if reading.numbers.are_shown and (reading is first or reading.numbers.evidence > 0)
    ]
    if not numbered:
        return None
    most, best = max(numbered, key=lambda trial: trial[0])
    rivals = [value for value, other in numbered if other.numbers.board != best.numbers.board]
    return replace(best, firm=max(rivals, default=-np.inf) < most - _NUMBERS_LEAD)


def _helped_by_picture(image: Image.Image, reading: NumberReading) -> NumberReading:
    """If the tiles carry a picture too, that may settle numbers which are hard to make out."""
    numbers = reading.numbers
    with suppress(InvalidBoardError):
        parts = pieces.cut(image, pieces.snapped(image, reading.frame))
        found = assemble_numbered(parts, numbers.size, numbers.board.blank, numbers.costs)
        if found.misfit < _GOOD_SEAM:
            numbers = numbers.leaning_to(found.puzzle.start)
    return replace(reading, numbers=numbers)


def _best_picture(image: Image.Image, boards: list[Found]) -> PictureReading:
    likely = sorted((b for b in boards if b.belief > _LEAST_BELIEF), key=_standing, reverse=True)
    likely = [each for each in likely if _standing(each) > _standing(likely[0]) - _RIVAL_BELIEF]
    trials = list[tuple[float, PictureReading]]()
    fault = InvalidBoardError(tr(NO_PUZZLE))
    for found in [*likely[:_MOST_PICTURES], *(each for each in boards if not each.belief)]:
        try:
            trials += _pictures(image, found)
        except InvalidBoardError as error:
            fault = fault if found.belief else error
    if not trials:
        raise fault
    least, best = min(trials, key=lambda trial: trial[0])
    rivals = [cost for cost, other in trials if other.puzzle != best.puzzle]
    return replace(best, firm=best.firm and min(rivals, default=np.inf) > least + _PICTURE_LEAD)


def _standing(found: Found) -> float:
    """The whole image is the player's own word for the frame, and so is as good as any."""
    width, height = found.frame.size
    return (found.belief or 1) + (_SQUARE if width == height else 0)


def _is_hardly_shuffled(arrangement: Arrangement) -> bool:
    """Whether most pieces that belong side by side already lie so."""
    order = np.reshape(arrangement.order, arrangement.size[::-1])
    across, down = np.diff(order, axis=1) == 1, np.diff(order, axis=0) == arrangement.size.width
    return bool(across.sum() + down.sum() > (across.size + down.size) / 2)


def _pictures(image: Image.Image, found: Found) -> Iterator[tuple[float, PictureReading]]:
    """A reading, with its cost, for each cell that may be the blank."""
    frame = pieces.snapped(image, found.frame) if found.belief else found.frame
    needed = np.interp(found.belief, list(_SEAMS_NEEDED), list(_SEAMS_NEEDED.values()))
    if found.belief and needed and pieces.seam_clarity(image, frame) < needed:
        return
    parts = pieces.cut(image, frame)
    odds = (pieces.plainness(parts) + found.blanks).tolist()
    first, second = np.argsort(odds)[:-3:-1].tolist()
    pieces.check(image, frame, parts, first, strictly=not found.belief)
    for blank in [first, second] if odds[second] > odds[first] - 2 else [first]:
        arrangement = assemble(parts, frame.size, blank)
        if 0 < found.belief < _FIRM_BELIEF and _is_hardly_shuffled(arrangement):
            continue  # any picture can be cut up, and its pieces then fit where they lie
        cost = arrangement.misfit - 4 * _standing(found) + (max(odds[first], 2) - odds[blank]) / 8
        believed = not 0 < found.belief < _FIRM_BELIEF and odds[blank] > -2
        yield (
            cost,
            PictureReading(frame, parts, arrangement, believed and arrangement.misfit < _GOOD_SEAM),
        )
