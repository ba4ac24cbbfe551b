"""The download that plays without Python. `tools/package` runs this."""
