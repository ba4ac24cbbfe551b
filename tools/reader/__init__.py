"""Draws screens of puzzles, and trains the picture reader on them."""
