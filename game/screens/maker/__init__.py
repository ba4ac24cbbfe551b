"""Setting up a board by hand."""
