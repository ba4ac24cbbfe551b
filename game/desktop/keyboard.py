"""Names the keys that are pressed, and repeats one that is held."""

from collections.abc import Callable

import pygame

_REPEAT_DELAY, _REPEAT_EVERY = 0.35, 0.06
_SAME_AS = {"enter": "return"}


def key_name(event: pygame.event.Event) -> str:
    """Such as "z", "space", "?" or "ctrl+shift+c". Cmd counts as Ctrl."""
    name, modifiers = pygame.key.name(event.key).replace(" ", ""), getattr(event, "mod", 0)
    if len(name) == 3 and name[0] == "[":  # the keypad
        name = name[1]
    typed = getattr(event, "unicode", "")
    if modifiers & (pygame.KMOD_CTRL | pygame.KMOD_META):
        return f"ctrl+shift+{name}" if modifiers & pygame.KMOD_SHIFT else f"ctrl+{name}"
    if modifiers & pygame.KMOD_LALT:
        return f"alt+{name}"
    if len(typed) == 1 and typed in "0123456789?+=-_,.":  # wherever the layout puts them
        return typed
    return _SAME_AS.get(name, name)


class Keyboard:
    def __init__(self, act: Callable[[str], bool], now: Callable[[], float]) -> None:
        """`act` does what a key stands for, and says whether that is something that repeats."""
        self._act, self._now = act, now
        self._held: tuple[str, float] | None = None  # its name, and when it next repeats

    def press(self, event: pygame.event.Event) -> None:
        self._strike(key_name(event), _REPEAT_DELAY)

    def release(self) -> None:
        """SDL also releases every key when the window loses the focus."""
        self._held = None

    def update(self) -> bool:
        """Repeat a held key, and say whether it did."""
        if self._held is None or self._now() < self._held[1]:
            return False
        self._strike(self._held[0], _REPEAT_EVERY)
        return True

    def _strike(self, name: str, wait: float) -> None:
        self._held = (name, self._now() + wait) if self._act(name) else None
