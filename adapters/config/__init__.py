"""The settings, and the checks on them."""
