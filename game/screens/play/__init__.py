"""The main screen, which joins a board widget to a panel."""
