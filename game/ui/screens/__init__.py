"""One file, or one folder, a screen. Those listed here can be opened by name."""

from game.ui.desk import Screen
from game.ui.screens.editor import EditorScreen
from game.ui.screens.help import HelpScreen
from game.ui.screens.new_game import NewGameScreen
from game.ui.screens.play import PlayScreen
from game.ui.screens.records import RecordsScreen
from game.ui.screens.search import SearchScreen
from game.ui.screens.settings import SettingsScreen

SCREENS: dict[str, type[Screen]] = {
    "play": PlayScreen,
    "new game": NewGameScreen,  # the header gives this one to the size buttons
    "editor": EditorScreen,
    "search": SearchScreen,
    "records": RecordsScreen,
    "settings": SettingsScreen,
    "help": HelpScreen,
}
