"""What happens in a game, for whoever listens: the screens, the saves and the records."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from game.rules.game import Game

E = TypeVar("E")


class Began(NamedTuple):
    game: Game
    replaced: Game | None


class Moved(NamedTuple):
    game: Game
    by_player: bool


class Ended(NamedTuple):
    """A game has ended for the first time, at its goal or as a DNF."""

    game: Game


class Events:
    def __init__(self) -> None:
        self._listeners: dict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def listen(self, event_type: type[E], listener: Callable[[E], object]) -> None:
        self._listeners[event_type].append(listener)

    def announce(self, event: object) -> None:
        for listener in self._listeners[type(event)]:
            listener(event)
