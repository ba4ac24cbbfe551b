"""Things that the player can do. Keys, buttons and the help are all made from these."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pygame

_COMMAND = "Cmd" if sys.platform == "darwin" else "Ctrl"
_SHOWN_AS = {"escape": "Esc", "return": "Enter", "-": "−"}
_SAME_AS = {"enter": "return"}


@dataclass(frozen=True)
class Action:
    label: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()  # as `key_name` gives them; the first is shown on the button
    enabled: bool = True
    icon: str = ""
    about: str = ""  # its line in the help
    repeats: bool = False  # while its key is held

    @property
    def key(self) -> str:
        return shown(self.keys[0]) if self.keys else ""


def shown(key: str) -> str:
    return _SHOWN_AS.get(key) or key.title().replace("Ctrl", _COMMAND)


def bound_to(key: str, actions: Iterable[Action]) -> Action | None:
    return next((action for action in actions if key in action.keys and action.enabled), None)


def key_name(event: pygame.event.Event) -> str:
    """Such as "z", "space", "?" or "ctrl+shift+c". Cmd counts as Ctrl."""
    name, modifiers = pygame.key.name(event.key), getattr(event, "mod", 0)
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
