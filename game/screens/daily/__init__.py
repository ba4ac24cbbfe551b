"""The daily puzzles: a day's two, and each puzzle beside the board."""
