"""The code that numba compiles. Importing a module here compiles it: see `tables.compiling`."""

# Where numba keeps machine code for the module being imported. None keeps it in memory only.
code_folder: str | None = None
