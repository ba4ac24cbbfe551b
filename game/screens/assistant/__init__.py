"""Solving a puzzle from another game, or a toy."""
