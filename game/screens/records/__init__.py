"""Finished games: the Records screen, and the focus view of a speed-solver."""
