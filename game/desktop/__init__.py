"""The window, the keyboard, the mouse and the clipboard: all that differs by platform."""
