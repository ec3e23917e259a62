"""The Player aggregate."""
