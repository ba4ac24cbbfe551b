"""Measures speed, solution length and memory. See `python -m tools.benchmark --help`."""
