"""Each screen is one file or folder. Those listed here are opened by their commands."""

# By the command's id. Each is imported when it is first opened, so that a launch pays for none.
SCREENS = {
    "chooser": "game.screens.new_game:NewGameScreen",
    "journey": "game.screens.journey:JourneyScreen",
    "learn": "game.screens.learn.learn:LearnScreen",
    "daily": "game.screens.daily:DailyScreen",
    "editor": "game.screens.editor.editor:EditorScreen",
    "tray-editor": "game.screens.editor.tray_editor:TrayEditorScreen",
    "elsewhere": "game.screens.elsewhere.elsewhere:ElsewhereScreen",
    "follow": "game.screens.elsewhere.follow:FollowScreen",
    "screen": "game.screens.watch.watch:WatchScreen",
    "search": "game.screens.search.search:SearchScreen",
    "step-through": "game.screens.search.step_screen:StepThroughScreen",
    "records": "game.screens.records:RecordsScreen",
    "settings": "game.screens.settings.settings:SettingsScreen",
    "picture": "game.screens.picture:PictureScreen",
    "help": "game.screens.help:HelpScreen",
}
ASK_ABOUT_EXPORT = "game.screens.dropped_export:DroppedExportScreen"
ASK_ABOUT_PICTURE = "game.screens.elsewhere.pasted:PastedScreen"
