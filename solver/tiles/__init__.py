"""The puzzle of numbered tiles: its rules, paths, goals, shuffles and bounds."""
