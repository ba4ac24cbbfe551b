"""Breadth-first search one layer at a time, of any puzzle whose moves can be taken back.

A neighbour that has been seen is then in the last layer, this one or the next. Each layer is a
hash table, from a position to the one that it was reached from.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class LayeredSearch(Generic[T]):
    def __init__(self, neighbours: Callable[[T], Iterable[T]], starts: Iterable[T]) -> None:
        self._neighbours = neighbours
        self.layers: list[dict[T, T]] = [{start: start for start in starts}]

    def examine(self) -> Iterator[T]:
        """Every position that can be reached, the nearest first."""
        last: dict[T, T] = {}
        while layer := self.layers[-1]:
            following: dict[T, T] = {}
            self.layers.append(following)
            for position in layer:
                yield position
                for child in self._neighbours(position):
                    if not (child in following or child in layer or child in last):
                        following[child] = position
            last = layer

    def layer_at(self, depth: int) -> dict[T, T]:
        """Search until the layer at that depth is whole. It is empty if nothing is that far."""
        for _ in self.examine():
            if len(self.layers) > depth + 1:
                return self.layers[depth]
        return {}

    def path_to(self, position: T) -> tuple[T, ...]:
        """The positions from a start to this one, found by following the parent links back."""
        path = []
        for layer in reversed(self.layers):
            if position in layer:
                path.append(position)
                position = layer[position]
        return tuple(reversed(path))
