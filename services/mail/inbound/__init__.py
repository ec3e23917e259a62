"""Acting on a letter, and working out its answers."""
