"""What is made once on the user's machine and then cached: machine code and lookup tables."""
