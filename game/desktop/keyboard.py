"""Names the keys that are pressed, and repeats one that is held."""

import sys
from collections.abc import Callable
from string import ascii_lowercase

import pygame

from game.commands import SYSTEM_KEYS

_REPEAT_DELAY = 0.35
_REPEAT_EVERY = 0.06

# A scancode is a key's position, whatever the layout. These are their names on a US keyboard.
_LETTERS = dict(enumerate(ascii_lowercase, pygame.KSCAN_A))
_DIGITS = dict(enumerate("1234567890", pygame.KSCAN_1))
_OTHERS = {pygame.KSCAN_MINUS: "-", pygame.KSCAN_COMMA: ",", pygame.KSCAN_PERIOD: "."}
_SLIDES = {position: letter for position, letter in _LETTERS.items() if letter in "wasd"}
_WITHOUT_NUM_LOCK = {
    **{"8": "up", "2": "down", "4": "left", "6": "right", "7": "home", "1": "end"},
    **{"9": "pageup", "3": "pagedown", "5": "clear", "0": "insert", ".": "delete"},
}

# Text input is off, or an input method would take the letters. So nothing says what Shift types.
# A layout is known by what it has at one position, and the first that fits says what Shift does.
_EUROPEAN = {"7": "/", "0": "=", "-": "_", ",": ";", ".": ":"}
_SHIFTED = (
    (pygame.KSCAN_Q, "a", {",": "?", ";": ".", ":": "/", "=": "+"} | {d: d for d in "0123456789"}),
    (pygame.KSCAN_MINUS, "ß", _EUROPEAN | {"ß": "?"}),  # German
    (pygame.KSCAN_MINUS, "+", _EUROPEAN | {"+": "?"}),  # Nordic
    (pygame.KSCAN_MINUS, "*", _EUROPEAN | {"*": "?", "4": "+"}),  # Turkish
    (pygame.KSCAN_BACKSLASH, "$", _EUROPEAN | {"'": "?", "1": "+"}),  # Swiss
    (pygame.KSCAN_MINUS, "'", _EUROPEAN | {"'": "?"}),  # Spanish, Italian, Portuguese, Croatian
    (pygame.KSCAN_MINUS, "ü", {",": "?", "3": "+", "6": "/", "7": "=", "-": "_"}),  # Hungarian
    (pygame.KSCAN_MINUS, "=", {",": "?", "-": "_"} | {d: d for d in "0123456789"}),  # Czech
    (pygame.KSCAN_EQUALS, "^", {"/": "?", ";": "+", "-": "="}),  # Japanese
    (pygame.KSCAN_F, "а", {"7": "?", "=": "+", "-": "_", ".": ","}),  # Cyrillic
)
_SHIFTED_OTHERWISE = {"/": "?", "=": "+", "-": "_"}
_KNOWN_BY = f"{ascii_lowercase},.;)" + "".join(mark for _, mark, _ in _SHIFTED)


def key_name(event: pygame.event.Event) -> str:
    """Such as "z", "space", "?" or "ctrl+shift+c". Cmd counts as Ctrl. A chord that belongs to the
    system, which SDL passes on all the same, has no name."""
    modifiers = getattr(event, "mod", 0)
    position = getattr(event, "scancode", 0)
    name = _label(event.key, position, modifiers)
    shift = modifiers & pygame.KMOD_SHIFT
    control = modifiers & pygame.KMOD_CTRL
    command = modifiers & pygame.KMOD_META
    alt = modifiers & pygame.KMOD_LALT
    if sum(map(bool, (control, command, alt))) > 1 or (command and sys.platform == "win32"):
        return ""
    if control or command:
        chord = f"ctrl+shift+{name}" if shift else f"ctrl+{name}"
        return "" if command and chord in SYSTEM_KEYS else chord
    if alt:
        return f"alt+{name}"
    if position in _SLIDES:
        return _SLIDES[position]
    name = _displaced_letter(name) if position else name
    if not shift or name in _LETTERS.values():
        return name
    fitting = (shifted for place, mark, shifted in _SHIFTED if _letter_at(place) == mark)
    typed = next(fitting, _SHIFTED_OTHERWISE).get(name)
    return typed or (f"shift+{name}" if name == "tab" or name.isdigit() else name)


def key_caps() -> dict[str, str]:
    """What is printed on each key whose name is something else, as W is for "z" on AZERTY."""
    caps = {name: _letter_at(position) for position, name in _SLIDES.items()}
    caps |= {_displaced_letter(letter): letter for letter in "wasd" if letter not in caps.values()}
    if _letter_at(pygame.KSCAN_MINUS) == ")":
        caps["-"] = ")"
    if sys.platform == "darwin":
        caps |= {"ctrl": "cmd", "f11": "ctrl+cmd+f"}  # there, F11 shows the desktop
        caps |= {key: key.replace("ctrl", "control") for key in SYSTEM_KEYS}
    return {name: cap for name, cap in caps.items() if name and cap not in ("", name)}


def _displaced_letter(letter: str) -> str:
    """A W, A, S or D that is elsewhere does the job of the letter that sliding has taken."""
    for _ in _SLIDES:  # on Colemak, D's place holds S, and S's place holds R
        if letter in _SLIDES.values():
            letter = _letter_at(pygame.KSCAN_A + ascii_lowercase.index(letter))
    return letter


def _label(key: int, position: int, modifiers: int) -> str:
    name = pygame.key.name(key).replace(" ", "")
    if len(name) == 3 and name[0] == "[":  # the keypad, which on a Mac has no Num Lock
        numbers = modifiers & pygame.KMOD_NUM or sys.platform == "darwin"
        return name[1] if numbers else _WITHOUT_NUM_LOCK.get(name[1], name[1])
    if position in _DIGITS:
        return _DIGITS[position]
    if position == pygame.KSCAN_MINUS and key in (ord("ß"), ord(")")):
        return "ß" if key == ord("ß") else "-"  # AZERTY's own minus is its 6
    if not (name and name.isascii()):  # Cyrillic, Greek, and so on
        return (_LETTERS | _OTHERS).get(position, "")
    return "return" if name == "enter" else name


def _letter_at(position: int) -> str:
    """What this layout has at a position. Only pygame's table of held keys knows the layout."""
    position_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    return next((c for c in _KNOWN_BY if position_of[ord(c)] == position), "")


class Keyboard:
    def __init__(self, act: Callable[[str], bool], now: Callable[[], float]) -> None:
        """`act` does what a key stands for, and says whether that is something that repeats."""
        self._act = act
        self._now = now
        self.down: dict[int, str] = {}  # the names of the keys that are down
        self._held: tuple[str, float] | None = None  # its name, and when it next repeats

    def press(self, event: pygame.event.Event) -> None:
        name = self.down[event.key] = key_name(event)
        self._act_on(name, _REPEAT_DELAY)

    def release(self, event: pygame.event.Event) -> None:
        """SDL also releases every key when the window loses the focus."""
        self._held = None
        self.down.pop(event.key, None)

    def update(self) -> bool:
        """Repeat a held key, and say whether it did."""
        if self._held is None or self._now() < self._held[1]:
            return False
        self._act_on(self._held[0], _REPEAT_EVERY)
        return True

    def _act_on(self, name: str, wait: float) -> None:
        self._held = (name, self._now() + wait) if self._act(name) else None
