"""The font, the icon and the pictures, read through importlib.resources."""
