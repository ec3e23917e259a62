"""A whole game as a file gives it, and its audit."""
