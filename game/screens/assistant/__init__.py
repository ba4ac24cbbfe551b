"""A puzzle from elsewhere: reading its picture, watching it, and leading the player through it."""
