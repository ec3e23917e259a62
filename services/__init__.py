"""The application service, and what drives it."""
