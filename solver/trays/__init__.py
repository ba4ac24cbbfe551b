"""Trays: pieces of any shape, with walls and any number of gaps, as in Klotski."""
