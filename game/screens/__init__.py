"""One file, or one folder, a screen. Those listed here can be opened by name."""

from game.screens.editor import EditorScreen
from game.screens.help import HelpScreen
from game.screens.new_game import NewGameScreen
from game.screens.play import PlayScreen
from game.screens.records import RecordsScreen
from game.screens.search import SearchScreen
from game.screens.settings import SettingsScreen
from game.screens.stack import Screen

SCREENS: dict[str, type[Screen]] = {
    "play": PlayScreen,
    "new game": NewGameScreen,  # the header gives this one to the size buttons
    "editor": EditorScreen,
    "search": SearchScreen,
    "records": RecordsScreen,
    "settings": SettingsScreen,
    "help": HelpScreen,
}
