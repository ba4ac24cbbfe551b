"""The screen that leads to all the others."""
