"""Playing with pictures: the album, and the relaxed game of a child."""
