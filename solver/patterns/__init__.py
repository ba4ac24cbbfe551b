"""4×4 searches pruned by pattern tables: the tables, the kernels and their driver."""
