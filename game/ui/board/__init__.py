"""The board as it is drawn: its tiles, their pictures, and the celebration of a win."""
