"""Scripts for contributors. Run each from the project's root, as `python -m tools.NAME`."""
