"""The game. `app.py` is its loop. The session, the rules and the coaching run without a window.

docs/glossary.md says what each word means.
"""

import os
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# pygame would import this if it could, which delays the first frame and prints a warning.
sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
