"""Watching another game on the desktop."""
