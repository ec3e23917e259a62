"""Storage on SQLite: the event log, and the ordinary tables beside it."""
