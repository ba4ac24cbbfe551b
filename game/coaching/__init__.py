"""Help for the player: hints, the tutor, the course and the review. None of it uses pygame."""
