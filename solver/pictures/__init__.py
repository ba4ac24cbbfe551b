"""Reads a puzzle from a screenshot or a photo. Only this package needs Pillow.

frame       The four corners of a board's cells in an image, and how many cells there are.
flat        The part of an image that the puzzle fills, with any slant undone.
gap         The fraction of a cell that is lost on each side of a tile.
piece       What one cell of the flat image shows, without the gap.
finished    The picture as it looks when the puzzle is solved.
blank       The empty cell. The player, and gaps.py, call that the gap too.
seam        The line where two pieces meet.
"""
