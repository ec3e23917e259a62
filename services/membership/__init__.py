"""Coming and going: signing in, a player's addresses, bounces, and being forgotten."""
