"""The beam whose score was learned: its network, its kernel and the trained weights."""
