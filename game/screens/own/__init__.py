"""My puzzles: the trays and packs that the player has brought."""
