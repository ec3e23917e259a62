"""How Red Arrow is shown."""
