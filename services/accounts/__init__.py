"""Players: who they are, how they prove it, and whether they may come in."""
