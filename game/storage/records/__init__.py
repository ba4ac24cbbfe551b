"""The finished games: their database, and their export and import."""
