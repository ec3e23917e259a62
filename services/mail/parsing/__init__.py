"""Finding the commands and moves in the lines of a letter."""
