"""Gives `pip install .` the game's packages from requirements.txt, so that they are listed once."""

from pathlib import Path


def game_requirements() -> list[str]:
    text = Path(__file__).with_name("requirements.txt").read_text(encoding="utf-8")
    lines = text.partition("# Its tests")[0].splitlines()
    return [line for line in lines if line[:1].isalpha()]


if __name__ == "__main__":
    from setuptools import setup

    setup(install_requires=game_requirements())
