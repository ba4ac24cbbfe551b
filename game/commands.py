"""Every command's id, label and default keys. Buttons, Help and messages all read this table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from solver.board import SIDES


class Command(NamedTuple):
    label: str
    keys: str = ""  # with spaces between, as `keyboard.key_name` gives them
    about: str = ""  # its tip, and its line in Help
    repeats: bool = False  # while its key is held
    icon: str = ""
    steers: bool = False  # it takes the keyboard back from the ring


# The commands of one group are on offer together, along with those of "everywhere".
GROUPS: dict[str, dict[str, Command]] = {
    "play": {
        "slide-U": Command("Slide up", "up w", steers=True),
        "slide-D": Command("Slide down", "down s", steers=True),
        "slide-L": Command("Slide left", "left a", steers=True),
        "slide-R": Command("Slide right", "right d", steers=True),
        "solve": Command("Solve", "space", "Solve from here, or pause"),
        "stop": Command("Cancel", "escape", "Stop, cancel or go back"),
        "hint": Command("Hint", "h", "Mark the best tile; again to move it"),
        "guide": Command("Guide me", "u", "Guide me, row by row"),
        "show-me": Command("Show me", "return", "Play the guide's next step"),
        "take-back": Command("Let me try", "backspace", "Take back the shown step"),
        "distance": Command("Show the distance", "l", "Show the distance from solved"),
        "undo": Command("Undo", "z ctrl+z", "Take back a move", repeats=True),
        "redo": Command("Redo", "y ctrl+y ctrl+shift+z", "Make an undone move again", repeats=True),
        "pause": Command("Pause the clock", "p", "Pause the clock and hide the board"),
        "new": Command("New", "n", "Start a new game"),
        "declare": Command("I am done", "return", "End a blind game"),
        "focus-view": Command("Focus view", "k", "Only the board and your times"),
        "hold-hover": Command(
            "Hold off hovering", "leftshift rightshift", "Hold it to hover without sliding"
        ),
        "next": Command("Next puzzle", "return"),
        "restart": Command("Restart, for practice", "r", "Start this board again"),
        "bring-back": Command("Bring back the last game", "b", "Return to an unfinished game"),
        "review": Command("Review", "v", "Review a finished game"),
        "copy": Command("Copy the board", "ctrl+c", "Copy the board as text"),
        "copy-solution": Command(
            "Copy the solution", "ctrl+shift+c", "Copy the solution as directions"
        ),
        **{f"size-{side}": Command(f"{side}×{side}", str(side % 10)) for side in SIDES},
    },
    "playback": {
        "to-start": Command("To the start", "home", "Jump to a solution's start", icon="start"),
        "step-back": Command("Step back", ",", "Step a solution back", True, "back"),
        "step-forward": Command("Step forward", ".", "Step a solution forward", True, "forward"),
        "to-end": Command("To the end", "end", "Jump to a solution's end", icon="end"),
        "slower": Command("Slower", "- _", "Play it slower", icon="minus"),
        "faster": Command("Faster", "+ =", "Play it faster", icon="plus"),
    },
    "everywhere": {
        "back": Command("Back", "escape"),
        "paste": Command("Paste", "ctrl+v", "Paste a board or directions"),
        "chooser": Command("New game", "g", "Any size, or an unfinished game"),
        "journey": Command("Journey", "m", "Levels to think out, with stars to earn"),
        "learn": Command("Learn", "c", "A short course on how to solve it"),
        "daily": Command("Daily", "j", "A new puzzle every day"),
        "menu": Command("Menu", "f10", "Everything else", icon="menu"),
        "picture": Command("Picture", "i", "Play with a picture"),
        "elsewhere": Command(
            "Solve a puzzle from elsewhere", "x", "Solve a puzzle from a screenshot"
        ),
        "follow": Command("Follow on a real puzzle", "ctrl+f", "Follow a solution, for no record"),
        "editor": Command("Edit a board", "e", "Set up your own board and goal"),
        "step-through": Command("Watch BFS step by step", "ctrl+b", "Watch BFS search your board"),
        "search": Command("Race the searches", "f", "Race the search methods"),
        "records": Command("Records", "t", "Your bests and past games"),
        "settings": Command("Settings", "o", "Theme, colours, sound and feel"),
        "full-screen": Command("Full screen", "f11", "Fill the screen, or stop filling it"),
        "help": Command("Help", "f1 ?", "How to play, and every key"),
    },
    "chooser": {"start": Command("Start", "return n space")},
    "editor": {
        "play-draft": Command("Play", "return"),
        "end-number": Command("End the number", "space , / tab"),
        "erase": Command("Erase", "backspace"),
        "type-blank": Command("Type the blank", "_ - x .", steers=True),
        **{f"type-{digit}": Command(f"Type {digit}", digit, steers=True) for digit in "0123456789"},
        **{f"cursor-{way}": Command(way.title(), way) for way in ("left", "right", "up", "down")},
    },
    "learn": {
        "go-on": Command("Go on", "space return"),
        "hold": Command("Pause", "p"),
        "watch": Command("Watch again", "r"),
    },
    "focus": {
        "later-solves": Command("Later solves", "pageup", repeats=True),
        "earlier-solves": Command("Earlier solves", "pagedown", repeats=True),
    },
    "journey": {
        "earlier-chapter": Command("Earlier chapter", "pageup"),
        "later-chapter": Command("Later chapter", "pagedown"),
    },
    "daily": {
        "play-day": Command("Play", "return"),
        "share": Command("Copy result", "ctrl+c"),
        "earlier-month": Command("Earlier month", "pageup", icon="back"),
        "later-month": Command("Later month", "pagedown", icon="forward"),
    },
    "elsewhere": {
        "confirm": Command("Go on", "return"),
        "it-is-right": Command("That tile is right", "space"),
        **{
            f"corner-{way}": Command(f"Move the corner {way}", way, repeats=True, steers=True)
            for way in ("left", "right", "up", "down")
        },
    },
    "follow": {
        "next-run": Command("Next", "space return ."),
        "previous-run": Command("Previous", "backspace ,"),
        "by-itself": Command("Go on by itself", "p"),
    },
    "picture": {
        "zoom-in": Command("Zoom in", "+ =", repeats=True),
        "zoom-out": Command("Zoom out", "- _", repeats=True),
        **{
            f"crop-{way}": Command(f"Move the picture {way}", way, repeats=True, steers=True)
            for way in ("left", "right", "up", "down")
        },
    },
    "records": {
        "newer": Command("Newer", "up pageup"),
        "older": Command("Older", "down pagedown"),
        "import": Command("Import CSV", "m"),
        "export": Command("Export CSV", "x"),
    },
    "review": {
        "toggle": Command("Play", "space"),
        "play-on": Command("Play on from here", "return"),
        "best-line": Command("Watch the best line", "b"),
    },
    "search": {
        "method": Command("Method", "m"),
        "race-yours": Command("Race on your board", "return"),
        "race-again": Command("Run again", "r"),
        "step-raced": Command("Watch BFS step by step", "b"),
    },
    "step-through": {
        "examine": Command("Step", ". right return", repeats=True),
        "unexamine": Command("Step back", ", left backspace", repeats=True, icon="back"),
        "ranks": Command("Cantor rank", "k", "Show the number that each board is known by"),
        "again": Command("Again", "r"),
    },
}
COMMANDS = {id: command for group in GROUPS.values() for id, command in group.items()}
_FIXED = ("back", "stop")  # Esc is the way out of everything, choosing a key included
REBINDABLE = [
    id for group in ("play", "playback", "everywhere") for id in GROUPS[group] if id not in _FIXED
]
# On some system or other. They are never offered, and never taken with Cmd, which counts as Ctrl.
SYSTEM_KEYS = {
    *(f"ctrl+{key}" for key in ("space", "tab", "escape", "h", "m", "q", "w", "`")),
    *(f"ctrl+shift+{key}" for key in ("tab", "escape", "q", "u", "e", "3", "4", "5", "/")),
    *(f"alt+{key}" for key in ("space", "tab", "escape", "f2", "f4", "`")),
}
_bindings: dict[str, str] = {}  # the player's, where they differ
_key_caps: dict[str, str] = {}  # what this keyboard has printed on a key, where that differs

_SHOWN_AS = {"escape": "Esc", "return": "Enter", "-": "−", "leftshift": "Shift"}


def keys_of(id: str) -> list[str]:
    return _bindings.get(id, COMMANDS[id].keys).split() if id else []


def use_bindings(bindings: Mapping[str, str]) -> None:
    _bindings.clear()
    _bindings.update(bindings)


def use_key_caps(caps: Mapping[str, str]) -> None:
    _key_caps.clear()
    _key_caps.update(caps)


def clashes(id: str, key: str) -> list[str]:
    """The other commands that the key does now. Some share one by design, never being both on."""
    by_design = key in COMMANDS[id].keys.split()
    return [
        other
        for other in (*REBINDABLE, *_FIXED)
        if other != id and key in keys_of(other)
        if not (by_design and key in COMMANDS[other].keys.split())
    ]


def rebound(id: str, key: str) -> dict[str, str]:
    """The bindings with the key given to this command, and taken from any that it clashes with."""
    losers = {other: " ".join(k for k in keys_of(other) if k != key) for other in clashes(id, key)}
    return _bindings | losers | {id: key}


def speed_bindings() -> dict[str, str]:
    """Space scrambles, and every other command that could cut a solve short needs Ctrl."""
    bindings = {"new": "space", "solve": "ctrl+return"}
    taken = SYSTEM_KEYS | {key for command in COMMANDS.values() for key in command.keys.split()}
    for id in REBINDABLE:
        if not (id in bindings or id in GROUPS["playback"] or id.startswith("slide-")):
            keys = COMMANDS[id].keys.split()
            safe = [key for key in keys if len(key) > 1]
            moved = (f"{held}+{keys[0]}" for held in ("ctrl", "ctrl+shift", "alt"))
            bindings[id] = " ".join(safe) or next(key for key in moved if key not in taken)
    return bindings


def shown(key: str) -> str:
    key = _key_caps.get(key) or key.replace("ctrl", _key_caps.get("ctrl", "ctrl"))
    return "+".join(_SHOWN_AS.get(part) or part.title() for part in key.split("+"))


def first_key(id: str) -> str:
    return "".join(map(shown, keys_of(id)[:1]))


def key_for(id: str) -> str:
    """How a message names a command: by its key, or as its button does if it has none."""
    return first_key(id) or f"“{COMMANDS[id].label}”"


@dataclass(frozen=True)
class Action:
    """Something that can be done now. One with no id is only a button."""

    label: str
    run: Callable[[], object]
    enabled: bool = True
    icon: str = ""
    about: str = ""
    id: str = ""
    repeats: bool = False

    @property
    def key(self) -> str:
        return first_key(self.id)

    @property
    def tip(self) -> str:
        words = self.about or (self.label if self.icon or self.key else "")
        return f"{words} ({self.key})" if self.key else words


Actions = dict[str, Action]


def action(id: str, run: Callable[[], object], enabled: object = True, label: str = "") -> Action:
    """A command, joined to what it does on this screen."""
    command = COMMANDS[id]
    return Action(
        label or command.label, run, bool(enabled), command.icon, command.about, id, command.repeats
    )


def by_id(*actions: Action) -> Actions:
    return {each.id: each for each in actions}


def bound_to(key: str, actions: Iterable[Action]) -> Action | None:
    return next((each for each in actions if each.enabled and key in keys_of(each.id)), None)
