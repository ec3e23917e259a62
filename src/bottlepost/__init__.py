"""Bottlepost: board games by post."""
