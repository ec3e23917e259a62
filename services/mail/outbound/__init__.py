"""Which letters are due, and their words."""
