"""From a whole screenshot or photo to the board that it shows, and what needs checking."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np
from PIL import Image

from solver.board import Board, Size, in_order_with_blank_at
from solver.errors import InvalidBoardError
from solver.language import phrase, tr
from solver.pictures import look_alikes, pieces
from solver.pictures.assembling import Arrangement, assemble, assemble_numbered
from solver.pictures.finding import Found, by_place, find_boards, size_within
from solver.pictures.frame import Floats, Frame, Point
from solver.pictures.gaps import gap_odds
from solver.pictures.numbers import Numbers
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle

NO_PUZZLE = phrase(
    "No puzzle was found in the image. If it has one, crop the image to it and give --size."
)
_NO_GAP = phrase("The board in the image has no gap, so it is no sliding puzzle.")
_MOST_FRAMES = 6  # whose numbers are read
_MOST_PICTURES = 3  # frames whose pieces are put together
_MOST_TILES_A_SIDE = 6  # of a picture whose small numbers are sought
_LEAST_BELIEF = 0.45
_TOYS_BELIEF = 0.7  # the least, for a picture that is not shuffled at all
_FIRM_BELIEF = 0.8
# The less a frame is believed, the clearer its seams must be. Ordinary pictures reach about 2.
_SEAMS_NEEDED = {_FIRM_BELIEF: 4.0, 0.88: 0.0}
_SQUARE = 0.1  # what being square adds to the belief in a board, since nearly all are
_RIVAL_BELIEF = 0.2  # a frame this far behind the likeliest is hardly worth reading
# The mean cost of a seam. A board is odd if it seems to have no gap, or is long and narrow.
_GOOD_SEAM, _FAIR_SEAM = 0.8, 2.0
_NO_PICTURE, _NO_ODD_PICTURE = 3.5, 2.2
_SURE_GAP = 0.97
_RIVAL_GAP = 6.0  # in log odds: a cell this far behind the likeliest is not the gap
_NUMBERS_LEAD, _PICTURE_LEAD = 4.0, 0.3  # that a firm reading has over any other


@dataclass(frozen=True)
class NumberReading:
    frame: Frame
    numbers: Numbers
    firm: bool = True  # nothing speaks against the frame
    given_goal: Board | None = None

    @property
    def expected_goal(self) -> Board:
        """The one that was given, or else the one with the gap in place of the missing number."""
        size = self.frame.size
        return self.given_goal or in_order_with_blank_at(
            (self.numbers.missing or size.cells) - 1, size
        )

    @property
    def puzzle(self) -> TilePuzzle:
        """Towards the expected goal, unless only the one with the blank first can be reached."""
        goals = [self.expected_goal]
        if not (self.given_goal or self.numbers.missing):
            goals.append(preset(self.frame.size, "blank-first"))
        puzzles = [TilePuzzle(self.numbers.board, goal) for goal in goals]
        return next((puzzle for puzzle in puzzles if puzzle.solvable()), puzzles[0])

    @property
    def as_expected(self) -> bool:
        return TilePuzzle(self.numbers.board, self.expected_goal).solvable()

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
    gap_odds: Floats = field(repr=False, compare=False)  # by cell
    firm: bool = True  # nothing speaks against the frame
    knows_gap: bool = True
    given_goal: Board | None = None
    is_recognised: bool = False  # as a finished picture that the player has kept

    @property
    def fits_well(self) -> bool:
        """A gap that belongs in an unusual corner is more often a sign of a rolled picture."""
        found = self.arrangement
        is_usual = found.home in (0, found.size.cells - 1) or self.given_goal is not None
        return self.is_recognised or (self.knows_gap and is_usual and found.misfit < _GOOD_SEAM)

    @property
    def puzzle(self) -> TilePuzzle:
        """That of the best fit, which may be unsolvable, since some games deal such boards."""
        found = self.arrangement.solvable() or self.arrangement
        return found.towards(self.given_goal) if self.given_goal else found.puzzle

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
        knows_gap = self.knows_gap or blank is not None
        blank = self.arrangement.blank if blank is None else blank
        found = assemble(self.pieces, self.frame.size, blank, finished, home)
        return replace(self, arrangement=found, knows_gap=knows_gap, is_recognised=False)


Reading = NumberReading | PictureReading


def is_sure(reading: Reading) -> bool:
    if isinstance(reading, PictureReading) and not reading.fits_well:
        return False
    return reading.firm and reading.as_expected and not reading.doubtful


def read(image: Image.Image, size: Size | None = None) -> Reading:
    """The likeliest board, which is never sure if there is another. Raises InvalidBoardError if
    there is no puzzle."""
    first, *others = read_all(image, size)
    return replace(first, firm=False) if others else first


def read_all(
    image: Image.Image,
    size: Size | None = None,
    is_wanted: Callable[[Frame], bool] = lambda frame: True,
) -> list[Reading]:
    """Every board that may be meant, the likeliest first. Raises InvalidBoardError for none."""
    places = [place for place in by_place(find_boards(image, size)) if is_wanted(place[0].frame)]
    if size:  # it may be too plain to be found, and fill the image
        whole = Found(Frame.whole(image, size), 0)
        places[:1] = [[*(places[0] if places else []), whole]]
    readings: list[Reading] = []
    fault = InvalidBoardError(tr(NO_PUZZLE))
    for place in places:
        if readings and place[0].belief < _FIRM_BELIEF:
            break
        try:
            reading = _read_place(image, place, size)
        except InvalidBoardError as error:
            fault = error if place is places[0] else fault
            continue
        if not any(reading.frame.overlaps(other.frame) for other in readings):
            readings.append(reading)
    if not readings:
        raise fault
    # Each of these leaves some out only if others remain.
    readings = [each for each in readings if is_convincing(each)] or readings[:1]
    not_ours = [each for each in readings if not look_alikes.is_our_own(image, each.frame)]
    readings = not_ours or readings
    unsolved = [each for each in readings if each.puzzle.start != each.puzzle.goal]
    readings = unsolved or readings  # a solved one is a preview of the goal
    return sorted(readings, key=lambda each: -each.frame.area)


def is_convincing(reading: Reading) -> bool:
    """Whether it is plainly a puzzle, even if some of it is in doubt."""
    if isinstance(reading, NumberReading):
        return reading.numbers.are_clear
    return reading.is_recognised or (reading.knows_gap and reading.arrangement.misfit < _FAIR_SEAM)


def _read_place(image: Image.Image, place: list[Found], size: Size | None) -> Reading:
    """`place` has the outlines that one board may have."""
    boards = [*place[:_MOST_FRAMES], *(each for each in place[_MOST_FRAMES:] if not each.belief)]
    numbered = _best_numbers(image, boards, size)
    if not (numbered and numbered.numbers.are_clear):
        numbered = _with_small_numbers(image, boards[0], numbered)
    if not numbered:
        return _best_picture(image, boards)
    numbers = numbered.numbers
    is_whole = numbered.frame.size.cells >= boards[0].frame.size.cells
    if numbers.doubtful and is_whole and (helped := _helped_by_picture(image, numbered)):
        return helped
    # A few columns of a calculator may pass for a board, so the likeliest outline has its say.
    whole = numbers if numbers.are_clear else read_numbers(image, boards[0].frame).numbers
    is_part_of_other = (
        numbered.frame.size.cells < whole.size.cells and look_alikes.is_other_numbered_grid(whole)
    )
    if is_part_of_other or look_alikes.is_other_numbered_grid(numbers):
        raise InvalidBoardError(tr(NO_PUZZLE))
    if numbers.missing > 1:  # that is rare, and a 6 may have been taken for a 9
        return replace(numbered, firm=False)
    if not numbers.has_numbered_gap:
        return numbered
    if look_alikes.is_like_the_others(image, numbered.frame, numbers.board.blank):
        raise InvalidBoardError(tr(_NO_GAP))
    return replace(numbered, firm=False)


def read_within(image: Image.Image, corners: Sequence[Point]) -> Reading | None:
    """The board whose corners the player has marked, if one is there."""
    if not (size := size_within(image, Frame.of(corners, Size(1, 1)).checked())):
        return None
    numbered = _any_way_up(image, frame := Frame.of(corners, size))
    return numbered if numbered.numbers.are_shown else read_picture(image, frame)


def read_numbers(image: Image.Image, frame: Frame) -> NumberReading:
    return NumberReading(frame, Numbers.read(image, frame.checked()))


def read_picture(image: Image.Image, frame: Frame) -> PictureReading:
    exact = pieces.snapped(image, frame.checked())
    parts = pieces.cut(image, exact)
    odds = gap_odds(image, exact)
    blank = int(odds.argmax())
    found = assemble(parts, frame.size, blank)
    return PictureReading(frame, parts, found, odds, knows_gap=_chances(odds)[blank] > _SURE_GAP)


def _chances(odds: Floats) -> Floats:
    """By cell, that it is the gap. What they lack of 1 is the chance that there is none."""
    chances: Floats = np.exp(odds - np.logaddexp.reduce([0, *odds]))
    return chances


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


def _with_small_numbers(
    image: Image.Image, found: Found, otherwise: NumberReading | None
) -> NumberReading | None:
    """The reading by small numbers on a picture's tiles, if it has those and they read better."""
    if found.belief < _FIRM_BELIEF or max(found.frame.size) > _MOST_TILES_A_SIDE:
        return otherwise
    small = Numbers.read_closely(image, found.frame)
    to_beat = max(otherwise.numbers.legible if otherwise else 0, 0.6 * small.size.cells)
    return NumberReading(found.frame, small) if small.legible > to_beat else otherwise


def _helped_by_picture(image: Image.Image, reading: NumberReading) -> NumberReading | None:
    """The reading as a picture on its tiles settles it, if they carry one that fits well."""
    numbers = reading.numbers
    goal = reading.expected_goal
    with suppress(InvalidBoardError):
        frame = pieces.snapped(image, reading.frame)
        odds = gap_odds(image, frame)
        blank = int((odds - numbers.costs[:, 0]).argmax())
        found = assemble_numbered(pieces.cut(image, frame), goal, blank, numbers.costs)
        if found.misfit < _GOOD_SEAM:
            return replace(reading, numbers=numbers.settled_as(found.towards(goal).start))
    return None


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
    if likely and not any(reading.fits_well for _, reading in trials):
        for found in _within_its_edges(image, likely[0]):
            with suppress(InvalidBoardError):
                trials += [
                    (cost, reading)
                    for cost, reading in _pictures(image, found)
                    if reading.arrangement.misfit
                    < (_FAIR_SEAM if reading.knows_gap else _GOOD_SEAM)
                    and not reading.arrangement.is_hardly_shuffled
                ]
    if not trials:
        raise fault
    least, best = min(trials, key=lambda trial: trial[0])
    rivals = [cost for cost, other in trials if other.puzzle != best.puzzle]
    has_rival = min(rivals, default=np.inf) < least + _PICTURE_LEAD
    is_likeliest = not likely or best.frame.size == likely[0].frame.size
    return replace(best, firm=best.firm and is_likeliest and not has_rival)


def _within_its_edges(image: Image.Image, found: Found) -> list[Found]:
    """Other frames for a board whose tiles have no lines between them, so that it was found only
    roughly: the upright rectangle near it, cut as it was or into as many rows as columns."""
    if not (corners := pieces.upright_outline(image, found.frame)):
        return []
    size = found.frame.size
    sizes = dict.fromkeys([size, *(Size(side, side) for side in size if side > 2)])
    return [Found(Frame.of(corners, each), found.belief) for each in sizes]


def _standing(found: Found) -> float:
    """The whole image is the player's own word for the frame, and so is as good as any."""
    width, height = found.frame.size
    return (found.belief or 1) + (_SQUARE if width == height else 0)


def _pictures(image: Image.Image, found: Found) -> Iterator[tuple[float, PictureReading]]:
    """A reading, with its cost, for each cell that may be the blank."""
    frame = pieces.snapped(image, found.frame) if found.belief else found.frame
    needed = np.interp(found.belief, list(_SEAMS_NEEDED), list(_SEAMS_NEEDED.values()))
    is_seamless = bool(found.belief and needed and pieces.seam_clarity(image, frame) < needed)
    parts = pieces.cut(image, frame)
    if found.belief and look_alikes.is_other_plain_grid(parts):
        return
    odds = gap_odds(image, frame)
    chances = _chances(odds)
    is_unlikely = 0 < found.belief < _FIRM_BELIEF
    has_clear_gap = chances.max() > _SURE_GAP
    if is_seamless and is_unlikely and not has_clear_gap:
        return
    likeliest = np.argsort(-odds)[:3].tolist()
    pieces.check(image, frame, parts, likeliest[0], strictly=not found.belief)
    for blank in [cell for cell in likeliest if odds[cell] > odds.max() - _RIVAL_GAP]:
        arrangement = assemble(parts, frame.size, blank)
        is_doubted = is_seamless or is_unlikely
        # Any picture can be cut up, and its pieces then fit where they lie. A toy has a gap too.
        is_solved_toy = has_clear_gap and arrangement.is_solved and found.belief > _TOYS_BELIEF
        may_be_whole = is_doubted or chances.max() < 0.5
        if may_be_whole and arrangement.is_hardly_shuffled and not is_solved_toy:
            continue
        if is_seamless and arrangement.misfit > (_NO_ODD_PICTURE if is_solved_toy else _GOOD_SEAM):
            return
        is_odd = chances.max() < 0.5 or max(frame.size) >= 2 * min(frame.size)
        if found.belief and arrangement.misfit > (_NO_ODD_PICTURE if is_odd else _NO_PICTURE):
            return
        cost = arrangement.misfit - 4 * _standing(found) - np.log(chances[blank]) / len(parts)
        knows_gap = bool(chances[blank] > _SURE_GAP)
        yield cost, PictureReading(frame, parts, arrangement, odds, not is_doubted, knows_gap)
