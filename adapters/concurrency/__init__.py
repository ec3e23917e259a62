"""How the event loop, threads and processes share the work."""
