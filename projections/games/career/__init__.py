"""How Career is shown."""
