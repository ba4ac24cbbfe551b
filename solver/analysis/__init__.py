"""Questions that take many solves: the race, routes for hints, and a board's difficulty."""
