"""Storage on SQLite or PostgreSQL: the event log, and the ordinary tables beside it."""
