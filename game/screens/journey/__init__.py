"""The Journey: its map, a level beside the board, and its rewards."""
