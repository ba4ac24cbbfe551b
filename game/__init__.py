"""The game. Only `game.ui` knows about pygame: the rest runs without a window, on a given clock.

slide   Any move of a tile, an undo included. Records and reviews count slides.
moves   The length of the undo history up to the present board. The title counts moves.
mark    A reason why a game sets no record.
route   The best known path from a board to the goal.
"""
