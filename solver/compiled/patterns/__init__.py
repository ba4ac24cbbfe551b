"""Searches on 12 to 16 cells, pruned by pattern tables: the tables, kernels and driver."""
