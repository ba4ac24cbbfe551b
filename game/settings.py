"""What the player has chosen."""

from dataclasses import dataclass, field, fields
from typing import TypeVar

from game.rules.game import DAILY, ID, Game
from game.rules.modes import Mode
from solver.analysis.difficulty import DIFFICULTIES, KLOTSKI, TRAFFIC, TRAY_PARS
from solver.engines import DEFAULT_METHOD, METHODS
from solver.language import languages
from solver.tiles.paths import SLIDES_METRIC, TILES_METRIC

T = TypeVar("T")

SLIDE_SECONDS = {"off": 0.0, "fast": 0.06, "normal": 0.11, "slow": 0.2}
TEXT_SCALES = {"normal": 1.0, "large": 1.18, "largest": 1.36}
PICTURES = ("dusk", "orbits", "reef")
EARNED_PICTURES = (
    *("meadow", "kites", "harbour", "balloons", "railway", "town"),
    *("peaks", "crystals", "pagoda", "dunes", "forest", "fireworks"),
)
FIRST_OWN = "own"  # the one picture that a player could add before there was an album


def _one_of(*choices: T, usual: T | None = None) -> T:
    return field(default=choices[0] if usual is None else usual, metadata={"choices": choices})


@dataclass
class Settings:
    language: str = _one_of("", *languages())  # empty for the system's
    theme: str = _one_of("light", "dark", "wood", "contrast", usual="wood")
    colours: str = _one_of("fringe", "rows", "plain", "colour-blind", "split-fringe")
    animation: str = _one_of(*SLIDE_SECONDS, usual="normal")
    pointer: str = _one_of("click", "hover")  # with "click", a drag works too
    inverted_arrows: bool = _one_of(False, True)
    picture: str = _one_of("none", *PICTURES, *EARNED_PICTURES, FIRST_OWN)  # or an id in the album
    picture_numbers: bool = _one_of(True, False)
    live_distance: bool = _one_of(False, True)
    picture_crops: dict[str, list[float]] = field(default_factory=dict)  # x, y and zoom, by picture
    relaxed: bool = _one_of(False, True)  # for a child: no clock, no counter, and few keys
    search_figures: bool = _one_of(False, True)  # the details under a solution are open
    learned: list[str] = field(default_factory=list)  # the ids of lessons
    window_size: list[int] = field(default_factory=list)  # empty until it has been resized
    text_size: str = _one_of(*TEXT_SCALES)
    reduced_motion: bool = _one_of(False, True)
    focus_view: bool = _one_of(False, True)
    straight_slides: bool = _one_of(False, True)  # count U3 as one move
    splits: str = _one_of("rows", "fringe")
    follow_seconds: float = _one_of(1.0, 1.5, 2.0, 3.0, 4.0, 6.0, usual=2.0)  # for each step
    session: str = ""  # when the present one was started
    keys: dict[str, str] = field(default_factory=dict)  # by command, where they are not the default
    sound: bool = _one_of(True, False)
    method: str = _one_of(*METHODS, usual=DEFAULT_METHOD)
    difficulty: str = _one_of(*DIFFICULTIES)
    traffic_difficulty: str = _one_of(*TRAY_PARS[TRAFFIC])
    klotski_difficulty: str = _one_of(*TRAY_PARS[KLOTSKI])

    @property
    def slide_seconds(self) -> float:
        return 0 if self.reduced_motion else SLIDE_SECONDS[self.animation]

    @property
    def is_speed_solving(self) -> bool:
        return self.focus_view and self.pointer == "hover" and bool(self.keys)

    def difficulty_for(self, kind: str) -> str:
        """That of the next fresh tray of a kind."""
        return self.traffic_difficulty if kind == TRAFFIC else self.klotski_difficulty

    def metric_for(self, mode: Mode, difficulty: str) -> str:
        """What such a game is counted in. The daily's par is in moves for everyone."""
        allowed = mode.may_count_slides and difficulty != DAILY
        return SLIDES_METRIC if allowed and self.straight_slides else TILES_METRIC

    def relaxes(self, game: Game) -> bool:
        return self.relaxed and not game.origin.is_shared

    def focuses_on(self, mode: Mode) -> bool:
        """Whether the focus view is on for that mode. One with no clock has no use for it."""
        return self.focus_view and not self.relaxed and mode.has_clock


CHOICES = {each.name: each.metadata.get("choices", ()) for each in fields(Settings)}


def _is_crop(value: object) -> bool:
    spans = (0, 1), (0, 1), (1, 4)
    if not isinstance(value, list) or len(value) != len(spans):
        return False
    pairs = zip(value, spans, strict=True)
    return all(type(v) in (int, float) and low <= v <= high for v, (low, high) in pairs)


def is_valid(name: str, value: object) -> bool:
    if name == "window_size":
        sides = value if isinstance(value, list) and len(value) in (0, 2) else [None]
        return all(type(side) is int and 0 < side < 100_000 for side in sides)
    if name == "session":
        return isinstance(value, str)
    if name == "keys":
        return isinstance(value, dict) and all(isinstance(keys, str) for keys in value.values())
    if name == "learned":
        return isinstance(value, list) and all(isinstance(id, str) for id in value)
    if name == "picture_crops":
        return isinstance(value, dict) and all(map(_is_crop, value.values()))
    if name == "picture" and isinstance(value, str) and ID.fullmatch(value):
        return True
    return any(type(value) is type(choice) and value == choice for choice in CHOICES[name])
