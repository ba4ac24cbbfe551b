"""A game's stopwatch."""

from dataclasses import dataclass


@dataclass
class Clock:
    banked: float = 0.0
    running_since: float | None = None

    def read(self, now: float) -> float:
        return self.banked + (0 if self.running_since is None else now - self.running_since)

    def run(self, running: bool, now: float) -> None:
        self.banked = self.read(now)
        self.running_since = now if running else None


def to_the_millisecond(seconds: float) -> str:
    """A time as speed-solvers write it: 5.000, or 1:05.000."""
    minutes, rest = divmod(round(seconds * 1000), 60_000)
    return f"{minutes}:{rest / 1000:06.3f}" if minutes else f"{rest / 1000:.3f}"


def split_time(seconds: float) -> str:
    """A part of a solve: 1.42, or from a minute on, 1:05."""
    return f"{seconds:.2f}" if round(seconds, 2) < 60 else clock_face(round(seconds), False)


def clock_face(seconds: float, hundredths: bool = True) -> str:
    whole, fraction = divmod(int(seconds * 100 + 1e-6), 100)
    minutes, whole = divmod(whole, 60)
    if minutes >= 60:
        return f"{minutes // 60}:{minutes % 60:02}:{whole:02}"
    return f"{minutes}:{whole:02}" + (f".{fraction:02}" if hundredths else "")
