"""The rules of a game. They use no pygame, and the time is passed in."""
