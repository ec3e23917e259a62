"""How Council Bridge is shown."""
