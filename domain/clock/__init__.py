"""Lengths of time: deadlines, and the stretches that do not count against them."""
