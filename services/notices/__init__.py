"""Inviting people, and finding the address to write to."""
