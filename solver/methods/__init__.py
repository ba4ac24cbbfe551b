"""The searches that need no tables of their own, and what several searches share."""
