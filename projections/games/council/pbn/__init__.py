"""Portable Bridge Notation, in which bridge players keep their games."""
