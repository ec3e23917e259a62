"""One running server: its wiring, its database and its background jobs."""
