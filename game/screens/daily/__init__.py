"""The daily puzzles: the calendar, and each puzzle beside the board."""
