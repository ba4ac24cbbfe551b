"""The board as it is drawn: its tiles, and the frame that they lie in."""
