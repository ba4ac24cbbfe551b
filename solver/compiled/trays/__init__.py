"""The compiled searches of trays: an exact one, and a beam for when that is too big."""
