"""The game. `app.py` is its loop. The session, the rules and the coaching run without a window.

slide   Any move of a tile, an undo included. Records and reviews count slides.
moves   The length of the undo history up to the present board. The title counts moves.
mark    A reason why a game sets no record.
route   The best known path from a board to the goal.
"""

import os
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# pygame would import this if it could, which delays the first frame and prints a warning.
sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
