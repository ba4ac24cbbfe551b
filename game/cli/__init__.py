"""The game's flags, and the commands that print its levels and records."""
