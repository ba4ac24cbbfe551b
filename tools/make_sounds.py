"""Synthesises the files in assets/sounds. Run it with `python -m tools.make_sounds`."""

import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import numpy.typing as npt

Samples = npt.NDArray[np.float64]

RATE = 22050
FOLDER = Path(__file__).parents[1] / "assets" / "sounds"


def struck(seconds: float, modes: Sequence[tuple[float, float, float]], attack: float) -> Samples:
    """Something hit softly. Each mode has a pitch, a strength and a time to die away."""
    t = np.arange(round(seconds * RATE)) / RATE
    waves = [level * np.sin(2 * np.pi * hz * t) * np.exp(-t / decay) for hz, level, decay in modes]
    return np.asarray(np.sum(waves, axis=0) * (1 - np.exp(-t / attack)))


def _rustle(samples: int, dullness: int) -> Samples:
    noise = np.random.default_rng(15).normal(size=samples)
    return np.asarray(np.convolve(noise, np.hanning(dullness), "same"), np.float64)


def slide() -> Samples:
    """A small wooden block. It is over before the next, even at ten a second."""
    modes = [(210, 0.5, 0.014), (520, 1.0, 0.011), (1130, 0.4, 0.006), (1890, 0.15, 0.003)]
    knock = struck(0.08, modes, 0.0008)
    rustle = _rustle(len(knock), 9)
    return np.asarray(knock + 0.06 * rustle * np.exp(-np.arange(len(knock)) / (0.005 * RATE)))


def big() -> Samples:
    """A heavy piece: a short scrape, and a low knock."""
    knock = struck(0.16, [(118, 1.0, 0.03), (265, 0.8, 0.02), (610, 0.25, 0.01)], 0.002)
    return np.asarray(knock + 0.1 * _rustle(len(knock), 25) * np.linspace(1, 0, len(knock)) ** 3)


def blocked() -> Samples:
    """Two dull taps."""
    tap = struck(0.06, [(150, 1.0, 0.012), (310, 0.35, 0.007)], 0.0015)
    return np.concatenate([tap, 0.55 * tap])


def leave() -> Samples:
    """A soft rush, with a note that rises through it."""
    t = np.arange(round(0.5 * RATE)) / RATE
    swell = np.sin(np.pi * t / t[-1]) ** 2
    note = np.sin(2 * np.pi * (262 * t + 262 * t**2))
    return np.asarray(swell * (0.12 * _rustle(len(t), 21) + 0.5 * note))


def star() -> Samples:
    """A small bell. It is over before the next star comes."""
    return struck(0.27, [(783.99, 1.0, 0.09), (1568, 0.3, 0.05), (2352, 0.08, 0.03)], 0.002)


def win() -> Samples:
    """A rising major chord, as on a marimba."""
    chime = np.zeros(round(1.4 * RATE))
    for number, hz in enumerate((392.0, 523.25, 659.26, 783.99)):
        start = round(number * 0.09 * RATE)
        modes = [(hz, 1.0, 0.3), (2 * hz, 0.18, 0.16), (4 * hz, 0.07, 0.05)]
        chime[start:] += struck(1.4, modes, 0.003)[: len(chime) - start]
    return chime


def save(name: str, samples: Samples, peak: float) -> None:
    # Silent at both ends, or it would click.
    fade = np.interp(np.linspace(0, 1, len(samples)), (0, 0.004, 0.7, 1), (0, 1, 1, 0))
    faded = samples * fade
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((faded / np.abs(faded).max() * peak * 32767).astype(np.int16).tobytes())


if __name__ == "__main__":
    save("slide", slide(), 0.2)
    save("big", big(), 0.24)
    save("blocked", blocked(), 0.14)
    save("leave", leave(), 0.16)
    save("star", star(), 0.18)
    save("win", win(), 0.3)
