"""Each screen is one file or folder. Those listed here are opened by their commands."""

from game.screens.daily import DailyScreen
from game.screens.editor import EditorScreen
from game.screens.elsewhere import ElsewhereScreen
from game.screens.elsewhere.follow import FollowScreen
from game.screens.help import HelpScreen
from game.screens.learn import LearnScreen
from game.screens.new_game import NewGameScreen
from game.screens.picture import PictureScreen
from game.screens.play import PlayScreen
from game.screens.records import RecordsScreen
from game.screens.search import SearchScreen
from game.screens.settings import SettingsScreen
from game.screens.stack import Screen

SCREENS: tuple[type[Screen], ...] = (
    PlayScreen,  # the one that Back leads to
    NewGameScreen,
    LearnScreen,
    DailyScreen,
    EditorScreen,
    ElsewhereScreen,
    FollowScreen,
    SearchScreen,
    RecordsScreen,
    SettingsScreen,
    PictureScreen,
    HelpScreen,
)
