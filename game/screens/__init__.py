"""Each screen is one file or folder. Those listed here are opened by their commands."""

from datetime import date
from pkgutil import resolve_name

from game.rules.journey import chapters
from solver.language import written_date

# By the command's id. They are named, not imported, so that a launch pays for none of them.
SCREENS = {
    "home": "game.screens.home.home:HomeScreen",
    "chooser": "game.screens.new_game:NewGameScreen",
    "journey": "game.screens.journey.map:JourneyScreen",
    "learn": "game.screens.learn.learn:LearnScreen",
    "daily": "game.screens.daily.today:DailyScreen",
    "editor": "game.screens.maker.editor:EditorScreen",
    "tray-editor": "game.screens.maker.tray_editor:TrayEditorScreen",
    "my-puzzles": "game.screens.own.shelf:MyPuzzlesScreen",
    "elsewhere": "game.screens.assistant.elsewhere:ElsewhereScreen",
    "follow": "game.screens.assistant.follow:FollowScreen",
    "screen": "game.screens.assistant.watch:WatchScreen",
    "search": "game.screens.search.race:RaceScreen",
    "step-through": "game.screens.search.step_screen:StepThroughScreen",
    "records": "game.screens.records.records:RecordsScreen",
    "settings": "game.screens.settings.settings:SettingsScreen",
    "picture": "game.screens.album.picture:PictureScreen",
    "help": "game.screens.settings.help:HelpScreen",
}
ASK_ABOUT_EXPORT = "game.screens.records.dropped_export:DroppedExportScreen"
ASK_ABOUT_PICTURE = "game.screens.assistant.pasted:PastedScreen"


def load_usual_screens() -> None:
    """Do the slow part of opening the usual screens. Any thread may call it."""
    for id in ("home", "journey", "daily", "records", "settings"):
        resolve_name(SCREENS[id])
    chapters()
    written_date(date.today(), "MMMd")
