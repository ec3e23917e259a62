"""Bots: how they think, and how they are seated, asked for hints and matched."""
