"""Searches for boards that have no pattern tables: the kernels, their score and their driver."""
