"""Help for the player: hints, the distance, and the review. None of it uses pygame."""
