"""Every command's id, label and default keys. Buttons, Help and messages all read this table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from solver.board import SIDES
from solver.language import phrase, tr


class Command(NamedTuple):
    label: str  # empty if it is only a key
    keys: str = ""  # with spaces between, as `keyboard.key_name` gives them
    about: str = ""  # its tip, and its line in Help
    repeats: bool = False  # while its key is held
    icon: str = ""
    clears_focus: bool = False  # it takes the keyboard back from the controls' focus ring


# The commands of one group are on offer together, along with those of "everywhere".
GROUPS: dict[str, dict[str, Command]] = {
    "play": {
        "slide-U": Command(phrase("Slide up"), "up w", clears_focus=True),
        "slide-D": Command(phrase("Slide down"), "down s", clears_focus=True),
        "slide-L": Command(phrase("Slide left"), "left a", clears_focus=True),
        "slide-R": Command(phrase("Slide right"), "right d", clears_focus=True),
        "next-piece": Command(
            phrase("Next big piece"), "tab return", phrase("Choose the piece that the arrows slide")
        ),
        "previous-piece": Command(phrase("Previous big piece"), "shift+tab"),
        "solve": Command(phrase("Solve"), "space", phrase("Solve from here, or pause")),
        "stop": Command(phrase("Cancel"), "escape", phrase("Stop, cancel or go back")),
        "hint": Command(phrase("Hint"), "h", phrase("Mark the next move; again to make it")),
        "guide": Command(
            phrase("Guide me"), "u", phrase("Be shown each step, and make it yourself")
        ),
        "show-me": Command(phrase("Show me"), "return", phrase("Play the guide's next step")),
        "take-back": Command(phrase("Let me try"), "backspace", phrase("Take back the shown step")),
        "distance": Command(
            phrase("Am I on track?"), "l", phrase("See whether your moves are helping")
        ),
        "undo": Command(phrase("Undo"), "z ctrl+z", phrase("Take back a move"), repeats=True),
        "redo": Command(
            phrase("Redo"),
            "y ctrl+y ctrl+shift+z",
            phrase("Make an undone move again"),
            repeats=True,
        ),
        "pause": Command(
            phrase("Pause the clock"), "p", phrase("Pause the clock and hide the board")
        ),
        "new": Command(phrase("New"), "n", phrase("Start a new game")),
        "declare": Command(phrase("I am done"), "return", phrase("End a blind game")),
        "focus-view": Command(phrase("Focus view"), "k", phrase("Only the board and your times")),
        "hold-hover": Command(
            phrase("Hold off hovering"),
            "leftshift rightshift",
            phrase("Hold it to hover without sliding"),
        ),
        "next": Command(phrase("Next puzzle"), "return"),
        "restart": Command(phrase("Restart, for practice"), "r", phrase("Start this board again")),
        "bring-back": Command(
            phrase("Bring back the last game"), "b", phrase("Return to an unfinished game")
        ),
        "review": Command(phrase("Review"), "v", phrase("Review a finished game")),
        "copy": Command(
            phrase("Copy the puzzle"), "ctrl+c", phrase("Copy it as text, for a friend")
        ),
        "copy-solution": Command(
            phrase("Copy the solution"), "ctrl+shift+c", phrase("Copy the solution as directions")
        ),
        **{f"size-{side}": Command(f"{side}×{side}", str(side % 10)) for side in SIDES},
    },
    "playback": {
        "to-start": Command(
            phrase("To the start"), "home", phrase("Jump to a solution's start"), icon="start"
        ),
        "step-back": Command(
            phrase("Step back"), ",", phrase("Step a solution back"), True, "back"
        ),
        "step-forward": Command(
            phrase("Step forward"), ".", phrase("Step a solution forward"), True, "forward"
        ),
        "to-end": Command(
            phrase("To the end"), "end", phrase("Jump to a solution's end"), icon="end"
        ),
        "slower": Command(phrase("Slower"), "- _", phrase("Play it slower"), icon="minus"),
        "faster": Command(phrase("Faster"), "+ =", phrase("Play it faster"), icon="plus"),
    },
    "everywhere": {
        "back": Command(phrase("Back"), "escape"),
        "paste": Command(phrase("Paste"), "ctrl+v", phrase("Paste a puzzle, moves or a picture")),
        "home": Command(phrase("Home"), "f2", phrase("All that there is to do"), icon="home"),
        "chooser": Command(
            phrase("New or unfinished game"), "g", phrase("Any size, or a game that you left")
        ),
        "journey": Command(
            phrase("Journey"), "m", phrase("Levels to think out, with stars to earn")
        ),
        "learn": Command(phrase("Learn"), "c", phrase("A short course on how to solve it")),
        "daily": Command(phrase("Today's puzzles"), "j", phrase("Two new ones every day")),
        "menu": Command(phrase("Menu"), "f10", phrase("More for this game"), icon="menu"),
        "picture": Command(phrase("Photos"), "i", phrase("Play with your own, or with ours")),
        "elsewhere": Command(
            phrase("Puzzle assistant"), "x", phrase("Help with a puzzle in another game")
        ),
        "follow": Command(
            phrase("Step by step"),
            "ctrl+f",
            phrase("Follow the solution on a real puzzle, a step at a time"),
        ),
        "editor": Command(phrase("Make a puzzle"), "e", phrase("Set up your own board and goal")),
        "step-through": Command(
            phrase("Watch BFS step by step"),
            "ctrl+b",
            phrase("See how a search finds the shortest way"),
        ),
        "search": Command(
            phrase("Race the searches"), "f", phrase("See five ways of searching compete")
        ),
        "records": Command(phrase("Records"), "t", phrase("Your bests and past games")),
        "settings": Command(phrase("Settings"), "o", phrase("Theme, colours, sound and feel")),
        "full-screen": Command(
            phrase("Full screen"), "f11", phrase("Fill the screen, or stop filling it")
        ),
        "help": Command(phrase("How to play"), "f1 ?", phrase("The rules, and every key")),
    },
    "menu": {
        "ladder": Command(phrase("Need help?"), "", phrase("A hint, a guide or the solution")),
        "tray-editor": Command(phrase("Make a puzzle")),
        "my-puzzles": Command(phrase("My puzzles"), "", phrase("Those that you drew or pasted")),
        "locked-menu": Command(phrase("Menu"), "ctrl+f10"),
        "quit": Command(phrase("Quit")),
        "screen": Command(
            phrase("Watch my screen"),
            "",
            phrase("Find the other game on the screen, and follow it as you play"),
        ),
    },
    "chooser": {"start": Command(phrase("Start"), "return n space")},
    "editor": {
        "play-draft": Command(phrase("Play"), "return"),
        "end-number": Command("", "space , / tab"),
        "use-tool": Command("", "space"),
        "undo-edit": Command(phrase("Undo"), "ctrl+z", repeats=True),
        "erase": Command("", "backspace"),
        "type-blank": Command("", "_ - x .", clears_focus=True),
        **{f"type-{digit}": Command("", digit, clears_focus=True) for digit in "0123456789"},
        **{f"cursor-{way}": Command("", way) for way in ("left", "right", "up", "down")},
    },
    "my-puzzles": {
        "previous-page": Command(phrase("Previous page"), "pageup", repeats=True, icon="back"),
        "next-page": Command(phrase("Next page"), "pagedown", repeats=True, icon="forward"),
        "erase-letter": Command("", "backspace", repeats=True),
    },
    "learn": {
        "go-on": Command(phrase("Go on"), "space return"),
        "hold": Command(phrase("Pause"), "p"),
        "watch": Command(phrase("Watch again"), "r"),
    },
    "focus": {
        "new-session": Command(phrase("New session")),
        "later-solves": Command(phrase("Later solves"), "pageup", repeats=True),
        "earlier-solves": Command(phrase("Earlier solves"), "pagedown", repeats=True),
    },
    "journey": {
        "earlier-chapter": Command(phrase("Earlier chapter"), "pageup"),
        "later-chapter": Command(phrase("Later chapter"), "pagedown"),
    },
    "daily": {
        "play-day": Command(phrase("Play"), "return"),
        "share": Command(phrase("Copy result"), "ctrl+c"),
        "earlier-days": Command(phrase("Earlier days"), "pageup", icon="back"),
        "later-days": Command(phrase("Later days"), "pagedown", icon="forward"),
    },
    "elsewhere": {
        "confirm": Command(phrase("Go on"), "return"),
        "it-is-right": Command(phrase("That tile is right"), "space"),
        **{
            f"corner-{way}": Command("", way, repeats=True, clears_focus=True)
            for way in ("left", "right", "up", "down")
        },
    },
    "follow": {
        "next-run": Command(phrase("Next"), "space return ."),
        "previous-run": Command(phrase("Previous"), "backspace ,"),
        "by-itself": Command(phrase("Go on by itself"), "p"),
    },
    "picture": {
        "zoom-in": Command(phrase("Zoom in"), "+ =", repeats=True),
        "zoom-out": Command(phrase("Zoom out"), "- _", repeats=True),
        **{
            f"crop-{way}": Command("", way, repeats=True, clears_focus=True)
            for way in ("left", "right", "up", "down")
        },
    },
    "records": {
        "newer": Command(phrase("Newer"), "up pageup"),
        "older": Command(phrase("Older"), "down pagedown"),
        "import": Command(phrase("Import CSV"), "m"),
        "export": Command(phrase("Export CSV"), "x"),
    },
    "review": {
        "toggle": Command(phrase("Play"), "space"),
        "play-on": Command(phrase("Play on from here"), "return"),
        "best-line": Command(phrase("Watch the best line"), "b"),
    },
    "search": {
        "method": Command(phrase("Method"), "m"),
        "race-yours": Command(phrase("Race on your board"), "return"),
        "race-again": Command(phrase("Run again"), "r"),
        "step-raced": Command(phrase("Watch BFS step by step"), "b"),
    },
    "step-through": {
        "examine": Command(phrase("Step"), ". right return", repeats=True),
        "unexamine": Command(phrase("Step back"), ", left backspace", repeats=True, icon="back"),
        "ranks": Command(
            phrase("Cantor rank"), "k", phrase("Show the number that each board is known by")
        ),
        "again": Command(phrase("Again"), "r"),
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

_SHOWN_AS = {
    "escape": "Esc",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "return": "Enter",
    "-": "−",
    "leftshift": "Shift",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}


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
    return first_key(id) or tr("“{command}”", command=tr(COMMANDS[id].label))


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
        return tr("{words} ({key})", words=words, key=self.key) if self.key else words


Actions = dict[str, Action]


def action(id: str, run: Callable[[], object], enabled: object = True, label: str = "") -> Action:
    """A command, joined to what it does on this screen."""
    command = COMMANDS[id]
    label = label or tr(command.label)
    about = tr(command.about)
    return Action(label, run, bool(enabled), command.icon, about, id, command.repeats)


def by_id(*actions: Action) -> Actions:
    return {each.id: each for each in actions}


def bound_to(key: str, actions: Iterable[Action]) -> Action | None:
    return next((each for each in actions if each.enabled and key in keys_of(each.id)), None)
